/* The files of a git revision, read with a fixed number of git processes. Each function reports its
 * errors, and a revision that cannot be read in full is one. */
#ifndef PROJECT_GIT_H
#define PROJECT_GIT_H

#include "project/sources.h"

struct revision {
    const char *name;   /* as it was given */
    const char *top;    /* of the work tree */
    const char *commit; /* its full id */
};

/* Looks the revision up in the repository that holds `folder`. */
bool git_find_revision(const char *folder, const char *name, struct revision *revision,
                       struct report *report);

/* Moves the revision back to the last commit that it shares with HEAD, and with MERGE_HEAD during a
 * merge. Returns false, with no report, if git knows of none. */
bool git_find_fork(struct pool *pool, struct revision *revision);

/* Paths are those of the work tree, and need not exist there. `*source` becomes NULL if the
 * revision has no such file. */
bool git_read_file(const struct revision *revision, const char *path, const struct source **source,
                   struct report *report);

/* As sources_add_path with no base, except that a path that the revision lacks adds nothing. */
bool git_add_sources(const struct revision *revision, const char *path, struct source_set *set,
                     struct report *report);

#endif
