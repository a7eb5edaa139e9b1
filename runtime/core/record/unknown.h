/* The fields of an instance that this build does not know: a list, in their stored order, of each
 * one's bytes as they were loaded and the layout that explains them. */
#ifndef SVL_CORE_RECORD_UNKNOWN_H
#define SVL_CORE_RECORD_UNKNOWN_H

#include "core/record/cursor.h"

/* Its `size` bytes follow it. */
struct svl_unknown {
    struct svl_unknown *next;
    const svl_layout *layout;
    uint32_t line;
    uint32_t field;
    uint32_t size;
    uint32_t height; /* the levels that the value nests */
};

static inline const svl_field *svl_unknown_field(const svl_unknown *unknown)
{
    return &unknown->layout->lines[unknown->line].type.fields[unknown->field];
}

static inline svl_cursor svl_unknown_cursor(const svl_unknown *unknown, svl_error *error)
{
    return svl_cursor_new(unknown + 1, unknown->size, unknown->layout, error);
}

/* A copy of `model`, with the bytes, that ends a list; NULL for lack of memory. */
svl_unknown *svl_unknown_new(const svl_unknown *model, const void *bytes, svl_arena *arena);

bool svl_unknown_equal(const svl_unknown *a, const svl_unknown *b);

/* NULL if the list has no field of that stored name. */
const svl_unknown *svl_unknown_find(const svl_unknown *list, const char *name);

#endif
