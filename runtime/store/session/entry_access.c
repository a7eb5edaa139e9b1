/* What the generated accessors of a paged root call. */
#include "store/base/entry_key.h"
#include "store/session/entry.h"
#include "store/session/jobs.h"
#include "store/session/leases.h"
#include "store/session/owner.h"

/* An entry that an accessor was asked for. */
typedef struct access_target {
    svl_owner *owner;
    size_t root;
    const void *key;
    svl_name_text name;
    svl_entry *entry; /* NULL unless it is in the table */
} access_target;

/* svl_root_index has already told the game of a root that the owner lacks. */
static svl_status access_check(const svl_owner *owner, size_t root, svl_error *error)
{
    if (root >= owner->store->context.schema.count || !owner->paged)
        return svl_error_set(error, SVL_INVALID, "the store or owner has no such paged root");
    if (owner->paged->is_locked)
        return svl_error_set(error, SVL_INVALID, "entries cannot be used while one is being saved");
    /* migrate_owner runs while the owner is being loaded. */
    return owner->phase == SVL_OWNER_LOADING ? SVL_OK : svl_owner_check(owner, error);
}

static svl_status access_begin(access_target *target, const svl_owner *owner, size_t root,
                               const void *key, svl_error *error)
{
    target->owner = (svl_owner *)owner;
    target->root = root;
    target->key = key;
    target->entry = NULL;
    svl_status status = access_check(owner, root, error);
    if (status == SVL_OK)
        status = svl_entry_name_spell(target->name, &owner->store->context.schema.roots[root], key,
                                      error);
    if (status == SVL_OK)
        target->entry = (svl_entry *)svl_table_find(&owner->paged->table, target->name);
    return status;
}

static svl_entry *access_create(const access_target *target)
{
    return svl_entry_create(target->owner->store, target->root, target->name, target->key);
}

/* Waits for the store's jobs, so that this thread may use the backend's side. */
static svl_entries *access_stored(svl_owner *owner)
{
    svl_store_drain(owner->store);
    svl_entry_messages_move(&owner->paged->stored->inbox, &owner->paged->outbox);
    return owner->paged->stored;
}

/* Makes sure that the table has the entry, or has that it does not exist. */
static svl_status access_load(access_target *target, svl_error *error)
{
    svl_owner *const owner = target->owner;
    svl_paged *const paged = owner->paged;
    if (target->entry && !target->entry->loading)
        return SVL_OK;
    svl_entry *const entry = access_create(target);
    svl_status status = entry ? svl_entry_fetch(owner->store, access_stored(owner), entry, error)
                              : svl_error_no_memory(error);
    if (status != SVL_OK) {
        svl_entry_free(paged->binding, entry);
        return status;
    }
    const bool was_asked_for = target->entry != NULL;
    if (was_asked_for)
        svl_entry_discard(paged, target->entry);
    status = svl_entry_admit(owner, entry, error);
    target->entry = status == SVL_OK ? entry : NULL;
    if (status != SVL_OK || entry->state.has_record || was_asked_for)
        return status;
    if (paged->last_missing && !paged->last_missing->state.has_record)
        svl_entry_discard(paged, paged->last_missing);
    paged->last_missing = entry;
    return SVL_OK;
}

static void access_give(const access_target *target, void *item)
{
    const void *const address = svl_entry_item(target->owner->store, target->entry);
    memcpy(item, &address, sizeof address);
}

svl_status svl_entry_get(svl_owner *owner, size_t index, const void *key, void *item,
                         svl_error *error)
{
    access_target target;
    svl_status status = access_begin(&target, owner, index, key, error);
    if (status == SVL_OK)
        status = access_load(&target, error);
    if (status != SVL_OK)
        return status;
    if (!target.entry->state.has_record)
        return svl_error_in_root(
            error, svl_error_set(error, SVL_NOT_FOUND, "there is no such entry"), target.name);
    access_give(&target, item);
    return SVL_OK;
}

static void access_note_edit(const access_target *target)
{
    target->entry->state.is_exposed = true;
    svl_entry_mark(target->owner, target->entry);
}

svl_status svl_entry_edit(svl_owner *owner, size_t index, const void *key, void *item,
                          svl_error *error)
{
    access_target target;
    svl_status status = access_begin(&target, owner, index, key, error);
    if (status == SVL_OK)
        status = access_load(&target, error);
    if (status == SVL_OK && !target.entry->state.has_record) {
        status = svl_entry_assign(owner->store, target.entry, NULL, error);
        owner->has_moved_records = owner->has_moved_records || status == SVL_OK;
    }
    if (status != SVL_OK)
        return status;
    access_note_edit(&target);
    access_give(&target, item);
    return SVL_OK;
}

static svl_entry *access_find(const svl_owner *owner, size_t root, const void *key)
{
    access_target target;
    const bool is_found = access_begin(&target, owner, root, key, NULL) == SVL_OK && target.entry &&
                          target.entry->state.has_record;
    return is_found ? target.entry : NULL;
}

const void *svl_entry_find(const svl_owner *owner, size_t index, const void *key)
{
    const svl_entry *const entry = access_find(owner, index, key);
    return entry ? svl_entry_item(owner->store, entry) : NULL;
}

svl_arena *svl_entry_arena(svl_owner *owner, size_t index, const void *key)
{
    svl_entry *const entry = access_find(owner, index, key);
    return entry ? &entry->state.arena : NULL;
}

/* Puts an entry with no record in the table, unless it has this one. */
static svl_status access_add(access_target *target, svl_error *error)
{
    if (target->entry)
        return SVL_OK;
    svl_entry *const entry = access_create(target);
    const svl_status status =
        entry ? svl_entry_admit(target->owner, entry, error) : svl_error_no_memory(error);
    target->entry = status == SVL_OK ? entry : NULL;
    return status;
}

/* Begins a call that replaces or removes an entry. It is read first only if the options guard what
 * a newer build has saved, and then a damaged one may still go. */
static svl_status access_begin_replacing(access_target *target, svl_owner *owner, size_t root,
                                         const void *key, svl_error *error)
{
    const svl_store_options *const options = &owner->store->options;
    svl_status status = access_begin(target, owner, root, key, error);
    if (status != SVL_OK ||
        !(options->refuse_newer || options->refuse_ahead || options->before_dropping))
        return status;
    svl_error cause;
    status = access_load(target, &cause);
    return status == SVL_DAMAGED ? SVL_OK : svl_pass_error(status, &cause, error);
}

svl_status svl_entry_set(svl_owner *owner, size_t index, const void *key, const void *item,
                         svl_error *error)
{
    access_target target;
    svl_status status = access_begin_replacing(&target, owner, index, key, error);
    const bool is_new = !target.entry;
    if (status == SVL_OK)
        status = access_add(&target, error);
    if (status != SVL_OK)
        return status;
    status = svl_entry_assign(owner->store, target.entry, item, error);
    if (status == SVL_OK) {
        target.entry->loading = 0;
        target.entry->is_replaced = true;
        owner->has_moved_records = true;
        access_note_edit(&target);
    } else if (is_new) {
        svl_entry_discard(owner->paged, target.entry);
    }
    return status;
}

svl_status svl_entry_remove(svl_owner *owner, size_t index, const void *key, svl_error *error)
{
    access_target target;
    svl_status status = access_begin_replacing(&target, owner, index, key, error);
    if (status == SVL_OK && target.entry)
        status = svl_entry_allow_dropping(owner, target.entry, 0, error);
    if (status == SVL_OK)
        status = svl_entry_send_removal(owner, index, target.name, error);
    if (status == SVL_OK && target.entry)
        svl_entry_discard(owner->paged, target.entry);
    owner->has_moved_records = owner->has_moved_records || status == SVL_OK;
    return status;
}

svl_status svl_entry_unload(svl_owner *owner, size_t index, const void *key, svl_error *error)
{
    access_target target;
    const svl_status status = access_begin(&target, owner, index, key, error);
    return status == SVL_OK && target.entry ? svl_entry_close(owner, target.entry, error) : status;
}

/* ---- Loading in the background ----
 * An entry with no record stands in for the one that is loading. If the game has meanwhile loaded,
 * replaced or unloaded that, what the job has read may be out of date, and is dropped. */

static void access_run_load(svl_task *task)
{
    svl_job *const job = (svl_job *)task;
    svl_entries *const stored = job->owner->committer.entries;
    svl_entry_messages_move(&stored->inbox, &job->messages);
    job->outcome.status =
        svl_entry_fetch(job->owner->store, stored, job->entry, &job->outcome.error);
}

static bool access_finish_load(svl_job *job)
{
    svl_owner *const owner = job->owner;
    svl_outcome *const outcome = &job->outcome;
    svl_entry *const stand_in =
        (svl_entry *)svl_table_find(&owner->paged->table, job->entry->link.name);
    const bool is_wanted = stand_in && stand_in->loading == job->serial;
    if (is_wanted)
        svl_entry_discard(owner->paged, stand_in);
    if (is_wanted && outcome->status == SVL_OK && owner->phase == SVL_OWNER_JOINED)
        outcome->status = svl_entry_admit(owner, job->entry, &outcome->error);
    else
        svl_entry_free(owner->paged->binding, job->entry);
    return true;
}

svl_status svl_entry_load_async(svl_owner *owner, size_t index, const void *key, svl_callback *done,
                                void *user, svl_error *error)
{
    access_target target;
    svl_status status = access_begin(&target, owner, index, key, error);
    if (status == SVL_OK)
        status = svl_owner_check(owner, error);
    if (status != SVL_OK)
        return status;
    svl_job *const job = svl_job_create(owner->store, SVL_EVENT_ENTRY, done, user, NULL);
    if (!job)
        return svl_error_no_memory(error);
    if (target.entry && !target.entry->loading) {
        if (owner->paged->last_missing == target.entry)
            owner->paged->last_missing = NULL;
        svl_job_start(job, owner, NULL, NULL);
        return SVL_OK;
    }
    job->entry = access_create(&target);
    status = job->entry ? access_add(&target, error) : svl_error_no_memory(error);
    if (status != SVL_OK) {
        svl_entry_free(owner->paged->binding, job->entry);
        svl_job_free(job);
        return status;
    }
    if (!target.entry->loading)
        target.entry->loading = ++owner->serial;
    job->serial = target.entry->loading;
    svl_entry_messages_move(&job->messages, &owner->paged->outbox);
    svl_job_start(job, owner, access_run_load, access_finish_load);
    return SVL_OK;
}

/* ---- Keys ---- */

/* Lists the stored entries, with those that have been edited but not yet encoded. */
static svl_status access_list(svl_owner *owner, size_t root, svl_saved *names, svl_arena *arena,
                              svl_error *error)
{
    svl_saved stored;
    const svl_status status = svl_entries_list(access_stored(owner), root, &stored, arena, error);
    if (status != SVL_OK)
        return status;
    svl_blob *const blobs = svl_saved_extend(names, owner->paged->table.count, arena);
    for (const svl_entry *entry = owner->paged->edited; entry && blobs; entry = entry->next_edited)
        if (entry->root == root)
            blobs[names->count++] = (svl_blob){entry->link.name, "", 0};
    return blobs && svl_saved_overlay(names, &stored, arena) ? SVL_OK : svl_error_no_memory(error);
}

/* An entry in memory has its key, and may have no record yet. */
static svl_status access_read_long_key(svl_owner *owner, size_t root, const char *name, void *key,
                                       svl_arena *arena, svl_error *error)
{
    const svl_entry *const entry = (const svl_entry *)svl_table_find(&owner->paged->table, name);
    const svl_root *const declared = &owner->store->context.schema.roots[root];
    if (!entry) {
        const svl_status status =
            svl_entry_fetch_key(owner->store, owner->paged->stored, root, name, key, arena, error);
        return status == SVL_OK ? svl_entry_name_check(name, declared, key, error) : status;
    }
    return svl_value_copy(declared->descriptor->type->fields[0].type, key, entry->pair, arena) ==
                   SVL_OK
               ? SVL_OK
               : svl_error_no_memory(error);
}

svl_status svl_entry_keys(svl_owner *owner, size_t index, void *keys, size_t *count,
                          svl_arena *arena, svl_error *error)
{
    svl_status status = access_check(owner, index, error);
    if (status != SVL_OK)
        return status;
    const svl_root *const root = &owner->store->context.schema.roots[index];
    const size_t size = root->descriptor->type->fields[0].type->size;
    svl_arena scratch = svl_arena_with(owner->store->arena.allocator);
    svl_saved names = {{{{0}}, 0, ""}, NULL, 0};
    status =
        svl_error_in_root(error, access_list(owner, index, &names, &scratch, error), root->name);
    char *const made = status == SVL_OK ? (char *)svl_arena_zeros(arena, names.count, size) : NULL;
    if (status == SVL_OK && !made)
        status = svl_error_no_memory(error);
    for (size_t i = 0; i < names.count && status == SVL_OK; i++) {
        const char *const name = names.blobs[i].root;
        status = svl_entry_name_is_shortened(name)
                     ? access_read_long_key(owner, index, name, made + i * size, arena, error)
                     : svl_entry_name_read(name, root, made + i * size, arena, error);
    }
    svl_arena_free(&scratch);
    if (status == SVL_OK) {
        memcpy(keys, &made, sizeof made);
        *count = names.count;
    }
    return status;
}
