/* Splits patterns and paths at their slashes, and has the system match one name at a time. */
#include "project/exclusions.h"

#include <string.h>

#include "os/command_files.h"
#include "support/paths.h"

/* The names between the slashes of a pattern or a path. */
struct segments {
    const char **items;
    size_t count;
};

struct exclusion {
    const char *folder; /* the absolute path that the pattern starts from; NULL for any folder */
    struct segments segments;
    bool is_for_folders; /* it ends in a slash */
    bool is_exception;   /* it starts with `!`, and takes back what earlier patterns excluded */
};

static struct segments split(struct pool *pool, const char *path)
{
    struct segments segments = {0};
    while (*path) {
        const size_t size = strcspn(path, "/");
        if (size > 1 || (size == 1 && *path != '.'))
            PUSH(pool, segments.items, segments.count, pool_copy(pool, path, size));
        path += size + (path[size] == '/');
    }
    return segments;
}

static bool is_any_depth(const char *segment)
{
    return strcmp(segment, "**") == 0;
}

static struct exclusion read_pattern(struct pool *pool, const char *folder, const char *pattern,
                                     bool has_exceptions)
{
    struct exclusion made = {.is_exception = *pattern == '!'};
    pattern += made.is_exception;
    made.segments = split(pool, pattern);
    made.is_for_folders = *pattern && pattern[strlen(pattern) - 1] == '/';
    struct segments *const segments = &made.segments;
    if (segments->count == 2 && is_any_depth(segments->items[0]))
        *segments = (struct segments){segments->items + 1, 1}; /* This is the name alone. */
    else if (segments->count > 1 || *pattern == '/' || strncmp(pattern, "./", 2) == 0)
        made.folder = folder;
    while (made.folder && segments->count > 0 && strcmp(segments->items[0], "..") == 0) {
        made.folder = path_folder(pool, made.folder);
        *segments = (struct segments){segments->items + 1, segments->count - 1};
    }
    /* A folder whose contents are all excluded need not be entered. */
    const char *const last = segments->count > 1 ? segments->items[segments->count - 1] : "";
    if (!has_exceptions && !made.is_for_folders && (is_any_depth(last) || strcmp(last, "*") == 0)) {
        segments->count--;
        made.is_for_folders = true;
    }
    return made;
}

struct exclusions exclusions_new(struct pool *pool, const struct config *config)
{
    const struct config_entries *const patterns = &config->exclude;
    const char *const folder = path_absolute(pool, config->folder);
    bool has_exceptions = false;
    for (size_t i = 0; i < patterns->count; i++)
        has_exceptions |= patterns->items[i].key[0] == '!';
    struct exclusions exclusions = {0};
    for (size_t i = 0; i < patterns->count; i++)
        PUSH(pool, exclusions.items, exclusions.count,
             read_pattern(pool, folder, patterns->items[i].key, has_exceptions));
    return exclusions;
}

/* `**` stands for any number of names, and at the end of a pattern for at least one. After a
 * mismatch, only the last `**` that was passed needs to take one more. */
static bool segments_match(struct segments pattern, struct segments path)
{
    size_t next = 0;
    size_t after_stars = 0; /* the segment after that `**`, or 0 if there was none */
    size_t taken = 0;       /* the first name that it has not taken */
    for (size_t name = 0; name < path.count;) {
        if (next < pattern.count && is_any_depth(pattern.items[next])) {
            after_stars = ++next;
            taken = name;
        } else if (next < pattern.count &&
                   svl_path_name_matches(pattern.items[next], path.items[name])) {
            next++;
            name++;
        } else if (after_stars > 0) {
            next = after_stars;
            name = ++taken;
        } else {
            return false;
        }
    }
    return next == pattern.count;
}

static bool pattern_matches(struct pool *pool, const struct exclusion *pattern, const char *path)
{
    const struct segments segments = pattern->segments;
    if (segments.count == 0)
        return false;
    const char *const slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (!pattern->folder)
        return segments_match(segments, (struct segments){&name, 1});
    /* A pattern that starts with `**` also applies to sources outside the config's folder. It does
     * not see the folders above both, which differ from one checkout to the next. */
    const char *folder = pattern->folder;
    while (is_any_depth(segments.items[0]) && !path_below(folder, path) &&
           strcmp(path_folder(pool, folder), folder) != 0)
        folder = path_folder(pool, folder);
    const char *const below = path_below(folder, path);
    return below && segments_match(segments, split(pool, below));
}

bool exclusions_match(const struct exclusions *exclusions, const char *path, bool is_folder)
{
    /* A search tries every pattern on every file, so this leaves nothing in the search's pool. */
    struct pool scratch = {0};
    const struct exclusion *last = NULL;
    for (size_t i = exclusions->count; !last && i-- > 0;) {
        const struct exclusion *const pattern = &exclusions->items[i];
        if ((is_folder || !pattern->is_for_folders) && pattern_matches(&scratch, pattern, path))
            last = pattern;
    }
    pool_free(&scratch);
    return last && !last->is_exception;
}
