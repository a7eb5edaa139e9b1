/* The owners that a command with an optional OWNER works on. */
#ifndef CLI_STORE_OWNERS_H
#define CLI_STORE_OWNERS_H

#include "cli/store_access.h"

struct owners {
    const struct store *store;
    struct invocation *invocation;
    svl_address *items; /* by namespace, and then by name */
    size_t count;
};

/* Finds the owner that the operand at this index names. Without one, it finds each owner that has a
 * current save: in the namespace that --space names, or else in all. Returns false after reporting
 * an error. */
bool owners_find(struct owners *owners, const struct store *store, struct invocation *invocation,
                 size_t operand);

/* Works on one owner. `raw_store` is in that owner's namespace, and `scratch` ends with the call.
 */
typedef svl_status owner_visitor(void *user, const svl_raw_store *raw_store, const char *owner,
                                 struct pool *scratch, svl_error *error);

/* Visits each owner, and shows progress with `doing`, such as "pruning". It reports each failure
 * with `action`, such as "prune", and goes on, unless the store itself seems to have failed. */
void owners_visit(const struct owners *owners, const char *action, const char *doing,
                  owner_visitor *visit, void *user);

#endif
