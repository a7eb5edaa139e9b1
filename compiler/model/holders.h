/* Which classes and structs hold which, however indirectly. */
#ifndef MODEL_HOLDERS_H
#define MODEL_HOLDERS_H

#include "model/schema.h"

/* For each type of a schema, the types whose fields name it. */
const struct holders *holders_new(struct pool *pool, const struct schema *schema);

/* Returns a table from the name of each type that is one of `held`, or can hold one, to that one.
 * It takes time in proportion to those types and their holders. */
struct table holders_find(struct pool *pool, const struct holders *holders,
                          const struct definition *const *held, size_t count);

/* Returns what a table from holders_find has for any type that `type` names, or NULL. */
const struct definition *holders_lookup(const struct table *found, const struct type *type);

#endif
