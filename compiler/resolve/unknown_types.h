/* The errors for a type that is unknown or cannot be saved. Each function reports one, with help,
 * and returns NULL. */
#ifndef RESOLVE_UNKNOWN_TYPES_H
#define RESOLVE_UNKNOWN_TYPES_H

#include "resolve/resolver.h"

/* The message is the node's text and then `reason`. */
const struct type *refuse_type(struct resolver *resolver, const struct syntax_node *node,
                               const char *reason, const char *help);

const struct type *refuse_unknown_type(struct resolver *resolver, const struct syntax_node *node,
                                       const struct lookup *lookup);

/* Takes a name that leads to a DECLARATION_OTHER_TYPE. */
const struct type *refuse_other_type(struct resolver *resolver, const struct syntax_node *node,
                                     const struct declaration *declaration);

/* Takes a name with brackets after it, other than `tuple(...)`. */
const struct type *refuse_applied(struct resolver *resolver, const struct syntax_node *node);

#endif
