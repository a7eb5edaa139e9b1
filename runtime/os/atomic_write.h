/* Replaces a file in one step, for the file backend and for the command. */
#ifndef SVL_OS_ATOMIC_WRITE_H
#define SVL_OS_ATOMIC_WRITE_H

#include "os/file_system.h"

typedef struct svl_replacement {
    const char *target;    /* the file to replace, which need not exist */
    const svl_blob *parts; /* the new contents, one part after another */
    size_t count;
    /* Optional. Writes what follows the parts. It starts over if the write is tried again. */
    svl_status (*fill)(void *source, const char *path, svl_file file, svl_error *error);
    void *source;
    /* Optional. Runs just before each try to rename, and a failure stops the write. */
    svl_status (*check)(void *context);
    void *context;
    const char *new_path; /* where the contents go first, on the target's file system */
    /* The new file gets the owner and mode of the target, or else of the first of these files that
     * exists. Either may be NULL. */
    const char *models[2];
} svl_replacement;

/* Writes and syncs the new file, and renames it over the target. After a failure it removes the new
 * file. The rename is durable only once the caller has synced the target's folder. */
svl_status svl_atomic_write(const svl_system *system, const svl_replacement *replacement,
                            svl_error *error);

/* The two halves of svl_atomic_write, for a caller that has work to do before the rename. */
svl_status svl_atomic_prepare(const svl_system *system, const svl_replacement *replacement,
                              svl_error *error);
svl_status svl_atomic_finish(const svl_system *system, const svl_replacement *replacement,
                             svl_error *error);

#endif
