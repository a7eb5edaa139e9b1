/* Indexes the lines of one name, and finds whether their shapes can be told apart by name. */
#include "core/stream/field_index.h"

#include "core/base/arena.h"
#include "core/base/hash.h"

uint64_t svl_name_signature(const char *name)
{
    /* Whether a shape is spelled out depends on this, so it is the same on every platform. */
    return svl_hash_word(0, svl_crc32c(0, name, strlen(name)));
}

/* For two types of one layout. */
static bool is_same_type(const svl_type *a, const svl_type *b)
{
    if (a == b || a->name || b->name || a->kind != b->kind || a->count != b->count)
        return a == b;
    for (uint32_t i = 0; i < a->count; i++)
        if (!is_same_type(a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

static bool enlist_field(svl_field_index *roster, svl_shape *shape, const svl_field *field,
                         svl_arena *arena)
{
    svl_listing *listing = (svl_listing *)svl_name_table_get(&roster->listings, field->name);
    if (listing) {
        shape->is_retyped |= !is_same_type(listing->field->type, field->type);
        return true;
    }
    listing = (svl_listing *)svl_arena_zeros(arena, 1, sizeof *listing);
    if (!listing)
        return false;
    listing->field = field;
    listing->rank = (uint32_t)roster->listings.count;
    return svl_name_table_set(&roster->listings, field->name, listing, arena);
}

static bool enlist_shape(svl_field_index *roster, uint32_t number, svl_arena *arena)
{
    const svl_type *const type = &roster->first->shapes[number]->type;
    svl_shape *const shape = &roster->shapes[number];
    for (uint32_t i = 0; i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        if (!enlist_field(roster, shape, field, arena) ||
            !svl_name_table_set(&shape->fields, field->name, field, arena))
            return false;
        shape->signature += svl_name_signature(field->name);
    }
    roster->is_ambiguous |= shape->is_retyped;
    for (uint32_t i = 0; i < number; i++)
        roster->is_ambiguous |= roster->shapes[i].signature == shape->signature;
    return true;
}

/* A name in the source never hides a stored one. */
static bool enlist_own(svl_field_index *roster, svl_arena *arena)
{
    for (uint32_t i = 0; i < roster->own->count; i++) {
        const svl_field *const own = &roster->own->fields[i];
        svl_listing *const listing =
            (svl_listing *)svl_name_table_get(&roster->listings, own->name);
        if (!listing || strcmp(listing->field->name, own->name) != 0)
            continue;
        listing->own = own;
        if (own->alias && !svl_name_table_get(&roster->listings, own->alias) &&
            !svl_name_table_set(&roster->listings, own->alias, listing, arena))
            return false;
    }
    return true;
}

static svl_field_index *make_roster(const svl_field_indexes *rosters, const svl_line *first)
{
    svl_arena *const arena = rosters->arena;
    /* An enum's first line has the values of all. */
    const uint32_t count = first->type.kind == SVL_TYPE_ENUM ? 1 : first->shape_count;
    svl_field_index *const roster = (svl_field_index *)svl_arena_zeros(arena, 1, sizeof *roster);
    svl_shape *const shapes = (svl_shape *)svl_arena_zeros(arena, count, sizeof *shapes);
    if (!roster || !shapes)
        return NULL;
    roster->first = first;
    roster->shapes = shapes;
    roster->own = (const svl_type *)svl_name_table_get(&rosters->own_types, first->type.name);
    if (roster->own && roster->own->kind != first->type.kind)
        roster->own = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!enlist_shape(roster, i, arena))
            return NULL;
    return !roster->own || enlist_own(roster, arena) ? roster : NULL;
}

svl_field_index *svl_field_index_of(svl_field_indexes *rosters, const svl_type *type)
{
    if (!rosters->by_line)
        rosters->by_line = (svl_field_index **)svl_arena_zeros(
            rosters->arena, rosters->layout->line_count, sizeof *rosters->by_line);
    if (!rosters->by_line)
        return NULL;
    svl_field_index **const kept = &rosters->by_line[svl_line_of(type)->index];
    if (!*kept)
        *kept = make_roster(rosters, svl_line_of(type));
    return *kept;
}
