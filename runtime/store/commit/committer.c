/* Starts and ends a committer, and turns each draft into the save that is to be written. */
#include "store/commit/committer.h"

#include "os/inline/clock.h"
#include "os/random.h"
#include "store/base/marker.h"
#include "store/commit/conflict.h"
#include "store/commit/origin.h"
#include "store/commit/replace.h"
#include "store/commit/writing.h"

svl_status svl_committer_begin(svl_committer *committer, svl_store_context *context,
                               const char *name, svl_arena *arena, svl_error *error)
{
    committer->context = context;
    committer->name = name;
    committer->stored = svl_snapshot_create(context);
    committer->stale_in_backup =
        (bool *)svl_arena_zeros(arena, context->schema.count, sizeof(bool));
    if (!committer->stored || !committer->stale_in_backup)
        return svl_error_no_memory(error);
    const svl_status status = svl_origin_start(&committer->first_id, error);
    return status == SVL_OK && name && name[0] ? svl_id_make(&committer->holder, error) : status;
}

void svl_committer_end(svl_committer *committer)
{
    svl_snapshot_free(committer->stored);
    svl_entries_free(committer->entries);
    svl_arena_free(&committer->loaded_unknown.arena);
}

svl_status svl_committer_lease(svl_committer *committer, svl_error *error)
{
    const svl_backend *const backend = committer->context->raw_store.backend;
    const svl_address address = svl_committer_address(committer, "");
    if (!backend->lease || svl_id_is_none(&committer->holder))
        return SVL_OK;
    const double now = svl_clock_steady();
    const svl_status status = backend->lease(backend->self, &address, &committer->holder,
                                             committer->context->lease_seconds, error);
    if (status == SVL_OK) {
        committer->has_lease = true;
        committer->leased_at = now;
    }
    return status;
}

void svl_committer_release(svl_committer *committer)
{
    const svl_backend *const backend = committer->context->raw_store.backend;
    const svl_address address = svl_committer_address(committer, "");
    committer->has_lease = false;
    if (backend->release && !svl_id_is_none(&committer->holder))
        backend->release(backend->self, &address, &committer->holder, NULL);
}

/* Makes later saves continue `source`: they are of its playthrough, and have its entries. */
static void committer_continue(svl_committer *committer, svl_snapshot *source)
{
    if (!svl_id_is_none(&source->id))
        svl_origin_follow(&committer->first_id, &source->id);
    svl_entries_free(committer->entries);
    committer->entries = source->entries;
    source->entries = NULL;
}

void svl_committer_reset(svl_committer *committer, svl_snapshot *stored, bool is_migrated,
                         bool is_missing)
{
    if (stored != committer->stored)
        svl_snapshot_free(committer->stored);
    committer_continue(committer, stored);
    committer->is_missing = is_missing;
    svl_arena_free(&committer->loaded_unknown.arena);
    committer->stored = stored;
    committer->needs_migration_copy = is_migrated;
    committer->conflict_id = committer->backup_id = svl_no_id();
    committer->is_in_doubt = committer->replaces_unknown = committer->has_committed = false;
    committer->has_failed_trade = false;
}

static void committer_swap_unknown(svl_unknown_roots *a, svl_unknown_roots *b)
{
    const svl_unknown_roots held = *a;
    *a = *b;
    *b = held;
}

void svl_committer_load(svl_committer *committer, svl_snapshot *source, bool is_migrated)
{
    committer_continue(committer, source);
    if (committer->entries) {
        committer->entries->is_loaded = true;
        committer->entries->id = source->id;
    }
    committer_swap_unknown(&committer->loaded_unknown, &source->unknown);
    committer->replaces_unknown =
        committer->loaded_unknown.count > 0 || committer->stored->unknown.count > 0;
    if (is_migrated)
        committer->migrated_id = source->id;
}

/* ---- Saving ---- */

/* A backend that backs up by itself never needs the old bytes from memory. */
void svl_committer_lend(svl_committer *committer, size_t root, svl_buffer *record)
{
    const size_t large = (size_t)1 << 20;
    svl_stored_record *const stored = &committer->stored->roots[root];
    if (stored->record.size >= large &&
        svl_backend_takes(committer->context->raw_store.backend, SVL_REQUEST_WRITE_AND_BACK_UP))
        svl_stored_record_lend(stored, record);
}

/* Includes the markers of paged roots in the draft. */
static svl_status committer_prepare_entries(svl_committer *committer, svl_snapshot *draft,
                                            svl_error *error)
{
    svl_entries *const entries = committer->entries;
    const svl_status status = entries ? svl_entries_prepare(entries, draft->roots, error) : SVL_OK;
    if (!entries || !entries->needs_migration_copy)
        return status;
    if (entries->is_loaded)
        committer->migrated_id = entries->id;
    else
        committer->needs_migration_copy = !svl_id_is_none(&committer->stored->id);
    entries->needs_migration_copy = false;
    return status;
}

/* Drops from the draft each root whose bytes are as stored. Returns whether a write is needed. */
static bool committer_find_changes(const svl_committer *committer, svl_snapshot *draft)
{
    const svl_snapshot *const stored = committer->stored;
    const svl_entries *const entries = committer->entries;
    bool any = committer->is_in_doubt || committer->replaces_unknown ||
               (entries && entries->is_loaded && entries->records.count > 0) ||
               (!svl_id_is_none(&stored->id) && strcmp(draft->group, stored->group) != 0);
    for (size_t i = 0; i < draft->count; i++) {
        svl_stored_record *const root = &draft->roots[i];
        root->is_included = root->is_included && !svl_stored_record_match(&stored->roots[i], root);
        any = any || root->is_included;
    }
    return any;
}

static void committer_adopt_entries(const svl_committer *committer, const svl_id *id)
{
    svl_name_text copy = "";
    if (!svl_id_is_none(&committer->conflict_id))
        svl_copy_spell(copy, SVL_COPY_CONFLICT, &committer->conflict_id);
    svl_entries_adopt(committer->entries,
                      committer->context->keeps_nothing ? NULL : committer->name, copy, id);
}

/* Notes that the draft is now stored, and gives it the old buffers in exchange for its own. */
static void committer_adopt(svl_committer *committer, svl_snapshot *draft, const svl_head *head)
{
    svl_snapshot *const stored = committer->stored;
    for (size_t i = 0; i < draft->count; i++) {
        committer->stale_in_backup[i] = draft->roots[i].is_included;
        if (!draft->roots[i].is_included)
            continue;
        const svl_stored_record old = stored->roots[i];
        stored->roots[i] = draft->roots[i];
        draft->roots[i] = old;
        draft->roots[i].lent.size = 0;
    }
    if (committer->replaces_unknown)
        committer_swap_unknown(&stored->unknown, &committer->loaded_unknown);
    if (committer->entries)
        committer_adopt_entries(committer, &head->id);
    stored->id = head->id;
    stored->saved_at = head->saved_at;
    svl_name_copy(stored->group, draft->group);
    committer->is_in_doubt = committer->replaces_unknown = false;
    committer->rotation.is_behind = true;
}

/* Sets `next` to the stored save with the changes in `draft`, which may be NULL. Only the origin of
 * its id is final, and it still needs a time. */
static svl_status committer_compose(const svl_committer *committer, svl_snapshot *draft,
                                    svl_saved *next, svl_arena *arena, svl_error *error)
{
    const svl_unknown_roots *const unknown =
        committer->replaces_unknown ? &committer->loaded_unknown : &committer->stored->unknown;
    svl_status status = draft ? svl_snapshot_format(draft, committer->context, error) : SVL_OK;
    if (status == SVL_OK)
        status = svl_snapshot_gather(committer->stored, draft, unknown, committer->context, next,
                                     arena, error);
    next->head.id = committer->first_id;
    return status;
}

static bool committer_any_has_conflict(const svl_change *changes)
{
    for (const svl_change *change = changes; change; change = change->next)
        if (!svl_id_is_none(&change->committer->conflict_id))
            return true;
    return false;
}

/* Commits the changes unless they have a conflict. */
static svl_status committer_try(svl_change *changes, bool is_broken, svl_arena *arena,
                                svl_error *error)
{
    for (svl_change *change = changes; change; change = change->next) {
        const svl_status status =
            committer_compose(change->committer, change->draft, &change->new_save, arena, error);
        if (status != SVL_OK)
            return status;
    }
    const int64_t now = svl_raw_store_time(&changes->committer->context->raw_store);
    for (svl_change *change = changes; change; change = change->next)
        change->new_save.head.saved_at = now;
    if (is_broken || committer_any_has_conflict(changes))
        return SVL_CONFLICT;
    return changes->committer->name ? svl_committer_replace(changes, arena, error) : SVL_OK;
}

/* Gives each change its outcome. Returns whether all are stored, or else all are in conflict. */
static bool committer_save_changes(svl_change *changes, bool is_broken)
{
    svl_arena arena = svl_arena_with(changes->committer->context->raw_store.allocator);
    svl_error cause = {SVL_OK, "", ""};
    const svl_status result = committer_try(changes, is_broken, &arena, &cause);
    const bool has_conflict =
        result == SVL_CONFLICT && (is_broken || committer_any_has_conflict(changes));
    for (svl_change *change = changes; change; change = change->next) {
        svl_committer *const committer = change->committer;
        svl_error *const error = &change->outcome->error;
        svl_status status = svl_pass_error(result, &cause, error);
        if (has_conflict) {
            if (svl_id_is_none(&committer->conflict_id))
                committer->conflict_id = svl_committer_next_id(committer);
            committer->has_failed_trade |= is_broken || changes->next != NULL;
            committer->is_in_doubt = true;
            status = svl_committer_keep_conflict(committer, &change->new_save, &arena, error);
        }
        if (status == SVL_OK)
            committer_adopt(committer, change->draft, &change->new_save.head);
        if (status == SVL_OK && has_conflict)
            status = svl_committer_report_conflict(committer, error);
        change->outcome->status = status;
    }
    svl_arena_free(&arena);
    return result == SVL_OK || has_conflict;
}

void svl_committer_save(svl_committer *committer, svl_snapshot *draft, bool verifies,
                        svl_outcome *outcome)
{
    svl_status status = committer_prepare_entries(committer, draft, &outcome->error);
    outcome->had_changes = status == SVL_OK && committer_find_changes(committer, draft);
    if (status == SVL_OK && !outcome->had_changes && verifies && committer->name) {
        status = svl_committer_verify(committer, &outcome->error);
        outcome->had_changes = committer->is_in_doubt;
    }
    if (status == SVL_OK && !svl_id_is_none(&committer->conflict_id))
        status = svl_committer_report_conflict(committer, &outcome->error);
    outcome->status = status;
    if (!outcome->had_changes)
        return;
    svl_change change = {.committer = committer, .draft = draft, .outcome = outcome};
    committer_save_changes(&change, false);
}

/* An owner with no changes is committed too, which checks its lease and its stored save. */
bool svl_committer_save_together(svl_change *changes, bool is_broken)
{
    svl_error *const error = &changes->outcome->error;
    svl_status status = SVL_OK;
    for (svl_change *change = changes; change && status == SVL_OK; change = change->next) {
        status = committer_prepare_entries(change->committer, change->draft, error);
        committer_find_changes(change->committer, change->draft);
    }
    for (svl_change *change = changes; change; change = change->next) {
        change->outcome->had_changes = true;
        change->outcome->status = svl_pass_error(status, error, &change->outcome->error);
    }
    return status == SVL_OK && committer_save_changes(changes, is_broken);
}

void svl_committer_rehearse(svl_committer *committer, svl_snapshot *draft, svl_outcome *outcome)
{
    outcome->status = committer_prepare_entries(committer, draft, &outcome->error);
    outcome->had_changes = outcome->status == SVL_OK && committer_find_changes(committer, draft);
}

/* ---- Other slots and copies ---- */

/* Does what committer_compose does, and adds the entries. */
static svl_status committer_compose_whole(svl_committer *committer, svl_snapshot *draft,
                                          svl_whole_save *save, svl_arena *arena, svl_error *error)
{
    memset(save, 0, sizeof *save);
    svl_status status = draft ? committer_prepare_entries(committer, draft, error) : SVL_OK;
    if (status == SVL_OK)
        status = committer_compose(committer, draft, &save->saved, arena, error);
    return status == SVL_OK && svl_saved_has_markers(&save->saved)
               ? svl_entries_complete(committer->entries, save, arena, error)
               : status;
}

svl_status svl_committer_save_as(svl_committer *committer, svl_snapshot *draft, const char *slot,
                                 svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_whole_save save;
    svl_status status = committer_compose_whole(committer, draft, &save, &arena, error);
    if (status == SVL_OK)
        status = svl_raw_store_replace(raw_store, slot, &save, &committer->migrated_id, error);
    svl_arena_free(&arena);
    return status;
}

svl_status svl_committer_checkpoint(svl_committer *committer, const char *name, svl_error *error)
{
    const svl_raw_store raw_store = svl_committer_raw_store(committer);
    svl_arena arena = svl_arena_with(raw_store.allocator);
    svl_whole_save save;
    svl_status status = committer_compose_whole(committer, NULL, &save, &arena, error);
    save.saved.head.saved_at = svl_committer_time_for_copy(committer);
    if (status == SVL_OK)
        status = svl_committer_protect_copies(committer, &save.saved, error);
    if (status == SVL_OK)
        status = svl_whole_save_write(&raw_store, committer->name, name, &save, NULL, error);
    svl_arena_free(&arena);
    return status;
}
