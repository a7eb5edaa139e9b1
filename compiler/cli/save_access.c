/* Finds the schema of a `savelore save` command, and reports what is wrong with its saves. */
#include "cli/save_access.h"

#include "model/engine_values.h"
#include "project/schema_argument.h"
#include "saves/damage.h"
#include "saves/mirrors.h"
#include "saves/refinements.h"

static const struct schema *find_schema(const char *config, const char *argument,
                                        const char *release, struct report *report)
{
    const struct config *const project = argument ? NULL : config_open(config, report);
    if (!argument &&
        !(project && config_require(project, "this needs a schema", "give --schema", report)))
        return NULL;
    return release ? release_resolve(config, argument, release, report)
                   : schema_resolve(config, argument, report);
}

bool save_job_start(struct save_job *job, struct invocation *invocation, enum schema_need need)
{
    const char *const config = flag_value(invocation, "config");
    const char *const argument = flag_value(invocation, "schema");
    const char *const release = flag_value(invocation, "release");
    const char *const type = flag_value(invocation, "type");
    *job = (struct save_job){invocation, {.chosen_name = type}, {.pool = invocation->pool}};
    const bool is_required = need == SCHEMA_REQUIRED || config || argument;
    if (!is_required && !type && need == SCHEMA_IF_NAMED)
        return true;
    struct report *const report = is_required ? invocation->report : &job->schema_errors;
    const struct schema *schema = find_schema(config, argument, release, report);
    if (schema && !(need == SCHEMA_REQUIRED && schema_has_stand_ins(schema)) &&
        !schema_check_computed(schema, "reading or writing a save", report))
        schema = NULL;
    if (!schema && !is_required)
        return true;
    return catalog_fill(&job->catalog, schema, invocation->report);
}

struct diagnostic *save_job_refuse(struct save_job *job, const struct save *save)
{
    struct pool *const pool = job->invocation->pool;
    struct report *const report = job->invocation->report;
    const bool lacks_type = save->is_bare && !save->descriptor;
    /* If --type was given but the schema could not be read, the schema's errors are the cause. */
    if (job->catalog.chosen_name && lacks_type && job->schema_errors.count > 0) {
        for (size_t i = 0; i < job->schema_errors.count; i++)
            PUSH(pool, report->items, report->count, job->schema_errors.items[i]);
        job->schema_errors.count = 0;
        return report->items[report->count - 1];
    }
    struct diagnostic *const error =
        report_error(report, nowhere, "%s: %s", save->label, error_spell(pool, &save->error));
    if (lacks_type)
        error->help = "give --type TYPE, and outside a project also --schema SCHEMA";
    else if (save->error.status == SVL_WRONG_TYPE && job->catalog.chosen_name &&
             !job->catalog.chosen)
        error->help =
            "no schema was read, so --type is the name that the save gives; or leave it out";
    if (save_is_damaged(save)) {
        error->note = damage_locate(pool, save);
        error->help = "`savelore save show --salvage` prints what can still be read";
    }
    return error;
}

bool save_job_read(struct save_job *job, size_t operand, struct saves *saves)
{
    const struct invocation *const invocation = job->invocation;
    bool is_sound = saves_read(invocation->operands[operand], flag_value(invocation, "root"),
                               &job->catalog, saves, invocation->report);
    for (size_t i = 0; i < saves->count; i++) {
        if (saves->items[i].error.status != SVL_OK) {
            save_job_refuse(job, &saves->items[i]);
            is_sound = false;
        }
    }
    return is_sound;
}

static void warn_of_mirrors(const struct save_job *job, const struct save *save)
{
    const char *const mirrors = mirrors_list(job->invocation->pool, &job->catalog, save);
    if (!mirrors)
        return;
    struct diagnostic *const warning =
        report_warning(job->invocation->report, nowhere,
                       "%s holds some values twice, for older builds", save->label);
    warning->note = mirrors;
    warning->help = "if you edited one side, edit the other too, or a game may undo the edit";
}

bool save_job_check_edits(const struct save_job *job, const struct save *save)
{
    if (save->is_json && !save->is_bare)
        warn_of_mirrors(job, save);
    const char *const fault = refinements_check(job->invocation->pool, &job->catalog, save);
    /* What was salvaged must always pack, although a lost number has become zero. */
    const bool is_refused = fault && save->is_json && !save->is_salvaged;
    if (!fault)
        return true;
    struct diagnostic *const problem = (is_refused ? report_error : report_warning)(
        job->invocation->report, nowhere, "%s: %s", save->label, fault);
    if (is_refused && !save->is_bare)
        problem->help = "if the save is from a release with a wider range, give that with --schema";
    return !is_refused;
}
