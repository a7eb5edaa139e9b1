/* Defaults such as `Settings.Lives`, where the constant's class or struct is not persistable. */
#ifndef RESOLVE_CONSTANT_FIELDS_H
#define RESOLVE_CONSTANT_FIELDS_H

#include "resolve/resolver.h"

/* Whether a name leads to a field of such a constant. */
bool is_constant_field(struct resolver *resolver, const struct lookup *lookup);

/* Returns that field's finished task, and leaves in the lookup the names after the field's. */
const struct task *need_constant_field(struct resolver *resolver, const struct syntax_node *node,
                                       struct lookup *lookup, const struct type *wanted);

#endif
