/* Joining and loading. A load has two halves: reading and decoding, on any thread, and then the
 * game's hooks, on its own. Only after both does the committer learn of it. */
#include "store/session/state.h"

static bool owner_is_global(const svl_owner *owner)
{
    return owner->link.name && owner->link.name[0] == '\0';
}

static void owner_free(svl_owner *owner)
{
    svl_keys_release_all(owner);
    svl_misuse_free(owner);
    svl_root_states_free(owner->places, &owner->store->context);
    svl_snapshot_free(owner->autosave.draft);
    svl_committer_end(&owner->committer);
    svl_object_free(owner);
}

static svl_status owner_prepare(svl_owner *owner, const char *name, svl_error *error)
{
    svl_store_context *const context = &owner->store->context;
    svl_arena *const arena = &owner->link.arena;
    owner->holds = 1;
    owner->claims.memory.allocator = arena->allocator;
    owner->renewed_at = svl_clock_steady();
    owner->autosave.kind = SVL_EVENT_SAVE;
    owner->renewal.kind = SVL_EVENT_LEASE;
    owner->backup_notice.kind = SVL_EVENT_BACKUP;
    owner->missing_notice.kind = SVL_EVENT_MISSING;
    owner->misuse_notice.kind = SVL_EVENT_MISUSE;
    owner->link.name = name ? svl_arena_text(arena, name) : NULL;
    owner->places = svl_root_states_create(context, owner_is_global(owner), arena);
    owner->autosave.draft = svl_snapshot_create(context);
    if ((name && !owner->link.name) || !owner->places || !owner->autosave.draft)
        return svl_error_no_memory(error);
    return svl_committer_begin(&owner->committer, context, owner->link.name, arena, error);
}

/* An owner that is in the store, and still to be loaded; or NULL, with the status in `error`. */
static svl_owner *owner_create(svl_store *store, const char *name, svl_error *error)
{
    svl_owner *const owner = (svl_owner *)svl_object_create(store->arena.allocator, sizeof *owner);
    if (!owner) {
        svl_error_no_memory(error);
        return NULL;
    }
    owner->store = store;
    if (owner_prepare(owner, name, error) == SVL_OK) {
        if (svl_table_add(&store->owners, &owner->link))
            return owner;
        svl_error_no_memory(error);
    }
    owner_free(owner);
    return NULL;
}

void svl_owner_drop(svl_owner *owner)
{
    if (--owner->holds == 0)
        owner_free(owner);
}

void svl_owner_retire(svl_owner *owner)
{
    owner->stage = SVL_STAGE_GONE;
    svl_table_remove(&owner->store->owners, &owner->link);
    svl_owner_drop(owner);
}

svl_status svl_owner_check(const svl_owner *owner, svl_error *error)
{
    if (owner->stage == SVL_STAGE_JOINED)
        return SVL_OK;
    return svl_error_set(error, SVL_INVALID, "the owner is %s",
                         owner->stage == SVL_STAGE_LOADING ? "being loaded" : "leaving");
}

/* ---- The two halves of a load ---- */

/* Passes on a failure, with the slot in its message. */
static svl_status owner_blame(const char *slot, svl_status status, svl_error *cause,
                              svl_error *error)
{
    if (status == SVL_OK || !error)
        return status;
    if (!slot || status == SVL_NOT_FOUND)
        *error = *cause;
    else if (slot[0] == '\0')
        svl_error_set(error, status, "cannot load the global roots: %s", cause->message);
    else
        svl_error_set(error, status, "cannot load '%.100s': %s", slot, cause->message);
    memmove(error->path, cause->path, sizeof error->path);
    error->status = status;
    return status;
}

static svl_status owner_decode(const svl_store *store, svl_root_state *places,
                               const svl_snapshot *snapshot, int *age, svl_error *error)
{
    const svl_status status = svl_root_states_fill(places, snapshot, &store->context, age, error);
    if (status == SVL_OK && store->options.refuse_newer && (*age & SVL_AGE_NEWER))
        return svl_error_set(error, SVL_NEWER, "it was saved by a newer version of the game");
    return status;
}

/* Takes the lease and reads the current save. Only if there definitely is none does that leave the
 * snapshot empty. */
static svl_status owner_read_own(svl_owner *owner, svl_snapshot *snapshot, svl_error *error)
{
    svl_store_context *const context = &owner->store->context;
    owner->survivor[0] = '\0';
    bool stores_any = !owner_is_global(owner);
    for (size_t i = 0; i < context->schema.count; i++)
        stores_any = stores_any || svl_store_context_stores(context, i, true);
    if (!owner->link.name || !stores_any)
        return SVL_OK;
    svl_status status = svl_committer_lease(&owner->committer, error);
    if (status != SVL_OK)
        return status;
    status = svl_snapshot_read(snapshot, context, owner->link.name, "", NULL, error);
    if (status != SVL_NOT_FOUND)
        return status;
    return svl_raw_store_find_survivor(&context->raw_store, owner->link.name, owner->survivor,
                                       error);
}

/* Starts the committer from what owner_read_own found, and tells the game if its save is missing.
 */
static void owner_start_committer(svl_owner *owner, svl_snapshot *snapshot, bool is_migrated)
{
    const char *const survivor = owner->survivor;
    svl_job *const notice = &owner->missing_notice;
    svl_committer_reset(&owner->committer, snapshot, is_migrated, survivor[0] != '\0');
    if (!survivor[0] || notice->is_pending)
        return;
    const bool is_global = owner_is_global(owner);
    notice->outcome.status = svl_error_set(&notice->outcome.error, SVL_NOT_FOUND,
                                           "the save of %s%.150s%s is missing, so this is a new "
                                           "game; its copy '%.150s' is still there",
                                           is_global ? "the global roots" : "'", owner->link.name,
                                           is_global ? "" : "'", survivor);
    svl_job_start(notice, owner, NULL, NULL);
}

static svl_status owner_migrate_roots(svl_owner *owner, bool *is_migrated, svl_error *error)
{
    const svl_store *const store = owner->store;
    for (size_t i = 0; i < store->context.schema.count; i++) {
        const svl_root *const root = &store->context.schema.roots[i];
        svl_root_state *const place = &owner->places[i];
        bool has_run = false;
        if (!place->has_record || root->flags & SVL_ROOT_SESSION)
            continue;
        const svl_status status =
            svl_value_migrate(root->descriptor->type, place->value, store->options.migrations,
                              store->options.user, &has_run, &place->arena, error);
        if (status != SVL_OK)
            return svl_blame_root(error, status, root->name);
        place->is_watched = place->is_watched || has_run;
        *is_migrated = *is_migrated || has_run;
    }
    return SVL_OK;
}

/* The hook runs on every load. It has migrated if it edited an older save, or moved a record. */
static svl_status owner_run_hook(svl_owner *owner, bool *is_migrated, svl_error *error)
{
    const svl_store_options *const options = &owner->store->options;
    error->path[0] = error->message[0] = '\0';
    const svl_root *const misused_before = owner->misused;
    owner->misused = NULL;
    svl_status status = options->migrate_owner(options->user, owner, error);
    /* What the hook moved to another schema's root would be lost. */
    if (status == SVL_OK && owner->misused)
        status = svl_misuse_report(owner->misused, error);
    owner->misused = misused_before;
    if (status != SVL_OK && error->message[0] == '\0')
        svl_error_set(error, status, "migrate_owner: %s", svl_status_text(status));
    if (owner->is_reshaped || (owner->is_dirty && owner->age & SVL_AGE_OLDER))
        *is_migrated = true;
    return status;
}

static svl_status owner_migrate(svl_owner *owner, const svl_snapshot *snapshot, bool *is_migrated,
                                svl_error *error)
{
    const svl_store *const store = owner->store;
    owner->is_dirty = owner->is_reshaped = *is_migrated = false;
    svl_status status = owner_migrate_roots(owner, is_migrated, error);
    if (status == SVL_OK && store->options.migrate_owner && !owner_is_global(owner) &&
        !svl_id_is_none(&snapshot->id))
        status = owner_run_hook(owner, is_migrated, error);
    if (status != SVL_OK)
        return status;
    for (size_t i = 0; i < store->context.schema.count; i++) {
        svl_root_state *const place = &owner->places[i];
        const svl_type *const type = store->context.schema.roots[i].descriptor->type;
        const size_t size = place->has_record ? svl_value_size(type, place->value) : 0;
        place->limit = size > place->limit ? size : place->limit;
    }
    owner->is_dirty = owner->is_dirty || *is_migrated;
    owner->is_migrated = *is_migrated;
    svl_name_copy(owner->group, snapshot->group);
    return SVL_OK;
}

/* ---- Joining ---- */

static svl_status owner_fetch(svl_owner *owner, svl_error *error)
{
    svl_snapshot *const snapshot = owner->committer.stored;
    svl_status status = owner_read_own(owner, snapshot, error);
    if (status == SVL_OK)
        status = owner_decode(owner->store, owner->places, snapshot, &owner->age, error);
    if (status != SVL_OK)
        svl_committer_release(&owner->committer);
    return status;
}

static void owner_run_release(svl_task *task)
{
    svl_committer_release(&((svl_job *)task)->owner->committer);
}

static bool owner_finish_quietly(svl_job *job)
{
    return job->outcome.status != SVL_OK && job->owner->stage != SVL_STAGE_GONE;
}

static void owner_dismiss(svl_owner *owner)
{
    svl_job_start(&owner->release, owner, owner_run_release, owner_finish_quietly);
    svl_owner_retire(owner);
}

static svl_status owner_admit(svl_owner *owner, svl_error *error)
{
    bool is_migrated = false;
    const svl_status status = owner_migrate(owner, owner->committer.stored, &is_migrated, error);
    if (status != SVL_OK)
        return status;
    owner_start_committer(owner, owner->committer.stored, is_migrated);
    owner->stage = SVL_STAGE_JOINED;
    return SVL_OK;
}

static svl_status owner_join(svl_store *store, const char *name, svl_owner **joined,
                             svl_error *error)
{
    svl_error cause;
    svl_owner *const owner = owner_create(store, name, &cause);
    if (!owner)
        return svl_pass_error(cause.status, &cause, error);
    if (name)
        svl_queue_drain(&store->queue);
    svl_status status = owner_fetch(owner, &cause);
    if (status == SVL_OK && (status = owner_admit(owner, &cause)) != SVL_OK) {
        svl_queue_drain(&store->queue);
        svl_committer_release(&owner->committer);
    }
    if (status == SVL_OK)
        *joined = owner;
    else
        svl_owner_retire(owner);
    return owner_blame(name, status, &cause, error);
}

static svl_status owner_check_name(const svl_store *store, const char *name, svl_error *error)
{
    if (store->is_closing)
        return svl_error_set(error, SVL_INVALID, "the store is closing");
    if (!store->has_schema)
        return svl_error_set(error, SVL_INVALID,
                             "cannot join: the store was opened with no schema");
    if (name && name[0] == '\0')
        return svl_error_set(error, SVL_INVALID, "the owner's name is empty");
    return name ? svl_slot_check_free(store, name, error) : SVL_OK;
}

svl_status svl_join(svl_store *store, const char *name, svl_owner **owner, svl_error *error)
{
    const svl_status status = owner_check_name(store, name, error);
    return status == SVL_OK ? owner_join(store, name, owner, error) : status;
}

svl_status svl_owner_join_globals(svl_store *store, svl_error *error)
{
    return owner_join(store, "", &store->globals, error);
}

static void owner_run_join(svl_task *task)
{
    svl_job *const job = (svl_job *)task;
    job->outcome.status = owner_fetch(job->owner, &job->outcome.error);
}

static bool owner_finish_join(svl_job *job)
{
    svl_owner *const owner = job->owner;
    svl_outcome *const outcome = &job->outcome;
    svl_error cause = outcome->error;
    if (outcome->status != SVL_OK) {
        svl_owner_retire(owner);
    } else {
        outcome->status = owner->store->is_closing
                              ? svl_error_set(&cause, SVL_FAILED, "the store was closed")
                              : owner_admit(owner, &cause);
        if (outcome->status != SVL_OK)
            owner_dismiss(owner);
    }
    owner_blame(job->slot, outcome->status, &cause, &outcome->error);
    return true;
}

svl_status svl_join_async(svl_store *store, const char *name, svl_callback *done, void *user,
                          svl_error *error)
{
    const svl_status status = owner_check_name(store, name, error);
    if (status != SVL_OK)
        return status;
    svl_job *const job = svl_job_create(store, SVL_EVENT_JOIN, done, user, name);
    if (!job)
        return svl_error_no_memory(error);
    svl_error cause;
    svl_owner *const owner = owner_create(store, name, &cause);
    if (!owner) {
        svl_job_free(job);
        return svl_pass_error(cause.status, &cause, error);
    }
    svl_job_start(job, owner, owner_run_join, owner_finish_join);
    return SVL_OK;
}

void svl_abandon(svl_owner *owner)
{
    if (owner && owner->stage == SVL_STAGE_JOINED && owner != owner->store->globals)
        owner_dismiss(owner);
}

svl_age svl_owner_age(const svl_owner *owner)
{
    return (svl_age)owner->age;
}

bool svl_owner_migrated(const svl_owner *owner)
{
    return owner->is_migrated;
}

/* ---- Leases ---- */

static void owner_run_renewal(svl_task *task)
{
    svl_job *const job = (svl_job *)task;
    job->outcome.status = svl_committer_lease(&job->owner->committer, &job->outcome.error);
}

void svl_owner_tick_lease(svl_owner *owner, double seconds, double now)
{
    /* The game's time may be paused or slowed, and in a test it outruns the clock. */
    const svl_store_context *const context = &owner->store->context;
    const double period = context->lease_seconds / 3;
    owner->leased_seconds += seconds;
    if ((owner->leased_seconds < period && now - owner->renewed_at < period) ||
        owner->renewal.is_pending || !context->raw_store.backend->lease ||
        svl_id_is_none(&owner->committer.holder))
        return;
    owner->leased_seconds = 0;
    owner->renewed_at = now;
    svl_job_start(&owner->renewal, owner, owner_run_renewal, owner_finish_quietly);
}

/* ---- Loading into a joined owner ---- */

static void owner_swap_stored(svl_owner *owner, svl_root_state *places)
{
    const svl_store_context *const context = &owner->store->context;
    for (size_t i = 0; i < context->schema.count; i++)
        if (svl_store_context_stores(context, i, owner_is_global(owner)))
            svl_root_state_swap(&owner->places[i], &places[i],
                                context->schema.roots[i].descriptor->type);
}

/* The hooks work on the owner itself, so the new values go in first, and out again on failure. */
static svl_status owner_try_values(svl_owner *owner, svl_root_state *places, int age,
                                   const svl_snapshot *snapshot, bool *is_migrated,
                                   svl_error *error)
{
    const int old_age = owner->age;
    const bool was_dirty = owner->is_dirty;
    for (size_t i = 0; i < snapshot->count; i++) {
        places[i].is_watched = owner->places[i].is_watched;
        places[i].limit = owner->places[i].limit;
    }
    owner_swap_stored(owner, places);
    owner->age = age;
    owner->stage = SVL_STAGE_LOADING;
    const svl_status status = owner_migrate(owner, snapshot, is_migrated, error);
    owner->stage = SVL_STAGE_JOINED;
    if (status != SVL_OK) {
        owner_swap_stored(owner, places);
        owner->age = old_age;
        owner->is_dirty = was_dirty;
    }
    return status;
}

static svl_status owner_replace_values(svl_owner *owner, const svl_snapshot *snapshot,
                                       bool *is_migrated, svl_error *error)
{
    const svl_store *const store = owner->store;
    svl_arena arena = svl_arena_with(store->arena.allocator);
    svl_root_state *const places =
        svl_root_states_create(&store->context, owner_is_global(owner), &arena);
    int age = SVL_AGE_SAME;
    svl_status status =
        places ? owner_decode(store, places, snapshot, &age, error) : svl_error_no_memory(error);
    if (status == SVL_OK)
        status = owner_try_values(owner, places, age, snapshot, is_migrated, error);
    svl_root_states_free(places, &store->context);
    svl_arena_free(&arena);
    return status;
}

static svl_status owner_check_source(const svl_owner *owner, const char *slot, svl_error *error)
{
    if (svl_owner_check(owner, error) != SVL_OK)
        return SVL_INVALID;
    if (!slot)
        return svl_error_set(error, SVL_INVALID, "a temporary owner has no save of its own");
    if ((slot[0] == '\0') != owner_is_global(owner))
        return svl_error_set(error, SVL_INVALID, "the global roots are not a slot's");
    return SVL_OK;
}

svl_status svl_load(svl_owner *owner, const char *slot, const char *copy, svl_error *error)
{
    const char *const source = slot ? slot : owner->link.name;
    if (owner_check_source(owner, source, error) != SVL_OK)
        return SVL_INVALID;
    svl_store *const store = owner->store;
    svl_queue_drain(&store->queue);
    svl_snapshot *const snapshot = svl_snapshot_create(&store->context);
    svl_error cause;
    bool is_migrated = false;
    svl_status status = snapshot ? svl_snapshot_read(snapshot, &store->context, source,
                                                     copy ? copy : "", NULL, &cause)
                                 : svl_error_no_memory(&cause);
    if (status == SVL_OK)
        status = owner_replace_values(owner, snapshot, &is_migrated, &cause);
    if (status == SVL_OK) {
        for (size_t i = 0; i < snapshot->count; i++)
            owner->places[i].is_watched = owner->places[i].value != NULL;
        owner->is_dirty = true;
        svl_committer_load(&owner->committer, snapshot, is_migrated);
    }
    svl_snapshot_free(snapshot);
    return owner_blame(source, status, &cause, error);
}

svl_status svl_reload(svl_owner *owner, svl_error *error)
{
    if (owner_check_source(owner, owner->link.name, error) != SVL_OK)
        return SVL_INVALID;
    svl_queue_drain(&owner->store->queue);
    svl_snapshot *const snapshot = svl_snapshot_create(&owner->store->context);
    svl_error cause;
    bool is_migrated = false;
    svl_status status =
        snapshot ? owner_read_own(owner, snapshot, &cause) : svl_error_no_memory(&cause);
    if (status == SVL_OK)
        status = owner_replace_values(owner, snapshot, &is_migrated, &cause);
    if (status == SVL_OK)
        owner_start_committer(owner, snapshot, is_migrated);
    else
        svl_snapshot_free(snapshot);
    return owner_blame(owner->link.name, status, &cause, error);
}
