/* The conversions between sizes and ranges of numbers, which a migration's expression leaves
 * unwritten. Its arithmetic is all in ints and floats. */
#ifndef RESOLVE_CONVERSIONS_H
#define RESOLVE_CONVERSIONS_H

#include "model/migrations.h"

/* `second` is NULL for an operation that has one operand. */
const struct expression *operation_new(struct pool *pool, enum operation operation,
                                       const struct type *result, const struct expression *first,
                                       const struct expression *second);

/* Returns a sized number as an int or a float, and any other expression as it is. */
const struct expression *expression_widen(struct pool *pool, const struct expression *expression);

/* Returns the expression as a value of `type`, or NULL if no unwritten conversion gives that. */
const struct expression *expression_convert(struct pool *pool, const struct expression *expression,
                                            const struct type *type);

#endif
