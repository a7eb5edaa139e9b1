/* Adds a release to a lock. */
#ifndef PROJECT_LOCK_WRITE_H
#define PROJECT_LOCK_WRITE_H

#include "project/lock.h"

/* Whether a release may have this name. If not, this reports an error. */
bool release_name_check(const char *name, struct report *report);

/* Adds a release to `file`, which holds the whole of `lock` as it is on disk. The schema must break
 * nothing in the lock. Returns false once it has reported an error. */
bool lock_append(const struct lock *lock, const char *name, const struct schema *schema,
                 struct text *file, struct report *report);

#endif
