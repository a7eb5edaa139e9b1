/* The wording and placing that every kind of finding shares. */
#include "compat/comparison.h"

#include <string.h>

#include "compat/advice.h"
#include "model/names.h"

static const struct thing *newest(const struct pair *pair)
{
    return pair->now ? pair->now : pair->old;
}

const char *place_name(struct pool *pool, struct place place)
{
    return qualified_name(pool, place.owner ? place.owner->now->name : NULL,
                          newest(place.pair)->name);
}

struct past place_past(const struct comparison *comparison, struct place place)
{
    const struct lock *const lock = comparison->old->lock;
    const struct thing *const old = place.pair->old;
    const struct past *past = NULL;
    if (lock && old && place.owner)
        past = lock_member_past(lock, place.owner->old->stored_name, old->stored_name);
    else if (lock && old)
        past = (old->root ? lock_root_past : lock_type_past)(lock, old->stored_name);
    return past ? *past : (struct past){0};
}

const char *saves_since(const struct comparison *comparison, const char *first)
{
    const struct lock *const lock = comparison->old->lock;
    const char *const last = first ? lock->releases[lock->release_count - 1].name : NULL;
    if (first && strcmp(first, last) != 0)
        return pool_format(comparison->pool, "saves from release %s to %s", first, last);
    return pool_format(comparison->pool, "saves from %s", comparison->old->label);
}

/* What is gone is shown where it was only if that file is at hand. */
static struct location place_location(const struct comparison *comparison, struct place place)
{
    const struct pair *const pair = place.pair;
    if (pair->now || pair->likely)
        return (pair->now ? pair->now : pair->likely)->location;
    if (place.owner)
        return place.owner->now->location;
    const bool is_at_hand = !comparison->old->is_from_git || !comparison->now->start.source;
    return is_at_hand ? pair->old->location : comparison->now->start;
}

struct finding *found(const struct comparison *comparison, enum rule_id rule, struct place place,
                      const char *format, ...)
{
    struct pool *const pool = comparison->pool;
    va_list arguments;
    va_start(arguments, format);
    const char *const words = pool_vformat(pool, format, arguments);
    va_end(arguments);
    const char *const subject = place_name(pool, place);
    struct finding *const finding =
        findings_add(comparison->findings, rule, place_location(comparison, place), subject,
                     pool_format(pool, "%s %s", subject, words));
    finding->group = newest(place.owner ? place.owner : place.pair)->name;
    return finding;
}

bool compare_names(const struct comparison *comparison, struct place place, enum rule_id removal)
{
    struct pool *const pool = comparison->pool;
    const struct thing *const old = place.pair->old;
    const struct thing *const now = place.pair->now;
    const struct thing *const likely = place.pair->likely;
    if (!old)
        return false;
    struct finding *finding = NULL;
    if (!now) {
        finding = found(comparison, removal, place, "was removed%s%s",
                        likely ? ", or renamed to " : "", likely ? likely->name : "");
        finding->help = advise_on_removal(comparison, place);
    } else if (strcmp(old->stored_name, now->stored_name) != 0) {
        finding =
            found(comparison, removal, place, "is stored as %s, but would now be stored as %s",
                  old->stored_name, now->stored_name);
        finding->help = advise_on_entry(comparison, place);
    } else if (strcmp(old->name, now->name) != 0) {
        found(comparison, RULE_RENAMED, place, "was renamed from %s%s", old->name,
              place.pair->takes_name
                  ? pool_format(pool, ", and takes over the name of the former %s", now->name)
                  : "")
            ->note =
            pool_format(pool, "existing saves keep it, under the name %s", old->stored_name);
    }
    if (finding)
        finding->note = pool_format(pool, "%s may hold %s, which the game could no longer read",
                                    saves_since(comparison, place_past(comparison, place).first),
                                    old->stored_name);
    return now != NULL;
}
