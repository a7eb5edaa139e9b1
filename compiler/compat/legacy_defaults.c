/* Field migrations run on saves, and never on a default. Only what is new draws a warning. */
#include "compat/legacy_defaults.h"

#include "model/migrations.h"

static bool has_new_default(const struct comparison *comparison, const struct pair *pair)
{
    return !pair->old || !types_match(comparison->types, pair->old->type, pair->now->type) ||
           !values_match(comparison->pool, comparison->types, pair->old->field->initial,
                         pair->now->field->initial);
}

/* ---- A default that sets a legacy field ---- */

static bool was_legacy(const struct comparison *comparison, const struct definition *owner,
                       const struct field *field)
{
    const struct pair *const type = table_get(&comparison->types->by_new_name, owner->name);
    const struct pair *const pair = pair_member(type, field->name);
    return pair && pair->old && pair->old->field->is_legacy;
}

/* Returns a legacy field that the value sets, or NULL. Unless the value `is_new`, the field counts
 * only if it has just become legacy. */
static const struct field *find_setting(const struct comparison *comparison,
                                        const struct type *type, const struct value *value,
                                        bool is_new)
{
    const struct definition *const owner = type_definition(comparison->now->schema, type);
    const bool has_items = owner ? owner->kind != SVL_TYPE_ENUM : type->part_count > 0;
    for (size_t i = 0; has_items && value && i < value->count; i++) {
        const struct field *const field =
            owner ? definition_find_field(
                        owner, owner->kind == SVL_TYPE_UNION ? value->name : value->field_names[i])
                  : NULL;
        if (field && field->is_legacy && field->initial &&
            (is_new || !was_legacy(comparison, owner, field)))
            return field;
        const struct field *const inner =
            find_setting(comparison, field ? field->type : type->parts[i % type->part_count],
                         value->items[i], is_new);
        if (inner)
            return inner;
    }
    return NULL;
}

static void check_settings(const struct comparison *comparison, const struct pair *pair)
{
    const struct field *const field = pair->now->field;
    const struct field *const legacy =
        find_setting(comparison, field->type, field->initial, has_new_default(comparison, pair));
    if (!legacy)
        return;
    struct diagnostic *const finding =
        add_finding(comparison, RULE_DEFAULT_SETS_LEGACY, pair,
                    "has a default that sets the legacy field %s", legacy->name);
    finding->note = "no migration runs on a default, so a new game does not see that value";
    finding->help =
        pool_format(comparison->pool, "set the field that has taken over from %s", legacy->name);
}

/* ---- A changed default in what a native function builds ---- */

/* Returns a table from each type that can hold a class with a changed default, to that class. */
static struct table find_changed(const struct comparison *comparison)
{
    const struct definition **changed = NULL;
    size_t count = 0;
    for (size_t i = 0; i < comparison->types->count; i++) {
        const struct pair *const type = &comparison->types->items[i];
        bool is_changed = false;
        for (size_t j = 0; pair_is_class_in_both(type) && !is_changed && j < type->members->count;
             j++) {
            const struct pair *const pair = &type->members->items[j];
            is_changed = pair->old && pair->now && !pair->now->is_version &&
                         has_new_default(comparison, pair);
        }
        if (is_changed)
            PUSH(comparison->pool, changed, count, type->now->definition);
    }
    return holders_find(comparison->pool, comparison_holders(comparison), changed, count);
}

static void check_native(const struct comparison *comparison, const struct pair *pair,
                         const struct table *changed)
{
    const struct definition *const built = holders_lookup(changed, pair->now->type);
    if (!built || !pair->old || !pair->old->field->mirror)
        return;
    struct diagnostic *const finding =
        add_finding(comparison, RULE_DEFAULT_UNDER_NATIVE, pair,
                    "is saved by a native function, and a default of %s has changed", built->name);
    finding->note = "if the function leaves that field at its default, its result changes, and "
                    "after a rollback the difference passes for an older build's edit";
    finding->help = pool_format(comparison->pool, "have %s set the field to what it was",
                                pair->now->field->mirror->expression->native->name);
}

void find_legacy_default_warnings(const struct comparison *comparison)
{
    if (!schema_has_field_migrations(comparison->now->schema))
        return;
    const struct table changed = find_changed(comparison);
    for (size_t i = 0; i < comparison->types->count; i++) {
        const struct pair *const type = &comparison->types->items[i];
        for (size_t j = 0; pair_is_class_in_both(type) && j < type->members->count; j++) {
            const struct pair *const pair = &type->members->items[j];
            if (pair->now && !pair->now->field->is_legacy)
                check_settings(comparison, pair);
            else if (pair->now && formula_is_call(pair->now->field->mirror))
                check_native(comparison, pair, &changed);
        }
    }
}
