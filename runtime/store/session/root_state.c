/* Decodes a snapshot's records into values. */
#include "store/session/root_state.h"

svl_root_state *svl_root_states_create(const svl_store_context *context, bool is_global,
                                       svl_arena *arena)
{
    svl_root_state *const states =
        (svl_root_state *)svl_arena_zeros(arena, context->schema.count, sizeof *states);
    for (size_t i = 0; states && i < context->schema.count; i++) {
        if (!svl_store_context_has(context, i, is_global))
            continue;
        const svl_descriptor *const descriptor = context->schema.roots[i].descriptor;
        states[i].arena.allocator = context->raw_store.allocator;
        states[i].limit = descriptor->limit;
        states[i].value = svl_arena_zeros(arena, 1, descriptor->type->size);
        if (!states[i].value)
            return NULL;
    }
    return states;
}

void svl_root_states_free(svl_root_state *states, const svl_store_context *context)
{
    for (size_t i = 0; states && i < context->schema.count; i++)
        svl_arena_free(&states[i].arena);
}

static svl_status root_state_fill(svl_root_state *state, const svl_descriptor *descriptor,
                                  const svl_buffer *record, int *age, svl_error *error)
{
    if (record->size == 0)
        return svl_value_init(descriptor->type, state->value, &state->arena) == SVL_OK
                   ? SVL_OK
                   : svl_error_no_memory(error);
    state->has_record = true;
    svl_age found = SVL_AGE_SAME;
    svl_status status =
        svl_record_load(descriptor, state->value, record->data, record->size, &state->arena, error);
    const bool has_own_layout =
        descriptor->prefix && record->size >= descriptor->prefix_size &&
        memcmp(record->data, descriptor->prefix, descriptor->prefix_size) == 0;
    if (status == SVL_OK && !has_own_layout)
        status =
            svl_record_age(descriptor, record->data, record->size, &found, &state->arena, error);
    *age |= (int)found;
    return status;
}

svl_status svl_root_states_fill(svl_root_state *states, const svl_snapshot *snapshot,
                                const svl_store_context *context, int *age, svl_error *error)
{
    for (size_t i = 0; i < context->schema.count; i++) {
        const svl_root *const root = &context->schema.roots[i];
        if (!states[i].value)
            continue;
        const svl_status status =
            root_state_fill(&states[i], root->descriptor, &snapshot->roots[i].record, age, error);
        if (status != SVL_OK)
            return svl_error_in_root(error, status, root->name);
        states[i].compact_size = svl_arena_size(&states[i].arena);
    }
    /* No release removes a root, so a root that this build lacks comes from a later release. */
    for (size_t i = 0; i < snapshot->unknown.count; i++)
        if (svl_store_context_find(context, snapshot->unknown.blobs[i].root) ==
            context->schema.count)
            *age |= SVL_AGE_NEWER;
    return SVL_OK;
}

void svl_root_state_swap(svl_root_state *a, svl_root_state *b, const svl_type *type)
{
    unsigned char *const left = (unsigned char *)a->value;
    unsigned char *const right = (unsigned char *)b->value;
    for (size_t i = 0; i < type->size; i++) {
        const unsigned char byte = left[i];
        left[i] = right[i];
        right[i] = byte;
    }
    const svl_root_state held = *a;
    *a = *b;
    *b = held;
    a->value = left;
    b->value = right;
}
