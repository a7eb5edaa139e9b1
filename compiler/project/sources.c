/* Finds the .verse files to read, and the module that each is in. */
#include "project/sources.h"

#include <string.h>

#include "support/files.h"
#include "support/paths.h"

bool is_source_path(const char *relative_path)
{
    return path_is_verse(relative_path) && relative_path[0] != '.' && !strstr(relative_path, "/.");
}

/* Turns "a/b/c.verse" into "a.b". A dot in a folder's name must not pass for two modules, so it
 * becomes a dash, which no module's name may hold. */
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
        report_error(report, nowhere, "%s is larger than the limit of %d MiB", path,
                     MAX_SOURCE_BYTES >> 20);
        return false;
    }
    return add_source(set, source_from_bytes(path, data, size, report), relative_path,
                      report->pool);
}

static bool add_path(struct source_set *set, const char *path, const char *relative_path,
                     const svl_file_facts *facts, struct report *report);

/* Adds what a folder holds at `path`, if that is a folder or is named like a source. */
static bool add_child(struct source_set *set, const char *path, const char *relative_path,
                      struct report *report)
{
    const svl_file_facts facts = svl_path_examine(path);
    /* A link that leads nowhere matters only if it is named like a source. */
    if (facts.failure && (!facts.leads_nowhere || path_is_verse(path)))
        return check_cause(report, "read", path, facts.failure);
    if (!facts.is_folder && !path_is_verse(path))
        return true;
    if (!facts.is_folder && !facts.is_regular)
        return check_cause(report, "read", path, "it is not a regular file");
    return add_path(set, path, relative_path, &facts, report);
}

/* Each file and folder is taken only once, which also ends a loop of links. */
static bool add_path(struct source_set *set, const char *path, const char *relative_path,
                     const svl_file_facts *facts, struct report *report)
{
    struct pool *const pool = report->pool;
    const char *const identity = pool_format(pool, "%jx:%jx", facts->device, facts->inode);
    if (table_get(&set->seen, identity))
        return true;
    table_set(pool, &set->seen, identity, identity);
    PUSH(pool, set->visited, set->visited_count, path);
    if (!facts->is_folder)
        return add_source(set, source_read(path, report), relative_path, pool);
    const struct folder_names names = folder_list(pool, path);
    bool is_read = check_cause(report, "read", path, names.failure);
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.')
            is_read &= add_child(set, path_join(pool, path, names.items[i]),
                                 path_join(pool, relative_path, names.items[i]), report);
    return is_read;
}

bool sources_add_path(struct source_set *set, const char *path, const char *base,
                      struct report *report)
{
    const svl_file_facts facts = svl_path_examine(path);
    if (facts.failure)
        return check_cause(report, "read", path, facts.failure);
    if (!facts.is_folder && !path_is_verse(path))
        return check_cause(report, "read", path, "it is neither a .verse file nor a folder");
    const char *const below =
        base ? path_below(path_absolute(report->pool, base), path_absolute(report->pool, path))
             : NULL;
    return add_path(set, path, below && *below ? below : ".", &facts, report);
}
