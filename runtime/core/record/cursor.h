/* A cursor is a position in a payload, and each of its steps reads and checks one thing. Apart from
 * generated code and the converter's programs, all that reads a payload is made of these steps. */
#ifndef SVL_CORE_RECORD_CURSOR_H
#define SVL_CORE_RECORD_CURSOR_H

#include <savelore/internal/generated.h>

#include "core/record/layout.h"

typedef struct svl_cursor {
    const uint8_t *at;
    const uint8_t *end;
    const uint8_t *start;     /* what offsets in messages count from */
    const svl_layout *layout; /* where the types come from; NULL if they are this build's tables */
    svl_error *error;
} svl_cursor;

static inline svl_cursor svl_cursor_new(const void *data, size_t size, const svl_layout *layout,
                                        svl_error *error)
{
    const uint8_t *const bytes = (const uint8_t *)data;
    return (svl_cursor){bytes, bytes + size, bytes, layout, error};
}

/* Fills the error with SVL_DAMAGED and what is wrong at the position. A step that returns false has
 * called this, and has left the position where the fault starts. */
void svl_cursor_fail(const svl_cursor *cursor, const char *fault);

static inline bool svl_cursor_expect(const svl_cursor *cursor, bool holds, const char *fault)
{
    if (!holds)
        svl_cursor_fail(cursor, fault);
    return holds;
}

static inline bool svl_cursor_has(const svl_cursor *cursor, size_t size)
{
    return svl_cursor_expect(cursor, (size_t)(cursor->end - cursor->at) >= size,
                             "a value runs past the payload's end");
}

static inline bool svl_cursor_finish(const svl_cursor *cursor)
{
    return svl_cursor_expect(cursor, cursor->at == cursor->end,
                             "the payload goes on after its value");
}

/* Reads a number of `size` bytes, in which any bits are valid. */
static inline bool svl_cursor_number(svl_cursor *cursor, void *number, size_t size)
{
    if (!svl_cursor_has(cursor, size))
        return false;
    svl_copy_numbers(number, cursor->at, 1, size);
    cursor->at += size;
    return true;
}

/* Reads a logic, or whether an option holds something. */
static inline bool svl_cursor_flag(svl_cursor *cursor, bool *flag)
{
    if (!svl_cursor_has(cursor, 1) ||
        !svl_cursor_expect(cursor, *cursor->at <= 1, "a logic or option is neither 0 nor 1"))
        return false;
    *flag = *cursor->at++ != 0;
    return true;
}

/* Reads the count of a string, array or map. Every value takes at least a byte, so a count is
 * refused if it is more than the bytes that are left. */
bool svl_cursor_count(svl_cursor *cursor, uint32_t *count);

/* The string points into the payload, so there is no NUL after it. */
bool svl_cursor_string(svl_cursor *cursor, svl_string *string);

/* Reads an enum's value, which is an index below the type's count, or a hash. */
bool svl_cursor_enum(svl_cursor *cursor, const svl_type *type, uint32_t *number);

/* Enters a class, struct or tuple, and gives the type whose fields follow. */
bool svl_cursor_enter(svl_cursor *cursor, const svl_type *type, const svl_type **shape);

/* Enters a value of any composite kind. Replaces a class with its shape, and gives the number of
 * times that the type's fields follow. */
bool svl_cursor_open(svl_cursor *cursor, const svl_type **type, uint32_t *count);

/* Enters one of this build's unions in a default, which the compiler wrote and so is sound. */
static inline const svl_field *svl_cursor_variant(svl_cursor *cursor, const svl_type *type)
{
    return &type->fields[*cursor->at++];
}

/* Lets a caller watch svl_cursor_skip. `visit`, which may be NULL, is called with the shape of each
 * instance of a class and with each enum, just after the cursor has passed its number. */
typedef struct svl_skipping {
    svl_status (*visit)(struct svl_skipping *skipping, const svl_cursor *cursor,
                        const svl_type *type);
    uint32_t deepest; /* the greatest depth so far, counting the innermost composite value */
} svl_skipping;

/* Checks and passes one value that lies inside `depth` others. `skipping` may be NULL. */
svl_status svl_cursor_skip(svl_cursor *cursor, const svl_type *type, uint32_t depth,
                           svl_skipping *skipping);

/* Whether a value of this type, inside `depth` others, is past the limit. */
static inline bool svl_is_too_deep(const svl_type *type, uint32_t depth)
{
    return depth >= SVL_MAX_DEPTH && svl_adds_depth(type->kind);
}

/* Whether each member or part of the type is a number, or a struct or tuple of only numbers. Then
 * every value has one size, and any bytes are valid. A parsed struct may hold itself, so ask this
 * only after a value of the type has been passed. */
bool svl_holds_only_numbers(const svl_type *type);

/* Returns a float's bits, except that every NaN gives the same, since all NaNs are equal here. */
static inline uint64_t svl_float_identity(uint64_t bits)
{
    return bits << 1 > 0xFFE0000000000000U ? UINT64_MAX : bits;
}

static inline uint32_t svl_float32_identity(uint32_t bits)
{
    return bits << 1 > 0xFF000000U ? UINT32_MAX : bits;
}

/* These put a step before the error's path, and return `status`. The first names the member at
 * `index` of the type's fields. The second also names the item, if the type is an array or map. */
svl_status svl_error_in_member(svl_error *error, svl_status status, const svl_type *type,
                               uint32_t index);
svl_status svl_error_in_part(svl_error *error, svl_status status, const svl_type *type, size_t item,
                             uint32_t index);

#endif
