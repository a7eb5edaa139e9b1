/* `savelore init`: starts a project in the current folder. */
#include <string.h>

#include "cli/command.h"
#include "project/config.h"
#include "project/lock.h"
#include "project/sources.h"
#include "support/files.h"
#include "support/paths.h"

static const char game_limits[] = "  roots: 64               # stored roots\n"
                                  "  record_bytes: 16777216  # for each root's record: 16 MiB\n";

static const char verse_limits[] = "  roots: 4              # stored roots, as in UEFN\n"
                                   "  record_bytes: 262144  # for each root's record: 256 KB\n";

/* The sources go in schemas/, unless that is missing and this folder already has .verse files. */
static const char *source_folder(struct pool *pool)
{
    struct report ignored = {.pool = pool};
    struct source_set found = {0};
    if (!path_is_folder("schemas"))
        sources_add_path(&found, ".", NULL, &ignored);
    return found.count > 0 ? "." : "schemas";
}

static bool write_config(struct invocation *invocation)
{
    const char *const folder = source_folder(invocation->pool);
    const char *const config =
        pool_format(invocation->pool,
                    "# Paths are relative to this file.\n"
                    "sources: [%s]\n"
                    "name: save  # of the generated files, and the prefix of their names\n"
                    "limits:\n%s",
                    folder, flag_value(invocation, "verse") ? verse_limits : game_limits);
    if (!folder_make(folder, invocation->report) ||
        !file_write(CONFIG_NAME, config, strlen(config), invocation->report))
        return false;
    text_format(invocation->out, "Wrote " CONFIG_NAME ", which takes its .verse files from %s.\n",
                *folder == '.' ? "this folder" : "schemas/");
    return true;
}

/* A project among another project's sources would have an empty lock, and let any change pass. */
static bool is_outside_projects(struct report *report)
{
    const struct config *const holder = config_holding(".", report);
    if (holder && holder->source)
        report_error(report, nowhere, "this folder is among the sources of the project of %s",
                     holder->source->path)
            ->help = "use that project: every command finds it from here";
    return holder && !holder->source;
}

static enum exit_status run_init(struct invocation *invocation)
{
    struct report *const report = invocation->report;
    const bool had_config = path_exists(CONFIG_NAME);
    const struct config *const config =
        had_config || (is_outside_projects(report) && write_config(invocation))
            ? config_open(CONFIG_NAME, report)
            : NULL;
    if (!config)
        return STATUS_FAILED;
    const bool had_lock = path_exists(config->lock);
    if (had_config && had_lock) {
        report_error(report, nowhere, "this folder is a project already")->help =
            "edit " CONFIG_NAME " to change its settings";
        return STATUS_FAILED;
    }
    if (had_lock)
        return STATUS_FINE;
    if (!folder_make(path_folder(report->pool, config->lock), report) ||
        !file_write(config->lock, empty_lock, strlen(empty_lock), report))
        return STATUS_FAILED;
    text_format(invocation->out, "Wrote %s, with no release yet. Commit it with the config.\n",
                printable_lines(report->pool, config->lock, " "));
    return STATUS_FINE;
}

const struct command init_command = {
    .name = "init",
    .summary = "start a project in this folder",
    .details = "Writes savelore.yaml and an empty savelore.lock, and never replaces either. The "
               "sources are in schemas/, or in this folder if it has .verse files and no schemas/.",
    .example = "savelore init",
    .flags = {{.name = "verse", .help = "use UEFN's limits: 4 roots, and 256 KB a record"}},
    .run = run_init,
};
