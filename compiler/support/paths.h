/* Paths as text. */
#ifndef SUPPORT_PATHS_H
#define SUPPORT_PATHS_H

#include "support/diagnostics.h"

/* `path` as seen from `folder`, without a needless "./" or a last '/'. */
const char *path_join(struct pool *pool, const char *folder, const char *path);

/* The folder that holds it, which is "." for a bare name. */
const char *path_folder(struct pool *pool, const char *path);

/* With links resolved, as far as the path exists. */
const char *path_absolute(struct pool *pool, const char *path);

/* What follows `folder` in `path`: "" if they are the same, and NULL if the path is outside it. */
const char *path_below(const char *folder, const char *path);

/* As a CI service knows it: from the top of the git work tree that holds it. If none does, it stays
 * as it is. */
const char *path_in_repository(struct pool *pool, const char *path);

/* Whether what starts at the last dot is `ending`, such as ".save". */
bool path_has_ending(const char *path, const char *ending);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_verse(const char *path);

/* Makes the folder, and those above it, unless they are there. */
bool folder_make(const char *path, struct report *report);

#endif
