/* `savelore check`: would the sources break a published save? */
#include <string.h>

#include "cli/gate.h"
#include "compat/compare.h"

/* Adds each change that the project's own lock lacks. Those that break are listed already, unless
 * the baseline is another. */
static void find_unpublished(struct gate *gate, bool with_breaks)
{
    struct pool *const pool = gate->invocation->pool;
    struct findings changes = {.pool = pool};
    struct schema_version published = {0};
    schema_version_of_lock(pool, gate->lock, &published);
    compare(&published, &gate->sources, &changes);
    for (size_t i = 0; i < changes.count; i++) {
        const struct finding *const change = changes.items[i];
        if (change->rule->kind == RULE_IS_COMPATIBLE || (with_breaks && finding_fails(change)))
            findings_add(&gate->findings, RULE_NOT_PUBLISHED, change->location, change->subject,
                         pool_format(pool, "%s, and that is in no release", change->message))
                ->help = "run `savelore publish RELEASE`, and commit the lock";
    }
}

static const char *verdict_of(const struct gate *gate, const struct schema_version *baseline)
{
    struct pool *const pool = gate->invocation->pool;
    const size_t breaks = findings_count(&gate->findings, RULE_IS_BREAKING);
    const size_t unpublished = findings_count(&gate->findings, RULE_IS_FAILURE);
    const size_t releases = baseline->lock ? baseline->lock->release_count : 1;
    const char *const label =
        pool_format(pool, "%s%s", baseline->label, releases > 1 ? " or earlier" : "");
    if (breaks > 0)
        return pool_format(pool, "%s would break saves from %s.", counted(pool, breaks, "change"),
                           label);
    for (size_t i = 0; i < gate->findings.count; i++)
        if (gate->findings.items[i]->rule == &rules[RULE_RELEASE_DROPPED])
            return "The lock must keep every release.";
    if (unpublished > 0)
        return pool_format(pool, "%s must be published first.",
                           counted(pool, unpublished, "change"));
    if (releases == 0)
        return "Nothing has been published yet, so no save can break.";
    return pool_format(pool, "Nothing breaks saves from %s.", label);
}

/* Returns NULL if the check could not be made. */
static const char *examine(struct gate *gate)
{
    struct report *const report = gate->invocation->report;
    const char *const against = flag_value(gate->invocation, "against");
    const bool wants_published = flag_value(gate->invocation, "published") != NULL;
    const bool needs_lock = !against || wants_published;
    struct report lock_faults = {.pool = report->pool};
    struct schema_version baseline = {0};
    if (needs_lock &&
        !config_require(gate->project.config, "there is no lock to check against",
                        against ? "leave out --published" : "name a baseline with --against",
                        report))
        return NULL;
    gate_read_lock(gate, needs_lock ? report : &lock_faults);
    if (!against && gate->lock)
        schema_version_of_lock(report->pool, gate->lock, &baseline);
    const bool has_baseline =
        against ? schema_version_named(&gate->project, against, PREFER_LOCK, &baseline, report)
                : gate->lock != NULL;
    if (!gate_read_sources(gate) || !has_baseline)
        return NULL;

    gate_compare(gate, &baseline);
    gate_drop(gate, RULE_IS_COMPATIBLE);
    if (baseline.is_from_git && baseline.lock && gate->lock)
        compare_locks(gate->project.config, gate->lock, against + strlen("git:"), baseline.lock,
                      &gate->findings);
    if (wants_published && gate->lock)
        find_unpublished(gate, against != NULL);
    /* A branch that edited its lock to hide a break is told of the break. */
    if (findings_count(&gate->findings, RULE_IS_BREAKING) == 0) {
        const struct emit_options options = gate_emit_options(gate);
        for (size_t i = 0; baseline.is_from_git && i < lock_faults.count; i++)
            report_add(report, lock_faults.items[i]);
        emit_check(gate->sources.schema, &options, report);
    }
    return verdict_of(gate, &baseline);
}

static enum exit_status run_check(struct invocation *invocation)
{
    struct gate gate;
    const char *const verdict = gate_open(&gate, invocation, 0) ? examine(&gate) : NULL;
    const size_t failures = findings_count(&gate.findings, RULE_IS_BREAKING) +
                            findings_count(&gate.findings, RULE_IS_FAILURE);
    const enum exit_status status = !verdict || invocation->report->error_count > 0 ? STATUS_FAILED
                                    : failures > 0                                  ? STATUS_FOUND
                                                                                    : STATUS_FINE;
    gate_print(&gate, verdict, false);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "[PATH...]",
    .max_operands = SIZE_MAX,
    .summary = "refuse changes that would break published saves",
    .details = "Holds the sources against every release in the lock, and lists what would break, "
               "with a way forward for each, and warnings. It exits with 1 on a break, and with 2 "
               "if it could not check.\n"
               "SCHEMA is a file, a folder, a lock, a release's name or git:REV. A revision stands "
               "for its lock, or for its sources if it has none.\n" PATH_DETAILS,
    .example = "savelore check\nsavelore check --against git:origin/main --format github\n"
               "savelore check new.verse --against old.verse",
    .flags =
        {
            {.name = "against", .value = "SCHEMA", .help = "the baseline, in place of the lock"},
            {.name = "published", .help = "also fail on any change that is in no release"},
            FORMAT_FLAG,
            CONFIG_FLAG,
        },
    .run = run_check,
};
