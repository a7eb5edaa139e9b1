/* What a comparison finds. */
#ifndef COMPAT_FINDINGS_H
#define COMPAT_FINDINGS_H

#include "compat/rules.h"
#include "support/diagnostics.h"

struct finding {
    const struct rule *rule;
    const char *group;   /* the type or root that it is about, or NULL */
    const char *subject; /* such as "player_profile.XP", or "" */
    struct location location;
    const char *message;
    const char *note; /* of a change: what existing saves will see */
    const char *help; /* a way forward, or NULL; code and entries stand between backticks */
};

struct findings {
    struct pool *pool;
    struct finding **items;
    size_t count;
};

/* Returns the new finding, for the caller to fill in. */
struct finding *findings_add(struct findings *findings, enum rule_id rule, struct location location,
                             const char *subject, const char *message);

/* Takes in what an earlier stage reported. An error that has no rule becomes `not-checked`. */
void findings_add_diagnostic(struct findings *findings, const struct diagnostic *diagnostic);

size_t findings_count(const struct findings *findings, enum rule_kind kind);

/* Whether it makes a check fail. */
bool finding_fails(const struct finding *finding);

struct diagnostic finding_diagnostic(const struct finding *finding);

#endif
