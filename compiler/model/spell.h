/* Types and values as one line of Verse, such as `[string][]?cell` and `pet{Name := "Moss"}`. */
#ifndef MODEL_SPELL_H
#define MODEL_SPELL_H

#include "model/schema.h"

/* These give the canonical spelling, which type_parse and value_parse read back exactly. The lock's
 * digests cover it, so it must never change. It is UTF-8 with no control characters. A built-in
 * type has its path, as in `(/Verse.org/Colors:)color`, since a schema may have its own `color`. */
const char *type_spell(struct pool *pool, const struct type *type);
const char *value_spell(struct pool *pool, const struct value *value);

/* These give the spelling for messages, in which a built-in type is plain `color`. Only
 * /Verse.org's `vector3` keeps its path, since there are two. name_show takes the name of a
 * definition. */
const char *type_show(struct pool *pool, const struct type *type);
const char *value_show(struct pool *pool, const struct value *value);
const char *name_show(struct pool *pool, const char *name);

/* A short literal that reads back as the same float: `0.1`, `5.0e-324`, `-Inf`, `NaN`. */
const char *float_spell(struct pool *pool, double real);

/* The same for a float32, which has to be read back as one. */
const char *float32_spell(struct pool *pool, double real);

/* The literal of one of a refinement type's bounds. */
const char *bound_spell(struct pool *pool, const struct type *type, struct bound bound);

#endif
