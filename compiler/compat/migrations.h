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

/* Whether any of the migrations reads the class's field at `index`, or writes it or into it. */
bool migrations_read(struct migrations migrations, size_t index);
bool migrations_write(struct migrations migrations, size_t index);

#endif
