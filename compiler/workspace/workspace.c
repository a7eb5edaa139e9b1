/* Loads a project's config, lock and sources, and compares the sources with a baseline. */
#include "workspace/workspace.h"

#include <string.h>

#include "compat/compare.h"
#include "support/paths.h"

bool workspace_open(struct workspace *workspace, const char *config_path, const char *const *paths,
                    size_t path_count, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct config *const config = config_for_paths(config_path, paths, path_count, report);
    /* A project's own folder stands for its sources. */
    if (config && config->sources.count > 0 && path_count == 1 &&
        strcmp(path_absolute(pool, paths[0]), path_absolute(pool, config->folder)) == 0)
        path_count = 0;
    *workspace = (struct workspace){
        .project = {config, paths, path_count},
        .entry_problems = {.pool = pool},
        .findings = {.pool = pool},
        .report = report,
    };
    return config != NULL;
}

/* Reads the project's lock, if there is a project, and makes it the baseline. */
static void read_lock(struct workspace *workspace, struct report *faults)
{
    if (workspace->project.config->source)
        workspace->lock = project_lock(workspace->project.config, &workspace->lock_bytes, faults);
    if (workspace->lock)
        workspace->baseline = schema_version_of_lock(faults->pool, workspace->lock);
}

/* Returns whether the sources are fit to compare. */
static bool read_sources(struct workspace *workspace)
{
    return schema_version_of_project(&workspace->project, workspace->lock, &workspace->sources,
                                     &workspace->entry_problems, workspace->report);
}

/* Adds the findings from the baseline to the sources, and then those about the config's entries. */
static void find_changes(struct workspace *workspace)
{
    struct report *const findings = &workspace->findings;
    const struct project *const project = &workspace->project;
    const bool is_partial = project->path_count > 0 && project->config->sources.count > 0;
    struct table reused = {0};
    compare(&workspace->baseline, &workspace->sources, findings);
    for (size_t i = 0; i < findings->count; i++) {
        struct diagnostic *const finding = findings->items[i];
        const struct rule *const rule = rule_of(finding);
        if (is_partial && (rule == &rules[RULE_TYPE_REMOVED] || rule == &rules[RULE_ROOT_REMOVED]))
            finding->note = pool_format(
                findings->pool,
                "%s\nonly the paths on the command line were read, not the config's `sources`",
                finding->note);
        if (rule == &rules[RULE_NAME_REUSED])
            table_set(findings->pool, &reused, finding->subject, finding);
    }
    /* A retired name that is used again is found both in the entries and by the comparison. Only
     * the comparison's finding is kept, since it says more. */
    for (size_t i = 0; i < workspace->entry_problems.count; i++) {
        const struct diagnostic *const problem = workspace->entry_problems.items[i];
        if (!problem->rule)
            report_add(workspace->report, problem);
        else if (problem->severity == SEVERITY_WARNING || !table_get(&reused, problem->subject))
            report_add(findings, problem);
    }
}

static void drop_findings(struct report *findings, enum severity severity)
{
    const struct report all = *findings;
    *findings = (struct report){.pool = all.pool};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->severity != severity)
            report_add(findings, all.items[i]);
}

/* Makes findings of the warnings that reading the sources drew, so that a check lists all alike. */
static void adopt_warnings(struct workspace *workspace)
{
    const struct report all = *workspace->report;
    *workspace->report = (struct report){.pool = all.pool};
    for (size_t i = 0; i < all.count; i++) {
        const bool is_finding = all.items[i]->severity == SEVERITY_WARNING && all.items[i]->rule;
        report_add(is_finding ? &workspace->findings : workspace->report, all.items[i]);
    }
}

void workspace_load(struct workspace *workspace)
{
    read_lock(workspace, workspace->report);
    if (read_sources(workspace) && workspace->lock)
        find_changes(workspace);
}

/* Whether our lock has the release at `index` in theirs. It also counts if it was published again
 * after those of another branch, which is how a conflict in the lock is resolved. */
static bool keeps_release(const struct lock *ours, const struct lock *theirs, size_t index)
{
    const struct release *const wanted = &theirs->releases[index];
    if (index < ours->release_count && strcmp(ours->releases[index].digest, wanted->digest) == 0)
        return true;
    const struct release *const again = lock_find_release(ours, wanted->name);
    return again && (size_t)(again - ours->releases) > index;
}

/* Reports the first release that the lock of a git revision has, and that the project's lacks. The
 * lock where the two branches parted tells a release that was dropped from one not yet merged. */
static void compare_locks(struct workspace *workspace, const char *revision)
{
    struct pool *const pool = workspace->report->pool;
    const struct lock *const ours = workspace->lock;
    const struct lock *const theirs = workspace->baseline.lock;
    size_t kept = 0;
    while (kept < theirs->release_count && keeps_release(ours, theirs, kept))
        kept++;
    if (kept == theirs->release_count)
        return;
    const struct lock *const fork = lock_at_fork(pool, workspace->project.config, revision);
    const struct release *lost = fork ? NULL : &theirs->releases[kept];
    for (size_t i = 0; fork && !lost && i < fork->release_count; i++)
        if (!keeps_release(ours, fork, i) && lock_find_release(theirs, fork->releases[i].name))
            lost = &fork->releases[i];

    const char *const name = lost ? lost->name : theirs->releases[kept].name;
    struct diagnostic *const finding = report_finding(
        &workspace->findings, lost ? RULE_RELEASE_DROPPED : RULE_RELEASE_MISSING,
        (struct location){ours->source, 0, 0}, name,
        pool_format(pool, "this lock lacks release %s as git:%s has it", name, revision));
    if (!lost) {
        finding->note = "the branch is behind, and its lock does not guard that release's saves";
        finding->help = "merge the other branch, and take its lock";
        return;
    }
    finding->note =
        pool_format(pool, "%s. Once merged, nothing would guard that release's saves",
                    fork ? "the branch had it, and dropped it"
                         : "git cannot tell whether the branch dropped it or is only behind");
    finding->help = pool_format(
        pool, "take the whole lock from git:%s, and publish this branch's own releases again%s",
        revision,
        fork ? ""
             : "\nif the branch is only behind, merge, or fetch the history with `git fetch "
               "--unshallow`");
}

/* Reports each change that the project's own lock lacks. Those that break are among the findings
 * already, unless the baseline is not that lock. */
static void find_unpublished(struct workspace *workspace, bool with_breaks)
{
    struct pool *const pool = workspace->report->pool;
    const struct schema_version published = schema_version_of_lock(pool, workspace->lock);
    struct report changes = {.pool = pool};
    compare(&published, &workspace->sources, &changes);
    for (size_t i = 0; i < changes.count; i++) {
        const struct diagnostic *const change = changes.items[i];
        if (change->severity == SEVERITY_NOTICE ||
            (with_breaks && change->severity == SEVERITY_ERROR))
            report_finding(&workspace->findings, RULE_NOT_PUBLISHED, change->location,
                           change->subject,
                           pool_format(pool, "%s, and that is in no release", change->message))
                ->help = "run `savelore publish RELEASE`, and commit the lock";
    }
}

bool workspace_check(struct workspace *workspace, const char *against, bool must_be_published)
{
    struct report *const report = workspace->report;
    struct schema_version *const baseline = &workspace->baseline;
    struct report lock_faults = {.pool = report->pool};
    read_lock(workspace, against && !must_be_published ? &lock_faults : report);
    const bool has_baseline =
        against ? schema_version_named(&workspace->project, against, PREFER_LOCK, baseline, report)
                : workspace->lock != NULL;
    if (!read_sources(workspace) || !has_baseline)
        return false;

    find_changes(workspace);
    adopt_warnings(workspace);
    drop_findings(&workspace->findings, SEVERITY_NOTICE);
    if (against && baseline->is_from_git && baseline->lock && workspace->lock)
        compare_locks(workspace, against + strlen("git:"));
    if (must_be_published && workspace->lock)
        find_unpublished(workspace, against != NULL);
    /* A branch that edited its lock to hide a break is told of the break, not of the damage. */
    if (findings_count(&workspace->findings, RULE_IS_BREAKING) == 0) {
        const struct emit_options options = workspace_emit_options(workspace, NULL, NULL);
        for (size_t i = 0; baseline->is_from_git && i < lock_faults.count; i++)
            report_add(report, lock_faults.items[i]);
        emit_check(workspace->sources.schema, &options, report);
    }
    return true;
}

bool workspace_diff(struct workspace *workspace, const char *old, const char *now)
{
    struct report *const report = workspace->report;
    struct project *const project = &workspace->project;
    /* The lock only improves the messages about entries, so its faults are left to `check`. */
    struct report lock_faults = {.pool = report->pool};
    if (!now)
        read_lock(workspace, &lock_faults);
    /* Outside a project, both sides use the project that holds `now`, or else `old`. */
    const char *const sides[] = {now, old};
    for (size_t i = 0; now && i < COUNT_OF(sides) && !project->config->source; i++)
        if (!(project->config = config_for_paths(NULL, &sides[i], 1, report)))
            return false;
    const bool has_old =
        schema_version_named(project, old, PREFER_SOURCES, &workspace->baseline, report);
    const bool has_new =
        now ? schema_version_named(project, now, PREFER_SOURCES, &workspace->sources, report)
            : read_sources(workspace);
    if (!has_old || !has_new)
        return false;
    find_changes(workspace);
    drop_findings(&workspace->findings, SEVERITY_WARNING);
    return true;
}

struct emit_options workspace_emit_options(const struct workspace *workspace, const char *name,
                                           const char *prefix)
{
    name = name ? name : workspace->project.config->name;
    prefix = prefix ? prefix : workspace->project.config->prefix;
    return (struct emit_options){name, prefix ? prefix : name};
}
