/* Types and values as one line of Verse, such as `[string][]?cell` and `pet{Name := "Moss"}`. */
#ifndef MODEL_SPELL_H
#define MODEL_SPELL_H

#include "model/schema.h"

/* The canonical spelling, which type_parse and value_parse read back exactly. It is UTF-8 with no
 * control characters. A built-in type has its path, as in `(/Verse.org/Colors:)color`, since a
 * schema may have a `color` of its own. */
const char *type_spell(struct pool *pool, const struct type *type);
const char *value_spell(struct pool *pool, const struct value *value);

/* The same for people: a built-in type is plain `color`, and only the second `vector3` has a path.
 * name_show does this for a definition's name. */
const char *type_show(struct pool *pool, const struct type *type);
const char *value_show(struct pool *pool, const struct value *value);
const char *name_show(struct pool *pool, const char *name);

/* The shortest literal that reads back as the same float: `0.1`, `5.0e-324`, `-Inf`, `NaN`. A
 * finite one is a C literal too. */
const char *float_spell(struct pool *pool, double real);

#endif
