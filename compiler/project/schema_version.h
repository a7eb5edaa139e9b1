/* Loads a schema from sources, a lock or a git revision, with its stored names, retired fields and
 * limits set. A function that fails returns false or NULL once the report says why. */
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
    struct source_set sources;      /* the files, if it came from sources */
    struct location start;          /* the start of its config, lock or first file, or `{0}` */
    bool is_from_git;
    bool has_config; /* without one, its limits and global roots are unknown */
};

/* What a command works on: the config, and the paths that were given in place of its sources. */
struct project {
    const struct config *config;
    const char *const *paths;
    size_t path_count;
};

/* Loads the project's own sources. What is wrong with the config's entries goes to `entry_report`,
 * and does not make this fail. `lock` may be NULL; see entries_apply. */
bool schema_version_of_project(const struct project *project, const struct lock *lock,
                               struct schema_version *version, struct report *entry_report,
                               struct report *report);

/* What git:REV stands for if the revision has both sources and a lock. */
enum preference {
    PREFER_SOURCES,
    PREFER_LOCK,
};

/* `argument` is a file, a folder, a release's name, git:REV, or a lock for its last release. */
bool schema_version_named(const struct project *project, const char *argument,
                          enum preference preference, struct schema_version *version,
                          struct report *report);

struct schema_version schema_version_of_lock(struct pool *pool, const struct lock *lock);

/* Reads the project's lock. Unless `bytes` is NULL, it receives the file as it is on disk. */
const struct lock *project_lock(const struct config *config, struct text *bytes,
                                struct report *report);

/* Reads the lock at the commit where the work tree's branch parted from the git revision `name`.
 * Returns an empty lock if that commit had none, and NULL if git cannot tell. Reports nothing. */
const struct lock *lock_at_fork(struct pool *pool, const struct config *config, const char *name);

/* The next two are for a command that needs only a schema. `config` is the value of --config, or
 * NULL to look for savelore.yaml here and above. */

/* `argument` is as for schema_version_named, or NULL for the project's sources. */
const struct schema *schema_resolve(const char *config, const char *argument,
                                    struct report *report);

/* Loads a release from the lock, project's folder or git:REV that `argument` names, or from the
 * project's own lock if that is NULL. */
const struct schema *release_resolve(const char *config, const char *argument, const char *release,
                                     struct report *report);

#endif
