/* From a location in a config file to an open backend. */
#include <savelore/files.h>
#include <savelore/memory.h>

#include "archive.h"
#include "basics.h"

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
