/* From a location in a config file to an open backend. */
#include <savelore/files.h>
#include <savelore/memory.h>

#include "archive.h"
#include "basics.h"
#include "files/paths.h"

/* The length of "sqlite" in "sqlite:saves.db", or 0. One letter is a drive on Windows. */
static size_t scheme_size(const char *location)
{
    const size_t size = strspn(location, "abcdefghijklmnopqrstuvwxyz0123456789");
    return size > 1 && location[size] == ':' ? size : 0;
}

static bool has_scheme(const char *location, const char *scheme)
{
    return scheme && strlen(scheme) == scheme_size(location) &&
           strncmp(location, scheme, strlen(scheme)) == 0;
}

svl_status svl_backend_open(svl_backend *backend, const char *location,
                            const svl_driver *const *drivers, size_t count,
                            const svl_allocator *allocator, svl_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (drivers[i] && (has_scheme(location, drivers[i]->schemes[0]) ||
                           has_scheme(location, drivers[i]->schemes[1])))
            return drivers[i]->open(backend, location, allocator, error);
    if (has_scheme(location, "memory"))
        return svl_memory_open(backend, allocator, error);
    /* The rest of the location may hold a password. */
    if (scheme_size(location) > 0)
        return svl_error_set(error, SVL_INVALID,
                             "this build has no driver for '%.*s:'; for a folder of that name, "
                             "start with './'",
                             (int)scheme_size(location), location);
    return svl_files_open(backend, location, allocator, error);
}

/* The folder or the SQLite file that a location names, or "". */
static const char *location_path(const char *location)
{
    if (has_scheme(location, "sqlite"))
        return location + strlen("sqlite:");
    return scheme_size(location) == 0 ? location : "";
}

static bool location_is_separator(char c)
{
#ifdef _WIN32
    return c == '\\';
#else
    return c == '/';
#endif
}

/* Cuts any separator and "." off the end of an absolute path, and finds its last name. */
static char *location_last_name(char *path)
{
    size_t size = strlen(path);
    while (size > 1 && (location_is_separator(path[size - 1]) ||
                        (path[size - 1] == '.' && location_is_separator(path[size - 2]))))
        path[--size] = '\0';
    while (size > 0 && !location_is_separator(path[size - 1]))
        size--;
    return path + size;
}

/* What is not made yet is the same if it has the same name in the same folder. */
static bool location_paths_meet(char *first, char *second)
{
    while (!svl_path_is_same(first, second)) {
        char *const name = location_last_name(first);
        char *const other = location_last_name(second);
        if (name[0] == '\0' || strcmp(name, other) != 0)
            return false;
        name[0] = other[0] = '\0';
    }
    return true;
}

svl_status svl_location_compare(const char *first, const char *second, bool *is_same,
                                svl_arena *arena, svl_error *error)
{
    const char *paths[] = {location_path(first), location_path(second)};
    *is_same = strcmp(first, second) == 0 && !has_scheme(first, "memory");
    if (*is_same || paths[0][0] == '\0' || paths[1][0] == '\0')
        return SVL_OK;
    svl_status status = svl_path_absolute(paths[0], &paths[0], arena, error);
    if (status == SVL_OK)
        status = svl_path_absolute(paths[1], &paths[1], arena, error);
    /* Both are now copies in the arena. */
    *is_same = status == SVL_OK && location_paths_meet((char *)paths[0], (char *)paths[1]);
    return status;
}
