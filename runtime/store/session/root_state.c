/* Decodes a snapshot's records into values. */
#include "store/session/root_state.h"

#include "store/base/marker.h"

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

/* Adds each line of `lines` to the changes, after the root's name. */
static bool root_state_add_changes(svl_buffer *changes, const char *root, const char *lines)
{
    for (size_t size; *lines; lines += size) {
        size = strcspn(lines, "\n") + 1;
        changes->size -= changes->size > 0;
        if (svl_buffer_append(changes, root, strlen(root)) != SVL_OK ||
            svl_buffer_append(changes, ".", lines[0] != '[' && lines[0] != ':') != SVL_OK ||
            svl_buffer_append(changes, lines, size) != SVL_OK ||
            svl_buffer_append(changes, "", 1) != SVL_OK)
            return false;
    }
    return true;
}

svl_status svl_root_load(const svl_root *root, const svl_buffer *record, void *value,
                         const svl_store_options *options, svl_decoded *decoded, svl_arena *arena,
                         svl_error *error)
{
    svl_status status = svl_record_load_noting(root->descriptor, value, record->data, record->size,
                                               arena, error, &decoded->is_migrated);
    if (!options->lenient || (status != SVL_MISMATCH && status != SVL_WRONG_TYPE))
        return status;
    svl_buffer lines = svl_buffer_with(options->allocator);
    decoded->is_migrated = true;
    status =
        options->lenient(root->descriptor, value, record->data, record->size, &lines, arena, error);
    if (status == SVL_OK && lines.size > 0 &&
        !root_state_add_changes(&decoded->changes, root->name, (const char *)lines.data))
        status = svl_error_no_memory(error);
    svl_buffer_free(&lines);
    return status;
}

svl_status svl_root_state_fill(svl_root_state *state, const svl_root *root,
                               const svl_buffer *record, const svl_store_options *options,
                               svl_decoded *decoded, svl_error *error)
{
    const svl_descriptor *const descriptor = root->descriptor;
    state->size_bound = UINT64_MAX;
    if (record->size == 0)
        return svl_value_init(descriptor->type, state->value, &state->arena) == SVL_OK
                   ? SVL_OK
                   : svl_error_no_memory(error);
    const bool was_migrated = decoded->is_migrated;
    decoded->is_migrated = false;
    svl_status status =
        svl_root_load(root, record, state->value, options, decoded, &state->arena, error);
    state->has_record = true;
    state->is_exposed = decoded->is_migrated;
    decoded->is_migrated = decoded->is_migrated || was_migrated;
    if (status != SVL_OK)
        return status;
    if (options->refuse_ahead && svl_version_is_ahead(descriptor, state->value, error))
        return SVL_NEWER;
    if (descriptor->prefix && record->size >= descriptor->prefix_size &&
        memcmp(record->data, descriptor->prefix, descriptor->prefix_size) == 0) {
        state->size_bound = record->size;
        return SVL_OK;
    }
    /* Only an enum is ever larger in a payload than in memory, at 4 bytes to as few as 1. */
    state->size_bound = 4 * ((uint64_t)svl_arena_size(&state->arena) + descriptor->type->size);
    svl_age found = SVL_AGE_SAME;
    status = svl_record_age(descriptor, record->data, record->size, &found, &state->arena, error);
    decoded->age |= (int)found;
    /* Only a lenient load gets this far with a record of another type. */
    return status == SVL_WRONG_TYPE ? SVL_OK : status;
}

svl_status svl_root_states_fill(svl_root_state *states, const svl_snapshot *snapshot,
                                const svl_store_context *context, const svl_store_options *options,
                                svl_decoded *decoded, svl_error *error)
{
    const svl_buffer none = svl_buffer_with(options->allocator);
    for (size_t i = 0; i < context->schema.count; i++) {
        const svl_root *const root = &context->schema.roots[i];
        if (!states[i].value)
            continue;
        const svl_blob stored = svl_snapshot_blob(snapshot, context, i);
        const svl_status status = svl_root_state_fill(
            &states[i], root, svl_marker_recognize(&stored) ? &none : &snapshot->roots[i].record,
            options, decoded, error);
        if (status != SVL_OK)
            return svl_error_in_root(error, status, root->name);
        states[i].compact_size = svl_arena_size(&states[i].arena);
    }
    /* No release removes a root, so a root that this build lacks comes from a later release. */
    for (size_t i = 0; i < snapshot->unknown.count; i++)
        if (svl_store_context_find(context, snapshot->unknown.blobs[i].root) ==
            context->schema.count)
            decoded->age |= SVL_AGE_NEWER;
    return svl_decoded_check_age(decoded, options, error);
}

svl_status svl_decoded_check_age(const svl_decoded *decoded, const svl_store_options *options,
                                 svl_error *error)
{
    if (options->refuse_newer && (decoded->age & SVL_AGE_NEWER))
        return svl_error_set(error, SVL_NEWER, "it was saved by a newer version of the game");
    return SVL_OK;
}

void svl_root_state_measure(svl_root_state *state, const svl_type *type, bool has_migrated,
                            const svl_store_options *options)
{
    if (has_migrated || state->is_exposed || state->size_bound > state->limit) {
        const size_t size = svl_value_size(type, state->value);
        state->limit = size > state->limit ? size : state->limit;
    }
    if (options->before_dropping)
        state->carried = svl_value_carried(type, state->value);
}

svl_status svl_root_state_allow_dropping(svl_root_state *state, size_t carried, const char *name,
                                         svl_owner *owner, const svl_store_options *options,
                                         svl_error *error)
{
    if (carried < state->carried) {
        svl_error report;
        svl_error_set(&report, SVL_NEWER,
                      "this save would drop %lu of the %lu fields and versions from a newer build",
                      (unsigned long)(state->carried - carried), (unsigned long)state->carried);
        svl_error_in_root(&report, SVL_NEWER, name);
        report.status = options->before_dropping(options->user, owner, &report);
        if (report.status != SVL_OK)
            return svl_pass_error(report.status, &report, error);
    }
    state->carried = carried;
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
