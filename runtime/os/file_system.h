/* The operating system as the file backend sees it. Tests replace it to lose
 * unsynced writes, fill the disk or block a rename. */
#ifndef SVL_OS_FILE_SYSTEM_H
#define SVL_OS_FILE_SYSTEM_H

#include <savelore/backend.h>

/* An open file, such as a descriptor or a HANDLE, or a lock. */
typedef intptr_t svl_file;

/* Returns false for lack of memory. */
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

    /* Makes one level, and gives SVL_CONFLICT if the name exists. */
    svl_status (*make_folder)(void *user, const char *path, svl_error *error);
    /* Removes it only if it is empty. */
    void (*remove_folder)(void *user, const char *path);
    /* Makes the names in a folder durable. */
    svl_status (*sync_folder)(void *user, const char *path, svl_error *error);
    svl_status (*list)(void *user, const char *path, svl_name_visitor *visit, void *context,
                       svl_error *error);

    /* A lock that no other holder, in this process or another, gets until `unlock` or the end of
     * the process. It does not wait. The file at `path` is made for it and removed again. */
    svl_status (*lock)(void *user, const char *path, svl_file *file, svl_error *error);
    void (*unlock)(void *user, const char *path, svl_file file);

    void (*sleep)(void *user, unsigned milliseconds);

    /* Optional. Sets `target` to the file that the link `path` leads to, or to `path` itself if
     * that is no link. */
    svl_status (*resolve)(void *user, const char *path, const char **target, svl_arena *arena,
                          svl_error *error);
    /* Optional. Gives a new file the owner and mode of `from`, as far as this user may. Returns
     * whether `from` exists. */
    bool (*copy_access)(void *user, const char *from, svl_file to);
} svl_system;

/* POSIX or Win32. */
SVL_API const svl_system *svl_system_native(void);

/* svl_files_open on another system, which must outlive the backend. */
SVL_API svl_status svl_files_open_on(svl_backend *backend, const svl_system *system,
                                     const char *folder, const svl_allocator *allocator,
                                     svl_error *error);

/* A path that means the same after the game changes its working folder. */
SVL_API svl_status svl_path_absolute(const char *path, const char **absolute, svl_arena *arena,
                                     svl_error *error);

/* SVL_OK if the name exists, without opening it; SVL_NOT_FOUND if it definitely does not. */
SVL_API svl_status svl_path_find(const char *path, svl_error *error);

/* Makes an empty file that the owner of its folder can use, unless the name exists. Whoever opens
 * the file next learns of any failure. */
SVL_API void svl_path_create(const char *path);

/* Durably makes the missing folders on the way to a file. */
SVL_API svl_status svl_path_make_parents(const svl_system *system, const char *path,
                                         svl_arena *arena, svl_error *error);

#endif
