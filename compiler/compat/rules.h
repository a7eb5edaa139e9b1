/* Every rule, as data. The table feeds the messages, `savelore explain` and the manual's list. A
 * finding is a diagnostic that has a rule.
 *
 * To add a rule:
 * 1. Add its id below, and its row in rules.c. The tests run the row's example.
 * 2. Report it with add_finding (comparison.h): a change in compare.c or classes.c, and a warning,
 *    which is only for what is new since the last release, in warnings.c. advice.c words the longer
 *    remedies. Migrations have a file of each sort, and paging has one for both. project/ and
 *    resolve/ are below this layer, so they give their few rules by name. The rules about a lock's
 *    releases are reported in workspace/.
 * 3. Add a case to tests/gate/cases, and a line to the table in docs/changing-a-schema.md, which
 *    has the order of the ids and the words of `when`. */
#ifndef COMPAT_RULES_H
#define COMPAT_RULES_H

#include "support/diagnostics.h"

enum rule_id {
    RULE_FIELD_WITHOUT_DEFAULT,
    RULE_FIELD_REMOVED,
    RULE_FIELD_RETYPED,
    RULE_DEFAULT_REMOVED,
    RULE_VERSION_LOWERED,
    RULE_STRUCT_CHANGED,
    RULE_CLOSED_ENUM_CHANGED,
    RULE_ENUM_VALUE_REMOVED,
    RULE_ENUM_OPENED,
    RULE_CLOSED_UNION_CHANGED,
    RULE_UNION_VARIANT_REMOVED,
    RULE_UNION_VARIANT_RETYPED,
    RULE_UNION_OPENED,
    RULE_RANGE_NARROWED,
    RULE_TYPE_REMOVED,
    RULE_KIND_CHANGED,
    RULE_ROOT_REMOVED,
    RULE_ROOT_RETYPED,
    RULE_ROOT_UNPAGED,
    RULE_NAME_REUSED,
    RULE_MIGRATION_REMOVED,
    RULE_MIGRATION_CHANGED,
    RULE_STEP_CHANGED,

    RULE_FIELD_ADDED,
    RULE_DEFAULT_CHANGED,
    RULE_DEFAULT_ADDED,
    RULE_VERSION_RAISED,
    RULE_ENUM_VALUE_ADDED,
    RULE_ENUM_CLOSED,
    RULE_UNION_VARIANT_ADDED,
    RULE_UNION_CLOSED,
    RULE_RANGE_WIDENED,
    RULE_TYPE_ADDED,
    RULE_ROOT_ADDED,
    RULE_ROOT_PAGED,
    RULE_RENAMED,
    RULE_RETIRED,
    RULE_MIGRATION_ADDED,

    RULE_ROOT_CANNOT_GROW,
    RULE_ENUM_CANNOT_GROW,
    RULE_UNION_CANNOT_GROW,
    RULE_DEFAULT_NEAR_LIMIT,
    RULE_LIMIT_LOWERED,
    RULE_GROWTH_PAST_LIMIT,
    RULE_PAGING_ONE_WAY,
    RULE_MIGRATION_LATE,
    RULE_MIGRATION_ONE_WAY,
    RULE_MIGRATION_BEFORE_STEP,
    RULE_VERSION_WITHOUT_STEP,
    RULE_REPLACED_WITHOUT_MIGRATION,
    RULE_STEP_SKIPPED,
    RULE_DEFAULT_SETS_LEGACY,
    RULE_DEFAULT_UNDER_NATIVE,
    RULE_ATTRIBUTE_IGNORED,
    RULE_ENTRY_UNMATCHED,
    RULE_RELEASE_MISSING,
    RULE_RELEASE_WITHDRAWN,
    RULE_CONFIG_MISSING,

    RULE_RELEASE_DROPPED,
    RULE_RELEASES_CLASH,
    RULE_NOT_VERSE,
    RULE_NOT_PUBLISHED,
    RULE_NOT_CHECKED,
    RULE_COUNT
};

enum rule_kind {
    RULE_IS_BREAKING,
    RULE_IS_COMPATIBLE,
    RULE_IS_WARNING,
    RULE_IS_FAILURE, /* fails a check without being a change that breaks */
};

/* A project whose release 1.0 was `published`, and which now holds `now`. */
struct rule_example {
    const char *published;
    const char *now;
    const char *config;  /* the lines that savelore.yaml has gained since, or NULL */
    const char *command; /* the command that reports the rule, or NULL for `check` or `diff` */
};

struct rule {
    const char *name;
    enum rule_kind kind;
    const char *when;     /* a clause, with no full stop */
    const char *why;      /* sentences */
    const char *instead;  /* sentences; NULL for a compatible change */
    const char *rollback; /* for a change: what the older build does with newer saves */
    struct rule_example example;
};

extern const struct rule rules[RULE_COUNT];

/* Returns NULL if no rule has that name. */
const struct rule *rule_find(const char *name);

/* "breaking", "compatible", "warning" or "failure". */
const char *rule_kind_name(enum rule_kind kind);

/* The command line that reports the rule for its example. */
const char *rule_example_command(const struct rule *rule);

/* Adds a finding with the severity of its rule, and returns it for the caller to add to. */
struct diagnostic *report_finding(struct report *report, enum rule_id rule,
                                  struct location location, const char *subject,
                                  const char *message);

/* The diagnostic's rule. An error that has none counts as `not-checked`. */
const struct rule *rule_of(const struct diagnostic *diagnostic);

size_t findings_count(const struct report *findings, enum rule_kind kind);

#endif
