/* Compares the fields of a class or struct, or the values of an enum. */
#include <inttypes.h>
#include <string.h>

#include "compat/advice.h"
#include "compat/comparison.h"
#include "compat/show.h"
#include "model/names.h"
#include "model/spell.h"

static bool defaults_match(const struct comparison *comparison, const struct field *old,
                           const struct field *now)
{
    return old->initial && now->initial
               ? values_match(comparison->pool, comparison->types, old->initial, now->initial)
               : old->initial == now->initial;
}

/* Reports it if it has changed. */
static bool keeps_type(const struct comparison *comparison, struct place place, enum rule_id rule)
{
    struct pool *const pool = comparison->pool;
    const struct field *const old = place.pair->old->field;
    const struct field *const now = place.pair->now->field;
    if (types_match(comparison->types, old->type, now->type))
        return true;
    const struct contrast types = contrast_types(pool, old->type, now->type);
    struct finding *const finding =
        found(comparison, rule, place, "changed from %s to %s", types.was, types.is);
    finding->location = now->type_location;
    finding->note =
        pool_format(pool, "%s hold it as %s, and would not load",
                    saves_since(comparison, place_past(comparison, place).first), types.was);
    finding->help = advise_on_retype(comparison, place);
    return false;
}

static void add_class_field(const struct comparison *comparison, struct place place)
{
    struct pool *const pool = comparison->pool;
    const struct field *const field = place.pair->now->field;
    const char *const type = type_show(pool, field->type);
    if (field->initial) {
        found(comparison, RULE_FIELD_ADDED, place, "was added, as %s", type)->note =
            field == definition_version_field(place.owner->now->definition)
                ? "existing saves load as version 0, and migrate from there"
                : pool_format(pool, "existing saves get %s", default_show(pool, field->initial));
        return;
    }
    struct finding *const finding = found(comparison, RULE_FIELD_WITHOUT_DEFAULT, place,
                                          "was added, as %s, with no default", type);
    const struct past past = place_past(comparison, (struct place){NULL, place.owner});
    finding->note =
        pool_format(pool, "%s lack it, and would not load", saves_since(comparison, past.first));
    finding->help = advise_default(comparison, field);
}

static int64_t current_version(const struct field *field)
{
    return field && field->initial ? field->initial->integer : 0;
}

static struct finding *lower_version(const struct comparison *comparison, struct place place,
                                     const char *to)
{
    const int64_t version = current_version(place.pair->old->field);
    struct finding *const finding = found(comparison, RULE_VERSION_LOWERED, place,
                                          "went down from %" PRId64 " to %s", version, to);
    finding->note = pool_format(
        comparison->pool, "%s are at version %" PRId64 ", and would skip the next migrations",
        saves_since(comparison, place_past(comparison, place).changed), version);
    finding->help =
        pool_format(comparison->pool, "%s%s", advise_keeping(comparison, place),
                    place.pair->now ? ", or raise it" : ", and delete its entry under `retired:`");
    return finding;
}

static void retire_field(const struct comparison *comparison, struct place place)
{
    struct pool *const pool = comparison->pool;
    const struct field *const field = place.pair->old->field;
    if (!can_retire(comparison, place)) {
        const char *const release = place_past(comparison, place).without_default;
        struct finding *const finding = found(comparison, RULE_FIELD_REMOVED, place,
                                              "cannot be retired, since it once had no default");
        finding->note =
            pool_format(pool, "a build of %s%s could not load a save that lacks it",
                        release ? "release " : "", release ? release : comparison->old->label);
        finding->help = pool_format(pool, "%s, and delete its entry under `retired:`",
                                    advise_keeping(comparison, place));
    } else if (field == definition_version_field(place.owner->old->definition) &&
               current_version(field) > 0) {
        lower_version(comparison, place, "none");
    } else {
        found(comparison, RULE_RETIRED, place, "was retired")->note =
            "existing saves carry its value along, and a migration can read it";
    }
}

static void remove_default(const struct comparison *comparison, struct place place)
{
    struct pool *const pool = comparison->pool;
    const struct past past = place_past(comparison, place);
    const struct past owner = place_past(comparison, (struct place){NULL, place.owner});
    struct finding *const finding =
        found(comparison, RULE_DEFAULT_REMOVED, place, "lost its default of %s",
              default_show(pool, place.pair->old->field->initial));
    finding->note =
        past.first != owner.first
            ? pool_format(pool,
                          "saves from release %s lack the field, which came in release %s, and "
                          "would not load",
                          past.before, past.first)
            : pool_format(pool,
                          "%s has the default, and a save that lacks the field loads only by it",
                          comparison->old->label);
    finding->help = advise_keeping(comparison, place);
}

static void compare_defaults(const struct comparison *comparison, struct place place)
{
    struct pool *const pool = comparison->pool;
    const struct field *const old = place.pair->old->field;
    const struct field *const now = place.pair->now->field;
    const bool is_version = old == definition_version_field(place.owner->old->definition) &&
                            now == definition_version_field(place.owner->now->definition);
    const struct contrast defaults = contrast_defaults(pool, old->initial, now->initial);
    if (!now->initial)
        remove_default(comparison, place);
    else if (is_version && current_version(now) < current_version(old))
        lower_version(comparison, place, value_show(pool, now->initial));
    else if (!old->initial)
        found(comparison, RULE_DEFAULT_ADDED, place, "gained a default of %s", defaults.is)->note =
            "existing saves keep their stored value";
    else if (is_version)
        found(comparison, RULE_VERSION_RAISED, place, "went up from %" PRId64 " to %" PRId64,
              current_version(old), current_version(now))
            ->note = "existing saves keep their version until the migration hook has run";
    else
        found(comparison, RULE_DEFAULT_CHANGED, place, "changed its default from %s to %s",
              defaults.was, defaults.is)
            ->note = pool_format(
            pool, "existing saves keep their stored value; only one that lacks the field gets %s",
            defaults.is);
}

/* Only a field that is called Version is one, so a rename can end the count, or start it from
 * whatever saves hold. Reports either. */
static bool keeps_version(const struct comparison *comparison, struct place place)
{
    struct pool *const pool = comparison->pool;
    const struct field *const old = place.pair->old->field;
    const bool was_version = old == definition_version_field(place.owner->old->definition);
    const bool is_version =
        place.pair->now->field == definition_version_field(place.owner->now->definition);
    if (was_version == is_version || (was_version && current_version(old) <= 0))
        return true;
    struct finding *const finding =
        was_version ? lower_version(comparison, place, "none, since only Version is a version")
                    : found(comparison, RULE_VERSION_LOWERED, place,
                            "would take what saves hold in %s for their version", old->name);
    if (is_version)
        finding->note = pool_format(
            pool, "%s may hold any number there, and would skip the migrations below it",
            saves_since(comparison, place_past(comparison, place).first));
    finding->help = pool_format(
        pool, "%s, and delete the entry under `renamed:`%s", advise_keeping(comparison, place),
        is_version ? "\nthen add `Version:int = 1`: existing saves migrate from 0" : "");
    return false;
}

/* A field that the old side had retired must stay so. */
static void compare_retired(const struct comparison *comparison, const struct pair *type)
{
    struct pool *const pool = comparison->pool;
    const struct definition *const old = type->old->definition;
    for (size_t i = 0; i < old->retired_count; i++) {
        const struct thing thing = {.name = old->retired[i], .stored_name = old->retired[i]};
        const struct pair *const namesake = table_get(&type->members->by_new_name, thing.name);
        if (is_retired(type->now->definition, thing.name) ||
            (namesake && strcmp(namesake->now->stored_name, thing.name) == 0))
            continue;
        const struct place place = {type, &(struct pair){.old = &thing}};
        struct finding *const finding =
            found(comparison, RULE_FIELD_REMOVED, place, "is retired, but its entry is gone");
        finding->note = pool_format(pool, "%s may hold it, and no migration could read it",
                                    saves_since(comparison, place_past(comparison, place).first));
        finding->help = pool_format(pool,
                                    "keep `%s: no longer used` under `retired:` in " CONFIG_NAME
                                    ": entries stay for good",
                                    finding->subject);
    }
}

static void reuse_name(const struct comparison *comparison, struct place place)
{
    struct pool *const pool = comparison->pool;
    const struct past past =
        place_past(comparison, (struct place){place.owner, &(struct pair){.old = place.pair->now}});
    struct finding *const finding =
        found(comparison, RULE_NAME_REUSED, place, "has the stored name of a retired field");
    finding->note = pool_format(pool, "%s may hold the old %s, which would be read as this one",
                                saves_since(comparison, past.first), place.pair->now->stored_name);
    finding->help = "give it another name, and keep the entry under `retired:` in " CONFIG_NAME;
}

static void compare_class_field(const struct comparison *comparison, struct place place)
{
    const struct thing *const old = place.pair->old;
    const struct thing *const now = place.pair->now;
    if (!old && is_retired(place.owner->old->definition, now->stored_name))
        reuse_name(comparison, place);
    else if (!old)
        add_class_field(comparison, place);
    else if (!now && is_retired(place.owner->now->definition, old->stored_name))
        retire_field(comparison, place);
    else
        compare_names(comparison, place, RULE_FIELD_REMOVED);
    if (old && now && keeps_type(comparison, place, RULE_FIELD_RETYPED) &&
        keeps_version(comparison, place) && !defaults_match(comparison, old->field, now->field))
        compare_defaults(comparison, place);
}

/* For a change to a type that was published in a form that cannot change. */
static void explain_fixed_form(const struct comparison *comparison, const struct pair *type,
                               struct finding *finding, const char *help)
{
    const struct past past = place_past(comparison, (struct place){NULL, type});
    finding->note =
        pool_format(comparison->pool, "%s hold the %s as it was, and it cannot change",
                    saves_since(comparison, past.changed), lock_kind(type->old->definition));
    finding->help = help;
}

static void add_fixed_member(const struct comparison *comparison, struct place place,
                             enum rule_id rule)
{
    const struct pair *const origin = place.pair->origin;
    explain_fixed_form(comparison, place.owner,
                       found(comparison, rule, place, "was added to a %s",
                             lock_kind(place.owner->old->definition)),
                       origin ? advise_on_removal(comparison, (struct place){place.owner, origin})
                              : advise_successor(comparison, place.owner));
}

static void compare_struct_field(const struct comparison *comparison, struct place place)
{
    const struct thing *const old = place.pair->old;
    const struct thing *const now = place.pair->now;
    if (!old)
        add_fixed_member(comparison, place, RULE_STRUCT_CHANGED);
    else
        compare_names(comparison, place, RULE_STRUCT_CHANGED);
    if (!old || !now || !keeps_type(comparison, place, RULE_STRUCT_CHANGED) ||
        defaults_match(comparison, old->field, now->field))
        return;
    const struct contrast defaults =
        contrast_defaults(comparison->pool, old->field->initial, now->field->initial);
    explain_fixed_form(comparison, place.owner,
                       found(comparison, RULE_STRUCT_CHANGED, place,
                             "changed its default from %s to %s", defaults.was, defaults.is),
                       pool_format(comparison->pool, "%s, and set the field wherever a %s is made",
                                   advise_keeping(comparison, place), place.owner->now->name));
}

static void compare_enum_value(const struct comparison *comparison, struct place place)
{
    if (place.pair->old)
        compare_names(comparison, place, RULE_ENUM_VALUE_REMOVED);
    else if (place.owner->old->definition->is_open)
        found(comparison, RULE_ENUM_VALUE_ADDED, place, "was added")->note =
            "existing saves keep their stored value";
    else
        add_fixed_member(comparison, place, RULE_CLOSED_ENUM_CHANGED);
}

static void compare_order(const struct comparison *comparison, const struct pair *type,
                          enum rule_id rule)
{
    const struct place place = {NULL, type};
    const struct thing *last = NULL;
    for (size_t i = 0; i < type->old->definition->field_count; i++) {
        const struct thing *const now = type->members->items[i].now;
        if (now && last && now < last) {
            explain_fixed_form(comparison, type,
                               found(comparison, rule, place,
                                     "changed its order: %s now comes before %s", now->name,
                                     last->name),
                               advise_keeping(comparison, place));
            return;
        }
        last = now ? now : last;
    }
}

void compare_members(const struct comparison *comparison, const struct pair *type)
{
    static void (*const compare_one[])(const struct comparison *, struct place) = {
        [SVL_TYPE_CLASS] = compare_class_field,
        [SVL_TYPE_STRUCT] = compare_struct_field,
        [SVL_TYPE_ENUM] = compare_enum_value,
    };
    const struct definition *const old = type->old->definition;
    for (size_t i = 0; i < type->members->count; i++)
        compare_one[old->kind](comparison, (struct place){type, &type->members->items[i]});
    if (old->kind == SVL_TYPE_CLASS)
        compare_retired(comparison, type);
    else if (!old->is_open)
        compare_order(comparison, type,
                      old->kind == SVL_TYPE_STRUCT ? RULE_STRUCT_CHANGED
                                                   : RULE_CLOSED_ENUM_CHANGED);
}
