/* Wraps the runtime's table of names, and exits when memory runs out. */
#include "support/table.h"

void *table_get(const struct table *table, const char *key)
{
    return svl_name_table_get(&table->names, key);
}

void table_set(struct pool *pool, struct table *table, const char *key, const void *value)
{
    if (!svl_name_table_set(&table->names, key, value, &pool->arena))
        exit_out_of_memory();
}
