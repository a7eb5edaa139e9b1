/* `savelore publish`: adds the sources to the lock as a release. */
#include "cli/gate.h"
#include "support/files.h"

static enum exit_status run_publish(struct invocation *invocation)
{
    struct report *const report = invocation->report;
    const char *const name = invocation->operands[0];
    struct gate gate;
    if (!gate_open(&gate, invocation, 1) || !release_name_check(name, report) ||
        !config_require(gate.project.config, "a release is published to a project's lock",
                        "name its config with --config", report))
        return STATUS_FAILED;
    const char *const path = gate.project.config->lock;
    if (!file_claim(path)) {
        report_error(report, (struct location){0}, "another publish is writing %s", path)->help =
            "nothing was published; run this again when that one has finished";
        return STATUS_FAILED;
    }
    const enum exit_status status = gate_guard(&gate, true);
    if (status != STATUS_FINE)
        return status;

    const struct emit_options options = gate_emit_options(&gate);
    if (!emit_check(gate.sources.schema, &options, report) ||
        !lock_append(gate.lock, name, gate.sources.schema, &gate.lock_bytes, report) ||
        !file_write(path, gate.lock_bytes.data, gate.lock_bytes.size, report))
        return STATUS_FAILED;
    text_format(
        invocation->out, "Published release %s, with %s. Commit %s.\n", name,
        counted(invocation->pool, findings_count(&gate.findings, RULE_IS_COMPATIBLE), "change"),
        printable_lines(invocation->pool, path, " "));
    return STATUS_FINE;
}

const struct command publish_command = {
    .name = "publish",
    .operands = "RELEASE [PATH...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "record a release in the lock",
    .details = "Checks the sources, and adds what has changed to savelore.lock under the name "
               "RELEASE. From then on, no change may break that release's saves. Run it before a "
               "build reaches players, and commit the lock. On a break, the lock stays as it "
               "is.\n" PATH_DETAILS,
    .example = "savelore publish 1.0",
    .flags = {CONFIG_FLAG},
    .run = run_publish,
};
