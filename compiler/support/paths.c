/* Paths as text. */
#include "support/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static size_t size_without_slashes(const char *path, size_t size)
{
    while (size > 1 && path[size - 1] == '/')
        size--;
    return size;
}

const char *path_join(struct pool *pool, const char *folder, const char *path)
{
    while (path[0] == '.' && path[1] == '/')
        path += 1 + strspn(path + 1, "/");
    path = pool_copy(pool, path, size_without_slashes(path, strlen(path)));
    folder = pool_copy(pool, folder, size_without_slashes(folder, strlen(folder)));
    if (*path == '\0' || strcmp(path, ".") == 0)
        return folder;
    if (*path == '/' || strcmp(folder, ".") == 0)
        return path;
    return pool_format(pool, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, path);
}

/* Where the last name in the path starts. */
static size_t name_offset(const char *path)
{
    size_t offset = size_without_slashes(path, strlen(path));
    while (offset > 0 && path[offset - 1] != '/')
        offset--;
    return offset;
}

const char *path_folder(struct pool *pool, const char *path)
{
    const size_t offset = name_offset(path);
    return offset == 0 ? "." : pool_copy(pool, path, size_without_slashes(path, offset));
}

const char *path_absolute(struct pool *pool, const char *path)
{
    char *const real = realpath(path, NULL);
    if (real) {
        const char *const copy = pool_string(pool, real);
        free(real);
        return copy;
    }
    const char *const folder = path_folder(pool, path);
    if (strcmp(folder, path) == 0)
        return path;
    const char *const above = path_absolute(pool, folder);
    const char *const name = path_join(pool, ".", path + name_offset(path));
    return strcmp(name, "..") == 0 ? path_folder(pool, above) : path_join(pool, above, name);
}

const char *path_below(const char *folder, const char *path)
{
    const size_t size = strlen(folder);
    if (strncmp(folder, path, size) != 0)
        return NULL;
    if (size == 0 || folder[size - 1] == '/' || path[size] == '\0')
        return path + size;
    return path[size] == '/' ? path + size + 1 : NULL;
}

const char *path_in_repository(struct pool *pool, const char *path)
{
    const char *const place = path_absolute(pool, path);
    for (const char *folder = place; path_exists(place) && strchr(folder + 1, '/');) {
        folder = path_folder(pool, folder);
        if (path_exists(path_join(pool, folder, ".git")))
            return path_below(folder, place);
    }
    return path_join(pool, ".", path);
}

bool path_exists(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool path_has_ending(const char *path, const char *ending)
{
    const char *const dot = strrchr(path, '.');
    return dot && strcmp(dot, ending) == 0;
}

bool path_is_verse(const char *path)
{
    const char *const dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".verse") == 0;
}

bool folder_make(const char *path, struct report *report)
{
    if (path_is_folder(path))
        return true;
    const char *const above = path_folder(report->pool, path);
    if (strcmp(above, path) != 0 && !folder_make(above, report))
        return false;
    /* A parallel build may have made it meanwhile. */
    const int cause = mkdir(path, 0777) == 0 ? 0 : errno;
    if (path_is_folder(path))
        return true;
    report_error(report, (struct location){0}, "cannot make the folder %s: %s", path,
                 strerror(cause));
    return false;
}
