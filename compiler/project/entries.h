/* Applies a config's entries to a schema: stored names, retired fields, global roots and limits. */
#ifndef PROJECT_ENTRIES_H
#define PROJECT_ENTRIES_H

#include "project/config.h"
#include "project/lock.h"

/* For the sources that the config was written for. An entry that matches nothing in them, or in the
 * lock if that is not NULL, is reported, and so is a stored name that is used twice. The schema is
 * fit to compare whatever is reported, but fit for nothing else after an error. */
void entries_apply(const struct config *config, struct schema *schema, const struct lock *lock,
                   struct report *report);

/* For sources of another time: entries that do not fit them are passed over. */
void entries_apply_loosely(const struct config *config, struct schema *schema,
                           struct report *report);

#endif
