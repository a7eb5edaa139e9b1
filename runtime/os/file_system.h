/* Files and folders. The file backend reaches them through an svl_system, a table that tests
 * replace to lose unsynced writes, fill the disk or block a rename. */
#ifndef SVL_OS_FILE_SYSTEM_H
#define SVL_OS_FILE_SYSTEM_H

#include <savelore/backend.h>

/* An open file, such as a descriptor or a HANDLE, or a lock. */
typedef intptr_t svl_file;

/* Is given each name in a folder, and returns false for lack of memory. */
typedef bool svl_name_visitor(void *context, const char *name);

/* Paths are UTF-8, and `path` beside an open file is only for messages. Every call gives
 * SVL_NOT_FOUND only for a path that definitely does not exist, SVL_BUSY where another program is
 * in the way, and SVL_IO for the rest. */
typedef struct svl_system {
    void *user;

    svl_status (*open)(void *user, const char *path, svl_file *file, uint64_t *size,
                       svl_error *error);
    /* Reads all `size` bytes, or fails. */
    svl_status (*read)(void *user, const char *path, svl_file file, uint64_t offset, void *data,
                       size_t size, svl_error *error);

    /* Makes an empty file, in place of any that is there. */
    svl_status (*create)(void *user, const char *path, svl_file *file, svl_error *error);
    svl_status (*write)(void *user, const char *path, svl_file file, const void *data, size_t size,
                        svl_error *error);
    /* Makes the contents durable, but not the name. */
    svl_status (*sync)(void *user, const char *path, svl_file file, svl_error *error);
    /* The file is closed even if this fails. */
    svl_status (*close)(void *user, const char *path, svl_file file, svl_error *error);

    /* Replaces `to` in one step. */
    svl_status (*rename)(void *user, const char *from, const char *to, svl_error *error);
    svl_status (*remove)(void *user, const char *path, svl_error *error);

    /* Makes the last folder of the path, and gives SVL_CONFLICT if the name exists. */
    svl_status (*make_folder)(void *user, const char *path, svl_error *error);
    /* Removes the folder only if it is empty. */
    void (*remove_folder)(void *user, const char *path);
    /* Makes the names in a folder durable. */
    svl_status (*sync_folder)(void *user, const char *path, svl_error *error);
    svl_status (*list)(void *user, const char *path, svl_name_visitor *visit, void *context,
                       svl_error *error);

    /* Takes a lock that no one else, in this process or another, gets until `unlock` or the end of
     * the process. It does not wait. It makes the file at `path`, and `unlock` removes that. */
    svl_status (*lock)(void *user, const char *path, svl_file *file, svl_error *error);
    void (*unlock)(void *user, const char *path, svl_file file);

    /* Optional. Without it, no call is tried again. */
    void (*sleep)(void *user, unsigned milliseconds);

    /* Optional. Sets `target` to the file that the link `path` leads to, or to `path` itself if
     * that is no link. */
    svl_status (*resolve)(void *user, const char *path, const char **target, svl_arena *arena,
                          svl_error *error);
    /* Optional. Gives a new file the owner and mode of `from`, as far as this user may. Returns
     * whether `from` exists. */
    bool (*copy_access)(void *user, const char *from, svl_file to);
    /* Optional. Makes the contents of `from` durable, and gives the file the second name `to`,
     * which must not exist. It refuses a symbolic link, and a file that has another name already,
     * through which another program could change it. */
    svl_status (*link)(void *user, const char *from, const char *to, svl_error *error);
} svl_system;

/* ---- On any system ---- */

/* Says whether to repeat a call that gave `status`, which is only so for SVL_BUSY. It waits a
 * little longer each time, and in the end gives up. `*tries` starts at 0. */
bool svl_system_retry(const svl_system *system, svl_status status, unsigned *tries);

/* Opens a file and closes it again. */
svl_status svl_file_probe(const svl_system *system, const char *path, svl_error *error);

/* Whether the file can be read and starts with `magic`, which has at most 16 bytes. */
bool svl_file_starts_with(const svl_system *system, const char *path, const char *magic);

/* Durably makes the missing folders on the way to a file. */
SVL_API svl_status svl_path_make_parents(const svl_system *system, const char *path,
                                         svl_arena *arena, svl_error *error);

/* ---- On the platform's own system ---- */

SVL_API const svl_system *svl_system_native(void);

/* Reports the platform call that just failed, as "cannot ACTION PATH: CAUSE". */
svl_status svl_system_failure(svl_error *error, const char *action, const char *path);

/* Makes a path that means the same after the game changes its working folder. */
SVL_API svl_status svl_path_absolute(const char *path, const char **absolute, svl_arena *arena,
                                     svl_error *error);

/* Returns SVL_OK if the name exists, and SVL_NOT_FOUND if it definitely does not. Opens nothing. */
SVL_API svl_status svl_path_find(const char *path, svl_error *error);

/* Makes an empty file that the owner of its folder can use, unless the name exists. Whoever opens
 * the file next learns of any failure. */
SVL_API void svl_path_create(const char *path);

/* Whether both paths exist and lead to the same file or folder. */
bool svl_path_is_same(const char *first, const char *second);

/* Finds the folder where this user's programs keep their data. */
svl_status svl_path_user_data(const char **folder, svl_arena *arena, svl_error *error);

#endif
