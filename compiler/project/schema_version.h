/* From a command's arguments to schemas, with stored names, retired fields and limits set. A
 * function that fails returns false or NULL once the report says why. */
#ifndef PROJECT_SCHEMA_VERSION_H
#define PROJECT_SCHEMA_VERSION_H

#include "project/config.h"
#include "project/lock.h"
#include "project/sources.h"

/* A schema, and where it came from. */
struct schema_version {
    const char *label; /* such as "release 1.0" or "git:main" */
    const struct schema *schema;
    const struct schema *published; /* its own project's last release, or NULL if unknown */
    const struct lock *lock;        /* the releases up to it, or NULL if it came from sources */
    struct source_set sources;      /* if it did */
    struct location start;          /* of a file that stands for the whole, or nowhere */
    bool is_from_git;
    bool has_config; /* so that its limits and global roots are known */
};

/* What a command works on: the config, and the paths that were given in place of its sources. */
struct project {
    const struct config *config;
    const char *const *paths;
    size_t path_count;
};

/* The project's own sources. What is wrong with the config's entries goes to `entry_report`, and
 * does not make this fail. `lock` may be NULL; see entries_apply. */
bool schema_version_of_project(const struct project *project, const struct lock *lock,
                               struct schema_version *edition, struct report *entry_report,
                               struct report *report);

/* Which of the two git:REV stands for, where the revision has both. */
enum preference {
    PREFER_SOURCES,
    PREFER_LOCK,
};

/* `argument` is a file, a folder, a lock, a release's name or git:REV. A lock stands for its last
 * release. */
bool schema_version_named(const struct project *project, const char *argument,
                          enum preference preference, struct schema_version *edition,
                          struct report *report);

void schema_version_of_lock(struct pool *pool, const struct lock *lock,
                            struct schema_version *edition);

/* The project's lock, of which `bytes` may receive the file as it is. */
const struct lock *project_lock(const struct config *config, struct text *bytes,
                                struct report *report);

/* The lock as it was where the work tree's branch parted from the git revision `name`: an empty one
 * if there was none, and NULL if git cannot tell. Reports nothing. */
const struct lock *lock_at_fork(struct pool *pool, const struct config *config, const char *name);

/* Two short ways for a command that needs one schema. `config` is the value of --config, or NULL to
 * look for savelore.yaml here and above. */

/* `argument` is as for schema_version_named, or NULL for the project's sources. */
const struct schema *schema_resolve(const char *config, const char *argument,
                                    struct report *report);

/* A release by its name, from the project's lock; or from the lock, project's folder or git:REV
 * that `argument` names, if it is not NULL. */
const struct schema *release_resolve(const char *config, const char *argument, const char *release,
                                     struct report *report);

#endif
