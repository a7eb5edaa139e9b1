/* What the files of the POSIX layer share. */
#ifndef SVL_OS_POSIX_H
#define SVL_OS_POSIX_H

#include "os/file_system.h"

/* ---- posix.c ---- */

/* Reports errno as a failure to do `action`, such as "open". */
svl_status svl_posix_failure(svl_error *error, const char *action, const char *path);

/* open(), with the descriptor closed on exec. */
int svl_posix_open(const char *path, int flags);

/* ---- posix_access.c ---- */

/* Lets whoever can write to the folder above `path` use the file or folder that was just made
 * there, and is open as `descriptor`. */
void svl_posix_share(const char *path, int descriptor);

/* The system's `resolve` and `copy_access`. */
svl_status svl_posix_resolve(void *user, const char *path, const char **target, svl_arena *arena,
                             svl_error *error);
bool svl_posix_copy_access(void *user, const char *from, svl_file to);

/* ---- posix_lock.c ---- */

/* The system's `lock` and `unlock`. */
svl_status svl_posix_lock(void *user, const char *path, svl_file *file, svl_error *error);
void svl_posix_unlock(void *user, const char *path, svl_file file);

#endif
