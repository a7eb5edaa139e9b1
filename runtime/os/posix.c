/* The file backend's OS layer for Linux, macOS and the like. */
#include "os/posix.h"

#include "os/paths.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

svl_status svl_posix_failure(svl_error *error, const char *action, const char *path)
{
    const int code = errno;
    const svl_status status = code == ENOENT                     ? SVL_NOT_FOUND
                              : code == EBUSY || code == ETXTBSY ? SVL_BUSY
                                                                 : SVL_IO;
    svl_error_set(error, status, "cannot %s %.360s: %s", action, path, strerror(code));
    return status;
}

int svl_posix_open(const char *path, int flags)
{
    int descriptor;
    do
        descriptor = open(path, flags | O_CLOEXEC, 0666);
    while (descriptor < 0 && errno == EINTR);
    return descriptor;
}

static svl_status posix_open(void *user, const char *path, svl_file *file, uint64_t *size,
                             svl_error *error)
{
    (void)user;
    struct stat facts;
    const int descriptor = svl_posix_open(path, O_RDONLY);
    if (descriptor < 0) {
        const svl_status status = svl_posix_failure(error, "open", path);
        if (status == SVL_NOT_FOUND && lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode))
            return svl_error_set(error, SVL_IO, "%s is a link to a file that is missing", path);
        return status;
    }
    if (fstat(descriptor, &facts) != 0) {
        svl_posix_failure(error, "examine", path);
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
            return svl_posix_failure(error, "read", path);
    }
    return SVL_OK;
}

static svl_status posix_create(void *user, const char *path, svl_file *file, svl_error *error)
{
    (void)user;
    /* What a crash left here may be another user's, or a link. */
    unlink(path);
    *file = svl_posix_open(path, O_WRONLY | O_CREAT | O_EXCL);
    if (*file < 0)
        return svl_posix_failure(error, "create", path);
    svl_posix_share(path, (int)*file);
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
            return svl_posix_failure(error, "write", path);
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
    return posix_flush((int)file) ? SVL_OK : svl_posix_failure(error, "sync", path);
}

static svl_status posix_close_file(void *user, const char *path, svl_file file, svl_error *error)
{
    (void)user;
    return close((int)file) == 0 || errno == EINTR ? SVL_OK
                                                   : svl_posix_failure(error, "close", path);
}

static svl_status posix_rename(void *user, const char *from, const char *to, svl_error *error)
{
    (void)user;
    return rename(from, to) == 0 ? SVL_OK : svl_posix_failure(error, "replace", to);
}

static svl_status posix_remove(void *user, const char *path, svl_error *error)
{
    (void)user;
    return unlink(path) == 0 ? SVL_OK : svl_posix_failure(error, "remove", path);
}

static svl_status posix_make_folder(void *user, const char *path, svl_error *error)
{
    (void)user;
    if (mkdir(path, 0777) != 0)
        return errno == EEXIST ? SVL_CONFLICT : svl_posix_failure(error, "create the folder", path);
    const int descriptor = svl_posix_open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (descriptor >= 0) {
        svl_posix_share(path, descriptor);
        close(descriptor);
    }
    return SVL_OK;
}

static void posix_remove_folder(void *user, const char *path)
{
    (void)user;
    rmdir(path);
}

/* How file systems, mostly network shares, say that they have no such thing as syncing a folder. */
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
    const int descriptor = svl_posix_open(path, O_RDONLY | O_DIRECTORY);
    if (descriptor < 0)
        return svl_posix_failure(error, "open the folder", path);
    const svl_status status = posix_flush(descriptor) || posix_cannot_sync_folders(errno)
                                  ? SVL_OK
                                  : svl_posix_failure(error, "sync the folder", path);
    close(descriptor);
    return status;
}

static svl_status posix_list(void *user, const char *path, svl_name_visitor *visit, void *context,
                             svl_error *error)
{
    (void)user;
    DIR *const folder = opendir(path);
    if (!folder)
        return svl_posix_failure(error, "open the folder", path);
    svl_status status = SVL_OK;
    while (status == SVL_OK) {
        errno = 0;
        const struct dirent *const entry = readdir(folder);
        if (!entry && errno == 0)
            break;
        if (!entry)
            status = svl_posix_failure(error, "list", path);
        else if (!visit(context, entry->d_name))
            status = svl_error_no_memory(error);
    }
    closedir(folder);
    return status;
}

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
        .lock = svl_posix_lock,
        .unlock = svl_posix_unlock,
        .sleep = posix_sleep,
        .resolve = svl_posix_resolve,
        .copy_access = svl_posix_copy_access,
    };
    return &native;
}

svl_status svl_path_absolute(const char *path, const char **absolute, svl_arena *arena,
                             svl_error *error)
{
    char working[4096] = "";
    if (path[0] != '/' && !getcwd(working, sizeof working)) {
        svl_posix_failure(error, "find the working folder for", path);
        return SVL_IO;
    }
    *absolute = svl_path_join(arena, working, path[0] == '/' ? "" : "/", path);
    return *absolute ? SVL_OK : svl_error_no_memory(error);
}

svl_status svl_path_find(const char *path, svl_error *error)
{
    struct stat facts;
    return lstat(path, &facts) == 0 ? SVL_OK : svl_posix_failure(error, "find", path);
}

bool svl_path_is_same(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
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
    *folder = svl_path_join(arena, base, use_chosen ? "" : below_home, "");
    return *folder ? SVL_OK : svl_error_no_memory(error);
}
#endif
