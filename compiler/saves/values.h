/* What a value in a payload is, as far as its layout alone can tell. A layout declares a sized type
 * as a struct and a union as a class, but the commands treat neither as one. */
#ifndef SAVES_VALUES_H
#define SAVES_VALUES_H

#include "core/record/cursor.h"
#include "support/text.h"

/* Whether a value holds other values. A sized one does not. */
static inline bool value_is_composite(const svl_type *type)
{
    return svl_is_composite(svl_value_kind(type));
}

/* Whether a layout would declare a union just like this type. A class of one field also is. */
bool value_may_be_union(const svl_type *type);

/* Passes a sound value. */
void value_pass(svl_cursor *cursor, const svl_type *type);

/* Equal values have equal bytes, except that an enum's number depends on the layout, and a NaN has
 * many forms. So for an enum or a float of either size, this sets `identity` to a number that equal
 * values share, and returns true. For other kinds it returns false. */
bool value_identity(const svl_type *type, const uint8_t *bytes, uint64_t *identity);

/* Passes a map's sound key, and spells it so that keys that are equal in a game get one text. */
void value_add_identity(struct text *identity, svl_cursor *cursor, const svl_type *type);

#endif
