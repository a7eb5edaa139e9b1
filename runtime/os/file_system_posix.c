/* The file system of Linux, macOS and the like. */
#include "os/file_system.h"

#include "core/base/error.h"
#include "os/paths.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

svl_status svl_system_failure(svl_error *error, const char *action, const char *path)
{
    const int code = errno;
    const svl_status status = code == ENOENT                     ? SVL_NOT_FOUND
                              : code == EBUSY || code == ETXTBSY ? SVL_BUSY
                                                                 : SVL_IO;
    svl_error_set(error, status, "cannot %s %.360s: %s", action, path, strerror(code));
    return status;
}

static int posix_open_descriptor(const char *path, int flags)
{
    int descriptor;
    do
        descriptor = open(path, flags | O_CLOEXEC, 0666);
    while (descriptor < 0 && errno == EINTR);
    return descriptor;
}

static bool posix_is_same_file(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* ---- Links, owners and modes ----
 *
 * A save that is replaced keeps its place and its owner, and a game can use what an administrator's
 * command makes in its folder. Some file systems have no owners or modes, so a failure to set them
 * never fails a save. */

/* Only root may give a file away, but any member of a group may give it to that group. */
static bool access_copy_owner(int descriptor, const struct stat *from)
{
    return fchown(descriptor, from->st_uid, from->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, from->st_gid) == 0;
}

static bool access_examine_parent(const char *path, struct stat *parent)
{
    char folder[4096];
    const char *const slash = strrchr(path, '/');
    if (!slash || (size_t)(slash - path) + 2 > sizeof folder)
        return false;
    snprintf(folder, sizeof folder, "%.*s/", (int)(slash - path), path);
    return stat(folder, parent) == 0;
}

/* Lets whoever can write to the folder above `path` use the file or folder that was just made
 * there, and is open as `descriptor`. */
static void access_share(const char *path, int descriptor)
{
    struct stat parent;
    struct stat made;
    /* In a sticky folder, such as /tmp, each user's files are meant to stay their own. */
    if (!access_examine_parent(path, &parent) || parent.st_mode & S_ISVTX ||
        fstat(descriptor, &made) != 0)
        return;
    const mode_t writers = (mode_t)((parent.st_mode & S_IWGRP ? S_IRWXG : 0) |
                                    (parent.st_mode & S_IWOTH ? S_IRWXO : 0));
    /* In a user's own folder, the umask decides. */
    if (parent.st_uid == made.st_uid && (made.st_uid != 0 || !writers) &&
        (parent.st_gid == getegid() || !(writers & S_IRWXG)))
        return;
    access_copy_owner(descriptor, &parent);
    const mode_t useful = S_ISDIR(made.st_mode) ? 0777 : 0666;
    fchmod(descriptor, (made.st_mode & 07777) | (parent.st_mode & writers & useful));
}

static bool posix_copy_access(void *user, const char *from, svl_file to)
{
    (void)user;
    struct stat model;
    if (stat(from, &model) != 0)
        return false;
    access_copy_owner((int)to, &model);
    fchmod((int)to, model.st_mode & 0777);
    return true;
}

static svl_status posix_resolve(void *user, const char *path, const char **target, svl_arena *arena,
                                svl_error *error)
{
    (void)user;
    struct stat link;
    struct stat file;
    *target = path;
    if (lstat(path, &link) != 0 || !S_ISLNK(link.st_mode))
        return SVL_OK;
    char *const real = realpath(path, NULL);
    if (!real || stat(real, &file) != 0) {
        svl_system_failure(error, "follow the link", path);
        free(real);
        return SVL_IO;
    }
    *target = svl_arena_text(arena, real);
    free(real);
    /* Otherwise a player could have an administrator's command overwrite any file. */
    if (link.st_uid != geteuid() && link.st_uid != 0 && link.st_uid != file.st_uid)
        return svl_error_set(error, SVL_IO,
                             "%.360s is another user's link to a file that is not theirs", path);
    return *target ? SVL_OK : svl_error_no_memory(error);
}

/* ---- Files and folders ---- */

static svl_status posix_open(void *user, const char *path, svl_file *file, uint64_t *size,
                             svl_error *error)
{
    (void)user;
    struct stat facts;
    const int descriptor = posix_open_descriptor(path, O_RDONLY);
    if (descriptor < 0) {
        const svl_status status = svl_system_failure(error, "open", path);
        if (status == SVL_NOT_FOUND && lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode))
            return svl_error_set(error, SVL_IO, "%s is a link to a file that is missing", path);
        return status;
    }
    if (fstat(descriptor, &facts) != 0) {
        svl_system_failure(error, "examine", path);
        close(descriptor);
        return SVL_IO;
    }
    *file = descriptor;
    *size = (uint64_t)facts.st_size;
    return SVL_OK;
}

static svl_status posix_read(void *user, const char *path, svl_file file, uint64_t offset,
                             void *data, size_t size, svl_error *error)
{
    (void)user;
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pread((int)file, (char *)data + done, size - done, (off_t)(offset + done));
        if (count > 0)
            done += (size_t)count;
        else if (count == 0)
            return svl_error_set(error, SVL_IO, "%s shrank while it was being read", path);
        else if (errno != EINTR)
            return svl_system_failure(error, "read", path);
    }
    return SVL_OK;
}

static svl_status posix_create(void *user, const char *path, svl_file *file, svl_error *error)
{
    (void)user;
    /* A file that a crash left here may be another user's, or a link, so it is not reused. */
    unlink(path);
    *file = posix_open_descriptor(path, O_WRONLY | O_CREAT | O_EXCL);
    if (*file < 0)
        return svl_system_failure(error, "create", path);
    access_share(path, (int)*file);
    return SVL_OK;
}

static svl_status posix_write(void *user, const char *path, svl_file file, const void *data,
                              size_t size, svl_error *error)
{
    (void)user;
    for (size_t done = 0; done < size;) {
        const ssize_t count = write((int)file, (const char *)data + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return svl_system_failure(error, "write", path);
    }
    return SVL_OK;
}

static bool posix_flush(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the drive's cache. Network volumes offer nothing more. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true;
    if (errno != ENOTSUP && errno != ENOTTY && errno != EINVAL)
        return false;
#endif
    int result;
    do
        result = fsync(descriptor);
    while (result != 0 && errno == EINTR);
    return result == 0;
}

static svl_status posix_sync(void *user, const char *path, svl_file file, svl_error *error)
{
    (void)user;
    return posix_flush((int)file) ? SVL_OK : svl_system_failure(error, "sync", path);
}

static svl_status posix_close_file(void *user, const char *path, svl_file file, svl_error *error)
{
    (void)user;
    return close((int)file) == 0 || errno == EINTR ? SVL_OK
                                                   : svl_system_failure(error, "close", path);
}

static svl_status posix_rename(void *user, const char *from, const char *to, svl_error *error)
{
    (void)user;
    return rename(from, to) == 0 ? SVL_OK : svl_system_failure(error, "replace", to);
}

static svl_status posix_link(void *user, const char *from, const char *to, svl_error *error)
{
    struct stat facts;
    const int descriptor = posix_open_descriptor(from, O_RDONLY | O_NOFOLLOW);
    if (descriptor < 0)
        return svl_system_failure(error, "open", from);
    const svl_status status = fstat(descriptor, &facts) == 0 && facts.st_nlink == 1
                                  ? posix_sync(user, from, descriptor, error)
                                  : svl_error_set(error, SVL_IO, "%.400s has other names", from);
    close(descriptor);
    return status != SVL_OK || link(from, to) == 0 ? status
                                                   : svl_system_failure(error, "link", from);
}

static svl_status posix_remove(void *user, const char *path, svl_error *error)
{
    (void)user;
    return unlink(path) == 0 ? SVL_OK : svl_system_failure(error, "remove", path);
}

static svl_status posix_make_folder(void *user, const char *path, svl_error *error)
{
    (void)user;
    if (mkdir(path, 0777) != 0)
        return errno == EEXIST ? SVL_CONFLICT
                               : svl_system_failure(error, "create the folder", path);
    const int descriptor = posix_open_descriptor(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (descriptor >= 0) {
        access_share(path, descriptor);
        close(descriptor);
    }
    return SVL_OK;
}

static void posix_remove_folder(void *user, const char *path)
{
    (void)user;
    rmdir(path);
}

/* Some file systems, mostly network shares, cannot sync a folder, and say so with these codes. */
static bool posix_cannot_sync_folders(int code)
{
    static const int codes[] = {EINVAL, ENOTSUP, EOPNOTSUPP, ENOSYS, ENOTTY, EBADF};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        if (code == codes[i])
            return true;
    return false;
}

static svl_status posix_sync_folder(void *user, const char *path, svl_error *error)
{
    (void)user;
    const int descriptor = posix_open_descriptor(path, O_RDONLY | O_DIRECTORY);
    if (descriptor < 0)
        return svl_system_failure(error, "open the folder", path);
    const svl_status status = posix_flush(descriptor) || posix_cannot_sync_folders(errno)
                                  ? SVL_OK
                                  : svl_system_failure(error, "sync the folder", path);
    close(descriptor);
    return status;
}

static svl_status posix_list(void *user, const char *path, svl_name_visitor *visit, void *context,
                             svl_error *error)
{
    (void)user;
    DIR *const folder = opendir(path);
    if (!folder)
        return svl_system_failure(error, "open the folder", path);
    svl_status status = SVL_OK;
    while (status == SVL_OK) {
        errno = 0;
        const struct dirent *const entry = readdir(folder);
        if (!entry && errno == 0)
            break;
        if (!entry)
            status = svl_system_failure(error, "list", path);
        else if (!visit(context, entry->d_name))
            status = svl_error_no_memory(error);
    }
    closedir(folder);
    return status;
}

/* ---- Locks that end with their process ----
 *
 * flock belongs to the open file, not to the process as fcntl's locks do, so it also keeps out a
 * second store in this process. But a forked child shares the open file, and would keep the lock
 * after the game has died. So on Linux the lock is held by a mapping of the file that fork leaves
 * out, and elsewhere by a descriptor that fork closes, if the system has those. */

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

/* Opens a lock file that exists. If another user left it behind it may allow only reading, which is
 * enough for flock except over NFS. */
static int lock_reopen(const char *path)
{
    const int descriptor = posix_open_descriptor(path, O_RDWR | LOCK_OPEN_FLAGS);
    return descriptor < 0 && errno == EACCES
               ? posix_open_descriptor(path, O_RDONLY | LOCK_OPEN_FLAGS)
               : descriptor;
}

static int lock_open(const char *path)
{
    for (;;) {
        int descriptor = posix_open_descriptor(path, O_RDWR | O_CREAT | O_EXCL | LOCK_OPEN_FLAGS);
        if (descriptor >= 0)
            access_share(path, descriptor);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
        descriptor = lock_reopen(path);
        if (descriptor >= 0 || errno != ENOENT)
            return descriptor;
    }
}

/* Moves the lock to a mapping, and gives the handle a new descriptor that does not hold it. Returns
 * false if the file cannot be opened again. */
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
    /* On Linux this fails, since the mapping has the lock. An emulator may have released it. */
    flock(handle->descriptor, LOCK_EX | LOCK_NB);
#else
    (void)handle, (void)path;
#endif
    return true;
}

static void lock_release(const lock_handle *handle)
{
    if (handle->mapping)
        munmap(handle->mapping, 1);
    if (handle->descriptor >= 0)
        close(handle->descriptor);
}

/* Returns SVL_NOT_FOUND if `path` no longer names the handle's file. */
static svl_status lock_check_name(const lock_handle *handle, const char *path, svl_error *error)
{
    struct stat named;
    if (stat(path, &named) != 0)
        return svl_system_failure(error, "examine", path);
    return posix_is_same_file(&named, &handle->file) ? SVL_OK : SVL_NOT_FOUND;
}

/* A holder removes the file before it releases the lock, so a lock counts only if `path` still
 * names its file. Returns SVL_NOT_FOUND if it does not. */
static svl_status lock_try(lock_handle *handle, const char *path, svl_error *error)
{
    if (flock(handle->descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK ? svl_error_set(error, SVL_BUSY, "%s is locked", path)
                                    : svl_system_failure(error, "lock", path);
    if (fstat(handle->descriptor, &handle->file) != 0 || !lock_hide_from_children(handle, path))
        return svl_system_failure(error, "examine", path);
    return lock_check_name(handle, path, error);
}

static svl_status posix_lock(void *user, const char *path, svl_file *file, svl_error *error)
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
            status = svl_system_failure(error, "create", path);
            break;
        }
        status = lock_try(handle, path, error);
        if (status == SVL_OK) {
            *file = (svl_file)handle;
            return SVL_OK;
        }
        lock_release(handle);
    }
    free(handle);
    return status;
}

static void posix_unlock(void *user, const char *path, svl_file file)
{
    (void)user;
    lock_handle *const handle = (lock_handle *)file; /* NOLINT(performance-no-int-to-ptr) */
    /* A forked child has no lock to end, and may have reused the mapping's address. */
    if (handle->process == getpid()) {
        /* If the folder was deleted, `path` may name another holder's file by now. */
        if (lock_check_name(handle, path, NULL) == SVL_OK)
            unlink(path);
        lock_release(handle);
    }
    free(handle);
}

/* ---- The table, and calls on paths ---- */

static void posix_sleep(void *user, unsigned milliseconds)
{
    (void)user;
    struct timespec left = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000L};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

const svl_system *svl_system_native(void)
{
    static const svl_system native = {
        .open = posix_open,
        .read = posix_read,
        .create = posix_create,
        .write = posix_write,
        .sync = posix_sync,
        .close = posix_close_file,
        .rename = posix_rename,
        .remove = posix_remove,
        .make_folder = posix_make_folder,
        .remove_folder = posix_remove_folder,
        .sync_folder = posix_sync_folder,
        .list = posix_list,
        .lock = posix_lock,
        .unlock = posix_unlock,
        .sleep = posix_sleep,
        .resolve = posix_resolve,
        .copy_access = posix_copy_access,
        .link = posix_link,
    };
    return &native;
}

svl_status svl_path_absolute(const char *path, const char **absolute, svl_arena *arena,
                             svl_error *error)
{
    char working[4096] = "";
    if (path[0] != '/' && !getcwd(working, sizeof working)) {
        svl_system_failure(error, "find the working folder for", path);
        return SVL_IO;
    }
    *absolute =
        path[0] == '/' ? svl_arena_text(arena, path) : svl_path_join(arena, working, path, "");
    return *absolute ? SVL_OK : svl_error_no_memory(error);
}

svl_status svl_path_find(const char *path, svl_error *error)
{
    struct stat facts;
    return lstat(path, &facts) == 0 ? SVL_OK : svl_system_failure(error, "find", path);
}

void svl_path_create(const char *path)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (descriptor < 0)
        return;
    access_share(path, descriptor);
    close(descriptor);
}

bool svl_path_is_same(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && posix_is_same_file(&one, &other);
}

svl_status svl_path_user_data(const char **folder, svl_arena *arena, svl_error *error)
{
#ifdef __APPLE__
    const char *const chosen = NULL;
    const char *const below_home = "/Library/Application Support";
#else
    const char *const chosen = getenv("XDG_DATA_HOME");
    const char *const below_home = "/.local/share";
#endif
    /* The XDG specification says to ignore a relative path. */
    const bool use_chosen = chosen && chosen[0] == '/';
    const char *const base = use_chosen ? chosen : getenv("HOME");
    if (!base || !base[0])
        return svl_error_set(error, SVL_NOT_FOUND, "there is no save folder: HOME is not set");
    *folder = svl_path_append(arena, base, use_chosen ? "" : below_home);
    return *folder ? SVL_OK : svl_error_no_memory(error);
}
#endif
