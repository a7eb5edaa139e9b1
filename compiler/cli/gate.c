/* What the commands on schemas share. */
#include "cli/gate.h"

bool gate_open(struct gate *gate, struct invocation *invocation, size_t first_path)
{
    const struct project project = {
        .config = config_open(flag_value(invocation, "config"), invocation->report),
        .paths = invocation->operands + first_path,
        .path_count = invocation->operand_count - first_path,
    };
    *gate = (struct gate){.invocation = invocation, .project = project};
    return project.config != NULL;
}

enum exit_status gate_guard(struct gate *gate, bool with_warnings)
{
    struct report *const report = gate->invocation->report;
    (void)with_warnings;
    if (gate->project.config->source)
        gate->lock = project_lock(gate->project.config, &gate->lock_bytes, report);
    edition_of_project(&gate->project, gate->lock, &gate->sources, report, report);
    return report->error_count == 0 ? STATUS_FINE : STATUS_FAILED;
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
