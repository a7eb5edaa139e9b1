/* Joining and loading. A load has two halves. Reading and decoding run on either thread, and then
 * the game's hooks run on the game's. The committer learns of a load only after both succeed. */
#include "store/session/owner.h"

#include "os/inline/clock.h"
#include "store/session/binding.h"
#include "store/session/entry.h"
#include "store/session/jobs.h"
#include "store/session/leases.h"
#include "store/session/ties.h"

static bool owner_is_global(const svl_owner *owner)
{
    return owner->link.name && owner->link.name[0] == '\0';
}

static void owner_free(svl_owner *owner)
{
    while (owner->claims.first)
        svl_key_release(owner, owner->claims.first->name);
    svl_table_free(&owner->claims);
    for (svl_spare *spare = owner->spares; spare; spare = spare->next)
        svl_arena_free(&spare->state.arena);
    svl_root_states_free(owner->states, &owner->store->context);
    svl_paged_free(owner->paged);
    svl_buffer_free(&owner->loaded.changes);
    svl_snapshot_free(owner->autosave.draft);
    svl_committer_end(&owner->committer);
    svl_object_free(owner);
}

static svl_status owner_prepare(svl_owner *owner, const char *name, svl_error *error)
{
    svl_store_context *const context = &owner->store->context;
    svl_arena *const arena = &owner->link.arena;
    owner->references = 1;
    owner->claims.memory.allocator = arena->allocator;
    owner->autosave.kind = SVL_EVENT_SAVE;
    owner->backup_notice.kind = SVL_EVENT_BACKUP;
    owner->missing_notice.kind = SVL_EVENT_MISSING;
    owner->misuse_notice.kind = SVL_EVENT_MISUSE;
    owner->behind_notice.kind = SVL_EVENT_BEHIND;
    owner->loaded.changes.allocator = arena->allocator;
    owner->link.name = name ? svl_arena_text(arena, name) : NULL;
    owner->states = svl_root_states_create(context, owner_is_global(owner), arena);
    owner->autosave.draft = svl_snapshot_create(context);
    if ((name && !owner->link.name) || !owner->states || !owner->autosave.draft)
        return svl_error_no_memory(error);
    return svl_committer_begin(&owner->committer, context, owner->link.name, arena, error);
}

/* Adds an owner that is still to be loaded. */
static svl_status owner_create(svl_store *store, const char *name, svl_owner **created,
                               svl_error *error)
{
    svl_owner *const owner = (svl_owner *)svl_object_create(&store->arena.allocator, sizeof *owner);
    if (!owner)
        return svl_error_no_memory(error);
    owner->store = store;
    svl_status status = owner_prepare(owner, name, error);
    if (status == SVL_OK && !svl_table_add(&store->owners, &owner->link))
        status = svl_error_no_memory(error);
    if (status == SVL_OK)
        *created = owner;
    else
        owner_free(owner);
    return status;
}

void svl_owner_unref(svl_owner *owner)
{
    if (--owner->references == 0)
        owner_free(owner);
}

void svl_owner_remove(svl_owner *owner)
{
    owner->phase = SVL_OWNER_GONE;
    svl_ties_drop(owner);
    svl_binding_release(owner);
    svl_table_remove(&owner->store->owners, &owner->link);
    svl_owner_unref(owner);
}

svl_status svl_owner_check(const svl_owner *owner, svl_error *error)
{
    if (owner->phase == SVL_OWNER_JOINED)
        return SVL_OK;
    return svl_error_set(error, SVL_INVALID, "the owner is %s",
                         owner->phase == SVL_OWNER_LOADING ? "being loaded" : "leaving");
}

void svl_owner_note_edit(svl_owner *owner)
{
    owner->is_dirty = true;
    if (owner->edited_at == 0)
        owner->edited_at = svl_clock_steady();
}

svl_status svl_slot_check_free(const svl_store *store, const char *slot, svl_error *error)
{
    if (svl_name_check(slot, "slot", error) != SVL_OK)
        return SVL_INVALID;
    const svl_owner *const owner = (const svl_owner *)svl_table_find(&store->owners, slot);
    if (!owner || (owner == store->globals && store->context.schema.count == 0))
        return SVL_OK;
    if (owner == store->globals)
        return svl_error_set(error, SVL_BUSY,
                             "the global roots are in use: open the store without a schema");
    return svl_error_set(error, SVL_BUSY, "'%.400s' is %s", slot,
                         owner->phase == SVL_OWNER_LEAVING ? "still leaving" : "joined");
}

svl_status svl_misuse_report(const svl_root *root, svl_error *error)
{
    return svl_error_set(error, SVL_INVALID,
                         "an accessor of the root %.200s was given a store or an owner that has no "
                         "such root, as one of another schema; no change through it is saved",
                         root->name);
}

/* ---- The two halves of a load ---- */

/* Passes on the status of a load, and adds the slot's name to a failure's message. */
static svl_status owner_pass_error(const char *slot, svl_status status, svl_error *cause,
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

/* Fills `states` with the snapshot's roots, and sets `*paged` to an empty table for its entries. */
static svl_status owner_decode(const svl_owner *owner, svl_root_state *states, svl_paged **paged,
                               svl_snapshot *snapshot, svl_decoded *decoded, svl_error *error)
{
    const svl_store *const store = owner->store;
    if (svl_store_context_pages_any(&store->context, owner_is_global(owner))) {
        if (!snapshot->entries)
            snapshot->entries = svl_entries_create(&store->context, owner_is_global(owner));
        *paged = snapshot->entries ? svl_paged_create(store, snapshot->entries) : NULL;
        if (!*paged)
            return svl_error_no_memory(error);
    }
    return svl_root_states_fill(states, snapshot, &store->context, &store->options, decoded, error);
}

/* Takes the lease and reads the current save. It succeeds with an empty snapshot only if there
 * definitely is no save. */
static svl_status owner_read_own(svl_owner *owner, svl_snapshot *snapshot, svl_error *error)
{
    svl_store_context *const context = &owner->store->context;
    owner->best_copy[0] = '\0';
    bool saves_any = !owner_is_global(owner);
    for (size_t i = 0; i < context->schema.count; i++)
        saves_any = saves_any || svl_store_context_saves(context, i, true);
    if (!owner->link.name || !saves_any)
        return SVL_OK;
    svl_status status = svl_committer_lease(&owner->committer, error);
    if (status != SVL_OK)
        return status;
    status = svl_snapshot_read_current(snapshot, context, owner->link.name, error);
    if (status != SVL_NOT_FOUND)
        return status;
    return svl_whole_save_find_best(&context->raw_store, owner->link.name, owner->best_copy, error);
}

/* Starts the committer from what owner_read_own found, and tells the game of a missing save. */
static void owner_start_committer(svl_owner *owner, svl_snapshot *snapshot)
{
    const char *const best_copy = owner->best_copy;
    svl_job *const notice = &owner->missing_notice;
    svl_committer_reset(&owner->committer, snapshot, owner->loaded.is_migrated,
                        best_copy[0] != '\0');
    svl_lease_begin(owner);
    svl_ties_drop(owner);
    owner->unsaved_since = 0;
    owner->edited_at = owner->is_dirty ? svl_clock_steady() : 0;
    if (!best_copy[0] || notice->is_pending)
        return;
    const bool is_global = owner_is_global(owner);
    notice->outcome.status = svl_error_set(&notice->outcome.error, SVL_NOT_FOUND,
                                           "the save of %s%.150s%s is missing, so this is a new "
                                           "game; its copy '%.150s' is still there",
                                           is_global ? "the global roots" : "'", owner->link.name,
                                           is_global ? "" : "'", best_copy);
    svl_job_start(notice, owner, NULL, NULL);
}

static svl_status owner_migrate_roots(svl_owner *owner, bool *is_migrated, svl_error *error)
{
    const svl_store *const store = owner->store;
    for (size_t i = 0; i < store->context.schema.count; i++) {
        const svl_root *const root = &store->context.schema.roots[i];
        svl_root_state *const state = &owner->states[i];
        bool has_run = false;
        if (!state->has_record || root->flags & SVL_ROOT_SESSION)
            continue;
        svl_status status =
            svl_value_migrate(root->descriptor->type, state->value, store->options.migrations,
                              store->options.user, &has_run, &state->arena, error);
        if (status != SVL_OK)
            return svl_error_in_root(error, status, root->name);
        state->is_exposed = state->is_exposed || has_run;
        *is_migrated = *is_migrated || has_run;
        if (root->flags & SVL_ROOT_PAGED &&
            (status = svl_paged_split(owner, i, is_migrated, error)) != SVL_OK)
            return status;
    }
    return SVL_OK;
}

/* Runs migrate_owner. That runs on every load, so it counts as a migration only if it edited an
 * older save, or made or removed a record. */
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
    if (owner->has_moved_records || (owner->is_dirty && owner->loaded.age & SVL_AGE_OLDER))
        *is_migrated = true;
    return status;
}

/* Tells the game of the first instance that nothing could migrate. */
static void owner_report_behind(svl_owner *owner)
{
    const svl_schema *const schema = &owner->store->context.schema;
    for (size_t i = 0; i < schema->count; i++) {
        const svl_root *const root = &schema->roots[i];
        if (owner->states[i].has_record && !(root->flags & SVL_ROOT_SESSION))
            svl_job_report_behind(owner, root, root->name, owner->states[i].value);
    }
}

static svl_status owner_migrate(svl_owner *owner, const svl_snapshot *snapshot, svl_error *error)
{
    const svl_store *const store = owner->store;
    bool is_migrated = owner->loaded.is_migrated;
    owner->is_dirty = owner->has_moved_records = false;
    svl_status status = owner_migrate_roots(owner, &is_migrated, error);
    if (status == SVL_OK && store->options.migrate_owner && !owner_is_global(owner) &&
        !svl_id_is_none(&snapshot->id))
        status = owner_run_hook(owner, &is_migrated, error);
    if (status != SVL_OK)
        return status;
    for (size_t i = 0; i < store->context.schema.count; i++)
        if (owner->states[i].has_record)
            svl_root_state_measure(&owner->states[i],
                                   store->context.schema.roots[i].descriptor->type, is_migrated,
                                   &store->options);
    status = svl_binding_adopt(owner, error);
    if (status != SVL_OK)
        return status;
    owner_report_behind(owner);
    for (size_t i = 0; i < store->context.schema.count; i++)
        svl_binding_forget(owner, i);
    owner->is_dirty = owner->is_dirty || is_migrated;
    owner->loaded.is_migrated = is_migrated;
    svl_name_copy(owner->group, snapshot->group);
    return SVL_OK;
}

/* ---- Joining ---- */

/* The first half of a join, which needs the backend. */
static svl_status owner_fetch(svl_owner *owner, svl_error *error)
{
    svl_snapshot *const snapshot = owner->committer.stored;
    svl_status status = owner_read_own(owner, snapshot, error);
    if (status == SVL_OK)
        status = owner_decode(owner, owner->states, &owner->paged, snapshot, &owner->loaded, error);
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
    return job->outcome.status != SVL_OK && job->owner->phase != SVL_OWNER_GONE;
}

static void owner_release_and_remove(svl_owner *owner)
{
    svl_job_start(&owner->release, owner, owner_run_release, owner_finish_quietly);
    svl_owner_remove(owner);
}

/* The second half of a join, which runs the game's hooks. */
static svl_status owner_complete_join(svl_owner *owner, svl_error *error)
{
    const svl_status status = owner_migrate(owner, owner->committer.stored, error);
    if (status != SVL_OK)
        return status;
    owner_start_committer(owner, owner->committer.stored);
    owner->phase = SVL_OWNER_JOINED;
    return SVL_OK;
}

svl_status svl_owner_join(svl_store *store, const char *name, svl_owner **joined, svl_error *error)
{
    svl_owner *owner = NULL;
    svl_status status = owner_create(store, name, &owner, error);
    if (status != SVL_OK)
        return status;
    if (name)
        svl_store_drain(store);
    svl_error cause;
    status = owner_fetch(owner, &cause);
    if (status == SVL_OK && (status = owner_complete_join(owner, &cause)) != SVL_OK) {
        svl_store_drain(store);
        svl_committer_release(&owner->committer);
    }
    if (status == SVL_OK)
        *joined = owner;
    else
        svl_owner_remove(owner);
    store->stats.failed_joins += status != SVL_OK;
    return owner_pass_error(name, status, &cause, error);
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
    return status == SVL_OK ? svl_owner_join(store, name, owner, error) : status;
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
        svl_owner_remove(owner);
    } else {
        outcome->status = owner->store->is_closing
                              ? svl_error_set(&cause, SVL_FAILED, "the store was closed")
                              : owner_complete_join(owner, &cause);
        if (outcome->status != SVL_OK)
            owner_release_and_remove(owner);
    }
    owner->store->stats.failed_joins += outcome->status != SVL_OK;
    owner_pass_error(job->slot, outcome->status, &cause, &outcome->error);
    return true;
}

svl_status svl_join_async(svl_store *store, const char *name, svl_callback *done, void *user,
                          svl_error *error)
{
    svl_status status = owner_check_name(store, name, error);
    if (status != SVL_OK)
        return status;
    svl_job *const job = svl_job_create(store, SVL_EVENT_JOIN, done, user, name);
    svl_owner *owner = NULL;
    status = job ? owner_create(store, name, &owner, error) : svl_error_no_memory(error);
    if (status == SVL_OK)
        svl_job_start(job, owner, owner_run_join, owner_finish_join);
    else
        svl_job_free(job);
    return status;
}

void svl_abandon(svl_owner *owner)
{
    if (owner && owner->phase == SVL_OWNER_JOINED && owner != owner->store->globals &&
        !owner->is_visited)
        owner_release_and_remove(owner);
}

svl_age svl_owner_age(const svl_owner *owner)
{
    return (svl_age)owner->loaded.age;
}

const char *svl_owner_lenient_changes(const svl_owner *owner)
{
    return owner->loaded.changes.size > 0 ? (const char *)owner->loaded.changes.data : "";
}

bool svl_owner_migrated(const svl_owner *owner)
{
    return owner->loaded.is_migrated;
}

/* ---- Loading into a joined owner ---- */

static void owner_swap_saved_roots(svl_owner *owner, svl_root_state *states, svl_paged **paged)
{
    const svl_store_context *const context = &owner->store->context;
    svl_paged *const own = owner->paged;
    owner->paged = *paged;
    *paged = own;
    for (size_t i = 0; i < context->schema.count; i++)
        if (svl_store_context_saves(context, i, owner_is_global(owner)))
            svl_root_state_swap(&owner->states[i], &states[i],
                                context->schema.roots[i].descriptor->type);
}

/* The hooks work on the owner itself, so the new values go in first, and out again on failure.
 * `states`, `paged` and `decoded` are left with whichever are not the owner's. */
static svl_status owner_try_values(svl_owner *owner, svl_root_state *states, svl_paged **paged,
                                   svl_decoded *decoded, const svl_snapshot *snapshot,
                                   svl_error *error)
{
    const svl_decoded before = owner->loaded;
    const bool was_dirty = owner->is_dirty;
    for (size_t i = 0; i < snapshot->count; i++) {
        states[i].is_exposed = states[i].is_exposed || owner->states[i].is_exposed;
        states[i].is_finished = owner->states[i].is_finished;
        states[i].finished_at = owner->serial;
        states[i].limit = owner->states[i].limit;
    }
    owner_swap_saved_roots(owner, states, paged);
    owner->loaded = *decoded;
    owner->phase = SVL_OWNER_LOADING;
    const svl_status status = owner_migrate(owner, snapshot, error);
    owner->phase = SVL_OWNER_JOINED;
    if (status == SVL_OK) {
        *decoded = before;
    } else {
        owner_swap_saved_roots(owner, states, paged);
        owner->loaded = before;
        owner->is_dirty = was_dirty;
    }
    return status;
}

static svl_status owner_replace_values(svl_owner *owner, svl_snapshot *snapshot, svl_error *error)
{
    const svl_store *const store = owner->store;
    svl_arena arena = svl_arena_with(store->arena.allocator);
    svl_root_state *const states =
        svl_root_states_create(&store->context, owner_is_global(owner), &arena);
    svl_decoded decoded = {SVL_AGE_SAME, false, svl_buffer_with(store->arena.allocator)};
    svl_paged *paged = NULL;
    svl_status status = states ? owner_decode(owner, states, &paged, snapshot, &decoded, error)
                               : svl_error_no_memory(error);
    if (status == SVL_OK)
        status = owner_try_values(owner, states, &paged, &decoded, snapshot, error);
    svl_paged_free(paged);
    svl_buffer_free(&decoded.changes);
    svl_root_states_free(states, &store->context);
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
    svl_store_drain(store);
    svl_snapshot *const snapshot = svl_snapshot_create(&store->context);
    svl_error cause;
    svl_status status = snapshot ? svl_snapshot_read(snapshot, &store->context, source,
                                                     copy ? copy : "", NULL, &cause)
                                 : svl_error_no_memory(&cause);
    if (status == SVL_OK)
        status = owner_replace_values(owner, snapshot, &cause);
    if (status == SVL_OK) {
        for (size_t i = 0; i < snapshot->count; i++)
            owner->states[i].is_exposed = owner->states[i].value != NULL;
        svl_owner_note_edit(owner);
        svl_ties_drop(owner);
        svl_committer_load(&owner->committer, snapshot, owner->loaded.is_migrated);
    }
    svl_snapshot_free(snapshot);
    return owner_pass_error(source, status, &cause, error);
}

svl_status svl_reload(svl_owner *owner, svl_error *error)
{
    if (owner_check_source(owner, owner->link.name, error) != SVL_OK)
        return SVL_INVALID;
    svl_store_drain(owner->store);
    svl_snapshot *const snapshot = svl_snapshot_create(&owner->store->context);
    svl_error cause;
    svl_status status =
        snapshot ? owner_read_own(owner, snapshot, &cause) : svl_error_no_memory(&cause);
    if (status == SVL_OK)
        status = owner_replace_values(owner, snapshot, &cause);
    if (status == SVL_OK)
        owner_start_committer(owner, snapshot);
    else
        svl_snapshot_free(snapshot);
    return owner_pass_error(owner->link.name, status, &cause, error);
}
