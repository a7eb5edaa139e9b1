/* A key names one type, member or root in every release, since it is made of stored names. A type's
 * key is its stored name. */
#ifndef MODEL_KEYS_H
#define MODEL_KEYS_H

#include <string.h>

#include "support/pool.h"

static inline const char *member_key(struct pool *pool, const char *type, const char *member)
{
    return pool_format(pool, "%s:%s", type, member);
}

static inline const char *root_key(struct pool *pool, const char *root)
{
    return pool_format(pool, "var %s", root);
}

/* A root's paging has a key of its own, since it may start in a later release than the root, and
 * on another branch than a change to the root's limit. */
static inline const char *paging_key(struct pool *pool, const char *root)
{
    return pool_format(pool, "paged %s", root);
}

/* Returns the key of a member's type. Any other key is returned as it is. */
static inline const char *key_of_type(struct pool *pool, const char *key)
{
    return pool_copy(pool, key, strcspn(key, ":"));
}

#endif
