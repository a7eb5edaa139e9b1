/* The values of numbers. A number is worked out as an int or a float, and only then
 * fitted to the type that is wanted. */
#ifndef RESOLVE_NUMBERS_H
#define RESOLVE_NUMBERS_H

#include "resolve/resolver.h"

/* Gives an int; or a uint64, if that is wanted and no int holds the number. */
const struct value *evaluate_int(struct resolver *resolver, const struct syntax_node *node,
                                 bool is_negated, const struct type *wanted);

const struct value *evaluate_float(struct resolver *resolver, const struct syntax_node *node);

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

#endif
