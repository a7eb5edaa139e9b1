/* The one walk over a payload: each step reads and checks one thing. The converter, the code that
 * carries unknown fields and the public reader are all made of these steps. */
#ifndef SVL_CORE_RECORD_CURSOR_H
#define SVL_CORE_RECORD_CURSOR_H

#include "core/record/layout.h"
#include "core/value/value.h"

typedef struct svl_cursor {
    const uint8_t *at;
    const uint8_t *end;
    const uint8_t *start;     /* what offsets in messages count from */
    const svl_layout *layout; /* that the types come from; NULL for a build's own */
    svl_error *error;
} svl_cursor;

static inline svl_cursor svl_cursor_new(const void *data, size_t size, const svl_layout *layout,
                                        svl_error *error)
{
    const uint8_t *const bytes = (const uint8_t *)data;
    const svl_cursor cursor = {bytes, bytes + size, bytes, layout, error};
    return cursor;
}

/* Says what is wrong at the position. The steps below return false after it, for SVL_DAMAGED, and
 * leave the position where the fault starts. */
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

/* An int or float (8 bytes), a char32 (4) or a char (1). */
static inline bool svl_cursor_number(svl_cursor *cursor, void *number, size_t size)
{
    if (!svl_cursor_has(cursor, size))
        return false;
    svl_copy_numbers(number, cursor->at, 1, size);
    cursor->at += size;
    return true;
}

/* A logic, or whether an option holds something. */
static inline bool svl_cursor_flag(svl_cursor *cursor, bool *flag)
{
    if (!svl_cursor_has(cursor, 1) ||
        !svl_cursor_expect(cursor, *cursor->at <= 1, "a logic or option is neither 0 nor 1"))
        return false;
    *flag = *cursor->at++ != 0;
    return true;
}

/* The count of a string, array or map. Every value takes a byte, so none exceeds what is left. */
bool svl_cursor_count(svl_cursor *cursor, uint32_t *count);

/* Points into the payload, so there is no NUL after it. */
bool svl_cursor_string(svl_cursor *cursor, svl_string *string);

/* An index below the type's count, or a hash. */
bool svl_cursor_enum(svl_cursor *cursor, const svl_type *type, uint32_t *number);

/* Enters a class, struct or tuple, and gives the type whose fields follow. */
bool svl_cursor_enter(svl_cursor *cursor, const svl_type *type, const svl_type **shape);

/* Enters a value of any kind from SVL_TYPE_OPTION on. Replaces a class with its shape, and gives
 * the number of times that the type's fields follow. */
bool svl_cursor_open(svl_cursor *cursor, const svl_type **type, uint32_t *count);

/* Follows a skip. `visit`, which may be NULL, is called with each class's shape and each enum,
 * after the cursor has passed its number. */
typedef struct svl_skipping {
    svl_status (*visit)(struct svl_skipping *skipping, const svl_cursor *cursor,
                        const svl_type *type);
    uint32_t deepest; /* the greatest depth so far, counting the innermost level */
} svl_skipping;

/* Checks and passes one value that lies inside `depth` others. */
svl_status svl_cursor_skip(svl_cursor *cursor, const svl_type *type, uint32_t depth,
                           svl_skipping *skipping);

#endif
