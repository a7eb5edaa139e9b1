/* From a value as written to the schema's value. */
#ifndef RESOLVE_EVALUATE_H
#define RESOLVE_EVALUATE_H

#include "resolve/resolver.h"

const struct value *evaluate(struct resolver *resolver, const struct syntax_node *node,
                             const struct type *type);

/* This is like evaluate, except that a scalar may be of another kind than `wanted`, and a number is
 * not yet fitted to its size or bounds. */
const struct value *evaluate_operand(struct resolver *resolver, const struct syntax_node *node,
                                     const struct type *wanted);

#endif
