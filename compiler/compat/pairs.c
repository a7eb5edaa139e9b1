/* Pairs the things of two schemas, and guesses which were renamed without an entry. */
#include "compat/pairs.h"

#include <math.h>
#include <savelore/internal/spelling.h>
#include <stdlib.h>
#include <string.h>

#include "project/names.h"
#include "schema/spell.h"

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
static bool could_be(const struct thing *old, const struct thing *new)
{
    if (old->definition)
        return old->definition->kind == new->definition->kind;
    if (old->root)
        return old->root->type->kind == new->root->type->kind;
    return old->field->type && new->field->type ? type_equal(old->field->type, new->field->type)
                                                : old->field->type == new->field->type;
}

static bool is_spelt_alike(const struct thing *old, const struct thing *new)
{
    return svl_spelling_distance(last_name(old->name), last_name(new->name)) != SIZE_MAX;
}

/* At a glance, since it is only for a guess. */
static bool look_alike(const struct value *old, const struct value *new)
{
    if (!old || !new)
        return old == new;
    return old->integer == new->integer && old->real == new->real && old->count == new->count;
}

static bool holds_the_same(const struct thing *old, const struct thing *new)
{
    if (old->root)
        return type_equal(old->root->type, new->root->type);
    if (old->field)
        return look_alike(old->field->initial, new->field->initial);
    for (size_t i = 0; i < old->definition->field_count; i++)
        if (!definition_find_field(new->definition, old->definition->fields[i].name))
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
            tried += !pair->new;
            for (size_t j = 0; j < added_count && !pair->new && !pair->likely; j++) {
                if (!added[j].origin && could_be(pair->old, added[j].new) &&
                    signs[sign](pair->old, added[j].new)) {
                    pair->likely = added[j].new;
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

static struct pairs *pair_up(struct pool *pool, struct things old, struct things new)
{
    const struct table old_stored = index_stored_names(pool, old);
    const struct table new_stored = index_stored_names(pool, new);
    struct table new_named = {0};
    for (size_t i = 0; i < new.count; i++)
        table_set(pool, &new_named, new.items[i].name, &new.items[i]);

    struct pairs *const pairs = NEW(pool, struct pairs);
    pairs->items = pool_allocate(pool, old.count + new.count, sizeof *pairs->items);
    for (size_t i = 0; i < old.count; i++) {
        struct pair *const pair = &pairs->items[pairs->count++];
        pair->old = &old.items[i];
        pair->new = table_get(&new_stored, pair->old->stored_name);
        const struct thing *const namesake = table_get(&new_named, pair->old->name);
        if (namesake && !table_get(&old_stored, namesake->stored_name) &&
            !(pair->new &&has_entry(pair->new)))
            pair->new = namesake;
        table_set(pool, &pairs->by_old_name, pair->old->name, pair);
        if (pair->new)
            table_set(pool, &pairs->by_new_name, pair->new->name, pair);
    }
    for (size_t i = 0; i < new.count; i++) {
        if (table_get(&pairs->by_new_name, new.items[i].name))
            continue;
        struct pair *const pair = &pairs->items[pairs->count++];
        pair->new = &new.items[i];
        table_set(pool, &pairs->by_new_name, pair->new->name, pair);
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

struct pairs *pair_types(struct pool *pool, const struct schema *old, const struct schema *new)
{
    struct pairs *const types = pair_up(pool, types_of(pool, old), types_of(pool, new));
    for (struct pair *pair = types->items; pair < types->items + types->count; pair++)
        if (pair->old && pair->new)
            pair->members = pair_up(pool, members_of(pool, pair->old->definition),
                                    members_of(pool, pair->new->definition));
    return types;
}

struct pairs *pair_roots(struct pool *pool, const struct schema *old, const struct schema *new)
{
    return pair_up(pool, roots_of(pool, old), roots_of(pool, new));
}

static bool are_paired(const struct pairs *pairs, const char *old, const char *new)
{
    return table_get(&pairs->by_old_name, old) == table_get(&pairs->by_new_name, new);
}

bool types_match(const struct pairs *types, const struct type *old, const struct type *new)
{
    if (old->kind != new->kind || old->part_count != new->part_count)
        return false;
    for (size_t i = 0; i < old->part_count; i++)
        if (!types_match(types, old->parts[i], new->parts[i]))
            return false;
    return old->kind != TYPE_NAMED || are_paired(types, old->name, new->name);
}

/* `old` and `new` are what each object sets the field to, or NULL. Whatever else has happened to
 * the field is a finding of its own type. */
static bool settings_match(struct pool *pool, const struct pairs *types, const struct pair *member,
                           const struct value *old, const struct value *new)
{
    if (!member->new || (!old && !new))
        return true;
    const struct field *const field = member->new->field;
    if (!member->old)
        return !field->initial || same(value_spell(pool, new), value_spell(pool, field->initial));
    old = old ? old : member->old->field->initial;
    new = new ? new : field->initial;
    return !types_match(types, member->old->field->type, field->type) ||
           values_match(pool, types, old, new);
}

static bool objects_match(struct pool *pool, const struct pairs *types, const struct pairs *members,
                          const struct value *old, const struct value *new)
{
    /* Not from the pool: a default may hold a million objects. */
    struct settings {
        const struct value *old;
        const struct value *new;
    } *const settings = calloc(members->count + 1, sizeof *settings);
    if (!settings)
        exit_out_of_memory();
    for (size_t i = 0; i < old->count; i++) {
        const struct pair *const member = table_get(&members->by_old_name, old->field_names[i]);
        settings[member - members->items].old = old->items[i];
    }
    for (size_t i = 0; i < new->count; i++) {
        const struct pair *const member = table_get(&members->by_new_name, new->field_names[i]);
        settings[member - members->items].new = new->items[i];
    }
    bool is_same = true;
    for (size_t i = 0; is_same && i < members->count; i++)
        is_same = settings_match(pool, types, &members->items[i], settings[i].old, settings[i].new);
    free(settings);
    return is_same;
}

bool values_match(struct pool *pool, const struct pairs *types, const struct value *old,
                  const struct value *new)
{
    if (old->kind == VALUE_ENUM || old->kind == VALUE_OBJECT) {
        const struct pair *const type = table_get(&types->by_old_name, old->type_name);
        if (old->kind != new->kind)
            return true; /* the type's change of kind is the finding */
        return old->kind == VALUE_ENUM ? are_paired(type->members, old->name, new->name)
                                       : objects_match(pool, types, type->members, old, new);
    }
    if (old->kind == VALUE_FLOAT)
        return isnan(old->real)
                   ? isnan(new->real)
                   : old->real == new->real && !signbit(old->real) == !signbit(new->real);
    if (old->integer != new->integer || old->count != new->count)
        return false;
    if (old->kind == VALUE_STRING)
        return old->count == 0 || memcmp(old->bytes, new->bytes, old->count) == 0;
    for (size_t i = 0; i < old->count; i++)
        if (!values_match(pool, types, old->items[i], new->items[i]))
            return false;
    return true;
}
