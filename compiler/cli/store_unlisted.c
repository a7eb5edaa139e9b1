/* Looks through a store's folder for saves under names that the store does not read, and for copies
 * whose save is gone. */
#include "cli/store_unlisted.h"

#include "cli/store_access.h"
#include "store/backends/files/strays.h"
#include "support/files.h"
#include "support/paths.h"

static const struct location nowhere;

static void warn(struct report *report, const char *path, const char *problem, const char *help)
{
    report_warning(report, nowhere, "%s %s", store_printable(report->pool, path), problem)->help =
        help;
}

static void look_in(const char *folder, bool is_top, struct report *report);

static void look_at(const char *folder, const char *name, bool is_top, struct report *report)
{
    struct pool *const pool = report->pool;
    const char *const path = path_join(pool, folder, name);
    svl_stem stem;
    if (svl_stem_read(name, ".save", &stem) || svl_stray_has_name(name) ||
        path_has_ending(name, ".new"))
        return;
    if (is_top && svl_stem_read(name, ".space", &stem)) {
        look_in(path, false, report);
    } else if (svl_stem_read(name, ".copies", &stem)) {
        const char *const save =
            pool_format(pool, "%.*s.save", (int)(strlen(path) - strlen(".copies")), path);
        if (svl_path_find(save, NULL) == SVL_NOT_FOUND)
            warn(report, path, "holds the copies of a save that is missing",
                 "`savelore store list --long STORE OWNER` shows those that `savelore store "
                 "restore` can bring back");
    } else if (path_is_folder(path) && (strstr(name, ".copies") || strstr(name, ".space"))) {
        warn(report, path, "is passed over, since the store spells no name that way",
             "give it a name of small letters and digits, with its ending");
    } else if (strstr(name, ".save") &&
               svl_file_starts_with(svl_system_native(), path, SVL_CONTAINER_MAGIC)) {
        warn(report, path, "is a save, but is passed over under that name",
             "give it a name of small letters and digits that ends in .save");
    }
}

static void look_in(const char *folder, bool is_top, struct report *report)
{
    const struct folder_names names = folder_list(report->pool, folder);
    for (size_t i = 0; i < names.count; i++)
        look_at(folder, names.items[i], is_top, report);
}

void store_warn_of_unlisted(struct invocation *invocation)
{
    look_in(invocation->operands[0], true, invocation->report);
}
