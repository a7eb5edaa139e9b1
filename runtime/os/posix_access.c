/* Links, owners and modes. A save that is replaced stays where and whose it was, and what an
 * administrator's command makes in a game's folder can be used by the game. Some file systems have
 * no owners or modes, so failing to set them never fails a save. */
#include "os/paths.h"
#include "os/posix.h"

#ifndef _WIN32
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

void svl_posix_share(const char *path, int descriptor)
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

void svl_path_create(const char *path)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (descriptor < 0)
        return;
    svl_posix_share(path, descriptor);
    close(descriptor);
}

bool svl_posix_copy_access(void *user, const char *from, svl_file to)
{
    (void)user;
    struct stat model;
    if (stat(from, &model) != 0)
        return false;
    access_copy_owner((int)to, &model);
    fchmod((int)to, model.st_mode & 0777);
    return true;
}

svl_status svl_posix_resolve(void *user, const char *path, const char **target, svl_arena *arena,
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
        svl_posix_failure(error, "follow the link", path);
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
#endif
