/* A merge keeps each side's edits. So a side answers for a finding unless the fork's sources draw
 * the same one, and the side has left that declaration as the fork had it. */
#include "workspace/branches.h"

#include <string.h>

#include "compat/declarations.h"
#include "compat/lines.h"
#include "model/keys.h"
#include "project/past_version.h"
#include "workspace/releases.h"

struct fork_versions read_forks(const struct workspace *workspace)
{
    struct pool *const pool = workspace->report->pool;
    const struct revision *const revision = &workspace->baseline.revision;
    if (!workspace->baseline.is_from_git)
        return (struct fork_versions){0};
    const struct forks forks = git_find_forks(pool, revision);
    struct fork_versions versions = {
        .is_behind = forks.count == 0 || strcmp(forks.items->commit, revision->commit) != 0,
        .is_merging = forks.is_merging};
    struct report ignored = {.pool = pool};
    for (size_t i = 0; i < forks.count; i++) {
        struct schema_version version = workspace->baseline;
        if (!versions.is_behind ||
            schema_version_at(&workspace->project, &forks.items[i], PREFER_SOURCES, &version,
                              &ignored) ||
            schema_version_at(&workspace->project, &forks.items[i], PREFER_LOCK, &version,
                              &ignored))
            PUSH(pool, versions.items, versions.count, version);
    }
    return versions;
}

static const char *identity(struct pool *pool, const struct rule *rule, const char *key)
{
    return pool_format(pool, "%s %s", rule->name, key);
}

/* Whether the fork drew the finding too, or lacked the whole type of a member that is missing. */
static bool is_inherited(struct pool *pool, const struct table *at_fork,
                         const struct diagnostic *finding)
{
    const struct rule *const rule = rule_of(finding);
    const bool is_missing_member = rule == &rules[RULE_FIELD_REMOVED] ||
                                   rule == &rules[RULE_ENUM_VALUE_REMOVED] ||
                                   rule == &rules[RULE_UNION_VARIANT_REMOVED];
    return table_get(at_fork, identity(pool, rule, finding->key)) ||
           (is_missing_member && table_get(at_fork, identity(pool, &rules[RULE_TYPE_REMOVED],
                                                             key_of_type(pool, finding->key))));
}

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* `findings` are those from `baseline` to `side`. */
static void drop_inherited(const struct schema_version *baseline, struct schema_version fork,
                           const struct schema_version *side, struct report *findings)
{
    struct pool *const pool = findings->pool;
    struct report fork_findings = {.pool = pool};
    struct table at_fork = {0};
    fork.is_verse = side->is_verse;
    compare_lines(baseline, &fork, &fork_findings);
    for (size_t i = 0; i < fork_findings.count; i++) {
        const struct diagnostic *const finding = fork_findings.items[i];
        table_set(pool, &at_fork, identity(pool, rule_of(finding), finding->key), finding);
    }
    const struct table then = spell_declarations(pool, fork.schema);
    const struct table now = spell_declarations(pool, side->schema);
    const struct report all = *findings;
    *findings = (struct report){.pool = pool};
    for (size_t i = 0; i < all.count; i++) {
        const char *const key = all.items[i]->key;
        if (!key || !is_inherited(pool, &at_fork, all.items[i]) ||
            !is_same_text(table_get(&then, key), table_get(&now, key)))
            report_add(findings, all.items[i]);
    }
}

static bool has_release_of_its_own(const struct lock *ours, const struct lock *theirs)
{
    for (size_t i = 0; i < ours->release_count; i++)
        if (ours->binds[i] && !(theirs && lock_find_same(theirs, ours->releases[i])))
            return true;
    return false;
}

/* Sources that the revision's own check would refuse to read are left to that check. */
static void find_their_breaks(struct workspace *workspace, const struct fork_versions *forks)
{
    struct pool *const pool = workspace->report->pool;
    const struct lock *const their_lock = workspace->baseline.published;
    struct schema_version ours =
        schema_version_of_line(pool, lock_last_line(workspace->project.lock));
    struct schema_version theirs;
    struct report ignored = {.pool = pool};
    struct report breaks = {.pool = pool};
    if (!has_release_of_its_own(workspace->project.lock, their_lock) ||
        (their_lock && !apply_withdrawals(&ours, their_lock, &ignored)) ||
        !schema_version_at(&workspace->project, &workspace->baseline.revision, PREFER_SOURCES,
                           &theirs, &ignored))
        return;
    theirs.is_verse = workspace->sources.is_verse;
    compare_lines(&ours, &theirs, &breaks);
    for (size_t i = 0; i < forks->count; i++)
        drop_inherited(&ours, forks->items[i], &theirs, &breaks);
    struct table reported = {0};
    for (size_t i = 0; i < workspace->findings.count; i++) {
        const struct diagnostic *const finding = workspace->findings.items[i];
        if (finding->key && finding->severity == SEVERITY_ERROR)
            table_set(pool, &reported, finding->key, finding);
    }
    for (size_t i = 0; i < breaks.count; i++) {
        struct diagnostic *const finding = breaks.items[i];
        if (finding->severity != SEVERITY_ERROR || table_get(&reported, finding->key))
            continue;
        finding->note = pool_format(pool, "%s\n%s has made this change since the branch left it",
                                    finding->note, theirs.label);
        finding->help = pool_format(pool, "merge it in, and then %s", finding->help);
        report_add(&workspace->findings, finding);
    }
}

static void warn_of_gains(struct workspace *workspace)
{
    const char *const name = workspace->baseline.revision.name;
    struct diagnostic *const finding = report_finding(
        &workspace->findings, RULE_RELEASE_MISSING, workspace->sources.start, name,
        pool_format(workspace->report->pool,
                    "the sources lack what git:%s has gained since the branch left it", name));
    finding->note = "until the two are merged, its saves may not load";
    finding->help = "merge it in. `savelore diff` lists the changes";
}

void judge_as_merged(struct workspace *workspace, const struct fork_versions *forks)
{
    if (!forks->is_behind || forks->count == 0)
        return;
    const size_t errors = workspace->findings.error_count;
    for (size_t i = 0; i < forks->count; i++)
        drop_inherited(&workspace->baseline, forks->items[i], &workspace->sources,
                       &workspace->findings);
    workspace->gains = errors - workspace->findings.error_count;
    /* Where both sides have a lock, the release that is missing is named instead. */
    if (workspace->gains > 0 && !has_other_lock(workspace))
        warn_of_gains(workspace);
    if (workspace->project.lock)
        find_their_breaks(workspace, forks);
}
