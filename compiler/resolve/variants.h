/* The values of unions, such as `item.Coins(5)`. */
#ifndef RESOLVE_VARIANTS_H
#define RESOLVE_VARIANTS_H

#include "resolve/resolver.h"

/* Whether a dotted name leads through a persistable union, or an alias of one. */
bool names_variant(struct namespace *names, const struct scope *scope,
                   const struct syntax_node *name);

/* Whether a NODE_CALL is meant to make a union's value, which evaluate_variant_call then does. */
bool is_variant_call(struct resolver *resolver, const struct syntax_node *call,
                     const struct type *wanted);
const struct value *evaluate_variant_call(struct resolver *resolver, const struct syntax_node *call,
                                          const struct type *wanted);

/* Takes a NODE_CALL, or a name with no payload after it. The last part of the name is the variant,
 * and the parts before it name `type`, which is a union. */
const struct value *evaluate_variant(struct resolver *resolver, const struct syntax_node *node,
                                     const struct type *type, const struct type *wanted);

#endif
