/* Words the attributes that would take an old field's value to a new one, and guesses which. */
#include "compat/migration_advice.h"

#include <string.h>

#include "compat/fixes.h"
#include "compat/show.h"
#include "core/base/spelling.h"
#include "model/migrations.h"
#include "model/ranges.h"
#include "model/spell.h"

#define USING_HELP "\nthese attributes need `using { /Savelore }` at the top of the file"

/* A guess looks at no more fields than this, and no deeper into nested classes. */
enum {
    MOST_FIELDS_SEARCHED = 2000,
    DEEPEST_SEARCH = 3,
};

static const char *with_attribute(struct pool *pool, const char *attribute,
                                  const struct field *field)
{
    return clipped(pool, pool_format(pool, "%s %s", attribute, field_show(pool, field)));
}

static bool can_hold(const struct comparison *comparison, const struct type *type,
                     const struct definition *held)
{
    if (type->form == TYPE_SCALAR)
        return false;
    const struct table holding =
        holders_find(comparison->pool, comparison_holders(comparison), &held, 1);
    return holders_lookup(&holding, type) != NULL;
}

/* Spells the expression that takes one number's value to another. Their sizes need no mention. */
static const char *converted(struct pool *pool, const struct field *from, const struct field *to)
{
    if (type_same_sort(from->type, to->type))
        return from->name;
    return pool_format(pool, type_is_real(to->type) ? "%s * 1.0" : "Round[%s]", from->name);
}

/* Chooses the attributes that need no native function. If there are none, both are NULL. */
static struct succession plain_succession(const struct comparison *comparison,
                                          const struct definition *owner, const struct field *old,
                                          const struct field *successor, bool is_wider)
{
    struct pool *const pool = comparison->pool;
    struct succession succession = {.name = successor->name};
    /* A mirrored field cannot hold its own class. */
    if (is_wider && !can_hold(comparison, old->type, owner)) {
        succession.old_attribute = pool_format(pool, "@moved(%s)", successor->name);
    } else if (type_is_number(old->type) && type_is_number(successor->type)) {
        succession.new_attribute = pool_format(pool, "@from(%s)", converted(pool, old, successor));
        succession.old_attribute =
            pool_format(pool, "@legacy(%s)", converted(pool, successor, old));
    }
    return succession;
}

const char *advise_migration(const struct comparison *comparison, const struct definition *owner,
                             const struct field *old, const struct field *successor,
                             const char *declaration, bool is_wider)
{
    struct pool *const pool = comparison->pool;
    const char *const was = old->name;
    const char *const is = successor->name;
    const char *const old_type = type_show(pool, old->type);
    const char *const new_type = type_show(pool, successor->type);
    const struct succession plain = plain_succession(comparison, owner, old, successor, is_wider);
    if (plain.new_attribute)
        return pool_format(pool,
                           "keep the old field as `%s`,\nand add `%s %s`\n"
                           "a value that %s cannot hold becomes the nearest that it can" USING_HELP,
                           with_attribute(pool, plain.old_attribute, old), plain.new_attribute,
                           declaration, new_type);
    if (plain.old_attribute)
        return pool_format(pool, "keep the old field as `%s`, and add `%s`" USING_HELP,
                           with_attribute(pool, plain.old_attribute, old), declaration);
    if (can_hold(comparison, old->type, owner))
        return pool_format(pool,
                           "keep the old field as `%s`,\nand add `@from(To%s(%s)) %s`\noutside the "
                           "class, declare `To%s<native>(%s:%s):%s`, and write it in C" USING_HELP,
                           with_attribute(pool, "@legacy", old), is, was, declaration, is, was,
                           old_type, new_type);
    /* Whoever moves to small items wants smaller saves, and a mirrored field makes them larger. */
    const bool is_for_size = old->type->part_count > 0 && type_find_sized(successor->type);
    return pool_format(
        pool,
        "keep the old field as `%s`,\nand add `@from(To%s(%s)) %s`\noutside the class, "
        "declare `To%s<native>(%s:%s):%s` and `To%s<native>(%s:%s):%s`, and write them in "
        "C%s" USING_HELP,
        with_attribute(pool, pool_format(pool, "@legacy(To%s(%s))", was, is), old), is, was,
        declaration, is, was, old_type, new_type, was, is, new_type, old_type,
        is_for_size ? "\nevery save then holds both forms. With a bare `@legacy`, only existing "
                      "saves do, but a rollback shows stale data"
                    : "");
}

void offer_migration(const struct comparison *comparison, const struct pair *pair,
                     const struct field *successor, struct diagnostic *finding)
{
    struct pool *const pool = comparison->pool;
    const struct schema *const schema = comparison->now->schema;
    const struct field old = {.name = pair->now->name, .type = pair->old->type};
    struct succession succession =
        plain_succession(comparison, pair->owner->now->definition, &old, successor,
                         type_is_wider(schema, old.type, successor->type));
    succession.value = successor->initial ? NULL : zero_show(pool, schema, successor->type, NULL);
    if (succession.old_attribute)
        offer_successor(comparison, finding, pair, succession);
}

struct move_search {
    const struct comparison *comparison;
    const struct pair *removed;
    size_t fields_left;
    const char *best;   /* the path of the best guess so far, or NULL */
    size_t best_points; /* 3 for the same name, 2 for a like one, 1 for only a fitting type */
};

/* A field of another name counts only in the class itself, and only if its type differs: with the
 * same type, it is more likely a rename. */
static size_t points_for(const struct move_search *search, const struct field *field, size_t depth)
{
    const struct declared *const old = search->removed->old;
    if (!type_is_wider(search->comparison->now->schema, old->type, field->type) || field->from)
        return 0;
    if (strcmp(old->name, field->name) == 0)
        return 3;
    if (depth == 0 && search->removed->renamed_to && search->removed->renamed_to->field == field)
        return 0;
    if (svl_spelling_distance(old->name, field->name) != SIZE_MAX || strstr(field->name, old->name))
        return 2;
    return depth == 0 && (!type_equal(old->type, field->type) || search->removed->now);
}

/* `prefix` is the path to the class, and `is_new` tells whether a field on that path is new. */
static void search_class(struct move_search *search, const struct definition *holder,
                         const char *prefix, bool is_new, size_t depth)
{
    const struct comparison *const comparison = search->comparison;
    const struct pair *const type = table_get(&comparison->types->by_new_name, holder->name);
    for (size_t i = 0; i < holder->field_count && search->fields_left > 0; i++) {
        const struct field *const field = &holder->fields[i];
        const struct pair *const pair = pair_member(type, field->name);
        const struct definition *const inner =
            type_definition(comparison->now->schema, field->type);
        const bool is_added = is_new || !pair || (!pair->old && !pair->is_shipped);
        const size_t points = is_added ? points_for(search, field, depth) : 0;
        search->fields_left--;
        if (field->is_legacy)
            continue;
        if (points > search->best_points) {
            search->best = pool_format(comparison->pool, "%s%s", prefix, field->name);
            search->best_points = points;
        }
        if (inner && inner->kind == SVL_TYPE_CLASS && depth < DEEPEST_SEARCH)
            search_class(search, inner, pool_format(comparison->pool, "%s%s.", prefix, field->name),
                         is_added, depth + 1);
    }
}

const char *advise_move(const struct comparison *comparison, const struct pair *pair,
                        struct diagnostic *finding)
{
    struct pool *const pool = comparison->pool;
    struct move_search search = {comparison, pair, MOST_FIELDS_SEARCHED, NULL, 0};
    if (pair->old->is_version || pair->old->field->is_legacy)
        return NULL;
    search_class(&search, pair->owner->now->definition, "", false, 0);
    if (!search.best)
        return NULL;
    const char *const attribute = pool_format(pool, "@moved(%s)", search.best);
    if (finding)
        offer_member(comparison, finding, pair, attribute);
    return pool_format(pool, "if it moved to %s, keep it as `%s`, under `using { /Savelore }`",
                       search.best, with_attribute(pool, attribute, pair->old->field));
}

const char *advise_replacement(const struct comparison *comparison, const struct pair *pair,
                               const struct field *added)
{
    struct pool *const pool = comparison->pool;
    const struct field *const old = pair->old->field;
    const char *const move =
        pair->now && pair->now->field->mirror ? NULL : advise_move(comparison, pair, NULL);
    const char *const entry = pair->now ? "" : ",\nand delete its entry under `retired:`";
    if (move)
        return pool_format(pool, "%s%s", move, entry);
    if (pair->now)
        return pool_format(pool, "if %s replaces it, write `@from(...)` on %s", added->name,
                           added->name);
    return pool_format(pool, "if %s replaces it, write `@from(...)` on %s, keep `%s`%s",
                       added->name, added->name, with_attribute(pool, "@legacy(...)", old), entry);
}
