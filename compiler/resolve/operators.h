/* The values of a NODE_PREFIXED, and of a NODE_SUM or NODE_PRODUCT. */
#ifndef RESOLVE_OPERATORS_H
#define RESOLVE_OPERATORS_H

#include "resolve/resolver.h"

const struct value *evaluate_signed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted);
const struct value *evaluate_chain(struct resolver *resolver, const struct syntax_node *node,
                                   const struct type *wanted);

#endif
