/* A hash table from names to pointers. `{0}` is an empty one. It does not copy its keys. It has no
 * order, so a caller that prints the items keeps them in an array too. */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include "core/base/name_table.h"
#include "support/pool.h"

struct table {
    svl_name_table names;
};

/* Returns NULL if the key is absent. */
static inline void *table_get(const struct table *table, const char *key)
{
    return svl_name_table_get(&table->names, key);
}

/* Adds the key, or replaces its value. */
static inline void table_set(struct pool *pool, struct table *table, const char *key,
                             const void *value)
{
    expect_memory(svl_name_table_set(&table->names, key, value, &pool->arena));
}

#endif
