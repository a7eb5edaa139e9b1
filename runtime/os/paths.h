/* Paths as text. A function that makes a path returns NULL for lack of memory, and also if the path
 * that it is given is NULL, so that a chain of calls needs only one check. */
#ifndef SVL_OS_PATHS_H
#define SVL_OS_PATHS_H

#include "core/base/arena.h"

/* The platform's usual separator. Every platform also takes "/". */
#ifdef _WIN32
#define SVL_PATH_SEPARATOR "\\"
#else
#define SVL_PATH_SEPARATOR "/"
#endif

static inline bool svl_path_is_separator(char character)
{
    return character == '/' || character == SVL_PATH_SEPARATOR[0];
}

/* Makes "FOLDER/NAME", followed by `ending`. */
const char *svl_path_join(svl_arena *arena, const char *folder, const char *name,
                          const char *ending);

const char *svl_path_append(svl_arena *arena, const char *path, const char *ending);

/* Finds where the path's last name starts. That name may be followed by separators. */
const char *svl_path_last_name(const char *path);

/* Makes the path of the folder that holds `path`, which is "" for a root or a bare name. */
const char *svl_path_parent(svl_arena *arena, const char *path);

#endif
