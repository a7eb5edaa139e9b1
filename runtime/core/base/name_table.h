/* A hash table from names to pointers, in an arena. `{0}` is an empty one. It keeps the key's
 * pointer, not a copy. */
#ifndef SVL_CORE_BASE_NAME_TABLE_H
#define SVL_CORE_BASE_NAME_TABLE_H

#include <savelore/savelore.h>

typedef struct svl_name_table {
    struct svl_name *slots;
    size_t capacity;
    size_t count;
} svl_name_table;

/* Returns NULL if the key is absent. */
void *svl_name_table_get(const svl_name_table *names, const char *key);

/* Adds the key or replaces its value. Returns false for lack of memory. */
bool svl_name_table_set(svl_name_table *names, const char *key, const void *value,
                        svl_arena *arena);

/* Returns the next key, in no order, or NULL after the last. `position` starts as 0. */
const char *svl_name_table_next(const svl_name_table *names, size_t *position);

/* Empties the table, in a time that does not depend on its size. */
void svl_name_table_clear(svl_name_table *names);

#endif
