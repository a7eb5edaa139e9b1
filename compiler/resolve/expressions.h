/* The values of literal numbers, characters and strings, and of the operators. */
#ifndef RESOLVE_EXPRESSIONS_H
#define RESOLVE_EXPRESSIONS_H

#include "resolve/resolver.h"

/* Gives an int; or a uint64, if that is wanted and no int holds the number. */
const struct value *evaluate_int(struct resolver *resolver, const struct syntax_node *node,
                                 bool is_negated, const struct type *wanted);

const struct value *evaluate_float(struct resolver *resolver, const struct syntax_node *node);
const struct value *evaluate_character(struct resolver *resolver, const struct syntax_node *node);
const struct value *evaluate_string(struct resolver *resolver, const struct syntax_node *node);

/* The first takes a NODE_PREFIXED, and the second a NODE_SUM or NODE_PRODUCT. */
const struct value *evaluate_signed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted);
const struct value *evaluate_chain(struct resolver *resolver, const struct syntax_node *node,
                                   const struct type *wanted);

#endif
