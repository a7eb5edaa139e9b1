/* The files of a git revision, read with a fixed number of git processes. Each function reports its
 * errors, and it is an error if a revision cannot be read in full. */
#ifndef PROJECT_GIT_H
#define PROJECT_GIT_H

#include "project/sources.h"

struct revision {
    const char *name;   /* as it was given */
    const char *top;    /* the top folder of the work tree */
    const char *commit; /* its full id */
};

/* Looks the revision up in the repository that holds `folder`. */
bool git_find_revision(const char *folder, const char *name, struct revision *revision,
                       struct report *report);

/* Moves the revision back to the last commit that it shares with HEAD, and with MERGE_HEAD during a
 * merge. Returns false, with no report, if git knows of none. */
bool git_find_fork(struct pool *pool, struct revision *revision);

/* Reads one file of the revision. `path` is where the work tree would have it, and need not exist.
 * `*source` becomes NULL if the revision has no such file. */
bool git_read_file(const struct revision *revision, const char *path, const struct source **source,
                   struct report *report);

/* Does for a revision what sources_add_path does with no base. A missing path adds nothing. */
bool git_add_sources(const struct revision *revision, const char *path, struct source_set *set,
                     struct report *report);

#endif
