/* The store's objects, which are C structs that own their memory, and a table of them by name. */
#ifndef SVL_STORE_BASE_OBJECTS_H
#define SVL_STORE_BASE_OBJECTS_H

#include "core/base/arena.h"

/* Allocates a cleared struct whose first member is an arena, which holds the struct itself. Returns
 * NULL for lack of memory. `allocator` may be NULL, and so may what svl_object_free is given. */
void *svl_object_create(const svl_allocator *allocator, size_t size);
void svl_object_free(void *object);

/* The first member of each item in a table. Its arena is the object's, or is empty if the item is
 * not from svl_object_create. An item whose `name` is NULL is listed, but is never found. */
typedef struct svl_link {
    svl_arena arena;
    const char *name;
    struct svl_link *next;
    struct svl_link *previous;
    struct svl_link *in_bucket;
} svl_link;

/* Lists its items in the order of adding. `{0}`, with an allocator in `memory`, is an empty table.
 * A table must not move. */
typedef struct svl_table {
    svl_arena memory;
    svl_link **buckets;
    size_t capacity;
    size_t count;
    svl_link *first;
    svl_link *last;
} svl_table;

void *svl_table_find(const svl_table *table, const char *name);

/* These return false for lack of memory. Adding cannot fail while there is reserved room. */
bool svl_table_reserve(svl_table *table, size_t more);
bool svl_table_add(svl_table *table, svl_link *link);
void svl_table_remove(svl_table *table, svl_link *link);

/* Frees the table and the objects that are still in it. */
void svl_table_free(svl_table *table);

#endif
