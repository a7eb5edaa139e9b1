/* Commits. A failed write may have been applied, so the stored id decides what happened: it is
 * still the old one, or one of this committer's, or else another writer's. */
#include "store/commit/committer.h"

#include "os/system.h"
#include "store/commit/origin.h"
#include "store/commit/replace.h"

svl_status svl_committer_begin(svl_committer *committer, svl_store_context *context,
                               const char *name, svl_arena *arena, svl_error *error)
{
    committer->context = context;
    committer->name = name;
    committer->stored = svl_snapshot_create(context);
    committer->backup_lacks = (bool *)svl_arena_zeros(arena, context->schema.count, sizeof(bool));
    if (!committer->stored || !committer->backup_lacks)
        return svl_error_no_memory(error);
    const svl_status status = svl_origin_start(&committer->first_id, error);
    return status == SVL_OK && name && name[0] ? svl_id_make(&committer->holder, error) : status;
}

void svl_committer_end(svl_committer *committer)
{
    svl_snapshot_free(committer->stored);
    svl_arena_free(&committer->loaded_foreign.arena);
}

static svl_address committer_address(const svl_committer *committer, const char *copy)
{
    const svl_address address = {committer->context->raw_store.space, committer->name, copy};
    return address;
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

/* From now on, saves continue the playthrough of `source`. */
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
    svl_arena_free(&committer->loaded_foreign.arena);
    committer->stored = stored;
    committer->needs_migration_copy = is_migrated;
    committer->conflict = committer->backup = svl_no_id();
    committer->is_unsure = committer->has_loaded = committer->has_committed = false;
}

static void committer_swap_foreign(svl_foreign *a, svl_foreign *b)
{
    const svl_foreign held = *a;
    *a = *b;
    *b = held;
}

void svl_committer_load(svl_committer *committer, svl_snapshot *source, bool is_migrated)
{
    committer_continue(committer, source);
    committer_swap_foreign(&committer->loaded_foreign, &source->foreign);
    committer->has_loaded =
        committer->loaded_foreign.count > 0 || committer->stored->foreign.count > 0;
    if (is_migrated)
        committer->loaded_migrated = source->id;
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

/* For another writer's id, the result is as good as random. */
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

/* Gives the commit a new id, which keeps the origin of the one that it has. */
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

/* All zeros if there is no save. */
static svl_status committer_read_id(const svl_committer *committer, svl_id *id, svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved saved;
    const svl_status status =
        svl_raw_store_read(raw_store, committer->name, "", "", &saved, &arena, error);
    *id = status == SVL_OK ? saved.head.id : svl_no_id();
    svl_arena_free(&arena);
    return status == SVL_NOT_FOUND ? SVL_OK : status;
}

/* Replaces the current save, or finds that there is a conflict. */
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
        svl_id found;
        svl_error cause;
        const svl_status looked = committer_read_id(committer, &found, &cause);
        if (looked != SVL_OK && looked != SVL_DAMAGED)
            return status == SVL_CONFLICT ? svl_pass_error(looked, &cause, error) : status;
        if (looked == SVL_DAMAGED || status == SVL_DAMAGED ||
            (!svl_id_equal(&found, &committer->stored->id) &&
             !committer_has_made(committer, &found, committer->first_unsure))) {
            committer->conflict = committer_next_id(committer);
            return SVL_CONFLICT;
        }
        /* A backend may send a commit twice. But one that failed and yet shows may not be durable,
         * and is made again. */
        const bool shows = svl_id_equal(&found, &commit->saved.head.id);
        if (shows && status == SVL_CONFLICT)
            return SVL_OK;
        if (!shows && status != SVL_CONFLICT)
            return status;
        expected = found;
    }
    if (status == SVL_CONFLICT)
        return svl_error_set(error, SVL_BUSY, "the stored save keeps changing");
    return status;
}

/* Makes the commit name only the roots of `snapshot` that `wanted` marks. */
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
        if (wanted ? wanted[i] : snapshot->roots[i].is_given)
            blobs[commit->saved.count++] = svl_snapshot_blob(snapshot, committer->context, i);
    return SVL_OK;
}

/* The previous generation is written from memory, where it is known to be sound. */
static svl_status committer_back_up(svl_committer *committer, const svl_saved *old,
                                    svl_arena *arena, svl_error *error)
{
    const svl_id expected = committer->backup;
    const svl_commit whole = {NULL, NULL, true, *old};
    svl_commit commit = {&expected, NULL, false, *old};
    committer->backup = svl_no_id();
    svl_status status = SVL_CONFLICT;
    if (!svl_id_is_none(&expected)) {
        status = committer_narrow(committer, &commit, committer->stored, committer->backup_lacks,
                                  arena, error);
        if (status == SVL_OK)
            status = committer_write(committer, SVL_COPY_PREVIOUS, &commit, error);
    }
    if (status == SVL_CONFLICT || status == SVL_DAMAGED) {
        commit = whole;
        status = committer_write(committer, SVL_COPY_PREVIOUS, &commit, error);
    }
    if (status == SVL_OK && !committer->has_loaded)
        committer->backup = commit.saved.head.id;
    return status;
}

/* The store's raw_store, for writing under this owner's lease. */
static svl_raw_store committer_raw_store(const svl_committer *committer)
{
    svl_raw_store raw_store = committer->context->raw_store;
    raw_store.holder = committer->holder;
    return raw_store;
}

/* Comes before any write, in case it is the first since the save went missing. */
static svl_status committer_protect(svl_committer *committer, const svl_saved *next,
                                    svl_error *error)
{
    const svl_raw_store raw_store = committer_raw_store(committer);
    const svl_status status = committer->is_missing
                                  ? svl_raw_store_protect(&raw_store, committer->name, next, error)
                                  : SVL_OK;
    committer->is_missing = status != SVL_OK;
    return status;
}

/* Gives `next` its id. */
static svl_status committer_replace(svl_committer *committer, const svl_snapshot *draft,
                                    svl_saved *next, svl_arena *arena, svl_outcome *outcome)
{
    const svl_snapshot *const stored = committer->stored;
    svl_error *const error = &outcome->error;
    svl_commit commit = {NULL, NULL, true, *next};
    svl_saved old;
    svl_status status =
        svl_snapshot_gather(stored, NULL, &stored->foreign, committer->context, &old, arena, error);
    if (status == SVL_OK && committer->needs_migration_copy)
        status = svl_raw_store_keep(&committer->context->raw_store, committer->name,
                                    SVL_COPY_MIGRATION, &stored->id, &old, error);
    if (status == SVL_OK)
        status = committer_protect(committer, next, error);
    if (status == SVL_OK && !committer->is_unsure && !committer->has_loaded)
        status = committer_narrow(committer, &commit, draft, NULL, arena, error);
    if (status != SVL_OK)
        return status;
    committer->needs_migration_copy = false;
    if (!committer->is_unsure)
        committer->first_unsure = committer->serial;
    committer->is_unsure = true;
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
                         committer->is_refilled ? "deleted" : "changed",
                         is_global ? "the global roots" : "'", committer->name,
                         is_global ? "" : "'", committer->is_refilled ? "in its place, and " : "");
}

/* A copy can be later than every current save, as when a restore has gone back past it. */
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

/* If the save was deleted, there is no other side to protect. This side takes its place, so that
 * the next start finds it. */
static bool committer_refill(svl_committer *committer, const svl_saved *next)
{
    svl_id found;
    if (committer_read_id(committer, &found, NULL) != SVL_OK ||
        !(svl_id_is_none(&found) ||
          committer_has_made(committer, &found,
                             committer_serial_of(committer, &committer->conflict))))
        return false;
    svl_commit commit = {&found, NULL, true, *next};
    return committer_write(committer, "", &commit, NULL) == SVL_OK;
}

static svl_status committer_keep_conflict(svl_committer *committer, svl_saved *next,
                                          svl_error *error)
{
    next->head.saved_at = committer_time_for_copy(committer);
    committer->is_refilled = committer_refill(committer, next);
    committer->context->has_lost_saves =
        committer->context->has_lost_saves || committer->is_refilled;
    const svl_status status =
        svl_raw_store_keep(&committer->context->raw_store, committer->name, SVL_COPY_CONFLICT,
                           &committer->conflict, next, error);
    if (status == SVL_OK)
        return SVL_OK;
    return svl_error_set(error, status,
                         "something else has changed the save, and this game's side could not be "
                         "kept: %s",
                         error->message);
}

/* Whether it is a loss that the stored save is `found`, which is all zeros if it is missing or
 * damaged, and not this committer's. Under a lease no one else should have written. With none, as
 * for the global roots, others may rightly save on top of this game's save, or delete one that it
 * has only read. */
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

/* Finds out whether a save with no changes is still stored whole, and if not, starts a conflict. */
static svl_status committer_confirm(svl_committer *committer, svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    /* In a conflict the game's side is simply written again. */
    committer->is_unsure = committer->is_unsure || !svl_id_is_none(&committer->conflict);
    if (committer->is_unsure || svl_id_is_none(&committer->stored->id))
        return SVL_OK;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved found;
    svl_status status =
        svl_raw_store_read(raw_store, committer->name, "", NULL, &found, &arena, error);
    if (status == SVL_OK)
        status = svl_raw_store_check(raw_store, &found, error);
    svl_arena_free(&arena);
    if (status == SVL_NOT_FOUND || status == SVL_DAMAGED)
        memset(&found, 0, sizeof found);
    else if (status != SVL_OK)
        return status;
    if (!svl_id_equal(&found.head.id, &committer->stored->id) &&
        committer_is_loss(committer, &found.head)) {
        committer->conflict = committer_next_id(committer);
        committer->is_unsure = true;
    }
    return SVL_OK;
}

/* ---- Saving ---- */

/* Leaves given only the roots whose bytes differ, and returns whether there is anything to write.
 */
static bool committer_find_changes(const svl_committer *committer, svl_snapshot *draft)
{
    const svl_snapshot *const stored = committer->stored;
    bool any = committer->is_unsure || committer->has_loaded ||
               (!svl_id_is_none(&stored->id) && strcmp(draft->group, stored->group) != 0);
    for (size_t i = 0; i < draft->count; i++) {
        const svl_buffer *const before = &stored->roots[i].record;
        const svl_buffer *const now = &draft->roots[i].record;
        if (draft->roots[i].is_given && now->size == before->size &&
            (now->size == 0 || memcmp(now->data, before->data, now->size) == 0))
            draft->roots[i].is_given = false;
        any = any || draft->roots[i].is_given;
    }
    return any;
}

static void committer_adopt(svl_committer *committer, svl_snapshot *draft, const svl_head *head)
{
    svl_snapshot *const stored = committer->stored;
    for (size_t i = 0; i < draft->count; i++) {
        committer->backup_lacks[i] = draft->roots[i].is_given;
        if (!draft->roots[i].is_given)
            continue;
        const svl_encoded old = stored->roots[i];
        stored->roots[i] = draft->roots[i];
        draft->roots[i] = old;
    }
    if (committer->has_loaded)
        committer_swap_foreign(&stored->foreign, &committer->loaded_foreign);
    stored->id = head->id;
    stored->saved_at = head->saved_at;
    svl_name_copy(stored->group, draft->group);
    committer->is_unsure = committer->has_loaded = false;
    committer->rotation.is_behind = true;
}

/* The save that the owner would have with the draft's changes, which may be NULL. Its id has only
 * an origin yet, and it is still to be dated. */
static svl_status committer_compose(const svl_committer *committer, svl_snapshot *draft,
                                    svl_saved *next, svl_arena *arena, svl_error *error)
{
    const svl_foreign *const foreign =
        committer->has_loaded ? &committer->loaded_foreign : &committer->stored->foreign;
    svl_status status = draft ? svl_snapshot_format(draft, committer->context, error) : SVL_OK;
    if (status == SVL_OK)
        status = svl_snapshot_gather(committer->stored, draft, foreign, committer->context, next,
                                     arena, error);
    next->head.id = committer->first_id;
    return status;
}

void svl_committer_save(svl_committer *committer, svl_snapshot *draft, bool confirms,
                        svl_outcome *outcome)
{
    svl_status status = SVL_OK;
    outcome->had_changes = committer_find_changes(committer, draft);
    if (!outcome->had_changes && confirms && committer->name) {
        status = committer_confirm(committer, &outcome->error);
        outcome->had_changes = committer->is_unsure;
    }
    if (outcome->had_changes) {
        svl_arena arena = svl_arena_with(committer->context->raw_store.allocator);
        svl_saved next;
        status = committer_compose(committer, draft, &next, &arena, &outcome->error);
        const bool is_composed = status == SVL_OK;
        next.head.saved_at = svl_raw_store_time(&committer->context->raw_store);
        if (is_composed && committer->name && svl_id_is_none(&committer->conflict))
            status = committer_replace(committer, draft, &next, &arena, outcome);
        if (is_composed && !svl_id_is_none(&committer->conflict)) {
            committer->is_unsure = true;
            status = committer_keep_conflict(committer, &next, &outcome->error);
        }
        if (status == SVL_OK)
            committer_adopt(committer, draft, &next.head);
        svl_arena_free(&arena);
    }
    if (status == SVL_OK && committer->name && !svl_id_is_none(&committer->conflict))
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
        status = svl_raw_store_replace(raw_store, slot, &saved, &committer->loaded_migrated, error);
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
        status = committer_protect(committer, &saved, error);
    if (status == SVL_OK)
        status = svl_raw_store_write(&raw_store, committer->name, name, &saved, NULL, error);
    svl_arena_free(&arena);
    return status;
}
