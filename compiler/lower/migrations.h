/* What the type tables say about migrations. */
#ifndef LOWER_MIGRATIONS_H
#define LOWER_MIGRATIONS_H

#include "lower/lower.h"
#include "model/migrations.h"

/* Whether generated code makes the value of this constant or call through its type's table. */
bool expression_needs_table(const struct expression *expression);

/* Flags the fields that take part in migrations, and the types that hold any. The types must have
 * been arranged. Reports a mirrored field that can hold its own class. */
void lower_migrations(struct lowered *lowered, struct report *report);

#endif
