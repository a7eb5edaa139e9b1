/* Compares the ranges in two types, and works out the range that would suit every release. */
#include "compat/ranges.h"

#include "compat/advice.h"
#include "model/ranges.h"
#include "model/spell.h"

/* Copies `type`, with each range widened just enough to hold the one at its place in `other`. */
static const struct type *widened(struct pool *pool, const struct type *type,
                                  const struct type *other)
{
    if (!other || !type_same_form(type, other) || type->part_count != other->part_count)
        return type;
    struct type *const copy = NEW(pool, struct type);
    *copy = *type;
    copy->parts = pool_allocate(pool, type->part_count, sizeof *copy->parts);
    for (size_t i = 0; i < type->part_count; i++)
        copy->parts[i] = widened(pool, type->parts[i], other->parts[i]);
    if (type->form != TYPE_SCALAR)
        return copy;
    if (!type_range_holds(&(struct type){TYPE_SCALAR, type->scalar, .least = type->least},
                          &(struct type){TYPE_SCALAR, type->scalar, .least = other->least}))
        copy->least = other->least;
    if (!type_range_holds(&(struct type){TYPE_SCALAR, type->scalar, .most = type->most},
                          &(struct type){TYPE_SCALAR, type->scalar, .most = other->most}))
        copy->most = other->most;
    return copy;
}

/* Returns the type that a line has published for the pair's declaration, or NULL. */
static const struct type *type_in_line(const struct line *line, const struct pair *pair)
{
    if (!pair->owner) {
        const struct root *const root = schema_find_root(line->stored, pair->old->stored_name);
        return root ? root->type : NULL;
    }
    const struct definition *const owner = schema_find(line->stored, pair->owner->old->stored_name);
    const struct field *const member =
        owner ? definition_find_field(owner, pair->old->stored_name) : NULL;
    return member ? member->type : NULL;
}

/* Two lines may have widened a range in different directions, so the advice takes in every line. */
static const char *advise_on_narrowing(const struct comparison *comparison, const struct pair *pair)
{
    struct pool *const pool = comparison->pool;
    if (pair->old->field && has_fixed_range(pair->old->field))
        return advise_keeping(pool, pair);
    const struct lock *const lock = comparison->old->line ? comparison->old->line->lock : NULL;
    const struct type *type = widened(pool, pair->now->type, pair->old->type);
    for (size_t i = 0; lock && i < lock->line_count; i++)
        type = widened(pool, type, type_in_line(&lock->lines[i], pair));
    return pool_format(pool,
                       "give it the type `%s`, which holds all that was published,\nand keep new "
                       "values to less in the game's code",
                       type_show(pool, type));
}

bool has_fixed_range(const struct field *field)
{
    return field->mirror && !field->is_moved && type_is_refined(field->type);
}

void compare_ranges(const struct comparison *comparison, const struct pair *pair)
{
    struct pool *const pool = comparison->pool;
    const struct type *const old = pair->old->type;
    const struct type *const now = pair->now->type;
    const bool holds_old = type_range_holds(now, old);
    if (holds_old && type_range_holds(old, now))
        return;
    struct diagnostic *const finding = add_finding(
        comparison, holds_old ? RULE_RANGE_WIDENED : RULE_RANGE_NARROWED, pair,
        holds_old ? "widened from %s to %s" : "changed from %s to %s, and lost part of its range",
        type_show(pool, old), type_show(pool, now));
    finding->location = declared_type_location(pair->now);
    if (holds_old) {
        finding->note = "existing saves keep their stored value";
        return;
    }
    finding->note = pool_format(pool, "%s may hold a number that the new type rules out",
                                saves_since(comparison, pair_history(comparison, pair).changed));
    finding->help = advise_on_narrowing(comparison, pair);
}
