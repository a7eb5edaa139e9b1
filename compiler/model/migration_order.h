/* Checks a class's field migrations against one another, and puts them in the order they run in. */
#ifndef MODEL_MIGRATION_ORDER_H
#define MODEL_MIGRATION_ORDER_H

#include "model/migrations.h"
#include "support/diagnostics.h"

struct migration_order {
    struct migrations forward; /* for loading: each after those that fill what it reads */
    /* For saving: a migration for each mirrored field, which is its target, in the same way. */
    struct migrations mirrors;
};

/* Sets the definition's `order`, if it has field migrations and they are sound. */
void order_migrations(const struct schema *schema, struct definition *definition,
                      struct report *report);

#endif
