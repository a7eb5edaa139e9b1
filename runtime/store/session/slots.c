/* What is stored, by name. Each call first lets the saves that were started finish. */
#include "store/commit/replace.h"
#include "store/session/confirm.h"
#include "store/session/state.h"

static const svl_raw_store *slots_raw_store(svl_store *store)
{
    svl_queue_drain(&store->queue);
    return &store->context.raw_store;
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
                         owner->stage == SVL_STAGE_LEAVING ? "still leaving" : "joined");
}

svl_status svl_slot_list(svl_store *store, const char *group, svl_slots *slots, svl_arena *arena,
                         svl_error *error)
{
    svl_slots all = {NULL, 0};
    const svl_status status = svl_raw_store_list(slots_raw_store(store), NULL, &all, arena, error);
    if (status != SVL_OK)
        return status;
    svl_slot *const items = (svl_slot *)all.items;
    slots->items = items;
    slots->count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (items[i].name[0] != '\0' && (!group || strcmp(items[i].group, group) == 0))
            items[slots->count++] = items[i];
    return SVL_OK;
}

svl_status svl_slot_list_copies(svl_store *store, const char *slot, svl_slots *copies,
                                svl_arena *arena, svl_error *error)
{
    if (svl_name_check(slot, "slot", error) != SVL_OK)
        return SVL_INVALID;
    return svl_raw_store_list(slots_raw_store(store), slot, copies, arena, error);
}

svl_status svl_slot_exists(svl_store *store, const char *slot, bool *exists, svl_error *error)
{
    svl_arena arena = svl_arena_with(store->arena.allocator);
    svl_saved saved;
    svl_error cause;
    const svl_status status =
        svl_raw_store_read(slots_raw_store(store), slot, "", "", &saved, &arena, &cause);
    svl_arena_free(&arena);
    if (status != SVL_OK && status != SVL_DAMAGED && status != SVL_NOT_FOUND)
        return svl_pass_error(status, &cause, error);
    *exists = status != SVL_NOT_FOUND;
    return SVL_OK;
}

svl_status svl_slot_copy(svl_store *store, const char *from, const char *to, svl_error *error)
{
    svl_status status = svl_name_check(from, "slot", error);
    if (status == SVL_OK)
        status = svl_slot_check_free(store, to, error);
    if (status != SVL_OK)
        return status;
    if ((from[0] == '\0') != (to[0] == '\0'))
        return svl_error_set(error, SVL_INVALID, "the global roots are not a slot's");
    if (strcmp(from, to) == 0)
        return svl_error_set(error, SVL_INVALID, "cannot copy a slot over itself");
    const svl_raw_store *const raw_store = slots_raw_store(store);
    svl_confirm_begin(store->globals, to);
    return svl_confirm_end(store->globals, to,
                           svl_raw_store_copy(raw_store, from, raw_store, to, error), error);
}

svl_status svl_slot_delete(svl_store *store, const char *slot, const char *copy, svl_error *error)
{
    if (svl_name_check(slot, "slot", error) != SVL_OK)
        return SVL_INVALID;
    if (copy && copy[0] == '\0')
        return svl_error_set(error, SVL_INVALID, "the copy's name is empty");
    /* A game may drop the copies of an owner that it is playing. */
    const svl_owner *const owner = (const svl_owner *)svl_table_find(&store->owners, slot);
    const bool is_own_copy = copy && owner && owner->stage == SVL_STAGE_JOINED;
    const svl_status status = is_own_copy ? SVL_OK : svl_slot_check_free(store, slot, error);
    if (status != SVL_OK)
        return status;
    svl_raw_store raw_store = *slots_raw_store(store);
    if (is_own_copy)
        raw_store.holder = owner->committer.holder;
    svl_confirm_begin(store->globals, slot);
    return svl_confirm_end(store->globals, slot,
                           svl_raw_store_delete(&raw_store, slot, copy, error), error);
}

svl_status svl_slot_restore(svl_store *store, const char *slot, const char *copy, svl_error *error)
{
    const svl_status status = svl_slot_check_free(store, slot, error);
    if (status != SVL_OK)
        return status;
    if (copy && copy[0] == '\0')
        return svl_error_set(error, SVL_INVALID, "the copy's name is empty");
    const svl_raw_store *const raw_store = slots_raw_store(store);
    svl_confirm_begin(store->globals, slot);
    return svl_confirm_end(
        store->globals, slot,
        svl_raw_store_restore(raw_store, slot, copy ? copy : SVL_COPY_PREVIOUS, error), error);
}

static svl_status slots_decode(const svl_store *store, const svl_root *root,
                               const svl_buffer *record, void *value, svl_arena *arena,
                               svl_error *error)
{
    const svl_type *const type = root->descriptor->type;
    void *const loaded = svl_arena_allocate(arena, type->size);
    svl_status status =
        loaded ? svl_record_load(root->descriptor, loaded, record->data, record->size, arena, error)
               : svl_error_no_memory(error);
    if (status == SVL_OK)
        status = svl_value_migrate(type, loaded, store->options.migrations, store->options.user,
                                   NULL, arena, error);
    if (status == SVL_OK)
        memcpy(value, loaded, type->size);
    return svl_blame_root(error, status, root->name);
}

svl_status svl_root_peek(svl_store *store, const char *slot, size_t index, void *value,
                         svl_arena *arena, svl_error *error)
{
    if (!store->has_schema)
        return svl_error_set(error, SVL_INVALID,
                             "cannot peek: the store was opened with no schema");
    const svl_root *const root = &store->context.schema.roots[index];
    svl_snapshot *const snapshot = svl_snapshot_create(&store->context);
    if (!snapshot)
        return svl_error_no_memory(error);
    svl_queue_drain(&store->queue);
    svl_status status = svl_snapshot_read(snapshot, &store->context, slot, "", root->name, error);
    const svl_buffer *const record = &snapshot->roots[index].record;
    if (status == SVL_OK && record->size == 0)
        status = svl_error_set(error, SVL_NOT_FOUND, "'%s' has no record of %s", slot, root->name);
    if (status == SVL_OK)
        status = slots_decode(store, root, record, value, arena, error);
    svl_snapshot_free(snapshot);
    return status;
}
