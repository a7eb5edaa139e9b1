/* The changes to a class's field migrations and steps. */
#ifndef COMPAT_MIGRATIONS_H
#define COMPAT_MIGRATIONS_H

#include "compat/comparison.h"
#include "model/migrations.h"

/* `type` is a class on both sides. */
void compare_migrations(const struct comparison *comparison, const struct pair *type);

/* Whether a field's formula in the new schema is the one that it had in the old, if any. */
bool formulas_match(const struct comparison *comparison, const struct pair *type,
                    const struct formula *old, const struct formula *now);

/* Whether any of the migrations writes the class's field at `index`, or into it. */
bool migrations_write(struct migrations migrations, size_t index);

/* Lists the fields that a `@from` of an outer class reads, by names such as "stats.Luck". */
struct table find_outside_reads(struct pool *pool, const struct schema *schema);

/* Whether any migration reads a field of the new schema. `own` are those of the field's class. */
bool field_is_read(const struct comparison *comparison, const struct definition *owner,
                   struct migrations own, const struct field *field);

#endif
