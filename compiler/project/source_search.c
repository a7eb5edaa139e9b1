/* Walks a tree of files in order of name. Links wait until all else is done, so that a file that
 * can be reached both ways is in the module of its real folder. */
#include "project/source_search.h"

#include <string.h>

#include "os/paths.h"
#include "project/exclusions.h"
#include "project/uefn_project.h"
#include "support/paths.h"
#include "syntax/digests.h"

/* A file or folder that the search has come to. */
struct place {
    const char *path;      /* as the tree and messages know it */
    const char *module;    /* of a folder's files, or of the file itself */
    const char *as_listed; /* the absolute path that `exclude` is matched against */
    const char *real;      /* behind a link, the absolute path with no link in it; else NULL */
    bool wants_digests;    /* UEFN compiles nothing here, so only its digests are of use */
    struct tree_entry entry;
};

/* The ways to reach a file or folder, from the worst to the best. */
enum route {
    ROUTE_NONE,
    ROUTE_FOR_DIGESTS,
    ROUTE_THROUGH_LINK,
    ROUTE_DIRECT,
};

/* What the set remembers of a file or folder that it has taken. */
struct visit {
    enum route route;
    size_t index; /* of a file's item */
};

struct search {
    struct pool *pool;
    struct source_set *set;
    const struct file_tree *tree;
    struct exclusions exclusions;
    bool follows_uefn;     /* in a UEFN project, only what UEFN compiles is taken */
    bool names_as_in_uefn; /* and its content folder adds nothing to the names of modules */
    struct place *links;   /* those that are waiting */
    size_t link_count;
    struct found_sources found;
};

static const char *module_join(struct pool *pool, const char *module, const char *name)
{
    return *module && *name ? pool_format(pool, "%s/%s", module, name) : *name ? name : module;
}

const char *module_of_file(struct pool *pool, const char *relative_path)
{
    const char *const slash = strrchr(relative_path, '/');
    return pool_copy(pool, relative_path, slash ? (size_t)(slash - relative_path) : 0);
}

static bool is_excluded(const struct search *search, const char *path, bool is_folder)
{
    return exclusions_match(&search->exclusions, path, is_folder);
}

/* Whether the path is excluded, or any folder on the way to it from the config's folder is. */
static bool lies_in_excluded(const struct search *search, const char *path, bool is_folder)
{
    if (search->exclusions.count == 0)
        return false;
    const char *const project = path_absolute(search->pool, search->set->config->folder);
    for (; !path_below(path, project); path = path_folder(search->pool, path), is_folder = true)
        if (is_excluded(search, path, is_folder))
            return true;
    return false;
}

static void take(struct search *search, const struct place *place);

/* Moves to a file or folder below a folder. Returns false if it is excluded. */
static bool step(const struct search *search, const struct place *folder, const char *below,
                 struct place *place)
{
    struct pool *const pool = search->pool;
    *place = (struct place){.path = path_join(pool, folder->path, below),
                            .as_listed = path_join(pool, folder->as_listed, below),
                            .real = folder->real ? path_join(pool, folder->real, below) : NULL,
                            .wants_digests = folder->wants_digests};
    place->entry = search->tree->examine(search->tree, place->path);
    const bool is_folder = place->entry.is_folder;
    place->module = is_folder ? module_join(pool, folder->module, below) : folder->module;
    if (place->entry.target)
        place->real = place->entry.target;
    return !is_excluded(search, place->as_listed, is_folder) &&
           !(place->real && lies_in_excluded(search, place->real, is_folder));
}

static void take_child(struct search *search, const struct place *child)
{
    const struct tree_entry *const entry = &child->entry;
    const bool is_verse = path_is_verse(child->path);
    if (child->wants_digests) {
        if (!entry->failure && !entry->target &&
            (entry->is_folder || (entry->is_regular && has_digest_name(child->path))))
            take(search, child);
    } else if (entry->failure) {
        /* A link that leads nowhere matters only if it is named like a source. */
        if (!entry->leads_nowhere || is_verse)
            search->tree->refuse(search->tree, child->path, entry->failure);
    } else if (is_verse && !entry->is_folder && !entry->is_regular) {
        search->tree->refuse(search->tree, child->path, "it is not a regular file");
    } else if (entry->is_folder || is_verse) {
        if (entry->target)
            PUSH(search->pool, search->links, search->link_count, *child);
        else
            take(search, child);
    }
}

/* Takes the folders that UEFN compiles. Returns false if the project has none. */
static bool take_contents(struct search *search, const struct place *folder, const char *file)
{
    struct source_set *const set = search->set;
    const struct uefn_project project = uefn_project_read(search->tree, folder->path, file);
    for (size_t i = 0; i < project.content_count; i++) {
        const struct uefn_content *const content = &project.contents[i];
        struct place place;
        if (!step(search, folder, content->path, &place) ||
            lies_in_excluded(search, place.as_listed, true))
            continue;
        if (search->names_as_in_uefn)
            place.module = module_join(search->pool, folder->module, content->module);
        PUSH(search->pool, set->uefn_folders, set->uefn_folder_count, place.path);
        take_child(search, &place);
    }
    return project.content_count > 0;
}

static void take_folder(struct search *search, struct place folder)
{
    const struct folder_names names = search->tree->list(search->tree, folder.path);
    if (names.failure && !folder.wants_digests)
        search->tree->refuse(search->tree, folder.path, names.failure);
    const char *const project_file = folder.wants_digests ? NULL : uefn_project_file(&names);
    search->set->has_uefn_project |= project_file != NULL;
    if (project_file && search->follows_uefn)
        folder.wants_digests = take_contents(search, &folder, project_file);
    for (size_t i = 0; i < names.count; i++) {
        struct place child;
        if (names.items[i][0] != '.' && step(search, &folder, names.items[i], &child))
            take_child(search, &child);
    }
}

/* A file or folder is taken again only by a better route, which also ends a loop of links. That
 * happens when one source folder has a link into a later one. */
static void take(struct search *search, const struct place *place)
{
    struct pool *const pool = search->pool;
    struct source_set *const set = search->set;
    const enum route route = place->wants_digests ? ROUTE_FOR_DIGESTS
                             : place->real        ? ROUTE_THROUGH_LINK
                                                  : ROUTE_DIRECT;
    struct visit *visit = table_get(&set->seen, place->entry.identity);
    if (!visit) {
        visit = NEW(pool, struct visit);
        *visit = (struct visit){ROUTE_NONE, set->count};
        table_set(pool, &set->seen, place->entry.identity, visit);
    }
    if (route <= visit->route)
        return;
    const bool is_new = visit->route == ROUTE_NONE;
    visit->route = route;
    if (!place->wants_digests || !place->entry.is_folder)
        PUSH(pool, set->visited, set->visited_count, place->path);
    if (place->entry.is_folder) {
        take_folder(search, *place);
        return;
    }
    const struct module_source item = {source_new(pool, place->path, "", 0), place->module};
    const struct found_source found = {place->path, visit->index};
    if (is_new)
        PUSH(pool, set->items, set->count, item);
    set->items[visit->index] = item;
    PUSH(pool, search->found.items, search->found.count, found);
}

/* Whether a path is no part of the config's sources, although it has some. Such a path is another
 * copy of them, such as an old one to compare with. */
static bool is_other_copy(const struct search *search, const struct place *start)
{
    const struct config_entries *const sources = &search->set->config->sources;
    bool is_inside = false;
    for (size_t i = 0; i < sources->count; i++) {
        const char *const below =
            path_below(path_absolute(search->pool, sources->items[i].key), start->as_listed);
        if (below && !*below)
            return false;
        is_inside |= below != NULL;
    }
    return sources->count > 0 &&
           (!is_inside || lies_in_excluded(search, start->as_listed, start->entry.is_folder));
}

/* Sets the search up as the config asks. Returns whether the start is another copy of the sources.
 *
 * Modules count from the folder that is named, with a config or without, since stored names must
 * stay as they are. UEFN's names are for a comparison with no config, and for a `verse` project
 * that has no `sources` or lists the content folder itself. */
static bool follow_config(struct search *search, struct place *start)
{
    const struct config *const config = search->set->config;
    if (!config || !config->source) {
        search->follows_uefn = true;
        search->names_as_in_uefn = config && config->has_uefn_names;
        return false;
    }
    search->exclusions = exclusions_new(search->pool, config);
    search->follows_uefn = config->is_verse;
    search->names_as_in_uefn = config->sources.count == 0;
    if (!is_other_copy(search, start))
        return false;
    start->as_listed = path_absolute(search->pool, config->sources.items[0].key);
    search->names_as_in_uefn = strcmp(svl_path_last_name(start->as_listed), UEFN_CONTENT) == 0;
    /* A copy of a whole UEFN project stands for the folder that holds the config. */
    const struct folder_names names = search->tree->list(search->tree, start->path);
    if (search->names_as_in_uefn && uefn_project_file(&names)) {
        start->as_listed = path_absolute(search->pool, config->folder);
        search->follows_uefn = true;
    }
    return true;
}

struct found_sources search_sources(struct source_set *set, const struct file_tree *tree,
                                    const char *path, const char *base)
{
    struct pool *const pool = tree->report->pool;
    struct search search = {.pool = pool, .set = set, .tree = tree};
    const char *const absolute = path_absolute(pool, path);
    struct place start = {path, "", absolute, .entry = tree->examine(tree, path)};
    const bool is_copy = follow_config(&search, &start);
    const char *const below = base ? path_below(path_absolute(pool, base), absolute) : NULL;
    if (below && !is_copy)
        start.module = start.entry.is_folder ? below : module_of_file(pool, below);
    set->has_uefn_project |= is_in_uefn_content(pool, absolute);
    take(&search, &start);
    for (size_t i = 0; i < search.link_count; i++) {
        const struct place link = search.links[i]; /* The array moves as it grows. */
        take(&search, &link);
    }
    return search.found;
}
