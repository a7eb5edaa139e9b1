/* From a type as written to the schema's type, refusing what is not persistable. */
#ifndef RESOLVE_TYPES_H
#define RESOLVE_TYPES_H

#include "resolve/resolver.h"

const struct type *resolve_type(struct resolver *resolver, const struct syntax_node *node);

/* Returns the sized type that a name means if the project declares none of that name, or NULL. */
const struct type *sized_type_of(const struct syntax_node *name);

/* Returns the full name that spelled text gives, without its last `dropped` parts, or NULL. */
const char *spelled_name(struct pool *pool, const struct syntax_node *name, size_t dropped);

#endif
