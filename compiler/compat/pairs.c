/* Pairs the things of two schemas, and guesses which were renamed without an entry. */
#include "compat/pairs.h"

#include "core/base/spelling.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/names.h"
#include "model/spell.h"

/* Guessing holds each removed thing against each added one, so it is left out past this many. */
enum {
    MAX_GUESSED = 100
};

struct things {
    struct thing *items;
    size_t count;
};

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static bool has_entry(const struct thing *thing)
{
    return !same(thing->name, thing->stored_name);
}

/* Whether an entry would be all that it takes to make one the other. */
static bool could_be(const struct thing *old, const struct thing *now)
{
    if (old->definition)
        return old->definition->kind == now->definition->kind;
    if (old->root)
        return type_same_form(old->root->type, now->root->type);
    return old->field->type && now->field->type ? type_equal(old->field->type, now->field->type)
                                                : old->field->type == now->field->type;
}

static bool is_spelt_alike(const struct thing *old, const struct thing *now)
{
    return svl_spelling_distance(last_name(old->name), last_name(now->name)) != SIZE_MAX;
}

/* At a glance, since it is only for a guess. */
static bool look_alike(const struct value *old, const struct value *now)
{
    if (!old || !now)
        return old == now;
    return old->integer == now->integer && old->real == now->real && old->count == now->count;
}

static bool holds_the_same(const struct thing *old, const struct thing *now)
{
    if (old->root)
        return type_equal(old->root->type, now->root->type);
    if (old->field)
        return look_alike(old->field->initial, now->field->initial);
    for (size_t i = 0; i < old->definition->field_count; i++)
        if (!definition_find_field(now->definition, old->definition->fields[i].name))
            return false;
    return true;
}

static void guess_renames(struct pairs *pairs, size_t old_count)
{
    static bool (*const signs[])(const struct thing *, const struct thing *) = {is_spelt_alike,
                                                                                holds_the_same};
    struct pair *const added = pairs->items + old_count;
    const size_t added_count = pairs->count - old_count;
    for (size_t sign = 0; added_count <= MAX_GUESSED && sign < COUNT_OF(signs); sign++) {
        for (size_t i = 0, tried = 0; i < old_count && tried < MAX_GUESSED; i++) {
            struct pair *const pair = &pairs->items[i];
            tried += !pair->now;
            for (size_t j = 0; j < added_count && !pair->now && !pair->likely; j++) {
                if (!added[j].origin && could_be(pair->old, added[j].now) &&
                    signs[sign](pair->old, added[j].now)) {
                    pair->likely = added[j].now;
                    added[j].origin = pair;
                }
            }
        }
    }
}

/* Where two share a stored name, the one that has it by an entry had it first. */
static struct table index_stored_names(struct pool *pool, struct things things)
{
    struct table table = {0};
    for (const struct thing *thing = things.items; thing < things.items + things.count; thing++)
        if (!table_get(&table, thing->stored_name) || has_entry(thing))
            table_set(pool, &table, thing->stored_name, thing);
    return table;
}

/* Whether a name must go on meaning the old thing, whatever stored name it has now. It passes to
 * another thing only where an entry says so: a first one for that name, or a published one. */
static bool keeps_name(const struct table *old_stored, const struct thing *old,
                       const struct thing *namesake)
{
    if (same(old->stored_name, namesake->stored_name))
        return has_entry(namesake);
    const bool is_handed_over =
        namesake->is_published || (!has_entry(old) && table_get(old_stored, namesake->stored_name));
    return !(has_entry(namesake) && is_handed_over);
}

static struct pairs *pair_up(struct pool *pool, struct things old, struct things now)
{
    const struct table old_stored = index_stored_names(pool, old);
    const struct table new_stored = index_stored_names(pool, now);
    struct table new_named = {0};
    for (size_t i = 0; i < now.count; i++)
        table_set(pool, &new_named, now.items[i].name, &now.items[i]);

    struct pairs *const pairs = NEW(pool, struct pairs);
    pairs->items = pool_allocate(pool, old.count + now.count, sizeof *pairs->items);
    for (size_t i = 0; i < old.count; i++) {
        struct pair *const pair = &pairs->items[pairs->count++];
        const struct thing *const namesake = table_get(&new_named, old.items[i].name);
        pair->old = &old.items[i];
        table_set(pool, &pairs->by_old_name, pair->old->name, pair);
        if (namesake && keeps_name(&old_stored, pair->old, namesake)) {
            pair->now = namesake;
            table_set(pool, &pairs->by_new_name, namesake->name, pair);
        }
    }
    for (struct pair *pair = pairs->items; pair < pairs->items + old.count; pair++) {
        const struct thing *const holder = table_get(&new_stored, pair->old->stored_name);
        if (pair->now || !holder || table_get(&pairs->by_new_name, holder->name))
            continue;
        pair->now = holder;
        pair->takes_name =
            !same(holder->name, pair->old->name) && table_get(&pairs->by_old_name, holder->name);
        table_set(pool, &pairs->by_new_name, holder->name, pair);
    }
    for (size_t i = 0; i < now.count; i++) {
        if (table_get(&pairs->by_new_name, now.items[i].name))
            continue;
        struct pair *const pair = &pairs->items[pairs->count++];
        pair->now = &now.items[i];
        table_set(pool, &pairs->by_new_name, pair->now->name, pair);
    }
    guess_renames(pairs, old.count);
    return pairs;
}

static struct things members_of(struct pool *pool, const struct definition *definition)
{
    struct things things = {pool_allocate(pool, definition->field_count, sizeof(struct thing)), 0};
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        things.items[things.count++] =
            (struct thing){field->name, field->stored_name, field->location, .field = field};
    }
    return things;
}

static struct things types_of(struct pool *pool, const struct schema *schema)
{
    struct things things = {pool_allocate(pool, schema->definition_count, sizeof(struct thing)), 0};
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const type = schema->definitions[i];
        things.items[things.count++] =
            (struct thing){type->name, type->stored_name, type->location, .definition = type};
    }
    return things;
}

static struct things roots_of(struct pool *pool, const struct schema *schema)
{
    struct things things = {pool_allocate(pool, schema->root_count, sizeof(struct thing)), 0};
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        if (!root->is_session)
            things.items[things.count++] =
                (struct thing){root->name, root->stored_name, root->location, .root = root};
    }
    return things;
}

static struct things mark_published(struct pool *pool, struct things now, struct things published)
{
    const struct table stored = index_stored_names(pool, published);
    for (struct thing *thing = now.items; thing < now.items + now.count; thing++) {
        const struct thing *const released = table_get(&stored, thing->stored_name);
        thing->is_published = released && same(released->name, thing->name);
    }
    return now;
}

struct pairs *pair_types(struct pool *pool, const struct schema *old, const struct schema *now,
                         const struct schema *published)
{
    const struct things released = types_of(pool, published ? published : old);
    const struct table released_stored = index_stored_names(pool, released);
    struct pairs *const types =
        pair_up(pool, types_of(pool, old), mark_published(pool, types_of(pool, now), released));
    for (struct pair *pair = types->items; pair < types->items + types->count; pair++) {
        if (!pair->old || !pair->now)
            continue;
        const struct thing *const type = table_get(&released_stored, pair->now->stored_name);
        const struct things members = members_of(pool, pair->now->definition);
        pair->members = pair_up(
            pool, members_of(pool, pair->old->definition),
            type ? mark_published(pool, members, members_of(pool, type->definition)) : members);
    }
    return types;
}

struct pairs *pair_roots(struct pool *pool, const struct schema *old, const struct schema *now,
                         const struct schema *published)
{
    return pair_up(
        pool, roots_of(pool, old),
        mark_published(pool, roots_of(pool, now), roots_of(pool, published ? published : old)));
}

static bool are_paired(const struct pairs *pairs, const char *old, const char *now)
{
    return table_get(&pairs->by_old_name, old) == table_get(&pairs->by_new_name, now);
}

bool types_match(const struct pairs *types, const struct type *old, const struct type *now)
{
    if (!type_same_form(old, now) || old->part_count != now->part_count)
        return false;
    for (size_t i = 0; i < old->part_count; i++)
        if (!types_match(types, old->parts[i], now->parts[i]))
            return false;
    return old->form != TYPE_NAMED || are_paired(types, old->name, now->name);
}

/* `old` and `now` are what each object sets the field to, or NULL. Whatever else has happened to
 * the field is a finding of its own type. */
static bool settings_match(struct pool *pool, const struct pairs *types, const struct pair *member,
                           const struct value *old, const struct value *now)
{
    if (!member->now || (!old && !now))
        return true;
    const struct field *const field = member->now->field;
    if (!member->old)
        return !field->initial || same(value_spell(pool, now), value_spell(pool, field->initial));
    old = old ? old : member->old->field->initial;
    now = now ? now : field->initial;
    return !types_match(types, member->old->field->type, field->type) ||
           values_match(pool, types, old, now);
}

static bool objects_match(struct pool *pool, const struct pairs *types, const struct pairs *members,
                          const struct value *old, const struct value *now)
{
    /* Not from the pool: a default may hold a million objects. */
    struct settings {
        const struct value *old;
        const struct value *now;
    } *const settings = calloc(members->count + 1, sizeof *settings);
    if (!settings)
        exit_out_of_memory();
    for (size_t i = 0; i < old->count; i++) {
        const struct pair *const member = table_get(&members->by_old_name, old->field_names[i]);
        settings[member - members->items].old = old->items[i];
    }
    for (size_t i = 0; i < now->count; i++) {
        const struct pair *const member = table_get(&members->by_new_name, now->field_names[i]);
        settings[member - members->items].now = now->items[i];
    }
    bool is_same = true;
    for (size_t i = 0; is_same && i < members->count; i++)
        is_same = settings_match(pool, types, &members->items[i], settings[i].old, settings[i].now);
    free(settings);
    return is_same;
}

bool values_match(struct pool *pool, const struct pairs *types, const struct value *old,
                  const struct value *now)
{
    if (old->kind == SVL_TYPE_ENUM || svl_is_object(old->kind)) {
        const struct pair *const type = table_get(&types->by_old_name, old->type_name);
        if (old->kind != now->kind && !(svl_is_object(old->kind) && svl_is_object(now->kind)))
            return true; /* the type's change of kind is the finding */
        return old->kind == SVL_TYPE_ENUM ? are_paired(type->members, old->name, now->name)
                                          : objects_match(pool, types, type->members, old, now);
    }
    if (old->kind == SVL_TYPE_FLOAT)
        return isnan(old->real)
                   ? isnan(now->real)
                   : old->real == now->real && !signbit(old->real) == !signbit(now->real);
    if (old->integer != now->integer || old->count != now->count)
        return false;
    if (old->kind == SVL_TYPE_STRING)
        return old->count == 0 || memcmp(old->bytes, now->bytes, old->count) == 0;
    for (size_t i = 0; i < old->count; i++)
        if (!values_match(pool, types, old->items[i], now->items[i]))
            return false;
    return true;
}
