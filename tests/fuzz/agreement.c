#include "agreement.h"

#include <string.h>

#include "core/codec/interpret.h"
#include "core/record/frame.h"
#include "fuzz.h"
#include "reference.h"

/* No way may rely on what its output held before. */
static void *new_value(const svl_descriptor *descriptor, svl_arena *arena)
{
    return memset(svl_arena_allocate(arena, descriptor->type->size), 0xA5, descriptor->type->size);
}

/* Saving also compares a NaN's bits, and the numbering of what is carried. */
static void require_same_value(const svl_descriptor *descriptor, const void *a, const void *b)
{
    svl_buffer first = {0};
    svl_buffer second = {0};
    REQUIRE(svl_value_equal(descriptor->type, a, b));
    REQUIRE(svl_record_save(descriptor, a, SIZE_MAX, &first, NULL) ==
            svl_record_save(descriptor, b, SIZE_MAX, &second, NULL));
    REQUIRE(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    svl_buffer_free(&first);
    svl_buffer_free(&second);
}

static void require_same_error(const svl_error *a, const svl_error *b)
{
    REQUIRE(a->status == b->status);
    REQUIRE(strcmp(a->message, b->message) == 0);
    REQUIRE(strcmp(a->path, b->path) == 0);
}

/* `value` is what the runtime loaded, or NULL if it failed with `error`. */
static void compare_with_reference(const svl_conversion *conversion, const void *value,
                                   const svl_error *error, svl_arena *arena)
{
    const svl_descriptor *const descriptor = conversion->to;
    void *const expected = new_value(descriptor, arena);
    void *const other = new_value(descriptor, arena);
    bool is_shallow;
    svl_error cause;
    const svl_status status = convert_plainly(conversion, expected, &is_shallow, &cause);
    if (status == SVL_TOO_LARGE)
        return;
    REQUIRE((status == SVL_OK) == (value != NULL));
    if (value) {
        require_same_value(descriptor, expected, value);
        REQUIRE(svl_interpret_quickly(conversion, other) || !is_shallow);
        REQUIRE(svl_interpret_exactly(conversion, other, &cause) == SVL_OK);
        require_same_value(descriptor, expected, other);
        return;
    }
    /* The runtime looks for these two last, so it may have found a later fault instead. */
    const bool comes_last = strstr(cause.message, "repeated key") || status == SVL_TOO_DEEP;
    if (!comes_last || strcmp(cause.message, error->message) == 0)
        require_same_error(&cause, error);
}

svl_status load_every_way(const svl_descriptor *descriptor, const svl_buffer *record, void **value,
                          svl_arena *arena)
{
    svl_descriptor tables_only = *descriptor;
    tables_only.read = NULL;
    void *const converted = new_value(descriptor, arena);
    svl_error error;
    svl_error other;
    *value = new_value(descriptor, arena);
    const svl_status status =
        svl_record_load(descriptor, *value, record->data, record->size, arena, &error);
    REQUIRE(svl_record_load(&tables_only, converted, record->data, record->size, arena, &other) ==
            status);
    if (status == SVL_OK)
        require_same_value(descriptor, *value, converted);
    else
        require_same_error(&error, &other);

    svl_cursor cursor;
    svl_plans plans;
    if (descriptor->type->flags & SVL_FLAG_FORMULAS ||
        svl_record_open(descriptor->type, record->data, record->size, &cursor, arena, NULL) !=
            SVL_OK)
        return status;
    REQUIRE(svl_plans_start(&plans, cursor.layout, arena));
    const svl_conversion conversion = {.cursor = cursor,
                                       .from = cursor.layout->root,
                                       .to = descriptor,
                                       .payload_size = (uint64_t)(cursor.end - cursor.at),
                                       .plans = &plans};
    compare_with_reference(&conversion, status == SVL_OK ? *value : NULL, &error, arena);
    return status;
}
