/* The svl_slot_ functions, which work on what is stored. Each first waits for pending saves. */
#include "store/commit/replace.h"
#include "store/session/confirm.h"
#include "store/session/leases.h"
#include "store/session/owner.h"

static const svl_raw_store *slots_raw_store(svl_store *store)
{
    svl_store_drain(store);
    return &store->context.raw_store;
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
    svl_head head;
    svl_error cause;
    const svl_status status = svl_raw_store_read_head(slots_raw_store(store), slot, &head, &cause);
    if (status != SVL_OK && !svl_is_unreadable(status))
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
    /* A game may delete the copies of an owner that it has joined. */
    const svl_owner *const owner = (const svl_owner *)svl_table_find(&store->owners, slot);
    const bool is_own_copy = copy && owner && owner->phase == SVL_OWNER_JOINED;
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
