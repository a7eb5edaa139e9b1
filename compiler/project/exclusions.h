/* The config's `exclude` patterns, which are read as git reads the lines of a .gitignore. */
#ifndef PROJECT_EXCLUSIONS_H
#define PROJECT_EXCLUSIONS_H

#include "project/config.h"

/* `{0}` excludes nothing. */
struct exclusions {
    struct exclusion *items;
    size_t count;
};

struct exclusions exclusions_new(struct pool *pool, const struct config *config);

/* Whether the patterns exclude the file or folder at an absolute path. The folders above it are not
 * tested, since a search never enters one that is excluded. */
bool exclusions_match(const struct exclusions *exclusions, const char *path, bool is_folder);

#endif
