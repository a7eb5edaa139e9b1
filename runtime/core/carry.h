/* The layout of a record that is being saved with unknown fields in it: this build's own lines, and
 * after them, whatever those fields need from the layouts that they were loaded with. */
#ifndef SVL_CORE_CARRY_H
#define SVL_CORE_CARRY_H

#include "unknown.h"

typedef struct svl_carry svl_carry;

/* Makes a carry, in the arena, for a record of this build's `type`. */
svl_status svl_carry_new(const svl_type *type, svl_carry **carry, svl_arena *arena,
                         svl_error *error);

/* The shape of an instance of the class `type` that has these unknown fields. */
svl_status svl_carry_shape(svl_carry *carry, const svl_type *type, const svl_unknown *unknown,
                           uint8_t *number);

/* Copies one unknown field's bytes, with its shapes and enum values numbered for this layout. */
svl_status svl_carry_field(svl_carry *carry, const svl_unknown *unknown, uint8_t *at);

/* Completes the layout, and gives its text. */
svl_status svl_carry_finish(svl_carry *carry, const svl_buffer **layout);

#endif
