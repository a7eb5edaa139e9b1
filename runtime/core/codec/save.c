/* Saves records, and has the steps that generated code calls to write them. Generated code writes
 * the payload in one pass. The value is measured only if that pass fails, or cannot judge it. */
#include "core/codec/save.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/record/frame.h"
#include "core/value/budget.h"
#include "core/value/map.h"

static uint8_t *reserve_after(svl_saver *state, const uint8_t *at, size_t size)
{
    svl_buffer *const buffer = state->buffer;
    buffer->size = (size_t)(at - buffer->data);
    if (!svl_buffer_reserve(buffer, size)) {
        state->status = svl_error_no_memory(state->error);
        return NULL;
    }
    state->encoder.end = buffer->data + buffer->capacity;
    return buffer->data + buffer->size;
}

/* A step may ask for up to a block more than it uses. The finished payload is checked exactly. */
uint8_t *svl_put_grow(svl_encoder *encoder, uint8_t *at, uint64_t size)
{
    svl_saver *const state = (svl_saver *)encoder;
    const uint64_t total = (uint64_t)(at - state->buffer->data) + size;
    if (total > state->stop + SVL_BLOCK_BYTES || total > SVL_MAX_RECORD_BYTES + SVL_BLOCK_BYTES)
        return NULL;
    return reserve_after(state, at, (size_t)size);
}

uint8_t *svl_put_string(svl_encoder *encoder, uint8_t *at, const svl_string *string)
{
    const size_t size = string->size;
    if (svl_put_is_short(encoder, at, string))
        return svl_put_short(at, *string);
    at = svl_put_count(encoder, at, size, 1, 0);
    if (!at || size == 0)
        return at;
    memcpy(at, string->data, size);
    return at + size;
}

uint8_t *svl_put_plain(svl_encoder *encoder, uint8_t *at, const void *array, const svl_type *type)
{
    const svl_array list = svl_array_load(array);
    /* Only a constant size is copied with no call, and ints and floats are the usual items. */
    uint8_t *const end = type->item_size == 8 ? svl_put_few(encoder, at, array, 8) : NULL;
    if (end)
        return end;
    at = svl_put_count(encoder, at, list.count, type->item_size, type->item_cost);
    if (!at || list.count == 0)
        return at;
    svl_copy_plain(at, list.items, list.count * type->item_size, type->fields->type);
    return at + list.count * type->item_size;
}

uint8_t *svl_put_objects(svl_encoder *encoder, uint8_t *at, const void *array, const svl_type *type,
                         uint32_t least,
                         uint8_t *(*write)(svl_encoder *, uint8_t *, const void *, size_t))
{
    const svl_array list = svl_array_load(array);
    at = svl_put_count(encoder, at, list.count, least, type->item_cost);
    return at && list.count > 0 ? write(encoder, at, list.items, list.count) : at;
}

/* The buffer's free space serves as the hash table, so that a reused buffer allocates nothing. */
uint8_t *svl_put_unique(svl_encoder *encoder, uint8_t *at, const svl_type *type, const void *map)
{
    svl_saver *const state = (svl_saver *)encoder;
    const size_t count = svl_array_load(map).count;
    if (svl_map_is_vouched_for(type, map))
        return at;
    at = reserve_after(state, at, svl_map_scratch_size(count));
    if (!at)
        return NULL;
    const size_t repeat = svl_map_first_repeat(type, map, at);
    if (repeat == count)
        return at;
    state->repeat.map = map;
    state->repeat.entry = repeat;
    return NULL;
}

static bool start_merge(svl_saver *state)
{
    if (!state->merge)
        state->status = svl_layout_merge_new(state->descriptor->type, &state->merge,
                                             &state->scratch, state->error);
    return state->status == SVL_OK;
}

bool svl_put_shape(svl_encoder *encoder, uint8_t *at, const svl_type *type,
                   const svl_unknown *unknown)
{
    svl_saver *const state = (svl_saver *)encoder;
    if (start_merge(state))
        state->status = svl_layout_merge_shape(state->merge, type, unknown, at);
    return state->status == SVL_OK;
}

uint8_t *svl_put_unknown(svl_encoder *encoder, uint8_t *at, const svl_unknown *unknown)
{
    svl_saver *const state = (svl_saver *)encoder;
    for (; unknown; unknown = unknown->next) {
        state->stop += unknown->size;
        state->unknown_size += unknown->size;
        /* The encoder's depth leaves out the shallow types. */
        if (encoder->depth + SVL_SHALLOW_DEPTH + unknown->height >= SVL_MAX_DEPTH)
            encoder->needs_check = true;
        at = svl_put_room(encoder, at, unknown->size);
        if (!at)
            return NULL;
        memcpy(at, unknown + 1, unknown->size);
        if (unknown->is_numbered &&
            (state->status = svl_layout_merge_field(state->merge, unknown, at)) != SVL_OK)
            return NULL;
        at += unknown->size;
    }
    return at;
}

/* Leaves the payload in the buffer, from `start` on. */
static svl_status write_payload(svl_saver *state, size_t start, size_t limit)
{
    const svl_descriptor *const descriptor = state->descriptor;
    const void *const value = state->value;
    svl_buffer *const buffer = state->buffer;
    if (buffer->capacity < start && !svl_buffer_reserve(buffer, start))
        return svl_error_no_memory(state->error);
    state->encoder.end = buffer->data + buffer->capacity;
    const uint8_t *const end = descriptor->write(&state->encoder, buffer->data + start, value);
    if (state->status != SVL_OK)
        return state->status;
    if (end) {
        buffer->size = (size_t)(end - buffer->data);
        if (!state->encoder.needs_check && buffer->size - start - state->unknown_size <= limit &&
            state->encoder.weight <= svl_base_budget(buffer->size - start))
            return SVL_OK;
    }
    const svl_status status = svl_measure(descriptor, value, limit, state->repeat, state->error);
    return status != SVL_OK || end ? status : svl_error_record_too_large(state->error);
}

static svl_status finish_record(svl_saver *state, size_t start)
{
    const svl_descriptor *const descriptor = state->descriptor;
    svl_buffer *const buffer = state->buffer;
    if (state->merge || !descriptor->prefix) {
        const svl_buffer *layout = NULL;
        if (!start_merge(state) ||
            (state->status = svl_layout_merge_finish(state->merge, &layout)) != SVL_OK)
            return state->status;
        return svl_frame_wrap(buffer, start, layout->data, layout->size, state->error);
    }
    if (buffer->size > SVL_MAX_RECORD_BYTES - 4)
        return svl_error_record_too_large(state->error);
    if (buffer->capacity - buffer->size < 4 && !svl_buffer_reserve(buffer, 4))
        return svl_error_no_memory(state->error);
    uint8_t *const rest = buffer->data + descriptor->prefix_size;
    const size_t payload_size = buffer->size - start;
    memcpy(buffer->data, descriptor->prefix, descriptor->prefix_size);
    svl_put_u32(rest, (uint32_t)payload_size);
    svl_put_u32(rest + 4 + payload_size,
                svl_crc32c(descriptor->prefix_crc, rest, 4 + payload_size));
    buffer->size += 4;
    return SVL_OK;
}

svl_status svl_record_save(const svl_descriptor *descriptor, const void *value, size_t limit,
                           svl_buffer *buffer, svl_error *error)
{
    const size_t start = (size_t)descriptor->prefix_size + 4;
    const size_t bound = limit < SVL_MAX_RECORD_BYTES ? limit : SVL_MAX_RECORD_BYTES;
    svl_saver state = {{NULL, 0, 0, false},
                       descriptor,
                       value,
                       buffer,
                       (uint64_t)start + bound,
                       0,
                       NULL,
                       svl_arena_with(buffer->allocator),
                       {NULL, 0},
                       SVL_OK,
                       error};
    buffer->size = 0;
    svl_status status = write_payload(&state, start, bound);
    if (status == SVL_OK)
        status = finish_record(&state, start);
    if (status != SVL_OK)
        buffer->size = 0;
    if (state.scratch.blocks_)
        svl_arena_free(&state.scratch);
    return status;
}
