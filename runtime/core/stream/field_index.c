/* Indexes the lines of one name, and finds whether their shapes can be told apart by name. */
#include "core/stream/field_index.h"

#include "core/base/arena.h"
#include "core/base/hash.h"

uint64_t svl_name_signature(const char *name)
{
    return svl_hash_word(0, svl_crc32c(0, name, strlen(name)));
}

/* Both types are from one layout, where a name always stands for the same table. */
static bool is_same_type(const svl_type *a, const svl_type *b)
{
    if (a == b || a->name || b->name || a->kind != b->kind || a->count != b->count)
        return a == b;
    for (uint32_t i = 0; i < a->count; i++)
        if (!is_same_type(a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

static bool index_field(svl_field_index *index, svl_shape *shape, const svl_field *field,
                        svl_arena *arena)
{
    svl_listing *listing = (svl_listing *)svl_name_table_get(&index->listings, field->name);
    if (listing) {
        shape->is_retyped |= !is_same_type(listing->field->type, field->type);
        return true;
    }
    listing = (svl_listing *)svl_arena_zeros(arena, 1, sizeof *listing);
    if (!listing)
        return false;
    listing->field = field;
    listing->rank = (uint32_t)index->listings.count;
    return svl_name_table_set(&index->listings, field->name, listing, arena);
}

static bool index_shape(svl_field_index *index, uint32_t number, svl_arena *arena)
{
    const svl_type *const type = &index->first->shapes[number]->type;
    svl_shape *const shape = &index->shapes[number];
    for (uint32_t i = 0; i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        if (!index_field(index, shape, field, arena) ||
            !svl_name_table_set(&shape->fields, field->name, field, arena))
            return false;
        shape->signature += svl_name_signature(field->name);
    }
    index->is_ambiguous |= shape->is_retyped;
    for (uint32_t i = 0; i < number; i++)
        index->is_ambiguous |= index->shapes[i].signature == shape->signature;
    return true;
}

/* Adds this build's fields, and their names in the source where those hide no stored name. */
static bool index_own_fields(svl_field_index *index, svl_arena *arena)
{
    for (uint32_t i = 0; i < index->own->count; i++) {
        const svl_field *const own = &index->own->fields[i];
        svl_listing *const listing = (svl_listing *)svl_name_table_get(&index->listings, own->name);
        if (!listing || strcmp(listing->field->name, own->name) != 0)
            continue;
        listing->own = own;
        if (own->alias && !svl_name_table_get(&index->listings, own->alias) &&
            !svl_name_table_set(&index->listings, own->alias, listing, arena))
            return false;
    }
    return true;
}

static svl_field_index *make_field_index(const svl_field_indexes *indexes, const svl_line *first)
{
    svl_arena *const arena = indexes->arena;
    /* An enum's first line has the values of all its lines. */
    const uint32_t count = first->type.kind == SVL_TYPE_ENUM ? 1 : first->shape_count;
    svl_field_index *const index = (svl_field_index *)svl_arena_zeros(arena, 1, sizeof *index);
    svl_shape *const shapes = (svl_shape *)svl_arena_zeros(arena, count, sizeof *shapes);
    if (!index || !shapes)
        return NULL;
    index->first = first;
    index->shapes = shapes;
    index->own = (const svl_type *)svl_name_table_get(&indexes->own_types, first->type.name);
    if (index->own && (svl_is_sized(index->own->kind) ||
                       svl_stored_kind(index->own) != svl_kind_of(&first->type)))
        index->own = NULL;
    /* A build has only one line for a class of its own. */
    index->is_union = (index->own && index->own->kind == SVL_TYPE_UNION) ||
                      (count > 1 && !(first->shapes[1]->type.flags & SVL_FLAG_CARRIED));
    for (uint32_t i = 0; i < count; i++)
        if (!index_shape(index, i, arena))
            return NULL;
    return !index->own || index_own_fields(index, arena) ? index : NULL;
}

svl_field_index *svl_field_index_of(svl_field_indexes *indexes, const svl_type *type)
{
    if (!indexes->by_line)
        indexes->by_line = (svl_field_index **)svl_arena_zeros(
            indexes->arena, indexes->layout->line_count, sizeof *indexes->by_line);
    if (!indexes->by_line)
        return NULL;
    svl_field_index **const kept = &indexes->by_line[svl_line_of(type)->index];
    if (!*kept)
        *kept = make_field_index(indexes, svl_line_of(type));
    return *kept;
}
