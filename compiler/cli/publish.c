/* `savelore publish`: adds the sources to the lock as a release. */
#include "cli/gate.h"
#include "project/lock_write.h"
#include "support/files.h"

static enum exit_status run_publish(struct invocation *invocation)
{
    struct report *const report = invocation->report;
    const char *const name = invocation->operands[0];
    struct workspace workspace;
    if (!gate_open(&workspace, invocation, 1) || !release_name_check(name, report) ||
        !config_require(workspace.project.config, "a release is published to a project's lock",
                        "name its config with --config", report))
        return STATUS_FAILED;
    const char *const path = workspace.project.config->lock;
    if (!svl_path_claim(path)) {
        report_error(report, nowhere, "another publish is writing %s", path)->help =
            "nothing was published; run this again when that one has finished";
        return STATUS_FAILED;
    }
    const enum exit_status status = gate_guard(&workspace, true);
    if (status != STATUS_FINE)
        return status;

    const struct emit_options options = workspace_emit_options(&workspace, NULL, NULL);
    if (!emit_check(workspace.sources.schema, &options, report) ||
        !lock_append(workspace.lock, name, workspace.sources.schema, &workspace.lock_bytes,
                     report) ||
        !file_write(path, workspace.lock_bytes.data, workspace.lock_bytes.size, report))
        return STATUS_FAILED;
    text_format(invocation->out, "Published release %s, with %s. Commit %s.\n", name,
                counted(invocation->pool, findings_count(&workspace.findings, RULE_IS_COMPATIBLE),
                        "change"),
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
