/* Saves and loads a value in another format, by way of its binary record. */
#include <savelore/format.h>

#include "core/base/arena.h"
#include "core/record/frame.h"
#include "core/record/layout_print.h"

svl_status svl_format_serialize(const svl_format *format, const svl_descriptor *descriptor,
                                const void *value, svl_buffer *out, svl_error *error)
{
    svl_buffer record = svl_buffer_with(out->allocator);
    svl_status status = svl_record_save(descriptor, value, descriptor->limit, &record, error);
    out->size = 0;
    if (status == SVL_OK)
        status = format->from_record(record.data, record.size, out, error);
    svl_buffer_free(&record);
    return status;
}

/* To the core, a compressed record is a newer one. No other format is given those, since a game's
 * own may take any bytes for its own, and would report them as damaged. */
static bool format_converts(const svl_format *format, const void *data, size_t size)
{
    const svl_status status = svl_record_verify(data, size, NULL);
    return status == SVL_NEWER
               ? format->name && strcmp(format->name, SVL_COMPRESSED_FORMAT_NAME) == 0
               : status == SVL_NOT_A_RECORD && size > 0;
}

svl_status svl_format_deserialize(const svl_format *format, const svl_descriptor *descriptor,
                                  void *value, const void *data, size_t size, svl_arena *arena,
                                  svl_error *error)
{
    if (!format_converts(format, data, size))
        return svl_record_load(descriptor, value, data, size, arena, error);
    /* A fixed arena has no allocator to borrow from, so it holds the working memory itself. */
    const svl_arena mark = *arena;
    svl_buffer record = svl_printer_new(arena).text;
    if (!arena->allocator.allocate || arena->allocator.release)
        record.allocator = arena->allocator;
    svl_status status = format->to_record(descriptor, data, size, &record, error);
    if (status == SVL_OK)
        status = svl_record_load(descriptor, value, record.data, record.size, arena, error);
    svl_buffer_free(&record);
    if (status != SVL_OK)
        svl_arena_rewind(arena, &mark);
    return status;
}
