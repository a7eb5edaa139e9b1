/* Locks that end with their process.
 *
 * flock belongs to the open file, not to the process as fcntl's locks do, so it also keeps out a
 * second store in this process. But a forked child shares the open file, and would keep the lock
 * after the game has died. So on Linux the lock is held by a mapping of the file that fork leaves
 * out, and elsewhere by a descriptor that fork closes, if the system has those. */
#include "os/paths.h"
#include "os/posix.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef O_CLOFORK
#define LOCK_OPEN_FLAGS (O_NOFOLLOW | O_CLOFORK)
#else
#define LOCK_OPEN_FLAGS O_NOFOLLOW
#endif

typedef struct lock_handle {
    int descriptor;
    void *mapping; /* or NULL */
    pid_t process;
    struct stat file;
} lock_handle;

/* Opens a file that exists. One that another user left behind may allow only reading, which is
 * enough for flock except over NFS. */
static int lock_reopen(const char *path)
{
    const int descriptor = svl_posix_open(path, O_RDWR | LOCK_OPEN_FLAGS);
    return descriptor < 0 && errno == EACCES ? svl_posix_open(path, O_RDONLY | LOCK_OPEN_FLAGS)
                                             : descriptor;
}

static int lock_open(const char *path)
{
    for (;;) {
        int descriptor = svl_posix_open(path, O_RDWR | O_CREAT | O_EXCL | LOCK_OPEN_FLAGS);
        if (descriptor >= 0)
            svl_posix_share(path, descriptor);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
        descriptor = lock_reopen(path);
        if (descriptor >= 0 || errno != ENOENT)
            return descriptor;
    }
}

/* Leaves the lock to a mapping, and the handle with a new descriptor. Returns false if the file
 * cannot be opened again. */
static bool lock_hide_from_children(lock_handle *handle, const char *path)
{
#if defined(__linux__) && defined(MADV_DONTFORK)
    void *const mapping = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, handle->descriptor, 0);
    if (mapping == MAP_FAILED)
        return true;
    madvise(mapping, 1, MADV_DONTFORK);
    handle->mapping = mapping;
    close(handle->descriptor);
    handle->descriptor = lock_reopen(path);
    if (handle->descriptor < 0)
        return false;
    /* Linux refuses this, since the mapping has the lock. An emulator may have let it go. */
    flock(handle->descriptor, LOCK_EX | LOCK_NB);
#else
    (void)handle, (void)path;
#endif
    return true;
}

static void lock_let_go(const lock_handle *handle)
{
    if (handle->mapping)
        munmap(handle->mapping, 1);
    if (handle->descriptor >= 0)
        close(handle->descriptor);
}

/* SVL_NOT_FOUND if `path` no longer names the handle's file. */
static svl_status lock_check_name(const lock_handle *handle, const char *path, svl_error *error)
{
    struct stat named;
    if (stat(path, &named) != 0)
        return svl_posix_failure(error, "examine", path);
    return named.st_dev == handle->file.st_dev && named.st_ino == handle->file.st_ino
               ? SVL_OK
               : SVL_NOT_FOUND;
}

/* A holder removes the file before it lets go, so a lock counts only if its file still has the
 * name. SVL_NOT_FOUND means that it does not. */
static svl_status lock_try(lock_handle *handle, const char *path, svl_error *error)
{
    if (flock(handle->descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK ? svl_error_set(error, SVL_BUSY, "%s is locked", path)
                                    : svl_posix_failure(error, "lock", path);
    if (fstat(handle->descriptor, &handle->file) != 0 || !lock_hide_from_children(handle, path))
        return svl_posix_failure(error, "examine", path);
    return lock_check_name(handle, path, error);
}

svl_status svl_posix_lock(void *user, const char *path, svl_file *file, svl_error *error)
{
    (void)user;
    lock_handle *const handle = (lock_handle *)calloc(1, sizeof *handle);
    if (!handle)
        return svl_error_no_memory(error);
    handle->process = getpid();
    svl_status status = SVL_NOT_FOUND;
    while (status == SVL_NOT_FOUND) {
        handle->mapping = NULL;
        handle->descriptor = lock_open(path);
        if (handle->descriptor < 0) {
            status = svl_posix_failure(error, "create", path);
            break;
        }
        status = lock_try(handle, path, error);
        if (status == SVL_OK) {
            *file = (svl_file)handle;
            return SVL_OK;
        }
        lock_let_go(handle);
    }
    free(handle);
    return status;
}

void svl_posix_unlock(void *user, const char *path, svl_file file)
{
    (void)user;
    lock_handle *const handle = (lock_handle *)file; /* NOLINT(performance-no-int-to-ptr) */
    /* A forked child has no lock to end, and may have reused the mapping's address. */
    if (handle->process == getpid()) {
        /* If the folder was deleted, the name may be another holder's by now. */
        if (lock_check_name(handle, path, NULL) == SVL_OK)
            unlink(path);
        lock_let_go(handle);
    }
    free(handle);
}
#endif
