/* Turns drafts into commits. A failed write may have been applied, so the stored id decides what
 * happened: it is still the old one, or one of this committer's, or else another writer's. */
#include "store/commit/committer.h"

#include "os/random.h"
#include "store/commit/origin.h"
#include "store/commit/replace.h"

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
    svl_arena_free(&committer->loaded_unknown.arena);
}

static svl_address committer_address(const svl_committer *committer, const char *copy)
{
    return (svl_address){committer->context->raw_store.space, committer->name, copy};
}

svl_status svl_committer_lease(const svl_committer *committer, svl_error *error)
{
    const svl_backend *const backend = committer->context->raw_store.backend;
    const svl_address address = committer_address(committer, "");
    if (!backend->lease || svl_id_is_none(&committer->holder))
        return SVL_OK;
    return backend->lease(backend->self, &address, &committer->holder,
                          committer->context->lease_seconds, error);
}

void svl_committer_release(const svl_committer *committer)
{
    const svl_backend *const backend = committer->context->raw_store.backend;
    const svl_address address = committer_address(committer, "");
    if (backend->release && !svl_id_is_none(&committer->holder))
        backend->release(backend->self, &address, &committer->holder, NULL);
}

/* Makes later saves continue the playthrough of `source`. */
static void committer_continue(svl_committer *committer, const svl_snapshot *source)
{
    if (!svl_id_is_none(&source->id))
        svl_origin_follow(&committer->first_id, &source->id);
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
    committer_swap_unknown(&committer->loaded_unknown, &source->unknown);
    committer->replaces_unknown =
        committer->loaded_unknown.count > 0 || committer->stored->unknown.count > 0;
    if (is_migrated)
        committer->migrated_id = source->id;
}

/* ---- Ids ---- */

static uint64_t committer_id_number(const svl_id *id)
{
    uint64_t number;
    memcpy(&number, id->bytes + SVL_ORIGIN_BYTES, sizeof number);
    return number;
}

static svl_id committer_next_id(svl_committer *committer)
{
    svl_id id = committer->first_id;
    const uint64_t number = committer_id_number(&id) + committer->serial++;
    memcpy(id.bytes + SVL_ORIGIN_BYTES, &number, sizeof number);
    return id;
}

/* Counts the ids that this committer made before `id`. Another writer's id gives any number. */
static uint64_t committer_serial_of(const svl_committer *committer, const svl_id *id)
{
    return committer_id_number(id) - committer_id_number(&committer->first_id);
}

/* Whether this committer has made the id, with the serial `first` or a later one. */
static bool committer_has_made(const svl_committer *committer, const svl_id *id, uint64_t first)
{
    return committer_serial_of(committer, id) >= first &&
           committer_serial_of(committer, id) < committer->serial;
}

/* ---- Committing ---- */

/* Writes the commit under a new id, which keeps the origin of the id that the commit came with. */
static svl_status committer_write(svl_committer *committer, const char *copy, svl_commit *commit,
                                  svl_error *error)
{
    const svl_backend *const backend = committer->context->raw_store.backend;
    const svl_address address = committer_address(committer, copy);
    commit->holder = &committer->holder;
    svl_id id = committer_next_id(committer);
    memcpy(id.bytes, commit->saved.head.id.bytes, SVL_ORIGIN_BYTES);
    commit->saved.head.id = id;
    return backend->write(backend->self, &address, commit, error);
}

/* Replaces the current save. It begins a conflict if the stored save is damaged, or is neither the
 * last known one nor one of the commits that are in doubt. */
static svl_status committer_commit(svl_committer *committer, svl_commit *commit, svl_error *error)
{
    svl_id expected = committer->stored->id;
    svl_status status = SVL_OK;
    for (int tries = 0; tries < 3; tries++) {
        commit->expected = &expected;
        status = committer_write(committer, "", commit, error);
        commit->expected = NULL;
        if (status == SVL_OK)
            return SVL_OK;
        svl_head found;
        svl_error cause;
        const svl_status read_status = svl_raw_store_read_head(&committer->context->raw_store,
                                                               committer->name, &found, &cause);
        if (read_status != SVL_OK && !svl_is_unreadable(read_status))
            return status == SVL_CONFLICT ? svl_pass_error(read_status, &cause, error) : status;
        if (read_status == SVL_DAMAGED || status == SVL_DAMAGED ||
            (!svl_id_equal(&found.id, &committer->stored->id) &&
             !committer_has_made(committer, &found.id, committer->first_in_doubt))) {
            committer->conflict_id = committer_next_id(committer);
            return SVL_CONFLICT;
        }
        /* A backend may send a commit twice, so a conflict with this very commit is a success. But
         * a commit that is stored after any other failure may not be durable, and is made again. */
        const bool is_stored = svl_id_equal(&found.id, &commit->saved.head.id);
        if (is_stored && status == SVL_CONFLICT)
            return SVL_OK;
        if (!is_stored && status != SVL_CONFLICT)
            return status;
        expected = found.id;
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
            status = committer_write(committer, SVL_COPY_PREVIOUS, &commit, error);
    }
    if (status == SVL_CONFLICT || status == SVL_DAMAGED) {
        commit = (svl_commit){NULL, NULL, true, *old};
        status = committer_write(committer, SVL_COPY_PREVIOUS, &commit, error);
    }
    if (status == SVL_OK && !committer->replaces_unknown)
        committer->backup_id = commit.saved.head.id;
    return status;
}

/* Returns a raw store that writes under this owner's lease. */
static svl_raw_store committer_raw_store(const svl_committer *committer)
{
    svl_raw_store raw_store = committer->context->raw_store;
    raw_store.holder = committer->holder;
    return raw_store;
}

/* If the save was found missing, keeps its copies from being overwritten. A save and a checkpoint
 * both call this, since either may be the first write. */
static svl_status committer_protect_copies(svl_committer *committer, const svl_saved *next,
                                           svl_error *error)
{
    const svl_raw_store raw_store = committer_raw_store(committer);
    const svl_status status =
        committer->is_missing
            ? svl_raw_store_protect_copies(&raw_store, committer->name, next, error)
            : SVL_OK;
    committer->is_missing = status != SVL_OK;
    return status;
}

/* Commits `next` as the current save and sets its id. The save from before a migration is kept
 * first, and the ordinary backup is written afterwards. */
static svl_status committer_replace(svl_committer *committer, const svl_snapshot *draft,
                                    svl_saved *next, svl_arena *arena, svl_outcome *outcome)
{
    const svl_snapshot *const stored = committer->stored;
    svl_error *const error = &outcome->error;
    svl_commit commit = {NULL, NULL, true, *next};
    svl_saved old;
    svl_status status =
        svl_snapshot_gather(stored, NULL, &stored->unknown, committer->context, &old, arena, error);
    if (status == SVL_OK && committer->needs_migration_copy)
        status = svl_raw_store_keep(&committer->context->raw_store, committer->name,
                                    SVL_COPY_MIGRATION, &stored->id, &old, error);
    if (status == SVL_OK)
        status = committer_protect_copies(committer, next, error);
    if (status == SVL_OK && !committer->is_in_doubt && !committer->replaces_unknown)
        status = committer_narrow(committer, &commit, draft, NULL, arena, error);
    if (status != SVL_OK)
        return status;
    committer->needs_migration_copy = false;
    if (!committer->is_in_doubt)
        committer->first_in_doubt = committer->serial;
    committer->is_in_doubt = true;
    status = committer_commit(committer, &commit, error);
    next->head.id = commit.saved.head.id;
    committer->has_committed = committer->has_committed || status == SVL_OK;
    if (status == SVL_OK && !svl_id_is_none(&stored->id))
        outcome->backup.status = committer_back_up(committer, &old, arena, &outcome->backup);
    return status;
}

/* ---- Conflicts ---- */

static svl_status committer_report_conflict(const svl_committer *committer, svl_error *error)
{
    const bool is_global = committer->name[0] == '\0';
    return svl_error_set(error, SVL_CONFLICT,
                         "something else has %s the save of %s%.300s%s since it was loaded; "
                         "this game's side is kept %sas its copy " SVL_COPY_CONFLICT,
                         committer->has_recreated ? "deleted" : "changed",
                         is_global ? "the global roots" : "'", committer->name,
                         is_global ? "" : "'",
                         committer->has_recreated ? "in its place, and " : "");
}

/* Returns the time for a new copy. The owner's copies are listed once so that the timeline learns
 * of them: one can be later than every current save, as when a restore has gone back past it. */
static int64_t committer_time_for_copy(svl_committer *committer)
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
static bool committer_recreate(svl_committer *committer, const svl_saved *next)
{
    svl_head found;
    const svl_status status =
        svl_raw_store_read_head(&committer->context->raw_store, committer->name, &found, NULL);
    const uint64_t conflict_began = committer_serial_of(committer, &committer->conflict_id);
    if ((status != SVL_OK && status != SVL_NOT_FOUND) ||
        !(svl_id_is_none(&found.id) || committer_has_made(committer, &found.id, conflict_began)))
        return false;
    svl_commit commit = {&found.id, NULL, true, *next};
    return committer_write(committer, "", &commit, NULL) == SVL_OK;
}

static svl_status committer_keep_conflict(svl_committer *committer, svl_saved *next,
                                          svl_error *error)
{
    next->head.saved_at = committer_time_for_copy(committer);
    committer->has_recreated = committer_recreate(committer, next);
    committer->context->has_lost_saves =
        committer->context->has_lost_saves || committer->has_recreated;
    const svl_status status =
        svl_raw_store_keep(&committer->context->raw_store, committer->name, SVL_COPY_CONFLICT,
                           &committer->conflict_id, next, error);
    if (status == SVL_OK)
        return SVL_OK;
    return svl_error_set(error, status,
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

/* Checks that a save with no changes is still stored whole, and begins a conflict if it is lost. */
static svl_status committer_verify(svl_committer *committer, svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    /* In a conflict the game's side is simply written again. */
    committer->is_in_doubt = committer->is_in_doubt || !svl_id_is_none(&committer->conflict_id);
    if (committer->is_in_doubt || svl_id_is_none(&committer->stored->id))
        return SVL_OK;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved found;
    svl_status status =
        svl_raw_store_read(raw_store, committer->name, "", NULL, &found, &arena, error);
    if (status == SVL_OK)
        status = svl_raw_store_check(raw_store, &found, error);
    svl_arena_free(&arena);
    if (svl_is_unreadable(status))
        memset(&found, 0, sizeof found);
    else if (status != SVL_OK)
        return status;
    if (!svl_id_equal(&found.head.id, &committer->stored->id) &&
        committer_is_loss(committer, &found.head)) {
        committer->conflict_id = committer_next_id(committer);
        committer->is_in_doubt = true;
    }
    return SVL_OK;
}

/* ---- Saving ---- */

/* Drops from the draft each root whose bytes are as stored. Returns whether a write is needed. */
static bool committer_find_changes(const svl_committer *committer, svl_snapshot *draft)
{
    const svl_snapshot *const stored = committer->stored;
    bool any = committer->is_in_doubt || committer->replaces_unknown ||
               (!svl_id_is_none(&stored->id) && strcmp(draft->group, stored->group) != 0);
    for (size_t i = 0; i < draft->count; i++) {
        const svl_buffer *const before = &stored->roots[i].record;
        const svl_buffer *const now = &draft->roots[i].record;
        if (draft->roots[i].is_included && now->size == before->size &&
            (now->size == 0 || memcmp(now->data, before->data, now->size) == 0))
            draft->roots[i].is_included = false;
        any = any || draft->roots[i].is_included;
    }
    return any;
}

/* Notes that the draft is now stored, and gives it the old buffers in exchange for its own. */
static void committer_adopt(svl_committer *committer, svl_snapshot *draft, const svl_head *head)
{
    svl_snapshot *const stored = committer->stored;
    for (size_t i = 0; i < draft->count; i++) {
        committer->stale_in_backup[i] = draft->roots[i].is_included;
        if (!draft->roots[i].is_included)
            continue;
        const svl_snapshot_root old = stored->roots[i];
        stored->roots[i] = draft->roots[i];
        draft->roots[i] = old;
    }
    if (committer->replaces_unknown)
        committer_swap_unknown(&stored->unknown, &committer->loaded_unknown);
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

void svl_committer_save(svl_committer *committer, svl_snapshot *draft, bool verifies,
                        svl_outcome *outcome)
{
    svl_status status = SVL_OK;
    outcome->had_changes = committer_find_changes(committer, draft);
    if (!outcome->had_changes && verifies && committer->name) {
        status = committer_verify(committer, &outcome->error);
        outcome->had_changes = committer->is_in_doubt;
    }
    if (outcome->had_changes) {
        svl_arena arena = svl_arena_with(committer->context->raw_store.allocator);
        svl_saved next;
        status = committer_compose(committer, draft, &next, &arena, &outcome->error);
        const bool is_composed = status == SVL_OK;
        next.head.saved_at = svl_raw_store_time(&committer->context->raw_store);
        if (is_composed && committer->name && svl_id_is_none(&committer->conflict_id))
            status = committer_replace(committer, draft, &next, &arena, outcome);
        if (is_composed && !svl_id_is_none(&committer->conflict_id)) {
            committer->is_in_doubt = true;
            status = committer_keep_conflict(committer, &next, &outcome->error);
        }
        if (status == SVL_OK)
            committer_adopt(committer, draft, &next.head);
        svl_arena_free(&arena);
    }
    if (status == SVL_OK && committer->name && !svl_id_is_none(&committer->conflict_id))
        status = committer_report_conflict(committer, &outcome->error);
    outcome->status = status;
}

/* ---- Other slots and copies ---- */

svl_status svl_committer_save_as(svl_committer *committer, svl_snapshot *draft, const char *slot,
                                 svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved saved;
    svl_status status = committer_compose(committer, draft, &saved, &arena, error);
    if (status == SVL_OK)
        status = svl_raw_store_replace(raw_store, slot, &saved, &committer->migrated_id, error);
    svl_arena_free(&arena);
    return status;
}

svl_status svl_committer_checkpoint(svl_committer *committer, const char *name, svl_error *error)
{
    const svl_raw_store raw_store = committer_raw_store(committer);
    svl_arena arena = svl_arena_with(raw_store.allocator);
    svl_saved saved;
    svl_status status = committer_compose(committer, NULL, &saved, &arena, error);
    saved.head.saved_at = committer_time_for_copy(committer);
    if (status == SVL_OK)
        status = committer_protect_copies(committer, &saved, error);
    if (status == SVL_OK)
        status = svl_raw_store_write(&raw_store, committer->name, name, &saved, NULL, error);
    svl_arena_free(&arena);
    return status;
}
