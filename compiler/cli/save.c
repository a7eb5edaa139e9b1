/* `savelore save show`, `pack`, `diff`, `size` and `sample`. */
#include <errno.h>
#include <savelore/json.h>
#include <stdlib.h>
#include <string.h>

#include "cli/save_access.h"
#include "saves/changes.h"
#include "saves/damage.h"
#include "saves/output.h"
#include "saves/sample.h"
#include "saves/sizes.h"

#define OUTPUT_FLAG                                                                       \
    {                                                                                     \
        .name = "output", .value = "FILE", .letter = 'o', .is_required = true,            \
        .help = "the record to write, or - for standard output; replaced only on success" \
    }

static bool show_save(struct save_job *job, struct save *save)
{
    const struct invocation *const invocation = job->invocation;
    const bool wants_salvage = flag_value(invocation, "salvage") != NULL;
    if (wants_salvage && save->error.status == SVL_OK)
        damage_check_keys(invocation->pool, save);
    const bool may_salvage = wants_salvage && save_is_damaged(save);
    svl_buffer json = {0};
    if (save->error.status == SVL_OK &&
        svl_json_from_record(save->record, save->size, NULL, &json, &save->error) == SVL_OK)
        text_add_bytes(invocation->out, json.data, json.size);
    svl_buffer_free(&json);
    if (save->error.status == SVL_OK)
        return true;
    struct diagnostic *const problem = save_job_refuse(job, save);
    if (!may_salvage)
        return false;
    problem->help = NULL;
    if (!damage_salvage(save, &job->catalog, invocation->out))
        return false;
    problem->severity = SEVERITY_WARNING;
    problem->help = "check what was salvaged: values may be missing or wrong";
    return true;
}

static enum exit_status run_show(struct invocation *invocation)
{
    struct save_job job;
    struct saves saves;
    const enum schema_need need =
        flag_value(invocation, "salvage") ? SCHEMA_IF_FOUND : SCHEMA_IF_NAMED;
    if (!save_job_start(&job, invocation, need) ||
        !saves_read(invocation->operands[0], flag_value(invocation, "root"), &job.catalog, &saves,
                    invocation->report))
        return STATUS_FAILED;
    bool is_shown = true;
    for (size_t i = 0; i < saves.count; i++)
        is_shown &= show_save(&job, &saves.items[i]);
    return is_shown ? STATUS_FINE : STATUS_FAILED;
}

static bool expect_one_root(const struct invocation *invocation, size_t operand, struct saves saves)
{
    if (saves.count != 1)
        report_error(invocation->report, nowhere, "%s holds %zu roots",
                     invocation->operands[operand], saves.count)
            ->help = "choose one with --root";
    return saves.count == 1;
}

/* JSON with no layout is a new save of this schema, so it must be one that a game could have made.
 * A save with its layout gets only a warning, since it may be meant for another release, and the
 * size limit never stops a load. */
static bool check_packed(const struct invocation *invocation, const struct save *save)
{
    size_t size = 0;
    svl_error error = {0};
    const bool loads = save->descriptor && save_load(save, &size, &error) == SVL_OK;
    if (loads && size == SIZE_MAX)
        svl_error_set(&error, SVL_TOO_LARGE, "the value takes more than the limit of 1 GiB");
    else if (loads && size > save->descriptor->limit)
        svl_error_set(&error, SVL_TOO_LARGE,
                      "the value has %zu bytes, over the limit of %u (limits.record_bytes)", size,
                      (unsigned)save->descriptor->limit);
    if (error.status != SVL_OK)
        (save->is_bare ? report_error : report_warning)(invocation->report, nowhere, "%s: %s",
                                                        save->label,
                                                        error_spell(invocation->pool, &error));
    return error.status == SVL_OK || !save->is_bare;
}

static enum exit_status write_output(struct invocation *invocation, const void *record, size_t size)
{
    const char *const path = flag_value(invocation, "output");
    return output_write(path, record, size, invocation->report) ? STATUS_FINE : STATUS_FAILED;
}

static enum exit_status run_pack(struct invocation *invocation)
{
    struct save_job job;
    struct saves saves;
    if (!save_job_start(&job, invocation, SCHEMA_IF_FOUND) || !save_job_read(&job, 0, &saves) ||
        !expect_one_root(invocation, 0, saves) || !save_job_check_edits(&job, saves.items) ||
        !check_packed(invocation, saves.items))
        return STATUS_FAILED;
    return write_output(invocation, saves.items->record, saves.items->size);
}

/* Pairs the roots of two store files by name. Each file lists them in the order of strcmp. */
static size_t diff_roots(struct saves before, struct saves after, bool colour, struct text *out)
{
    size_t changes = 0;
    for (size_t i = 0, j = 0; i < before.count || j < after.count;) {
        const int order = i == before.count  ? 1
                          : j == after.count ? -1
                                             : strcmp(before.items[i].root, after.items[j].root);
        const char *const root = order <= 0 ? before.items[i].root : after.items[j].root;
        changes += changes_list(order <= 0 ? &before.items[i] : NULL,
                                order >= 0 ? &after.items[j] : NULL, root, colour, out);
        i += order <= 0;
        j += order >= 0;
    }
    return changes;
}

static enum exit_status run_diff(struct invocation *invocation)
{
    const bool colour = wants_colour(stdout);
    struct save_job job;
    struct saves before;
    struct saves after;
    size_t changes;
    if (strcmp(invocation->operands[0], "-") == 0 && strcmp(invocation->operands[1], "-") == 0) {
        report_error(invocation->report, nowhere, "only one of the saves can be standard input");
        return STATUS_FAILED;
    }
    if (!save_job_start(&job, invocation, SCHEMA_IF_NAMED))
        return STATUS_FAILED;
    const bool has_before = save_job_read(&job, 0, &before);
    if (!save_job_read(&job, 1, &after) || !has_before)
        return STATUS_FAILED;
    if ((before.count == 0 || before.items->root) && (after.count == 0 || after.items->root))
        changes = diff_roots(before, after, colour, invocation->out);
    else if (expect_one_root(invocation, 0, before) && expect_one_root(invocation, 1, after))
        changes = changes_list(before.items, after.items, "", colour, invocation->out);
    else
        return STATUS_FAILED;
    return changes > 0 ? STATUS_FOUND : STATUS_FINE;
}

static enum exit_status run_size(struct invocation *invocation)
{
    struct save_job job;
    struct saves saves;
    if (!save_job_start(&job, invocation, SCHEMA_IF_FOUND) || !save_job_read(&job, 0, &saves))
        return STATUS_FAILED;
    for (size_t i = 0; i < saves.count; i++) {
        text_add(invocation->out, i > 0 ? "\n" : "");
        sizes_chart(&saves.items[i], invocation->out);
    }
    return STATUS_FINE;
}

static enum exit_status run_sample(struct invocation *invocation)
{
    const char *const given = flag_value(invocation, "seed");
    const char *const digits = given ? given : "1";
    errno = 0;
    const uint64_t seed = strtoull(digits, NULL, 10);
    if (errno != 0 || digits[strspn(digits, "0123456789")] != '\0') {
        report_error(invocation->report, nowhere, "--seed is a whole number below 2^64, not `%s`",
                     digits);
        return STATUS_FAILED;
    }
    struct save_job job;
    svl_buffer record = pool_buffer(invocation->pool);
    svl_error error;
    if (!save_job_start(&job, invocation, SCHEMA_REQUIRED))
        return STATUS_FAILED;
    const svl_descriptor *const chosen = job.catalog.chosen;
    const struct type *const declared =
        catalog_declared_type(invocation->pool, &job.catalog, chosen);
    if (sample_make(invocation->pool, chosen, declared, seed, &record, &error) != SVL_OK) {
        report_error(invocation->report, nowhere, "cannot make a sample of %s: %s",
                     job.catalog.chosen_name, error_spell(invocation->pool, &error));
        return STATUS_FAILED;
    }
    return write_output(invocation, record.data, record.size);
}

const struct command save_show_command = {
    .name = "save show",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print a save as JSON",
    .details = "Prints the save with its layout, so that `save pack` turns it back into the same "
               "record. For a store's file, that is each root's record and not the file: `store "
               "put` stores it again. It also serves as a git textconv.\n" SAVE_DETAILS,
    .example = "savelore save show hero.sav > hero.json\n"
               "savelore save show --salvage saves/hero.save --root Profile",
    .flags =
        {
            {.name = "salvage", .help = "print what can still be read of a damaged record"},
            ROOT_FLAG,
            TYPE_FLAG,
            SCHEMA_FLAGS,
        },
    .run = run_show,
};

const struct command save_pack_command = {
    .name = "save pack",
    .operands = "JSON",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "turn JSON into a binary record",
    .details = "Takes what `save show` printed, edited or not, or a bare value with --type. Fields "
               "may come in any order, and those that are left out take their "
               "defaults. With a schema, it refuses a number that is out of its refinement's "
               "range. It writes one plain record, and never a store's file: use `store put` for "
               "that.\n" SAVE_DETAILS,
    .example = "savelore save pack hero.json -o hero.sav\n"
               "savelore save pack rich.json --type player_profile -o rich.sav",
    .flags = {OUTPUT_FLAG, ROOT_FLAG, TYPE_FLAG, SCHEMA_FLAGS},
    .run = run_pack,
};

const struct command save_diff_command = {
    .name = "save diff",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "list what differs between two saves",
    .details = "Prints a line for each path that was added (+), removed (-) or changed (~), and "
               "exits 1 if there is any. The saves may be from different releases.\n" SAVE_DETAILS,
    .example = "savelore save diff before.sav after.sav\n"
               "savelore save diff saves/hero.copies/@previous.save saves/hero.save",
    .flags = {ROOT_FLAG, TYPE_FLAG, SCHEMA_FLAGS},
    .run = run_diff,
};

const struct command save_size_command = {
    .name = "save size",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "chart a save's bytes by field",
    .details = "Shows how much of its limit the save takes, and a bar for each field. The limit is "
               "the project's, or outside one the default.\n" SAVE_DETAILS,
    .example = "savelore save size hero.sav",
    .flags = {ROOT_FLAG, TYPE_FLAG, SCHEMA_FLAGS},
    .run = run_size,
};

const struct command save_sample_command = {
    .name = "save sample",
    .summary = "make up a save, as any release would have written it",
    .details = "Writes a record whose values differ from their defaults and whose versions are the "
               "release's, for testing migrations. The same seed gives the same bytes. It never "
               "writes a store's file: use `store put` for that.\n"
               "With --release, --schema says whose release it is: a lock, a project's folder or "
               "git:REV. Any other SCHEMA is then refused.",
    .example = "savelore save sample --type player_profile --release 1.0 -o old.sav",
    .flags =
        {
            {.name = "type",
             .value = "TYPE",
             .help = "the class, struct, union or root to make",
             .is_required = true},
            {.name = "release",
             .value = "RELEASE",
             .help = "a release of the project, or of --schema (default: the schema as it is now)"},
            {.name = "seed", .value = "NUMBER", .help = "chooses the values (default: 1)"},
            OUTPUT_FLAG,
            SCHEMA_FLAGS,
        },
    .run = run_sample,
};
