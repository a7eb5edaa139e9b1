/* `savelore diff`: every change between two schemas, and what it means for saves. */
#include "cli/gate.h"

/* Returns NULL if the comparison could not be made. */
static const char *examine(struct gate *gate)
{
    const struct invocation *const invocation = gate->invocation;
    struct pool *const pool = invocation->pool;
    const struct schema_version *const now = &gate->sources;
    struct schema_version old;
    /* The lock only sharpens what is said of entries, so its faults are left to `check`. */
    struct report lock_faults = {.pool = pool};
    if (invocation->operand_count == 1)
        gate_read_lock(gate, &lock_faults);
    /* Outside a project, that of NEW, or else of OLD, holds for both. */
    for (size_t i = 2;
         invocation->operand_count == 2 && i-- > 0 && !gate->project.config->source;) {
        const struct config *const config =
            config_for_paths(NULL, &invocation->operands[i], 1, invocation->report);
        if (!config)
            return NULL;
        gate->project.config = config;
    }
    const bool has_old = schema_version_named(&gate->project, invocation->operands[0],
                                              PREFER_SOURCES, &old, invocation->report);
    const bool has_new =
        invocation->operand_count == 1
            ? gate_read_sources(gate)
            : schema_version_named(&gate->project, invocation->operands[1], PREFER_SOURCES,
                                   &gate->sources, invocation->report);
    if (!has_old || !has_new)
        return NULL;
    gate_compare(gate, &old);
    gate_drop(gate, RULE_IS_WARNING);

    const size_t breaks = findings_count(&gate->findings, RULE_IS_BREAKING);
    const char *const sides = pool_format(pool, "from %s to %s", old.label, now->label);
    if (gate->findings.count == 0)
        return pool_format(pool, "No changes %s.", sides);
    return pool_format(pool, "%s %s: %s.", counted(pool, gate->findings.count, "change"), sides,
                       breaks == 0 ? "existing saves still load"
                                   : pool_format(pool, "%zu would break existing saves", breaks));
}

static enum exit_status run_diff(struct invocation *invocation)
{
    struct gate gate;
    const char *const verdict =
        gate_open(&gate, invocation, invocation->operand_count) ? examine(&gate) : NULL;
    const enum exit_status status = !verdict || invocation->report->error_count > 0 ? STATUS_FAILED
                                    : gate.findings.count > 0                       ? STATUS_FOUND
                                                                                    : STATUS_FINE;
    gate_print(&gate, verdict, true);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD [NEW]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "list every change between two schemas",
    .details =
        "Lists every change from OLD to NEW, by type. For each it tells what existing saves "
        "will see after the update, and what a build of OLD will do with newer saves after a "
        "rollback. It exits with 1 if there is any difference.\n"
        "OLD and NEW are each a file, a folder, a lock, a release's name or git:REV. NEW "
        "defaults to the project's sources.",
    .example = "savelore diff 1.0\nsavelore diff git:main --format markdown\nsavelore diff "
               "old.verse new.verse",
    .flags = {FORMAT_FLAG, CONFIG_FLAG},
    .run = run_diff,
};
