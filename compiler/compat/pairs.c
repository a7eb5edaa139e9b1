/* Pairs the declarations of two schemas, and guesses which were renamed without an entry. */
#include "compat/pairs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/spelling.h"
#include "model/keys.h"
#include "model/names.h"
#include "model/spell.h"

/* Guessing compares each removal with each addition, so it is left out past this many. */
enum {
    MAX_GUESSED = 100
};

struct declared_list {
    struct declared *items;
    size_t count;
};

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* Whether an entry under `renamed` gives the declaration its stored name. */
static bool has_entry(const struct declared *item)
{
    return !same(item->name, item->stored_name);
}

/* Whether a `renamed` entry would be enough to make `now` stand for `old`. */
static bool could_be(const struct declared *old, const struct declared *now)
{
    if (old->definition)
        return old->definition->kind == now->definition->kind;
    if (old->root)
        return type_same_form(old->type, now->type);
    return old->type && now->type ? type_equal(old->type, now->type) : old->type == now->type;
}

static bool is_spelt_alike(const struct declared *old, const struct declared *now)
{
    return svl_spelling_distance(last_name(old->name), last_name(now->name)) != SIZE_MAX;
}

/* Compares only the top level of two defaults, which is enough for a guess. */
static bool look_alike(const struct value *old, const struct value *now)
{
    if (!old || !now)
        return old == now;
    return old->integer == now->integer && old->real == now->real && old->count == now->count;
}

static bool holds_the_same(const struct declared *old, const struct declared *now)
{
    if (old->root)
        return type_equal(old->type, now->type);
    if (old->field)
        return look_alike(old->field->initial, now->field->initial);
    for (size_t i = 0; i < old->definition->field_count; i++)
        if (!definition_find_field(now->definition, old->definition->fields[i].name))
            return false;
    return true;
}

static void guess_rename(struct pair *removed, struct pair *added)
{
    removed->renamed_to = added->now;
    added->renamed_from = removed;
}

/* Takes a type or root that is gone for the new one of the same name in another module. If several
 * modules have that name, they are taken in order. */
static void guess_moves(struct pool *pool, struct pairs *pairs, size_t old_count)
{
    struct table first_named = {0};
    struct pair **const next = pool_allocate(pool, pairs->count - old_count, sizeof *next);
    for (size_t i = pairs->count; i-- > old_count;) {
        const char *const name = last_name(pairs->items[i].now->name);
        next[i - old_count] = table_get(&first_named, name);
        table_set(pool, &first_named, name, &pairs->items[i]);
    }
    for (struct pair *pair = pairs->items; pair < pairs->items + old_count; pair++) {
        const char *const name = last_name(pair->old->name);
        struct pair *const added = pair->now ? NULL : table_get(&first_named, name);
        if (added && !added->is_shipped && could_be(pair->old, added->now)) {
            guess_rename(pair, added);
            table_set(pool, &first_named, name, next[(size_t)(added - pairs->items) - old_count]);
        }
    }
}

static void guess_renames(struct pairs *pairs, size_t old_count)
{
    static bool (*const hints[])(const struct declared *,
                                 const struct declared *) = {is_spelt_alike, holds_the_same};
    struct pair *const added = pairs->items + old_count;
    const size_t added_count = pairs->count - old_count;
    for (size_t hint = 0; added_count <= MAX_GUESSED && hint < COUNT_OF(hints); hint++) {
        for (size_t i = 0, tried = 0; i < old_count && tried < MAX_GUESSED; i++) {
            struct pair *const pair = &pairs->items[i];
            tried += !pair->now;
            for (size_t j = 0; j < added_count && !pair->now && !pair->renamed_to; j++) {
                if (!added[j].renamed_from && !added[j].is_shipped &&
                    could_be(pair->old, added[j].now) && hints[hint](pair->old, added[j].now))
                    guess_rename(pair, &added[j]);
            }
        }
    }
}

/* If two declarations share a stored name, the one that has it by an entry had it first. */
static struct table index_stored_names(struct pool *pool, struct declared_list list)
{
    struct table table = {0};
    for (const struct declared *item = list.items; item < list.items + list.count; item++)
        if (!table_get(&table, item->stored_name) || has_entry(item))
            table_set(pool, &table, item->stored_name, item);
    return table;
}

/* Whether a line of the new side's own lock ends with the declaration under its present name and
 * stored name. `owner` is the type of a member. */
static bool is_published(const struct lock *lock, const struct pair *owner,
                         const struct declared *item)
{
    for (size_t i = 0; lock && i < lock->line_count; i++) {
        const struct schema *const stored = lock->lines[i].stored;
        const struct definition *const type =
            schema_find(stored, (owner ? owner->now : item)->stored_name);
        const struct root *const root = schema_find_root(stored, item->stored_name);
        const struct field *const field =
            owner && type ? definition_find_field(type, item->stored_name) : NULL;
        /* The schema has its names swapped, so these are the names in the source. */
        if (owner        ? field && same(field->stored_name, item->name)
            : item->root ? root && same(root->stored_name, item->name)
                         : type && same(type->stored_name, item->name))
            return true;
    }
    return false;
}

/* Whether `namesake`, which has the name of `old`, must be paired with it whatever its stored name.
 * A name passes to another declaration only if an entry says so, and that entry is either published
 * or the first for that name. */
static bool keeps_name(const struct lock *published, const struct table *old_stored,
                       const struct pair *pair, const struct declared *namesake)
{
    const struct declared *const old = pair->old;
    if (same(old->stored_name, namesake->stored_name))
        return has_entry(namesake);
    const bool is_handed_over = is_published(published, pair->owner, namesake) ||
                                (!has_entry(old) && table_get(old_stored, namesake->stored_name));
    return !(has_entry(namesake) && is_handed_over);
}

static struct pairs *pair_up(struct pool *pool, const struct lock *published,
                             const struct pair *owner, struct declared_list old,
                             struct declared_list now)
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
        const struct declared *const namesake = table_get(&new_named, old.items[i].name);
        *pair = (struct pair){.old = &old.items[i], .owner = owner};
        table_set(pool, &pairs->by_old_name, pair->old->name, pair);
        if (namesake && keeps_name(published, &old_stored, pair, namesake)) {
            pair->now = namesake;
            table_set(pool, &pairs->by_new_name, namesake->name, pair);
        }
    }
    for (struct pair *pair = pairs->items; pair < pairs->items + old.count; pair++) {
        const struct declared *const holder = table_get(&new_stored, pair->old->stored_name);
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
        *pair = (struct pair){.now = &now.items[i], .owner = owner};
        pair->is_shipped =
            published && published->line_count > 1 && is_published(published, owner, pair->now);
        table_set(pool, &pairs->by_new_name, pair->now->name, pair);
    }
    if (!owner)
        guess_moves(pool, pairs, old.count);
    guess_renames(pairs, old.count);
    return pairs;
}

/* To Verse, `Version` is a field like any other. */
static struct declared_list members_of(struct pool *pool, const struct definition *definition,
                                       bool is_verse)
{
    struct declared_list list = {pool_allocate(pool, definition->field_count, sizeof *list.items),
                                 0};
    const struct field *const version = is_verse ? NULL : definition_version_field(definition);
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        list.items[list.count] = (struct declared){field->name, field->stored_name, field->location,
                                                   field->type, .field = field};
        list.items[list.count++].is_version = field == version;
    }
    return list;
}

static struct declared_list types_of(struct pool *pool, const struct schema *schema)
{
    struct declared_list list = {pool_allocate(pool, schema->definition_count, sizeof *list.items),
                                 0};
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const type = schema->definitions[i];
        list.items[list.count++] =
            (struct declared){type->name, type->stored_name, type->location, .definition = type};
    }
    return list;
}

static struct declared_list roots_of(struct pool *pool, const struct schema *schema)
{
    struct declared_list list = {pool_allocate(pool, schema->root_count, sizeof *list.items), 0};
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        if (!root->is_session)
            list.items[list.count++] = (struct declared){root->name, root->stored_name,
                                                         root->location, root->type, .root = root};
    }
    return list;
}

struct pairs *pair_types(struct pool *pool, const struct schema *old,
                         const struct schema_version *now)
{
    struct pairs *const types =
        pair_up(pool, now->published, NULL, types_of(pool, old), types_of(pool, now->schema));
    types->is_verse = now->is_verse;
    for (struct pair *pair = types->items; pair < types->items + types->count; pair++)
        if (pair->old && pair->now)
            pair->members = pair_up(pool, now->published, pair,
                                    members_of(pool, pair->old->definition, now->is_verse),
                                    members_of(pool, pair->now->definition, now->is_verse));
    return types;
}

struct pairs *pair_roots(struct pool *pool, const struct schema *old,
                         const struct schema_version *now)
{
    return pair_up(pool, now->published, NULL, roots_of(pool, old), roots_of(pool, now->schema));
}

const char *pair_key(struct pool *pool, const struct pair *pair)
{
    const struct declared *const oldest = pair->old ? pair->old : pair->now;
    if (pair->owner)
        return member_key(pool, pair->owner->old->stored_name, oldest->stored_name);
    return oldest->root ? root_key(pool, oldest->stored_name) : oldest->stored_name;
}

const char *pair_name(struct pool *pool, const struct pair *pair)
{
    return qualified_name(pool, pair->owner ? pair->owner->now->name : NULL,
                          (pair->now ? pair->now : pair->old)->name);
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

/* `old` and `now` are what each object sets the field to, or NULL. A field that was removed or
 * retyped counts as the same here, since that is reported for the type that declares it. */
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
    return !types_match(types, member->old->type, field->type) ||
           values_match(pool, types, old, now);
}

static bool objects_match(struct pool *pool, const struct pairs *types, const struct pairs *members,
                          const struct value *old, const struct value *now)
{
    /* The array does not come from the pool, since a default may hold a million objects. */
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

static const struct pairs *member_pairs_of(const struct pairs *types, const struct value *old)
{
    return ((const struct pair *)table_get(&types->by_old_name, old->type_name))->members;
}

/* A variant that was retyped counts as the same here, since that is reported for its union. */
static bool variants_match(struct pool *pool, const struct pairs *types, const struct value *old,
                           const struct value *now)
{
    const struct pairs *const variants = member_pairs_of(types, old);
    if (!are_paired(variants, old->name, now->name))
        return false;
    const struct pair *const variant = table_get(&variants->by_old_name, old->name);
    return !types_match(types, variant->old->type, variant->now->type) ||
           values_match(pool, types, old->items[0], now->items[0]);
}

bool values_match(struct pool *pool, const struct pairs *types, const struct value *old,
                  const struct value *now)
{
    if (!old || !now)
        return old == now;
    if (old->engine_text || now->engine_text)
        return old->engine_text && now->engine_text && same(old->engine_text, now->engine_text);
    if (old->kind != now->kind && !(svl_is_object(old->kind) && svl_is_object(now->kind)))
        return true; /* the change to or from an enum or union is reported for the type */
    switch (old->kind) {
    case SVL_TYPE_INT:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
        return old->integer == now->integer;
    case SVL_TYPE_FLOAT:
    case SVL_TYPE_FLOAT32:
        return isnan(old->real)
                   ? isnan(now->real)
                   : old->real == now->real &&
                         (types->is_verse || !signbit(old->real) == !signbit(now->real));
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
        return old->count == now->count &&
               (old->count == 0 || memcmp(old->bytes, now->bytes, old->count) == 0);
    case SVL_TYPE_ENUM:
        return are_paired(member_pairs_of(types, old), old->name, now->name);
    case SVL_TYPE_UNION:
        return variants_match(pool, types, old, now);
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
        return objects_match(pool, types, member_pairs_of(types, old), old, now);
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
    case SVL_TYPE_TUPLE:
        break;
    }
    bool is_same = old->count == now->count;
    for (size_t i = 0; is_same && i < old->count; i++)
        is_same = values_match(pool, types, old->items[i], now->items[i]);
    return is_same;
}
