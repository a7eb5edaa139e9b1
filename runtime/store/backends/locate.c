/* Opens the backend that a location names, compares locations, and spots mistyped ones. */
#include "store/backends/locate.h"

#include <savelore/files.h>
#include <savelore/memory.h>

#include "os/file_system.h"
#include "os/paths.h"

/* Returns the length of "sqlite" in "sqlite:saves.db", or 0. A single letter is a Windows drive. */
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

/* ---- What looks like a database's location ---- */

/* Whether the text starts as only a path does. "//user:password@host" is a URL with no scheme. */
static bool location_is_plainly_path(const char *text)
{
    if (text[0] == '/' && text[1] == '/')
        return !memchr(text + 2, ':', strcspn(text + 2, "/"));
    const char *const name = text + strspn(text, ".");
    const bool has_drive = text[0] && text[1] == ':' && (text[2] == '/' || text[2] == '\\');
    return has_drive || *name == '/' || *name == '\\';
}

/* Matches any "scheme://". A known scheme also matches in capitals, with "+driver" after it, or
 * with its colon mistyped or missing. */
static bool location_has_url(const char *text)
{
    static const char *const schemes[] = {"postgresql", "postgres", "pgsql",  "pg",
                                          "sqlite",     "sqlite3",  "memory", "mysql",
                                          "jdbc",       "odbc",     "dbi"};
    for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++) {
        const char *const rest = svl_skip_word(text, schemes[i]);
        if (rest && (*rest == ':' || *rest == ';' || (*rest == '+' && strchr(rest, ':')) ||
                     strncmp(rest, "//", 2) == 0))
            return true;
    }
    return strstr(text, "://") != NULL;
}

/* Matches "user:password@host", where the password may hold a slash, and "host:port". */
static bool location_has_server(const char *text)
{
    const char *const colon = strchr(text, ':');
    if (!colon)
        return false;
    const char *const slash = text + strcspn(text, "/\\");
    const size_t digits = strspn(colon + 1, "0123456789");
    if (colon < slash)
        return strchr(colon, '@') || (digits >= 4 && digits <= 5 && colon + 1 + digits == slash);
    return colon[strcspn(colon, "@/\\")] == '@';
}

static size_t location_count_keys(const char *text, const char *const *keys, size_t count)
{
    size_t found = 0;
    for (const char *at = text; *at; at++)
        if (at == text || strchr(" \t\r\n;,&?'\"", at[-1]))
            for (size_t i = 0; i < count; i++)
                found += svl_starts_with_key(at, keys[i]);
    return found;
}

/* Matches the KEY=VALUE strings of libpq, ODBC and ADO.NET. A key that could well name a folder, as
 * in "user=ada", counts only together with another. */
static bool location_has_settings(const char *text)
{
    static const char *const sure[] = {"host",     "hostaddr",    "dbname",     "service",
                                       "passfile", "sslmode",     "pghost",     "pgdatabase",
                                       "database", "data source", "datasource", "dsn"};
    static const char *const doubtful[] = {
        "server", "port",   "user",     "username", "user id",         "uid",
        "pass",   "driver", "provider", "options",  "connect_timeout", "application_name"};
    return location_count_keys(text, sure, sizeof sure / sizeof *sure) > 0 ||
           location_count_keys(text, doubtful, sizeof doubtful / sizeof *doubtful) > 1 ||
           svl_find_password(text);
}

bool svl_looks_like_database(const char *text)
{
    /* Skip what a config file or a shell may leave in front, including a byte-order mark. */
    const char *const start = text + strspn(text, " \t\r\n'\"`<({:\xEF\xBB\xBF");
    return !location_is_plainly_path(text) &&
           (location_has_url(start) || location_has_server(start) || location_has_settings(start) ||
            strncmp(text, "://", 3) == 0);
}

/* ---- Opening ---- */

/* Returns the path of the folder or SQLite file that a location names, or "". */
static const char *location_path(const char *location)
{
    const bool is_sqlite = has_scheme(location, "sqlite");
    const char *const path = is_sqlite ? location + strlen("sqlite:") : location;
    return (is_sqlite || scheme_size(location) == 0) && !svl_looks_like_database(path) ? path : "";
}

/* The location may hold a password, so it is not shown. */
static svl_status location_refuse(svl_error *error)
{
    return svl_error_set(error, SVL_INVALID,
                         "the location looks like a database's, but is neither "
                         "postgresql://USER:PASSWORD@HOST/DATABASE nor sqlite:FILE, in small "
                         "letters and with nothing in front; for a folder or a file of that name, "
                         "start its path with './'");
}

svl_status svl_backend_open(svl_backend *backend, const char *location,
                            const svl_driver *const *drivers, size_t count,
                            const svl_allocator *allocator, svl_error *error)
{
    const size_t scheme = scheme_size(location);
    if (has_scheme(location, "sqlite") && svl_looks_like_database(location + scheme + 1))
        return location_refuse(error);
    for (size_t i = 0; i < count; i++)
        if (drivers[i] && (has_scheme(location, drivers[i]->schemes[0]) ||
                           has_scheme(location, drivers[i]->schemes[1])))
            return drivers[i]->open(backend, location, allocator, error);
    if (has_scheme(location, "memory"))
        return svl_memory_open(backend, allocator, error);
    /* In "user:password@host", what comes before the colon is no scheme. */
    if (scheme > 0 && (strncmp(location + scheme, "://", 3) == 0 || !strchr(location, '@')))
        return svl_error_set(error, SVL_INVALID,
                             "this build has no driver for '%.*s:'; for a folder of that name, "
                             "start with './'",
                             (int)scheme, location);
    if (scheme > 0 || svl_looks_like_database(location))
        return location_refuse(error);
    return svl_files_open(backend, location, allocator, error);
}

/* ---- Comparing ---- */

/* Cuts any separator and "." off the end of an absolute path, and returns its last name. */
static char *location_last_name(char *path)
{
    size_t size = strlen(path);
    while (size > 1 && (svl_path_is_separator(path[size - 1]) ||
                        (path[size - 1] == '.' && svl_path_is_separator(path[size - 2]))))
        path[--size] = '\0';
    return (char *)svl_path_last_name(path);
}

/* Two paths that do not exist yet are the same if they have the same name in the same folder. */
static bool location_paths_are_same(char *first, char *second)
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
    /* Both paths are now copies in the arena, so they may be cut short. */
    *is_same = status == SVL_OK && location_paths_are_same((char *)paths[0], (char *)paths[1]);
    return status;
}
