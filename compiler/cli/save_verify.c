/* `savelore save verify`. Each file has its own pool, so many files need no more memory. */
#include <string.h>

#include "cli/progress.h"
#include "cli/verdict.h"
#include "store/base/saved.h"
#include "support/files.h"
#include "support/paths.h"

struct verification {
    struct save_job job;
    const char **paths;
    size_t path_count;
    size_t loaded;
    size_t refused;
};

/* Leaves out hidden files, and those that a file store has only while it works. */
static bool may_be_save(const char *name)
{
    return name[0] != '.' && !path_has_ending(name, ".lock") && !path_has_ending(name, ".busy") &&
           !path_has_ending(name, ".new");
}

/* A link to a folder is not followed, since it could lead back up. */
static void add_folder(struct verification *verification, const char *folder)
{
    const struct invocation *const invocation = verification->job.invocation;
    const struct folder_names names = folder_list(invocation->pool, folder);
    check_cause(invocation->report, "list", folder, names.failure);
    for (size_t i = 0; i < names.count; i++) {
        if (!may_be_save(names.items[i]))
            continue;
        const char *const path =
            pool_format(invocation->pool, "%s%s%s", folder,
                        folder[strlen(folder) - 1] == '/' ? "" : "/", names.items[i]);
        const svl_file_facts facts = svl_path_examine(path);
        if (facts.is_folder && !facts.is_link)
            add_folder(verification, path);
        else if (facts.failure || facts.is_regular)
            PUSH(invocation->pool, verification->paths, verification->path_count, path);
    }
}

/* One warning is enough for all the entries of a root that the schema lacks. */
static bool repeats_unknown_root(const struct save *before, const struct save *save)
{
    const size_t size = save->root ? svl_entry_root_size(save->root) : 0;
    return size > 0 && !save->descriptor && !save->is_bare && save->error.status == SVL_OK &&
           strncmp(before->root, save->root, size + strlen("@[")) == 0;
}

static void verify_file(struct verification *verification, const char *path)
{
    const struct invocation *const invocation = verification->job.invocation;
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    struct saves saves;
    if (!saves_read(path, NULL, &verification->job.catalog, &saves, &report))
        report_error(invocation->report, nowhere, "%s", report.items[0]->message);
    bool loads = true;
    for (size_t i = 0; i < saves.count; i++) {
        if (i > 0 && repeats_unknown_root(&saves.items[i - 1], &saves.items[i]))
            continue;
        loads &= verdict_on_save(&pool, &verification->job.catalog, &saves.items[i],
                                 invocation->out, invocation->report);
    }
    verification->loaded += loads && report.error_count == 0;
    verification->refused += !loads;
    pool_free(&pool);
}

static void verify_files(struct verification *verification)
{
    struct progress progress = progress_start("verifying", verification->path_count);
    for (size_t i = 0; i < verification->path_count; i++) {
        progress_show(&progress, i);
        verify_file(verification, verification->paths[i]);
    }
    progress_end(&progress);
}

static enum exit_status run_verify(struct invocation *invocation)
{
    struct verification verification = {0};
    if (!save_job_start(&verification.job, invocation, SCHEMA_REQUIRED))
        return STATUS_FAILED;
    for (size_t i = 0; i < invocation->operand_count; i++) {
        const char *const path = invocation->operands[i];
        const size_t known = verification.path_count;
        if (strcmp(path, "-") != 0 && path_is_folder(path))
            add_folder(&verification, path);
        else
            PUSH(invocation->pool, verification.paths, verification.path_count, path);
        /* A folder with no saves is probably the wrong one, and must not pass as verified. */
        if (verification.path_count == known)
            report_error(invocation->report, nowhere, "there is no save in %s", path);
    }
    verify_files(&verification);
    return verdict_on_all(&verification.job, verification.loaded, verification.refused);
}

const struct command save_verify_command = {
    .name = "save verify",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "check that saves load under a schema",
    .details = "Loads each save as a game built from the schema would, without running its "
               "migrations, and says why for each that does not load. It exits 1 if there is any. "
               "A folder is searched to any depth, passing over hidden files.\n" SAVE_DETAILS,
    .example = "savelore save verify saves\n"
               "savelore save verify --schema 1.0 hero.sav",
    .flags = {TYPE_FLAG, SCHEMA_FLAGS},
    .run = run_verify,
};
