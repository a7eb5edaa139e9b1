/* A hash table from names to pointers, in an arena. `{0}` is an empty one. It keeps the key's
 * pointer, not a copy. */
#ifndef SVL_CORE_NAMES_H
#define SVL_CORE_NAMES_H

#include <savelore/savelore.h>

typedef struct svl_names {
    struct svl_name *slots;
    size_t capacity;
    size_t count;
} svl_names;

/* NULL if the key is absent. */
void *svl_names_get(const svl_names *names, const char *key);

/* Adds or replaces. False for lack of memory. */
bool svl_names_set(svl_names *names, const char *key, const void *value, svl_arena *arena);

/* The next key, in no order, or NULL after the last. `position` starts as 0. */
const char *svl_names_next(const svl_names *names, size_t *position);

#endif
