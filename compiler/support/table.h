/* A hash table from names to pointers. `{0}` is an empty one. It keeps the key's pointer, and has
 * no order: whatever is printed is kept in an array too. */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include "core/base/name_table.h"
#include "support/pool.h"

struct table {
    svl_name_table names;
};

/* Returns NULL if the key is absent. */
void *table_get(const struct table *table, const char *key);

/* Adds the key, or replaces its value. */
void table_set(struct pool *pool, struct table *table, const char *key, const void *value);

#endif
