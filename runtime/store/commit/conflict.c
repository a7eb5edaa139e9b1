/* In a conflict the other side stays the current save, and this game's saves go to a copy. */
#include "store/commit/conflict.h"

#include "store/base/marker.h"
#include "store/commit/entry_copies.h"
#include "store/commit/writing.h"

svl_status svl_committer_report_conflict(const svl_committer *committer, svl_error *error)
{
    const bool is_global = committer->name[0] == '\0';
    if (committer->has_failed_trade)
        return svl_error_set(
            error, SVL_CONFLICT,
            "a trade of %s%.300s%s could not be saved, since one of its owners had "
            "a conflict, or was abandoned or loaded again; this game's side is kept as "
            "the copy " SVL_COPY_CONFLICT,
            is_global ? "the global roots" : "'", committer->name, is_global ? "" : "'");
    return svl_error_set(error, SVL_CONFLICT,
                         "something else has %s the save of %s%.300s%s since it was loaded; "
                         "this game's side is kept %sas its copy " SVL_COPY_CONFLICT,
                         committer->has_recreated ? "deleted" : "changed",
                         is_global ? "the global roots" : "'", committer->name,
                         is_global ? "" : "'",
                         committer->has_recreated ? "in its place, and " : "");
}

int64_t svl_committer_time_for_copy(svl_committer *committer)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies;
    if (!committer->has_listed_copies)
        committer->has_listed_copies =
            svl_raw_store_list(raw_store, committer->name, &copies, &arena, NULL) == SVL_OK;
    svl_arena_free(&arena);
    return svl_raw_store_time(raw_store);
}

/* If the save was deleted, a conflict has no other side to protect. So each of the game's saves is
 * then written as the current save too, for the next start to find. Returns whether it was. */
static bool committer_recreate(svl_committer *committer, svl_whole_save *side)
{
    svl_head found;
    const svl_status status =
        svl_raw_store_read_head(&committer->context->raw_store, committer->name, &found, NULL);
    const uint64_t conflict_began = svl_committer_serial_of(committer, &committer->conflict_id);
    if ((status != SVL_OK && status != SVL_NOT_FOUND) ||
        !(svl_id_is_none(&found.id) ||
          svl_committer_has_made(committer, &found.id, conflict_began)))
        return false;
    svl_commit commit = {&found.id, NULL, true, side->saved};
    if (svl_committer_write(committer, "", &commit, &side->source, NULL) != SVL_OK)
        return false;
    if (side->source.backend && side->source.address.copy[0] == '\0')
        side->source.id = commit.saved.head.id;
    return true;
}

/* A new player whose first save was a trade gets a save with no roots. Otherwise the next join
 * would report the save as missing, and the game would offer the copy that holds half of the trade.
 */
static svl_status committer_begin_empty(svl_committer *committer, const svl_head *head,
                                        svl_error *error)
{
    const svl_id none = svl_no_id();
    svl_commit commit = {&none, NULL, true, {*head, NULL, 0}};
    if (!committer->has_failed_trade || committer->is_missing ||
        !svl_id_is_none(&committer->stored->id))
        return SVL_OK;
    const svl_status status = svl_committer_write(committer, "", &commit, NULL, error);
    return status == SVL_CONFLICT || status == SVL_DAMAGED ? SVL_OK : status;
}

/* Gives the game's side of a conflict the entries in memory, and a source for the rest. */
static svl_status committer_add_own_entries(const svl_committer *committer, svl_whole_save *side,
                                            svl_arena *arena, svl_error *error)
{
    const svl_entries *const entries = committer->entries;
    const svl_snapshot *const snapshot = committer->stored;
    svl_saved stored;
    svl_status status = svl_snapshot_gather(snapshot, NULL, &snapshot->unknown, committer->context,
                                            &stored, arena, error);
    if (status == SVL_OK)
        status = svl_saved_restamp(&side->saved, arena, error);
    if (status == SVL_OK && !entries->is_whole)
        status = svl_entry_copies_rescue(entries, &stored, side, arena, error);
    if (status == SVL_OK && !svl_entries_add_to(entries, false, &side->saved, arena))
        status = svl_error_no_memory(error);
    return status;
}

svl_status svl_committer_keep_conflict(svl_committer *committer, svl_saved *next, svl_arena *arena,
                                       svl_error *error)
{
    next->head.saved_at = svl_committer_time_for_copy(committer);
    svl_whole_save side = svl_whole_save_of(next);
    svl_status status = svl_saved_has_markers(next)
                            ? committer_add_own_entries(committer, &side, arena, error)
                            : SVL_OK;
    if (status == SVL_OK)
        status = committer_begin_empty(committer, &next->head, error);
    if (status == SVL_OK) {
        committer->has_recreated =
            !committer->has_failed_trade && committer_recreate(committer, &side);
        committer->context->has_lost_saves =
            committer->context->has_lost_saves || committer->has_recreated;
        status = svl_whole_save_keep(&committer->context->raw_store, committer->name,
                                     SVL_COPY_CONFLICT, &committer->conflict_id, &side, error);
    }
    if (status == SVL_OK)
        return SVL_OK;
    /* To the game, SVL_CONFLICT means that its side was kept. */
    return svl_error_set(error, status == SVL_CONFLICT ? SVL_BUSY : status,
                         "something else has changed the save, and this game's side could not be "
                         "kept: %s",
                         error->message);
}

/* Whether this game's save counts as lost, now that the backend holds `found` in its place. `found`
 * is all zeros if the save is missing or damaged. Under a lease, no one else should have written.
 * Without one, as for the global roots, others may rightly save on top of this game's save, or
 * delete a save that this game has only read. */
static bool committer_is_loss(const svl_committer *committer, const svl_head *found)
{
    const svl_store_context *const context = committer->context;
    const bool is_older = found->saved_at < committer->stored->saved_at;
    if (svl_id_is_none(&found->id))
        return committer->name[0] || committer->has_committed || context->has_lost_saves;
    if (context->raw_store.backend->lease && !svl_id_is_none(&committer->holder))
        return committer->has_committed || is_older;
    return committer->has_committed && is_older;
}

svl_status svl_committer_verify(svl_committer *committer, svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    /* In a conflict the game's side is simply written again. */
    committer->is_in_doubt = committer->is_in_doubt || !svl_id_is_none(&committer->conflict_id);
    if (committer->is_in_doubt || svl_id_is_none(&committer->stored->id))
        return SVL_OK;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    const svl_address address = svl_committer_address(committer, "");
    svl_request request = svl_request_make(SVL_REQUEST_CHECK_ROOTS, &address);
    if (!svl_backend_takes(raw_store->backend, request.kind))
        request.kind = SVL_REQUEST_READ_ROOTS;
    svl_status status = svl_raw_store_perform(raw_store, &request, &arena, error);
    svl_saved found = request.saved;
    if (status == SVL_OK)
        status = svl_raw_store_check(raw_store, &found, error);
    svl_arena_free(&arena);
    if (svl_is_unreadable(status))
        memset(&found, 0, sizeof found);
    else if (status != SVL_OK)
        return status;
    if (!svl_id_equal(&found.head.id, &committer->stored->id) &&
        committer_is_loss(committer, &found.head)) {
        committer->conflict_id = svl_committer_next_id(committer);
        committer->is_in_doubt = true;
    }
    return SVL_OK;
}
