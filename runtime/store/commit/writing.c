/* Writes commits. A failed write may have been applied, so the stored id decides what happened: it
 * is still the old one, or one of this committer's, or else another writer's. */
#include "store/commit/writing.h"

#include "store/base/marker.h"
#include "store/base/saved.h"
#include "store/commit/entry_copies.h"
#include "store/commit/history.h"
#include "store/commit/origin.h"
#include "store/commit/replace.h"

/* ---- Ids ---- */

static uint64_t committer_id_number(const svl_id *id)
{
    uint64_t number;
    memcpy(&number, id->bytes + SVL_ORIGIN_BYTES, sizeof number);
    return number;
}

svl_id svl_committer_next_id(svl_committer *committer)
{
    svl_id id = committer->first_id;
    const uint64_t number = committer_id_number(&id) + committer->serial++;
    memcpy(id.bytes + SVL_ORIGIN_BYTES, &number, sizeof number);
    return id;
}

uint64_t svl_committer_serial_of(const svl_committer *committer, const svl_id *id)
{
    return committer_id_number(id) - committer_id_number(&committer->first_id);
}

bool svl_committer_has_made(const svl_committer *committer, const svl_id *id, uint64_t first)
{
    return svl_committer_serial_of(committer, id) >= first &&
           svl_committer_serial_of(committer, id) < committer->serial;
}

/* ---- Committing ---- */

/* Gives the commit the lease and a new id, which keeps the origin of the id that it came with. */
static void committer_sign(svl_committer *committer, svl_commit *commit)
{
    commit->holder = &committer->holder;
    svl_id id = svl_committer_next_id(committer);
    memcpy(id.bytes, commit->saved.head.id.bytes, SVL_ORIGIN_BYTES);
    commit->saved.head.id = id;
}

svl_status svl_committer_write(svl_committer *committer, const char *copy, svl_commit *commit,
                               const svl_entry_source *source, svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    const svl_address address = svl_committer_address(committer, copy);
    committer_sign(committer, commit);
    return svl_backend_write(raw_store->backend, &address, commit, source, raw_store->allocator,
                             error);
}

static bool committer_asks_for_backup(const svl_change *changes)
{
    return !changes->next && !svl_id_is_none(&changes->old_save.head.id) &&
           svl_backend_takes(changes->committer->context->raw_store.backend,
                             SVL_REQUEST_WRITE_AND_BACK_UP);
}

static svl_request committer_request(svl_request_kind kind, svl_change *change)
{
    const svl_address address = svl_committer_address(change->committer, "");
    svl_request request = svl_request_make(kind, &address);
    committer_sign(change->committer, &change->commit);
    request.commit = change->commit;
    return request;
}

static svl_status committer_send_together(svl_change *changes, svl_arena *arena, svl_error *error)
{
    const svl_address address = svl_committer_address(changes->committer, "");
    svl_request request = svl_request_make(SVL_REQUEST_WRITE_TOGETHER, &address);
    for (const svl_change *change = changes; change; change = change->next)
        request.part_count++;
    svl_request *part = (svl_request *)svl_arena_array(arena, request.part_count, sizeof *part);
    if (!part)
        return svl_error_no_memory(error);
    request.parts = part;
    for (svl_change *change = changes; change; change = change->next)
        *part++ = committer_request(SVL_REQUEST_WRITE, change);
    return svl_request_perform(changes->committer->context->raw_store.backend, &request, arena,
                               error);
}

/* Sends the commits once, under new ids. The first try may ask the backend for the backup too. */
static svl_status committer_send(svl_change *changes, bool is_first, svl_arena *arena,
                                 svl_error *error)
{
    if (changes->next)
        return committer_send_together(changes, arena, error);
    if (!is_first || !committer_asks_for_backup(changes))
        return svl_committer_write(changes->committer, "", &changes->commit, NULL, error);
    svl_request request = committer_request(SVL_REQUEST_WRITE_AND_BACK_UP, changes);
    const svl_status status =
        svl_request_perform(changes->committer->context->raw_store.backend, &request, arena, error);
    if (status == SVL_OK)
        changes->backup = request.backup;
    return status;
}

/* After a commit has failed with `status`, reads which save is stored, to expect it next time. It
 * begins a conflict if that is damaged, or is neither the last known one nor one of the commits
 * that are in doubt. */
static svl_status committer_look(svl_change *change, svl_status status, svl_error *error)
{
    svl_committer *const committer = change->committer;
    svl_head found;
    svl_error cause;
    const svl_status read_status =
        svl_raw_store_read_head(&committer->context->raw_store, committer->name, &found, &cause);
    if (read_status != SVL_OK && !svl_is_unreadable(read_status))
        return status == SVL_CONFLICT ? svl_pass_error(read_status, &cause, error) : status;
    if (read_status == SVL_DAMAGED || status == SVL_DAMAGED ||
        (!svl_id_equal(&found.id, &committer->stored->id) &&
         !svl_committer_has_made(committer, &found.id, committer->first_in_doubt))) {
        committer->conflict_id = svl_committer_next_id(committer);
        return SVL_CONFLICT;
    }
    change->expected = found.id;
    return SVL_OK;
}

/* Replaces the current saves. */
static svl_status committer_commit(svl_change *changes, svl_arena *arena, svl_error *error)
{
    svl_status status = SVL_OK;
    for (int tries = 0; tries < 3; tries++) {
        status = committer_send(changes, tries == 0, arena, error);
        if (status == SVL_OK)
            return SVL_OK;
        bool is_stored = true;
        for (svl_change *change = changes; change; change = change->next) {
            const svl_status looked = committer_look(change, status, error);
            if (looked != SVL_OK)
                return looked;
            is_stored = is_stored && svl_id_equal(&change->expected, &change->commit.saved.head.id);
        }
        /* A backend may send a commit twice, so a conflict with this very commit is a success. But
         * a commit that is stored after any other failure may not be durable, and is made again. */
        if (is_stored && status == SVL_CONFLICT)
            return SVL_OK;
        if (!is_stored && status != SVL_CONFLICT)
            return status;
    }
    if (status == SVL_CONFLICT)
        return svl_error_set(error, SVL_BUSY, "the stored save keeps changing");
    return status;
}

/* Makes the commit name only some roots of `snapshot`: those that `wanted` marks or, if that is
 * NULL, those that the snapshot includes. */
static svl_status committer_narrow(const svl_committer *committer, svl_commit *commit,
                                   const svl_snapshot *snapshot, const bool *wanted,
                                   svl_arena *arena, svl_error *error)
{
    svl_blob *const blobs = (svl_blob *)svl_arena_zeros(arena, snapshot->count, sizeof *blobs);
    if (!blobs)
        return svl_error_no_memory(error);
    commit->whole = false;
    commit->saved.blobs = blobs;
    commit->saved.count = 0;
    for (size_t i = 0; i < snapshot->count; i++)
        if (wanted ? wanted[i] : snapshot->roots[i].is_included)
            blobs[commit->saved.count++] = svl_snapshot_blob(snapshot, committer->context, i);
    return SVL_OK;
}

/* Writes `old` as SVL_COPY_PREVIOUS. It comes from memory, where it is known to be undamaged. */
static svl_status committer_back_up(svl_committer *committer, const svl_saved *old,
                                    svl_arena *arena, svl_error *error)
{
    const svl_id expected = committer->backup_id;
    svl_commit commit = {&expected, NULL, false, *old};
    committer->backup_id = svl_no_id();
    svl_status status = SVL_CONFLICT;
    if (!svl_id_is_none(&expected)) {
        status = committer_narrow(committer, &commit, committer->stored, committer->stale_in_backup,
                                  arena, error);
        if (status == SVL_OK)
            status = svl_committer_write(committer, SVL_COPY_PREVIOUS, &commit, NULL, error);
    }
    if (status == SVL_CONFLICT || status == SVL_DAMAGED) {
        commit = (svl_commit){NULL, NULL, true, *old};
        status = svl_committer_write(committer, SVL_COPY_PREVIOUS, &commit, NULL, error);
    }
    if (status == SVL_OK && !committer->replaces_unknown)
        committer->backup_id = commit.saved.head.id;
    return status;
}

svl_raw_store svl_committer_raw_store(const svl_committer *committer)
{
    svl_raw_store raw_store = committer->context->raw_store;
    raw_store.holder = committer->holder;
    return raw_store;
}

svl_status svl_committer_protect_copies(svl_committer *committer, const svl_saved *next,
                                        svl_error *error)
{
    const svl_whole_save save = svl_whole_save_of(next);
    const svl_raw_store raw_store = svl_committer_raw_store(committer);
    const svl_status status =
        committer->is_missing
            ? svl_raw_store_protect_copies(&raw_store, committer->name, &save, error)
            : SVL_OK;
    committer->is_missing = status != SVL_OK;
    return status;
}

/* Adds to the commit a removal of each root that it lacks. With that, a partial commit that has all
 * the other roots undoes whatever the commits in doubt may have done to them. */
static bool committer_add_removals(const svl_committer *committer, svl_saved *saved,
                                   svl_arena *arena)
{
    const svl_store_context *const context = committer->context;
    svl_blob *const blobs = svl_saved_extend(saved, context->schema.count, arena);
    for (size_t i = 0; blobs && i < context->schema.count; i++) {
        const char *const root = context->schema.roots[i].name;
        if (svl_store_context_saves(context, i, !committer->name[0]) &&
            !svl_saved_find(saved, root))
            blobs[saved->count++] = (svl_blob){root, NULL, 0};
    }
    return blobs != NULL;
}

/* Turns a whole commit of roots into the least that has to be written, with its entries. */
static svl_status committer_plan(const svl_committer *committer, const svl_snapshot *draft,
                                 svl_commit *commit, svl_arena *arena, svl_error *error)
{
    const svl_entries *const entries = committer->entries;
    const bool has_entries = svl_saved_has_markers(&commit->saved);
    const bool keeps_entries = has_entries && !entries->is_whole;
    const bool replaces_entries = !keeps_entries && entries && (has_entries || entries->is_loaded);
    svl_status status = SVL_OK;
    if (keeps_entries && committer->is_in_doubt) {
        commit->whole = false;
        if (!committer_add_removals(committer, &commit->saved, arena))
            status = svl_error_no_memory(error);
    } else if (!committer->is_in_doubt && !committer->replaces_unknown && !replaces_entries) {
        status = committer_narrow(committer, commit, draft, NULL, arena, error);
    }
    if (status == SVL_OK && has_entries &&
        !svl_entries_add_to(entries, keeps_entries, &commit->saved, arena))
        status = svl_error_no_memory(error);
    return status;
}

/* Whether `old`, the stored save as it is in memory, lacks entries or a root that was lent. */
static bool committer_lacks_bytes(const svl_committer *committer, const svl_saved *old)
{
    for (size_t i = 0; i < committer->stored->count; i++)
        if (committer->stored->roots[i].lent.size > 0)
            return true;
    return svl_saved_has_markers(old);
}

/* Keeps the old save as SVL_COPY_MIGRATION, or else in the history. If it has to be read and is
 * gone, the commit that follows finds the conflict. */
static svl_status committer_keep_old(const svl_change *change, bool is_migration, svl_arena *arena,
                                     svl_error *error)
{
    const svl_committer *const committer = change->committer;
    const svl_raw_store raw_store = svl_committer_raw_store(committer);
    const svl_id *const id = &change->old_save.head.id;
    const bool is_read = committer_lacks_bytes(committer, &change->old_save);
    svl_whole_save save = svl_whole_save_of(&change->old_save);
    svl_status status = SVL_OK;
    if (is_read) {
        status = svl_whole_save_read(&raw_store, committer->name, "", &save, arena, error);
        status = svl_entry_source_expect(id, status, &save.saved, error);
    }
    if (status == SVL_OK)
        status = is_migration ? svl_whole_save_keep(&raw_store, committer->name, SVL_COPY_MIGRATION,
                                                    id, &save, error)
                              : svl_history_add(&raw_store, committer->name, &save,
                                                committer->context->history_days, error);
    return is_read && (status == SVL_CONFLICT || status == SVL_DAMAGED) ? SVL_OK : status;
}

/* The history is a backup, so a failure to keep it does not fail the save. */
static void committer_keep_history(const svl_change *change, svl_arena *arena)
{
    svl_committer *const committer = change->committer;
    const svl_head *const old = &change->old_save.head;
    if (!(committer->context->history_days > 0) || svl_id_is_none(&old->id) ||
        svl_id_equal(&old->id, &committer->history_id) ||
        !svl_history_wants(old->saved_at, change->new_save.head.saved_at))
        return;
    svl_error *const error = &change->outcome->backup;
    error->status = committer_keep_old(change, false, arena, error);
    if (error->status == SVL_OK)
        committer->history_id = old->id;
}

/* Does all that must come before the commit, and plans that. */
static svl_status committer_prepare(svl_change *change, svl_arena *arena, svl_error *error)
{
    svl_committer *const committer = change->committer;
    const svl_snapshot *const stored = committer->stored;
    change->expected = stored->id;
    change->commit = (svl_commit){&change->expected, NULL, true, change->new_save};
    change->backup = (svl_error){SVL_CONFLICT, "", ""};
    svl_status status = svl_snapshot_gather(stored, NULL, &stored->unknown, committer->context,
                                            &change->old_save, arena, error);
    if (status == SVL_OK && committer->needs_migration_copy)
        status = committer_keep_old(change, true, arena, error);
    if (status == SVL_OK)
        status = svl_committer_protect_copies(committer, &change->new_save, error);
    if (status == SVL_OK)
        status = committer_plan(committer, change->draft, &change->commit, arena, error);
    if (status != SVL_OK)
        return status;
    committer_keep_history(change, arena);
    committer->needs_migration_copy = false;
    if (!committer->is_in_doubt)
        committer->first_in_doubt = committer->serial;
    committer->is_in_doubt = true;
    return SVL_OK;
}

/* The old save becomes SVL_COPY_PREVIOUS. The backend sees to that if it can. Otherwise a save with
 * entries is backed up before the commit overwrites them, and any other save afterwards. */
static void committer_back_up_before(svl_change *change, bool is_by_backend)
{
    svl_committer *const committer = change->committer;
    const svl_raw_store raw_store = svl_committer_raw_store(committer);
    const bool has_entries =
        !svl_id_is_none(&change->old_save.head.id) && svl_saved_has_markers(&change->old_save);
    if (has_entries && !is_by_backend)
        change->backup.status = svl_entry_copies_back_up(&raw_store, committer->name,
                                                         &change->old_save, &change->backup);
    if (has_entries || is_by_backend)
        committer->backup_id = svl_no_id();
}

static void committer_back_up_after(svl_change *change, svl_arena *arena)
{
    svl_error *const backup = &change->backup;
    if (svl_id_is_none(&change->old_save.head.id) || backup->status == SVL_OK)
        return;
    if (!committer_lacks_bytes(change->committer, &change->old_save))
        backup->status = committer_back_up(change->committer, &change->old_save, arena, backup);
    else if (backup->status == SVL_CONFLICT)
        return;
    svl_pass_error(backup->status, backup, &change->outcome->backup);
}

svl_status svl_committer_replace(svl_change *changes, svl_arena *arena, svl_error *error)
{
    svl_status status = committer_prepare(changes, arena, error);
    const bool is_by_backend = committer_asks_for_backup(changes);
    for (svl_change *change = changes->next; change && status == SVL_OK; change = change->next)
        status = committer_prepare(change, arena, error);
    for (svl_change *change = changes; change && status == SVL_OK; change = change->next)
        committer_back_up_before(change, is_by_backend);
    if (status == SVL_OK)
        status = committer_commit(changes, arena, error);
    for (svl_change *change = changes; change; change = change->next) {
        if (status != SVL_OK) {
            change->outcome->backup.status = SVL_OK;
            continue;
        }
        change->new_save.head.id = change->commit.saved.head.id;
        change->committer->has_committed = true;
        committer_back_up_after(change, arena);
    }
    return status;
}
