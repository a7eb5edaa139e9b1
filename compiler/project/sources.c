/* Finding the .verse files to read, and the module that each is in. */
#include "project/sources.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/files.h"
#include "support/paths.h"

bool is_source_path(const char *relative_path)
{
    return path_is_verse(relative_path) && relative_path[0] != '.' && !strstr(relative_path, "/.");
}

/* A dot in a folder's name must not pass for two modules, so it becomes what no name may hold. */
static const char *module_of(struct pool *pool, const char *relative_path)
{
    const char *const slash = strrchr(relative_path, '/');
    char *const module =
        pool_copy(pool, relative_path, slash ? (size_t)(slash - relative_path) : 0);
    for (char *at = module; *at; at++)
        if (*at == '.' || *at == '/')
            *at = *at == '.' ? '-' : '.';
    return module;
}

static bool add_source(struct source_set *set, const struct source *source,
                       const char *relative_path, struct pool *pool)
{
    const struct module_source item = {source, module_of(pool, relative_path)};
    if (source)
        PUSH(pool, set->items, set->count, item);
    return source != NULL;
}

bool sources_add_bytes(struct source_set *set, const char *path, const char *relative_path,
                       const char *data, size_t size, struct report *report)
{
    if (size > MAX_SOURCE_BYTES) {
        report_error(report, (struct location){0}, "%s is larger than the limit of %d MiB", path,
                     MAX_SOURCE_BYTES >> 20);
        return false;
    }
    return add_source(set, source_from_bytes(path, data, size, report), relative_path,
                      report->pool);
}

static bool fail(const char *path, const char *cause, struct report *report)
{
    report_error(report, (struct location){0}, "cannot read %s: %s", path, cause);
    return false;
}

/* Not alphasort, whose order depends on the locale. */
static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_found(struct source_set *set, const char *path, const char *relative_path,
                      const struct stat *facts, struct report *report);

static bool add_entry(struct source_set *set, const char *path, const char *relative_path,
                      struct report *report)
{
    struct stat facts;
    /* A link that leads nowhere matters only if it is named like a source. */
    if (stat(path, &facts) != 0)
        return (!path_is_verse(path) && (errno == ENOENT || errno == ELOOP)) ||
               fail(path, strerror(errno), report);
    if (!S_ISDIR(facts.st_mode) && !path_is_verse(path))
        return true;
    if (!S_ISDIR(facts.st_mode) && !S_ISREG(facts.st_mode))
        return fail(path, "it is not a regular file", report);
    return add_found(set, path, relative_path, &facts, report);
}

static bool add_folder(struct source_set *set, const char *path, const char *relative_path,
                       struct report *report)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, compare_entries);
    if (count < 0)
        return fail(path, strerror(errno), report);
    bool is_whole = true;
    for (int i = 0; i < count; i++) {
        const char *const name = entries[i]->d_name;
        if (name[0] != '.')
            is_whole &= add_entry(set, path_join(report->pool, path, name),
                                  path_join(report->pool, relative_path, name), report);
        free(entries[i]);
    }
    free(entries);
    return is_whole;
}

static bool add_found(struct source_set *set, const char *path, const char *relative_path,
                      const struct stat *facts, struct report *report)
{
    struct pool *const pool = report->pool;
    const char *const identity =
        pool_format(pool, "%jx:%jx", (uintmax_t)facts->st_dev, (uintmax_t)facts->st_ino);
    if (table_get(&set->seen, identity))
        return true;
    table_set(pool, &set->seen, identity, identity);
    PUSH(pool, set->visited, set->visited_count, path);
    if (S_ISDIR(facts->st_mode))
        return add_folder(set, path, relative_path, report);
    return add_source(set, source_read(path, report), relative_path, pool);
}

bool sources_add_path(struct source_set *set, const char *path, const char *base,
                      struct report *report)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return fail(path, strerror(errno), report);
    if (!S_ISDIR(facts.st_mode) && !path_is_verse(path))
        return fail(path, "it is neither a .verse file nor a folder", report);
    const char *const below =
        base ? path_below(path_absolute(report->pool, base), path_absolute(report->pool, path))
             : NULL;
    return add_found(set, path, below && *below ? below : ".", &facts, report);
}
