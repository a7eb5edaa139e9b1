/* Keeps a lone record out of a store, where a game would take it for a damaged save. */
#include "saves/output.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "saves/save.h"
#include "support/files.h"
#include "support/paths.h"

/* Only a regular file is opened, since reading a pipe would wait. */
static bool file_starts_with(const char *path, const char *magic)
{
    struct stat facts;
    char start[16] = "";
    FILE *const file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    const size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return size >= strlen(magic) && memcmp(start, magic, strlen(magic)) == 0;
}

/* The folder of an owner's copies marks a store even if its only save is damaged. */
static bool holds_store_files(struct pool *pool, const char *folder)
{
    DIR *const entries = opendir(folder);
    if (!entries)
        return false;
    bool is_store = false;
    for (const struct dirent *entry; !is_store && (entry = readdir(entries));) {
        const char *const path = path_join(pool, folder, entry->d_name);
        is_store = (path_has_ending(path, ".copies") && path_is_folder(path)) ||
                   (path_has_ending(path, ".save") && file_starts_with(path, STORE_FILE_MAGIC));
    }
    closedir(entries);
    return is_store;
}

/* What the path is to a store, or NULL. */
static const char *find_claim(struct pool *pool, const char *path)
{
    if (file_starts_with(path, STORE_FILE_MAGIC))
        return "a store's file, which holds all of an owner's roots";
    if (file_starts_with(path, "SQLite format 3"))
        return "a SQLite database";
    if (path_has_ending(path, ".save") && holds_store_files(pool, path_folder(pool, path)))
        return "among a store's files, where a game would take a lone record for damage";
    return NULL;
}

bool output_write(const char *path, const void *data, size_t size, struct report *report)
{
    const char *const claim = strcmp(path, "-") == 0 ? NULL : find_claim(report->pool, path);
    if (claim)
        report_error(report, (struct location){0}, "cannot write %s: it is %s", path, claim)->help =
            "write a .sav file, and store it with `savelore store put STORE OWNER ROOT FILE`";
    return !claim && file_write(path, data, size, report);
}
