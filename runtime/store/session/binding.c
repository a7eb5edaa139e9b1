/* Calls the binding of a store whose values live in another form. */
#include "store/session/binding.h"

svl_status svl_binding_adopt(svl_owner *owner, svl_error *error)
{
    const svl_store *const store = owner->store;
    return store->binding ? store->binding->adopt(store->options.user, owner, error) : SVL_OK;
}

svl_status svl_binding_borrow(svl_owner *owner, size_t index, svl_error *error)
{
    const svl_store *const store = owner->store;
    svl_root_state *const state = &owner->states[index];
    if (!store->binding)
        return SVL_OK;
    return store->binding->lend(store->options.user, owner, index, state->value, &state->arena,
                                error);
}

void svl_binding_forget(svl_owner *owner, size_t index)
{
    const svl_root *const root = &owner->store->context.schema.roots[index];
    svl_root_state *const state = &owner->states[index];
    if (!owner->store->binding || !state->value || root->flags & SVL_ROOT_SESSION)
        return;
    svl_arena_free(&state->arena);
    memset(state->value, 0, root->descriptor->type->size);
}

void svl_binding_release(svl_owner *owner)
{
    const svl_store *const store = owner->store;
    if (store->binding)
        store->binding->release(store->options.user, owner);
}
