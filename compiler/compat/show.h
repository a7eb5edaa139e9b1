/* Declarations as one line of Verse, to paste into a schema. */
#ifndef COMPAT_SHOW_H
#define COMPAT_SHOW_H

#include "model/schema.h"

/* Spells a field as in `XP:int = 0`, with its migration attributes, a variant as in `Coins:int`,
 * and an enum's value as its name. */
const char *field_show(struct pool *pool, const struct field *field);

/* These two leave out the module path, since the line is to be pasted inside that module. */
const char *definition_show(struct pool *pool, const struct definition *definition);
const char *root_show(struct pool *pool, const char *name, const struct type *type);

/* Spells a default that any field of this type could have. `stand_in` is NULL, or a definition that
 * the type may name although the schema does not hold it. */
const char *zero_show(struct pool *pool, const struct schema *schema, const struct type *type,
                      const struct definition *stand_in);

/* The two sides of a change, worded so that they never read the same. */
struct contrast {
    const char *was;
    const char *is;
};

/* Whether `own` names one of the schema's types where `builtin` has a built-in one of that name. */
bool hides_builtin(struct pool *pool, const struct type *own, const struct type *builtin);

struct contrast contrast_types(struct pool *pool, const struct type *old, const struct type *now);
struct contrast contrast_defaults(struct pool *pool, const struct value *old,
                                  const struct value *now);

/* Spells a default between backticks, or gives "none" for NULL. */
const char *default_show(struct pool *pool, const struct value *value);

/* Cuts what is too long for a message, and marks the cut with "...". */
const char *clipped(struct pool *pool, const char *text);

#endif
