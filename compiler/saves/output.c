/* Keeps a lone record out of a store, where a game would take it for a damaged save. */
#include "saves/output.h"

#include <string.h>

#include "store/backends/files/container.h"
#include "support/files.h"
#include "support/paths.h"

/* Only a regular file is opened, since reading a pipe would wait. */
static bool file_starts_with(const char *path, const char *magic)
{
    return svl_path_examine(path).is_regular &&
           svl_file_starts_with(svl_system_native(), path, magic);
}

static bool is_copies_folder(const char *path)
{
    return path_has_ending(path, ".copies") && path_is_folder(path);
}

/* The folder of an owner's copies marks a store even if its only save is damaged. */
static bool is_store_folder(struct pool *pool, const char *folder)
{
    const struct folder_names names = folder_list(pool, folder);
    bool is_store = !names.failure && is_copies_folder(folder);
    for (size_t i = 0; i < names.count && !is_store; i++) {
        const char *const path = path_join(pool, folder, names.items[i]);
        is_store = is_copies_folder(path) ||
                   (path_has_ending(path, ".save") && file_starts_with(path, SVL_CONTAINER_MAGIC));
    }
    return is_store;
}

/* Says how the path belongs to a store, or returns NULL if it does not. */
static const char *find_refusal(struct pool *pool, const char *path)
{
    if (file_starts_with(path, SVL_CONTAINER_MAGIC))
        return "a store's file, which holds all of an owner's roots";
    if (file_starts_with(path, "SQLite format 3"))
        return "a SQLite database";
    if (path_has_ending(path, ".save") && is_store_folder(pool, path_folder(pool, path)))
        return "among a store's files, where a game would take a lone record for damage";
    return NULL;
}

bool output_write(const char *path, const void *data, size_t size, struct report *report)
{
    const char *const reason = strcmp(path, "-") == 0 ? NULL : find_refusal(report->pool, path);
    if (reason)
        report_error(report, nowhere, "cannot write %s: it is %s", path, reason)->help =
            "write a .sav file, and store it with `savelore store put STORE OWNER ROOT FILE`";
    return !reason && file_write(path, data, size, report);
}
