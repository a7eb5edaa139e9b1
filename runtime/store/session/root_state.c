/* From a snapshot's records to values. */
#include "store/session/root_state.h"

svl_root_state *svl_root_states_create(const svl_store_context *context, bool is_global,
                                       svl_arena *arena)
{
    svl_root_state *const places =
        (svl_root_state *)svl_arena_zeros(arena, context->schema.count, sizeof *places);
    for (size_t i = 0; places && i < context->schema.count; i++) {
        if (!svl_store_context_holds(context, i, is_global))
            continue;
        const svl_descriptor *const descriptor = context->schema.roots[i].descriptor;
        places[i].arena.allocator = context->raw_store.allocator;
        places[i].limit = descriptor->limit;
        places[i].value = svl_arena_zeros(arena, 1, descriptor->type->size);
        if (!places[i].value)
            return NULL;
    }
    return places;
}

void svl_root_states_free(svl_root_state *places, const svl_store_context *context)
{
    for (size_t i = 0; places && i < context->schema.count; i++)
        svl_arena_free(&places[i].arena);
}

static svl_status values_fill(svl_root_state *place, const svl_descriptor *descriptor,
                              const svl_buffer *record, int *age, svl_error *error)
{
    if (record->size == 0)
        return svl_value_init(descriptor->type, place->value, &place->arena) == SVL_OK
                   ? SVL_OK
                   : svl_error_no_memory(error);
    place->has_record = true;
    svl_age found = SVL_AGE_SAME;
    svl_status status =
        svl_record_load(descriptor, place->value, record->data, record->size, &place->arena, error);
    const bool has_own_layout =
        descriptor->prefix && record->size >= descriptor->prefix_size &&
        memcmp(record->data, descriptor->prefix, descriptor->prefix_size) == 0;
    if (status == SVL_OK && !has_own_layout)
        status =
            svl_record_age(descriptor, record->data, record->size, &found, &place->arena, error);
    *age |= (int)found;
    return status;
}

svl_status svl_root_states_fill(svl_root_state *places, const svl_snapshot *snapshot,
                                const svl_store_context *context, int *age, svl_error *error)
{
    for (size_t i = 0; i < context->schema.count; i++) {
        const svl_root *const root = &context->schema.roots[i];
        if (!places[i].value)
            continue;
        const svl_status status =
            values_fill(&places[i], root->descriptor, &snapshot->roots[i].record, age, error);
        if (status != SVL_OK)
            return svl_blame_root(error, status, root->name);
        places[i].compact_size = svl_arena_size(&places[i].arena);
    }
    /* No release removes a root, so one that this build lacks is a later one's. */
    for (size_t i = 0; i < snapshot->foreign.count; i++)
        if (svl_store_context_find(context, snapshot->foreign.blobs[i].root) ==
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
