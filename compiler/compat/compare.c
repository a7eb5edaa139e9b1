/* Compares the types and roots of two schemas. members.c compares what is inside a type. */
#include "compat/compare.h"

#include <string.h>

#include "compat/advice.h"
#include "compat/comparison.h"
#include "compat/routes.h"
#include "compat/show.h"
#include "model/spell.h"

static void compare_kinds(const struct comparison *comparison, struct place place)
{
    const struct definition *const old = place.pair->old->definition;
    const struct definition *const now = place.pair->now->definition;
    if (old->kind == now->kind && old->is_open == now->is_open)
        return;
    const enum rule_id rule = old->kind != now->kind ? RULE_KIND_CHANGED
                              : now->is_open         ? RULE_ENUM_OPENED
                                                     : RULE_ENUM_CLOSED;
    struct finding *const finding =
        found(comparison, rule, place, "changed from %s to %s", lock_kind(old), lock_kind(now));
    const char *const saves = saves_since(comparison, place_past(comparison, place).changed);
    if (rule == RULE_ENUM_CLOSED) {
        finding->note = "existing saves keep their stored value";
        return;
    }
    finding->note = pool_format(comparison->pool,
                                rule == RULE_ENUM_OPENED
                                    ? "%s hold it closed, and their builds would refuse a new value"
                                    : "%s hold the old kind, and would not load",
                                saves);
    finding->help = advise_successor(comparison, place.pair);
}

/* Tells how saves come to hold the type, for each break from `first` on. */
static void add_route(const struct comparison *comparison, const struct pair *type, size_t first)
{
    const struct route *const route = table_get(&comparison->routes, type->now->name);
    const bool is_plain = route && !route->holder && route->type->kind == SVL_TYPE_CLASS;
    for (size_t i = first; route && !is_plain && i < comparison->findings->count; i++) {
        struct finding *const finding = comparison->findings->items[i];
        if (finding_fails(finding))
            finding->note = pool_format(comparison->pool, "%s\nsaves reach it through %s",
                                        finding->note, route_show(comparison->pool, route));
    }
}

static void compare_type(const struct comparison *comparison, const struct pair *type)
{
    const struct place place = {NULL, type};
    const size_t first = comparison->findings->count;
    if (!type->old)
        found(comparison, RULE_TYPE_ADDED, place, "was added, as a new %s",
              lock_kind(type->now->definition))
            ->note = "existing saves hold none";
    if (!compare_names(comparison, place, RULE_TYPE_REMOVED))
        return;
    compare_kinds(comparison, place);
    if (type->old->definition->kind == type->now->definition->kind)
        compare_members(comparison, type);
    add_route(comparison, type, first);
}

static void compare_root(const struct comparison *comparison, const struct pair *pair)
{
    struct pool *const pool = comparison->pool;
    const struct place place = {NULL, pair};
    if (!pair->old)
        found(comparison, RULE_ROOT_ADDED, place, "was added, as a root that holds %s",
              type_show(pool, pair->now->root->type))
            ->note = "existing saves start it from its default";
    if (!compare_names(comparison, place, RULE_ROOT_REMOVED))
        return;
    const struct root *const old = pair->old->root;
    const struct root *const now = pair->now->root;
    const char *const saves = saves_since(comparison, place_past(comparison, place).first);
    if (!types_match(comparison->types, old->type, now->type)) {
        const struct contrast types = contrast_types(pool, old->type, now->type);
        struct finding *const finding = found(comparison, RULE_ROOT_RETYPED, place,
                                              "changed from %s to %s", types.was, types.is);
        finding->location = now->type_location;
        finding->note = pool_format(pool, "%s hold it as %s, and would not load", saves, types.was);
        finding->help = advise_on_retype(comparison, place);
    } else if (old->is_global != now->is_global && comparison->old->has_config &&
               comparison->now->has_config) {
        struct finding *const finding = found(comparison, RULE_ROOT_RETYPED, place, "is %s global",
                                              now->is_global ? "now" : "no longer");
        finding->note = pool_format(pool, "%s keep it %s, where it would not be looked for", saves,
                                    old->is_global ? "in the store itself" : "with each owner");
        finding->help = pool_format(pool, "%s `global:` in " CONFIG_NAME ", and add another root",
                                    old->is_global ? "keep it under" : "take it out of");
    }
}

void compare(const struct schema_version *old, const struct schema_version *now,
             struct findings *findings)
{
    struct pool *const pool = findings->pool;
    const struct comparison comparison = {
        .pool = pool,
        .old = old,
        .now = now,
        .types = pair_types(pool, old->schema, now->schema, now->published),
        .roots = pair_roots(pool, old->schema, now->schema, now->published),
        .routes = routes_find(pool, now->schema),
        .findings = findings,
    };
    for (size_t i = 0; i < comparison.types->count; i++)
        compare_type(&comparison, &comparison.types->items[i]);
    for (size_t i = 0; i < comparison.roots->count; i++)
        compare_root(&comparison, &comparison.roots->items[i]);
    find_traps(&comparison);
    find_growth_past_limits(&comparison);
}

/* A release also counts if it was published again after those of another branch, which is how a
 * conflict in the lock is resolved. */
static bool keeps_release(const struct lock *ours, const struct lock *theirs, size_t index)
{
    const struct release *const wanted = &theirs->releases[index];
    if (index < ours->release_count && strcmp(ours->releases[index].digest, wanted->digest) == 0)
        return true;
    const struct release *const again = lock_find_release(ours, wanted->name);
    return again && (size_t)(again - ours->releases) > index;
}

void compare_locks(const struct config *config, const struct lock *ours, const char *revision,
                   const struct lock *theirs, struct findings *findings)
{
    struct pool *const pool = findings->pool;
    size_t kept = 0;
    while (kept < theirs->release_count && keeps_release(ours, theirs, kept))
        kept++;
    if (kept == theirs->release_count)
        return;
    const struct lock *const fork = lock_at_fork(pool, config, revision);
    const struct release *lost = fork ? NULL : &theirs->releases[kept];
    for (size_t i = 0; fork && !lost && i < fork->release_count; i++)
        if (!keeps_release(ours, fork, i) && lock_find_release(theirs, fork->releases[i].name))
            lost = &fork->releases[i];

    const char *const name = lost ? lost->name : theirs->releases[kept].name;
    struct finding *const finding = findings_add(
        findings, lost ? RULE_RELEASE_DROPPED : RULE_RELEASE_MISSING,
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
