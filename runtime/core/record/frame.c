/* Puts the frame around a record, and tells apart the ways in which one can be wrong. */
#include "core/record/frame.h"

#include "core/base/arena.h"
#include "core/base/cold.h"
#include "core/base/error.h"
#include "core/base/json_start.h"
#include "core/record/layout_print.h"

static const uint8_t frame_start[] = SVL_START_WITH_FLAGS(0);

SVL_COLD svl_status svl_error_record_too_large(svl_error *error)
{
    svl_error_set(error, SVL_TOO_LARGE, "the record is larger than the limit of 1 GiB");
    return SVL_TOO_LARGE;
}

SVL_COLD svl_status svl_error_layout_too_large(svl_error *error)
{
    svl_error_set(error, SVL_TOO_LARGE, "the record's layout is larger than the limit of 8 MiB");
    return SVL_TOO_LARGE;
}

/* Finds the layout and the payload, and returns the size that the record claims. If the record ends
 * before it has given both sizes, that is the least size that it could have. */
static uint64_t find_parts(svl_frame *frame, size_t size)
{
    if (size < SVL_HEADER_BYTES)
        return SVL_FRAME_BYTES;
    const uint64_t layout_size = svl_get_u32(frame->record + 8);
    if (size < SVL_HEADER_BYTES + layout_size + 4)
        return SVL_FRAME_BYTES + layout_size;
    frame->layout = (const char *)frame->record + SVL_HEADER_BYTES;
    frame->layout_size = (size_t)layout_size;
    frame->payload = frame->record + SVL_HEADER_BYTES + frame->layout_size + 4;
    const uint32_t payload_size = svl_get_u32(frame->payload - 4);
    const size_t rest = size - (size_t)(frame->payload - frame->record);
    frame->payload_size = payload_size < rest ? payload_size : rest;
    return SVL_FRAME_BYTES + layout_size + payload_size;
}

static svl_status explain_start(const uint8_t *record, size_t size, svl_error *error)
{
    if (svl_checksum_holds(frame_start, record, size))
        return svl_error_set(error, SVL_DAMAGED, "the record is damaged in its first 8 bytes");
    if (size < sizeof frame_start || memcmp(record, frame_start, 4) != 0)
        return svl_error_set(
            error, SVL_NOT_A_RECORD, "this is not a Savelore record%s",
            svl_json_start_of(record, size) == SVL_START_BRACE ? "; it looks like JSON" : "");
    const unsigned format = svl_get_u32(record + 4) & 0xFFFF;
    const unsigned flags = svl_get_u32(record + 4) >> 16;
    if (format == SVL_RECORD_FORMAT && flags == SVL_RECORD_COMPRESSED)
        return svl_error_set(error, SVL_NEWER, "the record is compressed, and needs savelore-zstd");
    if (format == SVL_RECORD_FORMAT && flags == SVL_RECORD_PAGED)
        return svl_error_set(error, SVL_NEWER,
                             "the root is paged in this save, so it holds no value of its own");
    return svl_error_set(
        error, SVL_NEWER,
        "the record was written by a newer version of Savelore (format %u, flags 0x%x)", format,
        flags);
}

SVL_COLD svl_status svl_frame_open(svl_frame *frame, const void *data, size_t size,
                                   svl_error *error)
{
    *frame = (svl_frame){(const uint8_t *)data, NULL, 0, NULL, 0};
    if (size == 0)
        return svl_error_set(error, SVL_NOT_A_RECORD, "this is not a Savelore record: it is empty");
    if (size > SVL_MAX_RECORD_BYTES)
        return svl_error_record_too_large(error);
    const uint64_t claimed = find_parts(frame, size);
    if (memcmp(data, frame_start, size < sizeof frame_start ? size : sizeof frame_start) != 0)
        return explain_start(frame->record, size, error);
    if (claimed > size)
        return svl_error_set(
            error, SVL_TRUNCATED, "the record is truncated: it has %lu bytes of %s%llu",
            (unsigned long)size, frame->layout ? "" : "at least ", (unsigned long long)claimed);
    if (claimed < size)
        return svl_error_set(error, SVL_DAMAGED,
                             "the record is damaged: it has %lu bytes, but says %lu",
                             (unsigned long)size, (unsigned long)claimed);
    if (!svl_checksum_holds(frame_start, frame->record, size))
        return svl_error_set(error, SVL_DAMAGED, "the record is damaged: its checksum is wrong");
    return frame->layout_size > SVL_MAX_LAYOUT_BYTES ? svl_error_layout_too_large(error) : SVL_OK;
}

svl_status svl_record_verify(const void *data, size_t size, svl_error *error)
{
    svl_frame frame;
    return svl_frame_open(&frame, data, size, error);
}

SVL_COLD svl_status svl_frame_cursor(const svl_frame *frame, svl_cursor *cursor, svl_arena *arena,
                                     svl_error *error)
{
    *cursor = svl_cursor_new(frame->payload, frame->payload_size, NULL, error);
    cursor->start = frame->record;
    return svl_layout_parse(frame->layout, frame->layout_size, &cursor->layout, arena, error);
}

SVL_COLD svl_status svl_expect_type(const svl_type *stored, const svl_type *type, svl_error *error)
{
    char held[128];
    char wanted[128];
    if (svl_type_matches(stored, type))
        return SVL_OK;
    svl_type_spell(stored, held, sizeof held);
    svl_type_spell(type, wanted, sizeof wanted);
    return svl_error_set(error, SVL_WRONG_TYPE,
                         "the record is of another type: it holds %s%s, not %s",
                         strcmp(held, wanted) == 0 ? "another kind of " : "", held, wanted);
}

SVL_COLD svl_status svl_record_open(const svl_type *type, const void *data, size_t size,
                                    svl_cursor *cursor, svl_arena *arena, svl_error *error)
{
    svl_frame frame;
    svl_status status = svl_frame_open(&frame, data, size, error);
    if (status == SVL_OK)
        status = svl_frame_cursor(&frame, cursor, arena, error);
    return status == SVL_OK && type ? svl_expect_type(cursor->layout->root, type, error) : status;
}

void svl_frame_header(uint8_t *header, size_t layout_size)
{
    memcpy(header, frame_start, sizeof frame_start);
    svl_put_u32(header + sizeof frame_start, (uint32_t)layout_size);
}

SVL_COLD svl_status svl_frame_wrap(svl_buffer *buffer, size_t start, const void *layout,
                                   size_t layout_size, svl_error *error)
{
    const size_t payload_size = buffer->size - start;
    if (layout_size > SVL_MAX_LAYOUT_BYTES)
        return svl_error_layout_too_large(error);
    if (payload_size > SVL_MAX_RECORD_BYTES - SVL_FRAME_BYTES - layout_size)
        return svl_error_record_too_large(error);
    if (!svl_buffer_reserve(buffer, SVL_FRAME_BYTES + layout_size))
        return svl_error_no_memory(error);
    uint8_t *const payload = buffer->data + SVL_HEADER_BYTES + layout_size + 4;
    memmove(payload, buffer->data + start, payload_size);
    svl_frame_header(buffer->data, layout_size);
    memcpy(buffer->data + SVL_HEADER_BYTES, layout, layout_size);
    svl_put_u32(payload - 4, (uint32_t)payload_size);
    buffer->size = SVL_FRAME_BYTES + layout_size + payload_size;
    svl_put_u32(payload + payload_size, svl_crc32c(0, buffer->data, buffer->size - 4));
    return SVL_OK;
}
