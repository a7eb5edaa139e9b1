/* The one comparison of two schemas, of which `check`, `diff` and `publish` are views. */
#ifndef COMPAT_COMPARE_H
#define COMPAT_COMPARE_H

#include "compat/findings.h"
#include "project/schema_version.h"

/* Adds every change from `old` to `now`, grouped by type and then by root, and after them the
 * warnings about what is new.
 *
 * Where `old` is a lock, this holds against all its releases: each was compatible with the one
 * before, and the lock remembers the little else that matters. */
void compare(const struct schema_version *old, const struct schema_version *now,
             struct findings *findings);

/* Finds the first release that the lock of a git revision has, and that the project's lacks. */
void compare_locks(const struct config *config, const struct lock *ours, const char *revision,
                   const struct lock *theirs, struct findings *findings);

#endif
