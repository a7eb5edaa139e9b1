/* What the commands on schemas share. */
#include "cli/gate.h"

#include <string.h>

#include "compat/compare.h"
#include "report/print.h"
#include "support/paths.h"

const char *const finding_formats[] = {"text", "json",     "github", "gitlab",
                                       "msvc", "markdown", NULL};

/* In the order of finding_formats. */
static const struct {
    void (*print)(struct text *out, const struct printout *printout);
    bool is_log; /* it is read where standard error is, which would show each error twice */
} printers[] = {
    {print_text, false},   {print_json, false}, {print_github, true},
    {print_gitlab, false}, {print_msvc, true},  {print_markdown, false},
};

bool gate_open(struct gate *gate, struct invocation *invocation, size_t first_path)
{
    struct project project = {
        .paths = invocation->operands + first_path,
        .path_count = invocation->operand_count - first_path,
    };
    project.config = config_for_paths(flag_value(invocation, "config"), project.paths,
                                      project.path_count, invocation->report);
    /* A project's own folder stands for its sources. */
    if (project.config && project.config->sources.count > 0 && project.path_count == 1 &&
        strcmp(path_absolute(invocation->pool, project.paths[0]),
               path_absolute(invocation->pool, project.config->folder)) == 0)
        project.path_count = 0;
    *gate = (struct gate){
        .invocation = invocation,
        .project = project,
        .entries = {.pool = invocation->pool},
        .findings = {.pool = invocation->pool},
    };
    return project.config != NULL;
}

void gate_read_lock(struct gate *gate, struct report *report)
{
    if (gate->project.config->source)
        gate->lock = project_lock(gate->project.config, &gate->lock_bytes, report);
}

bool gate_read_sources(struct gate *gate)
{
    return schema_version_of_project(&gate->project, gate->lock, &gate->sources, &gate->entries,
                                     gate->invocation->report);
}

static void note_partial_sources(const struct gate *gate)
{
    if (gate->project.path_count == 0 || gate->project.config->sources.count == 0)
        return;
    for (size_t i = 0; i < gate->findings.count; i++) {
        struct finding *const finding = gate->findings.items[i];
        if (finding->rule == &rules[RULE_TYPE_REMOVED] ||
            finding->rule == &rules[RULE_ROOT_REMOVED])
            finding->note = pool_format(
                gate->findings.pool,
                "%s\nonly the paths on the command line were read, not the config's `sources`",
                finding->note);
    }
}

void gate_compare(struct gate *gate, const struct schema_version *baseline)
{
    struct pool *const pool = gate->invocation->pool;
    struct findings *const findings = &gate->findings;
    compare(baseline, &gate->sources, findings);

    note_partial_sources(gate);

    /* A retired name that is used again shows in the config and against the lock, which knows more.
     */
    struct table reused = {0};
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i]->rule == &rules[RULE_NAME_REUSED])
            table_set(pool, &reused, findings->items[i]->subject, findings->items[i]);
    for (size_t i = 0; i < gate->entries.count; i++) {
        const struct diagnostic *const item = gate->entries.items[i];
        if (!item->rule)
            report_add(gate->invocation->report, item);
        else if (item->severity == SEVERITY_WARNING || !table_get(&reused, item->subject))
            findings_add_diagnostic(findings, item);
    }
}

enum exit_status gate_guard(struct gate *gate, bool with_warnings)
{
    struct report *const report = gate->invocation->report;
    gate_read_lock(gate, report);
    if (gate_read_sources(gate) && gate->lock) {
        struct schema_version baseline = {0};
        schema_version_of_lock(report->pool, gate->lock, &baseline);
        gate_compare(gate, &baseline);
    }
    const bool has_failed = report->error_count > 0;
    for (size_t i = 0; i < gate->findings.count; i++) {
        const struct finding *const finding = gate->findings.items[i];
        const struct diagnostic diagnostic = finding_diagnostic(finding);
        if (finding_fails(finding) || (with_warnings && finding->rule->kind == RULE_IS_WARNING))
            report_add(report, &diagnostic);
    }
    return has_failed ? STATUS_FAILED : report->error_count > 0 ? STATUS_FOUND : STATUS_FINE;
}

void gate_drop(struct gate *gate, enum rule_kind kind)
{
    const struct findings all = gate->findings;
    gate->findings = (struct findings){.pool = all.pool};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->rule->kind != kind)
            PUSH(all.pool, gate->findings.items, gate->findings.count, all.items[i]);
}

void gate_print(struct gate *gate, const char *verdict, bool is_diff)
{
    struct report *const report = gate->invocation->report;
    const char *const name = flag_value(gate->invocation, "format");
    size_t format = 0;
    while (name && strcmp(name, finding_formats[format]) != 0)
        format++;
    if (report->error_count > 0) {
        verdict = pool_format(report->pool, "The %s could not be finished: %s.",
                              is_diff ? "comparison" : "check",
                              counted(report->pool, report->error_count, "error"));
        if (format == 0 && gate->findings.count == 0)
            return;
    }
    for (size_t i = 0; format > 0 && i < report->count; i++)
        findings_add_diagnostic(&gate->findings, report->items[i]);
    if (printers[format].is_log)
        *report = (struct report){.pool = report->pool};
    const struct printout printout = {&gate->findings, verdict, is_diff, wants_colour(stdout)};
    printers[format].print(gate->invocation->out, &printout);
}

struct emit_options gate_emit_options(const struct gate *gate)
{
    const struct config *const config = gate->project.config;
    const char *name = flag_value(gate->invocation, "name");
    const char *prefix = flag_value(gate->invocation, "prefix");
    name = name ? name : config->name;
    prefix = prefix ? prefix : config->prefix;
    return (struct emit_options){name, prefix ? prefix : name};
}

const char *counted(struct pool *pool, size_t count, const char *noun)
{
    return pool_format(pool, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}
