/* The errors for a wrong value. Each refuse_ function reports one, with help, and returns NULL. */
#ifndef RESOLVE_MISMATCH_H
#define RESOLVE_MISMATCH_H

#include "resolve/resolver.h"

const char *literal_help(struct resolver *resolver, const struct type *wanted);

/* An example of a variant's payload of this type, in its parentheses. */
const char *payload_example(struct resolver *resolver, const struct type *type);

/* Returns a "did you mean" for a name in a value that the lookup did not find, or NULL. */
const char *unknown_value_hint(struct resolver *resolver, const struct syntax_node *name,
                               const struct lookup *lookup, const struct type *wanted);

const struct value *refuse_unparsed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted);
const struct value *refuse_uncomputable(struct resolver *resolver, const struct syntax_node *node,
                                        const struct type *wanted, const char *hint);

/* `found` is the node's type, if it has one by itself. */
const struct value *refuse_mismatch(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted, const struct type *found);

/* Returns the field, variant or enum value that `name` names, or reports that there is none. */
const struct field *find_member_or_refuse(struct resolver *resolver,
                                          const struct definition *definition,
                                          const struct syntax_node *name);

#endif
