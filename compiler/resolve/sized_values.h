/* The values of sized and refined types. A number is worked out as an int or a float, and only then
 * fitted to the type that is wanted. */
#ifndef RESOLVE_SIZED_VALUES_H
#define RESOLVE_SIZED_VALUES_H

#include "resolve/resolver.h"

/* Returns a sized number as an int or a float, and any other value as it is. A uint64 that no int
 * holds stays as it is too. */
const struct value *number_widen(struct resolver *resolver, const struct value *value,
                                 struct location where);

/* Whether the value is a whole number and the type is of whole numbers, or the same for floats. */
bool number_suits(const struct value *value, const struct type *type);

/* Fits a number to a type that it suits, or reports that it is out of range. `node` is the value as
 * written, or the constant that holds it. */
const struct value *number_fit(struct resolver *resolver, const struct value *value,
                               const struct type *type, const struct syntax_node *node);

/* Reports a number that is outside the type's range. Returns NULL. */
const struct value *refuse_out_of_range(struct resolver *resolver, const char *number,
                                        const struct type *type, struct location where);

/* Takes a NODE_INSTANCE such as `bytes{137, 0xFF}`. */
const struct value *evaluate_bytes(struct resolver *resolver, const struct syntax_node *node);

#endif
