/* Commits. A failed write may have been applied, so the stored id decides what happened: it is
 * still the old one, or one of this ledger's, or else another writer's. */
#include "ledger.h"

#include "origin.h"
#include "replace.h"
#include "system.h"

svl_status svl_ledger_begin(svl_ledger *ledger, svl_vault *vault, const char *name,
                            svl_arena *arena, svl_error *error)
{
    ledger->vault = vault;
    ledger->name = name;
    ledger->stored = svl_image_create(vault);
    ledger->backup_lacks = (bool *)svl_take_zeros(arena, vault->schema.count, sizeof(bool));
    if (!ledger->stored || !ledger->backup_lacks)
        return svl_out_of_memory(error);
    const svl_status status = svl_origin_start(&ledger->first_id, error);
    return status == SVL_OK && name && name[0] ? svl_id_make(&ledger->holder, error) : status;
}

void svl_ledger_end(svl_ledger *ledger)
{
    svl_image_free(ledger->stored);
    svl_arena_free(&ledger->loaded_foreign.arena);
}

static svl_address ledger_address(const svl_ledger *ledger, const char *copy)
{
    const svl_address address = {ledger->vault->archive.space, ledger->name, copy};
    return address;
}

svl_status svl_ledger_lease(const svl_ledger *ledger, svl_error *error)
{
    const svl_backend *const backend = ledger->vault->archive.backend;
    const svl_address address = ledger_address(ledger, "");
    if (!backend->lease || svl_id_is_none(&ledger->holder))
        return SVL_OK;
    return backend->lease(backend->self, &address, &ledger->holder, ledger->vault->lease_seconds,
                          error);
}

void svl_ledger_release(const svl_ledger *ledger)
{
    const svl_backend *const backend = ledger->vault->archive.backend;
    const svl_address address = ledger_address(ledger, "");
    if (backend->release && !svl_id_is_none(&ledger->holder))
        backend->release(backend->self, &address, &ledger->holder, NULL);
}

/* From now on, saves continue the playthrough of `source`. */
static void ledger_continue(svl_ledger *ledger, const svl_image *source)
{
    if (!svl_id_is_none(&source->id))
        svl_origin_follow(&ledger->first_id, &source->id);
}

void svl_ledger_reset(svl_ledger *ledger, svl_image *stored, bool is_migrated, bool is_missing)
{
    if (stored != ledger->stored)
        svl_image_free(ledger->stored);
    ledger_continue(ledger, stored);
    ledger->is_missing = is_missing;
    svl_arena_free(&ledger->loaded_foreign.arena);
    ledger->stored = stored;
    ledger->needs_migration_copy = is_migrated;
    ledger->conflict = ledger->backup = svl_no_id();
    ledger->is_unsure = ledger->has_loaded = ledger->has_committed = false;
}

static void ledger_swap_foreign(svl_foreign *a, svl_foreign *b)
{
    const svl_foreign held = *a;
    *a = *b;
    *b = held;
}

void svl_ledger_load(svl_ledger *ledger, svl_image *source, bool is_migrated)
{
    ledger_continue(ledger, source);
    ledger_swap_foreign(&ledger->loaded_foreign, &source->foreign);
    ledger->has_loaded = ledger->loaded_foreign.count > 0 || ledger->stored->foreign.count > 0;
    if (is_migrated)
        ledger->loaded_migrated = source->id;
}

/* ---- Ids ---- */

static uint64_t ledger_id_number(const svl_id *id)
{
    uint64_t number;
    memcpy(&number, id->bytes + SVL_ORIGIN_BYTES, sizeof number);
    return number;
}

static svl_id ledger_next_id(svl_ledger *ledger)
{
    svl_id id = ledger->first_id;
    const uint64_t number = ledger_id_number(&id) + ledger->serial++;
    memcpy(id.bytes + SVL_ORIGIN_BYTES, &number, sizeof number);
    return id;
}

/* For another writer's id, the result is as good as random. */
static uint64_t ledger_serial_of(const svl_ledger *ledger, const svl_id *id)
{
    return ledger_id_number(id) - ledger_id_number(&ledger->first_id);
}

/* Whether this ledger has made the id, with the serial `first` or a later one. */
static bool ledger_has_made(const svl_ledger *ledger, const svl_id *id, uint64_t first)
{
    return ledger_serial_of(ledger, id) >= first && ledger_serial_of(ledger, id) < ledger->serial;
}

/* ---- Committing ---- */

/* Gives the commit a new id, which keeps the origin of the one that it has. */
static svl_status ledger_write(svl_ledger *ledger, const char *copy, svl_commit *commit,
                               svl_error *error)
{
    const svl_backend *const backend = ledger->vault->archive.backend;
    const svl_address address = ledger_address(ledger, copy);
    commit->holder = &ledger->holder;
    svl_id id = ledger_next_id(ledger);
    memcpy(id.bytes, commit->saved.head.id.bytes, SVL_ORIGIN_BYTES);
    commit->saved.head.id = id;
    return backend->write(backend->self, &address, commit, error);
}

/* All zeros if there is no save. */
static svl_status ledger_read_id(const svl_ledger *ledger, svl_id *id, svl_error *error)
{
    const svl_archive *const archive = &ledger->vault->archive;
    svl_arena arena = svl_arena_with(archive->allocator);
    svl_saved saved;
    const svl_status status =
        svl_archive_read(archive, ledger->name, "", "", &saved, &arena, error);
    *id = status == SVL_OK ? saved.head.id : svl_no_id();
    svl_arena_free(&arena);
    return status == SVL_NOT_FOUND ? SVL_OK : status;
}

/* Replaces the current save, or finds that there is a conflict. */
static svl_status ledger_commit(svl_ledger *ledger, svl_commit *commit, svl_error *error)
{
    svl_id expected = ledger->stored->id;
    svl_status status = SVL_OK;
    for (int tries = 0; tries < 3; tries++) {
        commit->expected = &expected;
        status = ledger_write(ledger, "", commit, error);
        commit->expected = NULL;
        if (status == SVL_OK)
            return SVL_OK;
        svl_id found;
        svl_error cause;
        const svl_status looked = ledger_read_id(ledger, &found, &cause);
        if (looked != SVL_OK && looked != SVL_DAMAGED)
            return status == SVL_CONFLICT ? svl_pass_error(looked, &cause, error) : status;
        if (looked == SVL_DAMAGED || status == SVL_DAMAGED ||
            (!svl_id_equal(&found, &ledger->stored->id) &&
             !ledger_has_made(ledger, &found, ledger->first_unsure))) {
            ledger->conflict = ledger_next_id(ledger);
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

/* Makes the commit name only the roots of `image` that `wanted` marks. */
static svl_status ledger_narrow(const svl_ledger *ledger, svl_commit *commit,
                                const svl_image *image, const bool *wanted, svl_arena *arena,
                                svl_error *error)
{
    svl_blob *const blobs = (svl_blob *)svl_take_zeros(arena, image->count, sizeof *blobs);
    if (!blobs)
        return svl_out_of_memory(error);
    commit->whole = false;
    commit->saved.blobs = blobs;
    commit->saved.count = 0;
    for (size_t i = 0; i < image->count; i++)
        if (wanted ? wanted[i] : image->roots[i].is_given)
            blobs[commit->saved.count++] = svl_image_blob(image, ledger->vault, i);
    return SVL_OK;
}

/* The previous generation is written from memory, where it is known to be sound. */
static svl_status ledger_back_up(svl_ledger *ledger, const svl_saved *old, svl_arena *arena,
                                 svl_error *error)
{
    const svl_id expected = ledger->backup;
    const svl_commit whole = {NULL, NULL, true, *old};
    svl_commit commit = {&expected, NULL, false, *old};
    ledger->backup = svl_no_id();
    svl_status status = SVL_CONFLICT;
    if (!svl_id_is_none(&expected)) {
        status = ledger_narrow(ledger, &commit, ledger->stored, ledger->backup_lacks, arena, error);
        if (status == SVL_OK)
            status = ledger_write(ledger, SVL_COPY_PREVIOUS, &commit, error);
    }
    if (status == SVL_CONFLICT || status == SVL_DAMAGED) {
        commit = whole;
        status = ledger_write(ledger, SVL_COPY_PREVIOUS, &commit, error);
    }
    if (status == SVL_OK && !ledger->has_loaded)
        ledger->backup = commit.saved.head.id;
    return status;
}

/* The store's archive, for writing under this owner's lease. */
static svl_archive ledger_archive(const svl_ledger *ledger)
{
    svl_archive archive = ledger->vault->archive;
    archive.holder = ledger->holder;
    return archive;
}

/* Comes before any write, in case it is the first since the save went missing. */
static svl_status ledger_protect(svl_ledger *ledger, const svl_saved *next, svl_error *error)
{
    const svl_archive archive = ledger_archive(ledger);
    const svl_status status =
        ledger->is_missing ? svl_archive_protect(&archive, ledger->name, next, error) : SVL_OK;
    ledger->is_missing = status != SVL_OK;
    return status;
}

/* Gives `next` its id. */
static svl_status ledger_replace(svl_ledger *ledger, const svl_image *draft, svl_saved *next,
                                 svl_arena *arena, svl_outcome *outcome)
{
    const svl_image *const stored = ledger->stored;
    svl_error *const error = &outcome->error;
    svl_commit commit = {NULL, NULL, true, *next};
    svl_saved old;
    svl_status status =
        svl_image_gather(stored, NULL, &stored->foreign, ledger->vault, &old, arena, error);
    if (status == SVL_OK && ledger->needs_migration_copy)
        status = svl_archive_keep(&ledger->vault->archive, ledger->name, SVL_COPY_MIGRATION,
                                  &stored->id, &old, error);
    if (status == SVL_OK)
        status = ledger_protect(ledger, next, error);
    if (status == SVL_OK && !ledger->is_unsure && !ledger->has_loaded)
        status = ledger_narrow(ledger, &commit, draft, NULL, arena, error);
    if (status != SVL_OK)
        return status;
    ledger->needs_migration_copy = false;
    if (!ledger->is_unsure)
        ledger->first_unsure = ledger->serial;
    ledger->is_unsure = true;
    status = ledger_commit(ledger, &commit, error);
    next->head.id = commit.saved.head.id;
    ledger->has_committed = ledger->has_committed || status == SVL_OK;
    if (status == SVL_OK && !svl_id_is_none(&stored->id))
        outcome->backup.status = ledger_back_up(ledger, &old, arena, &outcome->backup);
    return status;
}

/* ---- Conflicts ---- */

static svl_status ledger_report_conflict(const svl_ledger *ledger, svl_error *error)
{
    const bool is_global = ledger->name[0] == '\0';
    return svl_error_set(error, SVL_CONFLICT,
                         "something else has %s the save of %s%.300s%s since it was loaded; "
                         "this game's side is kept %sas its copy " SVL_COPY_CONFLICT,
                         ledger->is_refilled ? "deleted" : "changed",
                         is_global ? "the global roots" : "'", ledger->name, is_global ? "" : "'",
                         ledger->is_refilled ? "in its place, and " : "");
}

/* A copy can be later than every current save, as when a restore has gone back past it. */
static int64_t ledger_time_for_copy(svl_ledger *ledger)
{
    const svl_archive *const archive = &ledger->vault->archive;
    svl_arena arena = svl_arena_with(archive->allocator);
    svl_slots copies;
    if (!ledger->has_listed_copies)
        ledger->has_listed_copies =
            svl_archive_list(archive, ledger->name, &copies, &arena, NULL) == SVL_OK;
    svl_arena_free(&arena);
    return svl_archive_time(archive);
}

/* If the save was deleted, there is no other side to protect. This side takes its place, so that
 * the next start finds it. */
static bool ledger_refill(svl_ledger *ledger, const svl_saved *next)
{
    svl_id found;
    if (ledger_read_id(ledger, &found, NULL) != SVL_OK ||
        !(svl_id_is_none(&found) ||
          ledger_has_made(ledger, &found, ledger_serial_of(ledger, &ledger->conflict))))
        return false;
    svl_commit commit = {&found, NULL, true, *next};
    return ledger_write(ledger, "", &commit, NULL) == SVL_OK;
}

static svl_status ledger_keep_conflict(svl_ledger *ledger, svl_saved *next, svl_error *error)
{
    next->head.saved_at = ledger_time_for_copy(ledger);
    ledger->is_refilled = ledger_refill(ledger, next);
    ledger->vault->has_lost_saves = ledger->vault->has_lost_saves || ledger->is_refilled;
    const svl_status status = svl_archive_keep(&ledger->vault->archive, ledger->name,
                                               SVL_COPY_CONFLICT, &ledger->conflict, next, error);
    if (status == SVL_OK)
        return SVL_OK;
    return svl_error_set(error, status,
                         "something else has changed the save, and this game's side could not be "
                         "kept: %s",
                         error->message);
}

/* Whether it is a loss that the stored save is `found`, which is all zeros if it is missing or
 * damaged, and not this ledger's. Under a lease no one else should have written. With none, as for
 * the global roots, others may rightly save on top of this game's save, or delete one that it has
 * only read. */
static bool ledger_is_loss(const svl_ledger *ledger, const svl_head *found)
{
    const svl_vault *const vault = ledger->vault;
    const bool is_older = found->saved_at < ledger->stored->saved_at;
    if (svl_id_is_none(&found->id))
        return ledger->name[0] || ledger->has_committed || vault->has_lost_saves;
    if (vault->archive.backend->lease && !svl_id_is_none(&ledger->holder))
        return ledger->has_committed || is_older;
    return ledger->has_committed && is_older;
}

/* Finds out whether a save with no changes is still stored whole, and if not, starts a conflict. */
static svl_status ledger_confirm(svl_ledger *ledger, svl_error *error)
{
    const svl_archive *const archive = &ledger->vault->archive;
    /* In a conflict the game's side is simply written again. */
    ledger->is_unsure = ledger->is_unsure || !svl_id_is_none(&ledger->conflict);
    if (ledger->is_unsure || svl_id_is_none(&ledger->stored->id))
        return SVL_OK;
    svl_arena arena = svl_arena_with(archive->allocator);
    svl_saved found;
    svl_status status = svl_archive_read(archive, ledger->name, "", NULL, &found, &arena, error);
    if (status == SVL_OK)
        status = svl_archive_check(archive, &found, error);
    svl_arena_free(&arena);
    if (status == SVL_NOT_FOUND || status == SVL_DAMAGED)
        memset(&found, 0, sizeof found);
    else if (status != SVL_OK)
        return status;
    if (!svl_id_equal(&found.head.id, &ledger->stored->id) && ledger_is_loss(ledger, &found.head)) {
        ledger->conflict = ledger_next_id(ledger);
        ledger->is_unsure = true;
    }
    return SVL_OK;
}

/* ---- Saving ---- */

/* Leaves given only the roots whose bytes differ, and returns whether there is anything to write.
 */
static bool ledger_find_changes(const svl_ledger *ledger, svl_image *draft)
{
    const svl_image *const stored = ledger->stored;
    bool any = ledger->is_unsure || ledger->has_loaded ||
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

static void ledger_adopt(svl_ledger *ledger, svl_image *draft, const svl_head *head)
{
    svl_image *const stored = ledger->stored;
    for (size_t i = 0; i < draft->count; i++) {
        ledger->backup_lacks[i] = draft->roots[i].is_given;
        if (!draft->roots[i].is_given)
            continue;
        const svl_encoded old = stored->roots[i];
        stored->roots[i] = draft->roots[i];
        draft->roots[i] = old;
    }
    if (ledger->has_loaded)
        ledger_swap_foreign(&stored->foreign, &ledger->loaded_foreign);
    stored->id = head->id;
    stored->saved_at = head->saved_at;
    svl_name_copy(stored->group, draft->group);
    ledger->is_unsure = ledger->has_loaded = false;
    ledger->rotation.is_behind = true;
}

/* The save that the owner would have with the draft's changes, which may be NULL. Its id has only
 * an origin yet, and it is still to be dated. */
static svl_status ledger_compose(const svl_ledger *ledger, svl_image *draft, svl_saved *next,
                                 svl_arena *arena, svl_error *error)
{
    const svl_foreign *const foreign =
        ledger->has_loaded ? &ledger->loaded_foreign : &ledger->stored->foreign;
    svl_status status = draft ? svl_image_format(draft, ledger->vault, error) : SVL_OK;
    if (status == SVL_OK)
        status =
            svl_image_gather(ledger->stored, draft, foreign, ledger->vault, next, arena, error);
    next->head.id = ledger->first_id;
    return status;
}

void svl_ledger_save(svl_ledger *ledger, svl_image *draft, bool confirms, svl_outcome *outcome)
{
    svl_status status = SVL_OK;
    outcome->had_changes = ledger_find_changes(ledger, draft);
    if (!outcome->had_changes && confirms && ledger->name) {
        status = ledger_confirm(ledger, &outcome->error);
        outcome->had_changes = ledger->is_unsure;
    }
    if (outcome->had_changes) {
        svl_arena arena = svl_arena_with(ledger->vault->archive.allocator);
        svl_saved next;
        status = ledger_compose(ledger, draft, &next, &arena, &outcome->error);
        const bool is_composed = status == SVL_OK;
        next.head.saved_at = svl_archive_time(&ledger->vault->archive);
        if (is_composed && ledger->name && svl_id_is_none(&ledger->conflict))
            status = ledger_replace(ledger, draft, &next, &arena, outcome);
        if (is_composed && !svl_id_is_none(&ledger->conflict)) {
            ledger->is_unsure = true;
            status = ledger_keep_conflict(ledger, &next, &outcome->error);
        }
        if (status == SVL_OK)
            ledger_adopt(ledger, draft, &next.head);
        svl_arena_free(&arena);
    }
    if (status == SVL_OK && ledger->name && !svl_id_is_none(&ledger->conflict))
        status = ledger_report_conflict(ledger, &outcome->error);
    outcome->status = status;
}

/* ---- Other slots and copies ---- */

svl_status svl_ledger_save_as(svl_ledger *ledger, svl_image *draft, const char *slot,
                              svl_error *error)
{
    const svl_archive *const archive = &ledger->vault->archive;
    svl_arena arena = svl_arena_with(archive->allocator);
    svl_saved saved;
    svl_status status = ledger_compose(ledger, draft, &saved, &arena, error);
    if (status == SVL_OK)
        status = svl_archive_replace(archive, slot, &saved, &ledger->loaded_migrated, error);
    svl_arena_free(&arena);
    return status;
}

svl_status svl_ledger_checkpoint(svl_ledger *ledger, const char *name, svl_error *error)
{
    const svl_archive archive = ledger_archive(ledger);
    svl_arena arena = svl_arena_with(archive.allocator);
    svl_saved saved;
    svl_status status = ledger_compose(ledger, NULL, &saved, &arena, error);
    saved.head.saved_at = ledger_time_for_copy(ledger);
    if (status == SVL_OK)
        status = ledger_protect(ledger, &saved, error);
    if (status == SVL_OK)
        status = svl_archive_write(&archive, ledger->name, name, &saved, NULL, error);
    svl_arena_free(&arena);
    return status;
}
