/* The state of one comparison, for the files that carry it out. */
#ifndef COMPAT_COMPARISON_H
#define COMPAT_COMPARISON_H

#include "compat/findings.h"
#include "compat/pairs.h"
#include "project/schema_version.h"

struct comparison {
    struct pool *pool;
    const struct schema_version *old;
    const struct schema_version *now;
    const struct pairs *types;
    const struct pairs *roots;
    struct table routes; /* in the new schema */
    struct findings *findings;
};

/* A type or root, or a member of `owner`, which is NULL for the first two. */
struct place {
    const struct pair *owner;
    const struct pair *pair;
};

/* Such as "player_profile.XP", by the newest names. */
const char *place_name(struct pool *pool, struct place place);

/* What the old side's lock knows of it. Without a lock, every member is NULL. */
struct past place_past(const struct comparison *comparison, struct place place);

/* "saves from release 1.0 to 1.2", for those written since the release `first`, which may be NULL.
 */
const char *saves_since(const struct comparison *comparison, const char *first);

/* Adds a finding whose message is the place's name and then the formatted words. */
struct finding *found(const struct comparison *comparison, enum rule_id rule, struct place place,
                      const char *format, ...) PRINTF_LIKE(4, 5);

/* What is alike for all things: that one is gone, has lost its entry or is renamed. Returns whether
 * both sides have it. `removal` is the rule for its loss. */
bool compare_names(const struct comparison *comparison, struct place place, enum rule_id removal);

/* Of a type that has kept its kind. */
void compare_members(const struct comparison *comparison, const struct pair *type);

/* Legal traps in what the new side adds. */
void find_traps(const struct comparison *comparison);

/* Warns of new fields whose defaults could take a stored save past a fixed limit. */
void find_growth_past_limits(const struct comparison *comparison);

#endif
