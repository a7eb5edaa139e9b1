/* Loads records. Generated code reads a record in this build's layout. The converter reads every
 * other record, and also one that generated code refused, to learn why. Only the converter goes
 * past the base memory budget. */
#include "core/base/arena.h"
#include "core/base/cold.h"
#include "core/base/error.h"
#include "core/codec/convert.h"
#include "core/record/frame.h"
#include "core/record/layout_print.h"
#include "core/value/budget.h"
#include "core/value/value.h"

/* Whether a record is sound and in this build's layout, for a descriptor that has no `prefix`. */
SVL_COLD static bool has_printed_layout(const svl_descriptor *descriptor, svl_frame *frame,
                                        const uint8_t *data, size_t size, svl_arena *arena)
{
    const svl_arena mark = *arena;
    svl_printer printer = svl_printer_new(arena);
    svl_closure named = {NULL, 0, {NULL, 0, 0}};
    const bool same =
        svl_frame_open(frame, data, size, NULL) == SVL_OK &&
        svl_print_layout(&printer, descriptor->type, frame->layout_size, &named, arena) == SVL_OK &&
        printer.text.size == frame->layout_size &&
        memcmp(printer.text.data, frame->layout, frame->layout_size) == 0;
    svl_arena_rewind(arena, &mark);
    return same;
}

/* Returns the payload if the record is sound and in this build's layout, or else NULL. */
static const uint8_t *own_payload(const svl_descriptor *descriptor, const uint8_t *data,
                                  size_t size, svl_arena *arena)
{
    const size_t known = descriptor->prefix_size;
    svl_frame frame;
    if (!descriptor->prefix)
        return has_printed_layout(descriptor, &frame, data, size, arena) ? frame.payload : NULL;
    if (size < known + 8 || size > SVL_MAX_RECORD_BYTES ||
        memcmp(data, descriptor->prefix, known) != 0 ||
        svl_get_u32(data + known) != size - known - 8 ||
        svl_crc32c(descriptor->prefix_crc, data + known, size - known - 4) !=
            svl_get_u32(data + size - 4))
        return NULL;
    return data + known + 4;
}

static bool load_quickly(const svl_descriptor *descriptor, void *value, const uint8_t *data,
                         size_t size, svl_arena *arena)
{
    const uint8_t *const payload = own_payload(descriptor, data, size, arena);
    if (!payload)
        return false;
    const uint8_t *const end = data + size - 4;
    const svl_arena mark = *arena;
    svl_decoder decoder = {end, arena, svl_base_budget((uint64_t)(end - payload)), 0};
    if (descriptor->read(&decoder, payload, value) == end)
        return true;
    svl_arena_rewind(arena, &mark);
    return false;
}

SVL_COLD static svl_status load_slowly(const svl_descriptor *descriptor, void *value,
                                       const void *data, size_t size, svl_arena *arena,
                                       svl_error *error, bool *migrated)
{
    svl_cursor cursor;
    svl_plans plans;
    const svl_status status = svl_record_open(descriptor->type, data, size, &cursor, arena, error);
    if (status != SVL_OK)
        return status;
    if (!svl_plans_start(&plans, cursor.layout, arena))
        return svl_error_no_memory(error);
    svl_conversion conversion = {
        cursor, cursor.layout->root, descriptor, (uint64_t)(cursor.end - cursor.at), &plans, false,
        NULL};
    conversion.migrated = migrated;
    return svl_convert(&conversion, value);
}

svl_status svl_record_load_noting(const svl_descriptor *descriptor, void *value, const void *data,
                                  size_t size, svl_arena *arena, svl_error *error, bool *migrated)
{
    const svl_type *const type = descriptor->type;
    svl_status status = SVL_OK;
    svl_temporary temporary;
    if (!svl_temporary_begin(&temporary, type->size, arena))
        return svl_error_no_memory(error);
    if (!descriptor->read ||
        !load_quickly(descriptor, temporary.value, (const uint8_t *)data, size, arena))
        status = load_slowly(descriptor, temporary.value, data, size, arena, error, migrated);
    return svl_temporary_finish(&temporary, status, value, type->size, arena);
}

svl_status svl_record_load(const svl_descriptor *descriptor, void *value, const void *data,
                           size_t size, svl_arena *arena, svl_error *error)
{
    return svl_record_load_noting(descriptor, value, data, size, arena, error, NULL);
}
