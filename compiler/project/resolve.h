/* From a command's SCHEMA argument to a schema. */
#ifndef PROJECT_RESOLVE_H
#define PROJECT_RESOLVE_H

#include "schema/schema.h"
#include "support/report.h"

/* `config` is the value of --config, or NULL to look for savelore.yaml here and above. Both
 * functions return a schema with stored names, retired fields and limits set, or NULL once the
 * report says why. */

/* `argument` is a file, a folder, a lock, a release's name or git:REV; or NULL for the project's
 * sources. A lock, and a revision that has one, stand for their last release. */
const struct schema *schema_resolve(const char *config, const char *argument,
                                    struct report *report);

/* A release by its name, from the project's lock; or from the lock or git:REV that `argument`
 * names, if it is not NULL. */
const struct schema *release_resolve(const char *config, const char *argument, const char *release,
                                     struct report *report);

#endif
