/* The unknown fields of an instance, as a list in their stored order. Each keeps its bytes as they
 * were loaded, and the layout that explains them. A union's unknown variant is a list of one. */
#ifndef SVL_CORE_RECORD_UNKNOWN_H
#define SVL_CORE_RECORD_UNKNOWN_H

#include "core/record/cursor.h"

/* The field's `size` bytes follow this struct in memory. */
struct svl_unknown {
    struct svl_unknown *next;
    const svl_layout *layout;
    uint32_t line;  /* the index of the instance's shape among the layout's lines */
    uint32_t field; /* the field's index in that line */
    uint32_t size;
    uint16_t height;  /* how deeply composite values nest in it; 0 for a scalar */
    bool is_numbered; /* it holds a shape's or an enum's number, which each layout gives anew */
};

static inline const svl_field *svl_unknown_field(const svl_unknown *unknown)
{
    return &unknown->layout->lines[unknown->line].type.fields[unknown->field];
}

static inline svl_cursor svl_unknown_cursor(const svl_unknown *unknown, svl_error *error)
{
    return svl_cursor_new(unknown + 1, unknown->size, unknown->layout, error);
}

/* Copies `model` and the bytes, with no next field. Returns NULL for lack of memory. */
svl_unknown *svl_unknown_new(const svl_unknown *model, const void *bytes, svl_arena *arena);

/* Adds the field at the cursor, the one at `index` in its instance's shape, to that instance's
 * unknown fields. `*end` is the address of the list's last link, and moves to the new one. */
svl_status svl_unknown_keep(svl_cursor *cursor, const svl_type *shape, uint32_t index, void **end,
                            uint32_t depth, svl_arena *arena);

bool svl_unknown_equal(const svl_unknown *a, const svl_unknown *b);

/* Continues a hash with an unknown variant in a map's key. Those that are equal hash alike. */
uint64_t svl_unknown_hash(const svl_unknown *unknown, uint64_t hash);

#endif
