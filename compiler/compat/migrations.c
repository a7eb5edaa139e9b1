/* Published builds go on running their own migrations after a rollback, and players come back with
 * saves of any age. So a migration may be added, but little about it may change. */
#include "compat/migrations.h"

#include <string.h>

#include "compat/advice.h"
#include "compat/ranges.h"
#include "compat/show.h"
#include "compat/steps.h"
#include "model/names.h"
#include "model/ranges.h"
#include "model/spell.h"

/* One class, with its migrations on each side. */
struct class_change {
    const struct comparison *comparison;
    struct pool *pool;
    const struct pair *type;
    const struct definition *old_class;
    const struct definition *new_class;
    struct migrations old;
    struct migrations now;
};

bool formulas_match(const struct comparison *comparison, const struct pair *type,
                    const struct formula *old, const struct formula *now)
{
    struct pool *const pool = comparison->pool;
    return strcmp(formula_record(pool, comparison->old->schema, type->old->definition, old),
                  formula_record(pool, comparison->now->schema, type->now->definition, now)) == 0;
}

static bool migration_reads(const struct migration *migration, size_t index)
{
    for (size_t i = 0; i < migration->read_count; i++)
        if (migration->reads[i].steps[0] == index)
            return true;
    return false;
}

bool migrations_write(struct migrations migrations, size_t index)
{
    for (size_t i = 0; i < migrations.count; i++)
        if (migrations.items[i].target.steps[0] == index)
            return true;
    return false;
}

static size_t index_in(const struct definition *definition, const struct field *field)
{
    return (size_t)(field - definition->fields);
}

static void add_outside_reads(struct pool *pool, const struct schema *schema,
                              const struct definition *holder, struct path path,
                              struct table *reads)
{
    for (size_t i = 1; i < path.count; i++) {
        holder = type_definition(schema, holder->fields[path.steps[i - 1]].type);
        const struct field *const field = &holder->fields[path.steps[i]];
        table_set(pool, reads, qualified_name(pool, holder->name, field->name), field);
    }
}

struct table find_outside_reads(struct pool *pool, const struct schema *schema)
{
    struct table reads = {0};
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const outer = schema->definitions[i];
        for (size_t j = 0; j < outer->field_count; j++) {
            const struct formula *const from = outer->fields[j].from;
            for (size_t k = 0; from && k < from->read_count; k++)
                add_outside_reads(pool, schema, outer, from->reads[k], &reads);
        }
    }
    return reads;
}

bool field_is_read(const struct comparison *comparison, const struct definition *owner,
                   struct migrations own, const struct field *field)
{
    for (size_t i = 0; i < own.count; i++)
        if (migration_reads(&own.items[i], index_in(owner, field)))
            return true;
    return table_get(&comparison->outside_reads,
                     qualified_name(comparison->pool, owner->name, field->name)) != NULL;
}

static bool is_read(const struct class_change *change, const struct field *field)
{
    return field_is_read(change->comparison, change->new_class, change->now, field);
}

/* Whether the game sees a field of the new class, or a migration still reads it. */
static bool is_in_use(const struct class_change *change, const struct field *field)
{
    return !field->is_legacy || is_read(change, field);
}

/* Whether a migration gives the field its whole value. */
static bool is_filled(const struct class_change *change, const struct field *field)
{
    for (size_t i = 0; i < change->now.count; i++) {
        const struct path target = change->now.items[i].target;
        if (target.count == 1 && target.steps[0] == index_in(change->new_class, field))
            return true;
    }
    return false;
}

static const char *quoted(const struct class_change *change, const struct formula *formula)
{
    return pool_format(change->pool, "`%s`", clipped(change->pool, formula->text));
}

/* ---- @from ---- */

/* Returns a mirrored field that the formula reads, or NULL. */
static const struct field *mirrored_source(const struct class_change *change,
                                           const struct formula *formula)
{
    for (size_t i = 0; i < formula->read_count; i++) {
        for (size_t count = 1; count <= formula->reads[i].count; count++) {
            const struct field *const field = path_field(
                change->comparison->now->schema, change->new_class, formula->reads[i], count);
            if (field->mirror)
                return field;
        }
    }
    return NULL;
}

static void add_from(const struct class_change *change, const struct pair *pair, bool is_changed)
{
    const struct formula *const from = pair->now->field->from;
    const struct field *const source = mirrored_source(change, from);
    struct diagnostic *const finding =
        add_finding(change->comparison, RULE_MIGRATION_ADDED, pair, "is %sworked out from %s",
                    is_changed ? "now " : "", quoted(change, from));
    finding->note = pair->old ? "saves that hold it keep their value; only one that lacks it gets "
                                "the expression's"
                              : "existing saves get the expression's value as they load";
    finding->rollback =
        source ? pool_format(change->pool,
                             "if a build that lacks the field changes %s, the next load works the "
                             "field out again",
                             source->name)
               : "a build that lacks the field keeps it unread, and it is not worked out again";
}

/* Returns a legacy field that the old formula read, and that no migration reads now; or NULL. */
static const struct field *dropped_source(const struct class_change *change,
                                          const struct formula *old)
{
    for (size_t i = 0; i < old->read_count; i++) {
        const struct declared *const source =
            change->type->members->items[old->reads[i].steps[0]].now;
        if (source && !is_in_use(change, source->field))
            return source->field;
    }
    return NULL;
}

static void compare_from(const struct class_change *change, const struct pair *pair)
{
    const struct field *const now = pair->now->field;
    const struct formula *const old = pair->old ? pair->old->field->from : NULL;
    const struct field *const dropped = old && now->from ? dropped_source(change, old) : NULL;
    if (old && is_in_use(change, now) && (dropped || !is_filled(change, now))) {
        struct diagnostic *const finding =
            add_finding(change->comparison, RULE_MIGRATION_REMOVED, pair, "%s%s",
                        dropped ? "is no longer worked out from " : "lost its `@from`",
                        dropped ? dropped->name : "");
        finding->note = "a player may come back after any number of releases, with a save that "
                        "lacks the field and holds that progress only in the old one";
        finding->help = advise_keeping(change->pool, pair);
    } else if (now->from && !formulas_match(change->comparison, change->type, old, now->from)) {
        add_from(change, pair, old != NULL);
    }
}

/* ---- @legacy and @moved ---- */

static void add_legacy(const struct class_change *change, const struct pair *pair)
{
    struct pool *const pool = change->pool;
    const struct field *const field = pair->now->field;
    const bool has_reader = is_read(change, field);
    struct diagnostic *const finding =
        add_finding(change->comparison, RULE_MIGRATION_ADDED, pair, "%s%s",
                    field->is_moved ? "has moved to "
                    : field->mirror ? "is now a legacy field, saved as "
                                    : "is now a legacy field, and keeps its stored value",
                    field->is_moved ? field->mirror->text
                    : field->mirror ? quoted(change, field->mirror)
                                    : "");
    finding->note = field->is_moved ? pool_format(pool, "existing saves get its value in %s",
                                                  field->mirror->text)
                    : has_reader    ? "the game no longer sees it, but migrations read it"
                                    : "the game no longer sees it, and no migration reads it";
    finding->rollback =
        !field->mirror ? "the older build sees the value from before the update, and what it "
                         "changes there is lost"
        : has_reader   ? "the older build sees today's progress in it, and what it changes there "
                         "is brought forward"
                       : "the older build sees today's progress in it, but what it changes there "
                         "is lost";
}

static const struct value *setting_of(const struct value *object, const struct field *field)
{
    for (size_t i = 0; object && i < object->count; i++)
        if (strcmp(object->field_names[i], field->name) == 0)
            return object->items[i];
    return field->initial;
}

/* Returns the first field whose default differs, among those that two matching defaults leave out;
 * or NULL. The runtime passes over a Version and fields that only one side has. */
static const struct pair *changed_inner_default(const struct comparison *comparison,
                                                const struct type *type, const struct value *old,
                                                const struct value *now)
{
    const struct pair *const named =
        type->form == TYPE_NAMED ? table_get(&comparison->types->by_new_name, type->name) : NULL;
    if (!named || !named->members || named->now->definition->kind == SVL_TYPE_ENUM ||
        named->old->definition->kind != named->now->definition->kind)
        return NULL;
    if (named->now->definition->kind == SVL_TYPE_UNION) {
        const bool is_given = old && now && old->count > 0 && now->count > 0;
        const struct pair *const variant =
            pair_member(named, is_given ? now->name : named->now->definition->fields[0].name);
        if (!variant->old ||
            !types_match(comparison->types, variant->old->type, variant->now->type))
            return NULL;
        return changed_inner_default(comparison, variant->now->type,
                                     is_given ? old->items[0] : NULL,
                                     is_given ? now->items[0] : NULL);
    }
    for (size_t i = 0; i < named->members->count; i++) {
        const struct pair *const member = &named->members->items[i];
        if (!member->old || !member->now || member->now->is_version ||
            !types_match(comparison->types, member->old->type, member->now->type))
            continue;
        const struct value *const was = setting_of(old, member->old->field);
        const struct value *const is = setting_of(now, member->now->field);
        const struct pair *const changed =
            was && !values_match(comparison->pool, comparison->types, was, is)
                ? member
                : changed_inner_default(comparison, member->now->type, was, is);
        if (changed)
            return changed;
    }
    return NULL;
}

static struct diagnostic *change_legacy(const struct class_change *change, const struct pair *pair,
                                        const char *words)
{
    struct diagnostic *const finding =
        add_finding(change->comparison, RULE_MIGRATION_CHANGED, pair, "%s", words);
    finding->note = pool_format(change->pool,
                                "%s hold what the published attribute gave. After a rollback, the "
                                "difference would pass for an older build's edit",
                                saves_since(change->comparison, NULL));
    finding->help = pool_format(change->pool, "%s\nto correct values, add a new field or a step",
                                advise_keeping(change->pool, pair));
    return finding;
}

/* A struct's fields move to the class's of the same names in the source. Returns one that a rename
 * has paired with another than was published, or NULL. */
static const struct pair *changed_counterpart(const struct comparison *comparison,
                                              const struct type *from, const struct type *to)
{
    while (to->form == TYPE_OPTION || to->form == TYPE_ARRAY)
        to = to->parts[0];
    if (from->form != TYPE_NAMED || to->form != TYPE_NAMED || type_equal(from, to))
        return NULL;
    const struct pair *const source = table_get(&comparison->types->by_new_name, from->name);
    const struct pair *const target = table_get(&comparison->types->by_new_name, to->name);
    for (size_t i = 0; source->members && target->members && i < source->members->count; i++) {
        const struct pair *const member = &source->members->items[i];
        if (!member->old || !member->now || !member->now->type)
            continue;
        const struct pair *const is = table_get(&target->members->by_new_name, member->now->name);
        const struct pair *const changed =
            is != table_get(&target->members->by_old_name, member->old->name) ? member
            : is && is->now->type
                ? changed_counterpart(comparison, member->now->type, is->now->type)
                : NULL;
        if (changed)
            return changed;
    }
    return NULL;
}

/* The default of a moved field stands for an empty option or array, so all of it has to stay. */
static void compare_move(const struct class_change *change, const struct pair *pair)
{
    const struct comparison *const comparison = change->comparison;
    const struct field *const old = pair->old->field;
    const struct field *const now = pair->now->field;
    if (!types_match(comparison->types, old->type, now->type))
        return;
    if (!values_match(change->pool, comparison->types, old->initial, now->initial)) {
        change_legacy(change, pair, "has moved, and changed its default");
        return;
    }
    const struct path path = now->mirror->reads[0];
    const struct type *const target =
        path_field(comparison->now->schema, change->new_class, path, path.count)->type;
    const struct pair *const diverted = changed_counterpart(comparison, now->type, target);
    if (diverted) {
        change_legacy(change, pair,
                      pool_format(change->pool, "has moved, and a rename sends %s to another field",
                                  pair_name(change->pool, diverted)))
            ->help = "rename the fields of the struct and of the class alike";
        return;
    }
    const struct pair *const inner =
        target->part_count > 0
            ? changed_inner_default(comparison, now->type, old->initial, now->initial)
            : NULL;
    if (!inner)
        return;
    change_legacy(change, pair,
                  pool_format(change->pool, "has moved, and its default changed with that of %s",
                              pair_name(change->pool, inner)))
        ->help = pool_format(
        change->pool, "in the default of %s, set %s to what it was, as in `%s := %s`", now->name,
        inner->now->name, inner->now->name,
        inner->old->field->initial ? value_show(change->pool, inner->old->field->initial) : "...");
}

static void compare_legacy(const struct class_change *change, const struct pair *pair)
{
    const struct field *const old = pair->old->field;
    const struct field *const now = pair->now->field;
    if (!now->is_legacy || (old->is_moved && !now->mirror)) {
        struct diagnostic *const finding =
            add_finding(change->comparison, RULE_MIGRATION_REMOVED, pair,
                        now->is_legacy ? "lost its `@moved`"
                                       : "is a legacy field, and would come back into use");
        finding->note = pool_format(change->pool, "%s keep the player's progress in another field",
                                    saves_since(change->comparison, NULL));
        finding->help = advise_keeping(change->pool, pair);
    } else if (old->is_moved != now->is_moved ||
               !formulas_match(change->comparison, change->type, old->mirror, now->mirror)) {
        change_legacy(change, pair,
                      pool_format(change->pool, "%s %s",
                                  !old->mirror   ? "gained"
                                  : !now->mirror ? "lost"
                                                 : "changed",
                                  !old->mirror                     ? "an expression"
                                  : old->is_moved && now->is_moved ? "its path"
                                                                   : "its expression"));
    } else if (now->is_moved) {
        compare_move(change, pair);
    } else if (has_fixed_range(old) && type_equal(old->type, now->type) &&
               !type_range_holds(old->type, now->type)) {
        change_legacy(change, pair, "widened the range that its expression is clamped to");
    }
}

/* A retired field is carried as it was last saved. Published builds would go on comparing it with
 * its expression, and older saves would lose their way to the new field. */
static void retire_legacy(const struct class_change *change, const struct pair *pair)
{
    const size_t index = index_in(change->old_class, pair->old->field);
    for (size_t i = 0; i < change->old.count; i++) {
        const struct migration *const migration = &change->old.items[i];
        const struct declared *const heir =
            change->type->members->items[migration->target.steps[0]].now;
        /* A `@from` that is gone is reported for its own field. */
        if (!migration_reads(migration, index) || !heir || !is_in_use(change, heir->field) ||
            !(migration->is_move || heir->field->from))
            continue;
        struct diagnostic *const finding =
            add_finding(change->comparison, RULE_MIGRATION_REMOVED, pair,
                        "cannot be retired, since %s is worked out from it", heir->name);
        finding->note = pool_format(change->pool, "%s may hold the player's progress only there",
                                    saves_holding(change->comparison, pair));
        finding->help = pool_format(change->pool, "%s, and delete its entry under `retired:`",
                                    advise_keeping(change->pool, pair));
        return;
    }
}

void compare_migrations(const struct comparison *comparison, const struct pair *type)
{
    struct pool *const pool = comparison->pool;
    const struct class_change change = {comparison,
                                        pool,
                                        type,
                                        type->old->definition,
                                        type->now->definition,
                                        migrations_of(pool, type->old->definition),
                                        migrations_of(pool, type->now->definition)};
    for (size_t i = 0; i < type->members->count; i++) {
        const struct pair *const pair = &type->members->items[i];
        const bool was_legacy = pair->old && pair->old->field->is_legacy;
        if (!pair->now) {
            if (was_legacy && is_retired(change.new_class, pair->old->stored_name))
                retire_legacy(&change, pair);
            continue;
        }
        compare_from(&change, pair);
        if (was_legacy)
            compare_legacy(&change, pair);
        else if (pair->now->field->is_legacy)
            add_legacy(&change, pair);
        if (pair->now->is_version)
            compare_steps(comparison, pair);
    }
}
