/* Applies a config's entries to a schema: stored names, retired fields, limits, and which roots are
 * global or paged. */
#ifndef PROJECT_ENTRIES_H
#define PROJECT_ENTRIES_H

#include "project/config.h"
#include "project/lock.h"

/* Applies the entries to the sources that they were written for. It reports each entry that matches
 * nothing in them, or in the lock if that is not NULL, and each stored name that is used twice.
 * After an error, the schema can still be compared, but is fit for nothing else. */
void entries_apply(const struct config *config, struct schema *schema, const struct lock *lock,
                   struct report *report);

/* Applies the entries to older or newer sources, and passes over those that do not fit. */
void entries_apply_loosely(const struct config *config, struct schema *schema,
                           struct report *report);

#endif
