/* The values of literal characters, strings and bytes, and of the operators. */
#ifndef RESOLVE_EXPRESSIONS_H
#define RESOLVE_EXPRESSIONS_H

#include "resolve/resolver.h"

const struct value *evaluate_character(struct resolver *resolver, const struct syntax_node *node);
const struct value *evaluate_string(struct resolver *resolver, const struct syntax_node *node);

/* Takes a NODE_INSTANCE such as `bytes{137, 0xFF}`. */
const struct value *evaluate_bytes(struct resolver *resolver, const struct syntax_node *node);

/* The first takes a NODE_PREFIXED, and the second a NODE_SUM or NODE_PRODUCT. */
const struct value *evaluate_signed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted);
const struct value *evaluate_chain(struct resolver *resolver, const struct syntax_node *node,
                                   const struct type *wanted);

#endif
