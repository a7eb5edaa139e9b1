/* The values of numbers, characters and strings as written. */
#ifndef RESOLVE_LITERALS_H
#define RESOLVE_LITERALS_H

#include "resolve/resolver.h"

const struct value *evaluate_int(struct resolver *resolver, const struct syntax_node *node,
                                 bool is_negated);
const struct value *evaluate_float(struct resolver *resolver, const struct syntax_node *node);
const struct value *evaluate_character(struct resolver *resolver, const struct syntax_node *node);
const struct value *evaluate_string(struct resolver *resolver, const struct syntax_node *node);

#endif
