/* The migrations in a lock: a class's `from`, `legacy`, `moved` and `steps`. */
#ifndef PROJECT_LOCK_MIGRATIONS_H
#define PROJECT_LOCK_MIGRATIONS_H

#include "model/schema.h"
#include "project/document.h"

/* One class of a schema that has its names as in the source. */
struct class_in_schema {
    const struct schema *schema;
    const struct definition *definition; /* NULL for a class that is not published yet */
};

/* Adds to a type's entry in a release what has changed in its migrations, and returns whether
 * anything has. */
bool lock_write_migrations(struct pool *pool, struct class_in_schema old,
                           struct class_in_schema now, struct document *entry);

/* Gives a class the migrations of its entries, which are in the order of their releases. The schema
 * has stored names, and all its fields. Returns false once it has reported a fault. */
bool lock_read_migrations(const struct schema *schema, struct definition *definition,
                          const struct document *const *entries, size_t count,
                          struct report *report);

#endif
