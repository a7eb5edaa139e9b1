/* Deep copies. */
#include "arena.h"
#include "convert.h"
#include "map.h"
#include "unknown.h"

static svl_status own_value(const svl_type *type, void *value, svl_arena *arena, uint32_t depth);

static svl_status own_members(const svl_type *type, void *value, svl_arena *arena, uint32_t depth)
{
    svl_status status = SVL_OK;
    for (uint32_t i = 0; i < type->count && status == SVL_OK; i++)
        if (!(type->fields[i].type->flags & SVL_FLAG_FLAT))
            status = own_value(type->fields[i].type, svl_member(value, &type->fields[i]), arena,
                               depth + 1);
    return status;
}

static svl_status own_list(const svl_type *type, void *value, svl_arena *arena, uint32_t depth)
{
    const svl_array shared = svl_array_load(value);
    svl_array list = {NULL, shared.count, 0};
    svl_status status = SVL_OK;
    size_t repeat;
    if (list.count > 0) {
        list.items = (unsigned char *)svl_arena_array(arena, list.count, type->item_size);
        if (!list.items)
            return SVL_NO_MEMORY;
        memcpy(list.items, shared.items, list.count * type->item_size);
    }
    svl_array_store(value, list);
    for (size_t i = 0; i < list.count && status == SVL_OK; i++)
        status = own_members(type, list.items + i * type->item_size, arena, depth);
    if (status == SVL_OK && type->kind == SVL_TYPE_MAP &&
        !svl_map_index(type, value, &repeat, arena))
        return SVL_NO_MEMORY;
    return status;
}

static svl_status own_option(const svl_type *type, void *value, svl_arena *arena, uint32_t depth)
{
    const void *const shared = svl_option_item(type, value);
    if (!shared) {
        memset(value, 0, type->size);
        return SVL_OK;
    }
    void *const item = svl_option_fill(type, value, arena);
    if (!item)
        return SVL_NO_MEMORY;
    memmove(item, shared, type->fields->type->size);
    return own_value(type->fields->type, item, arena, depth + 1);
}

/* Gives a value that was copied by assignment its own copy of all that it points to. */
static svl_status own_value(const svl_type *type, void *value, svl_arena *arena, uint32_t depth)
{
    if (type->flags & SVL_FLAG_FLAT)
        return SVL_OK;
    if (type->kind == SVL_TYPE_STRING) {
        svl_string *const string = (svl_string *)value;
        return svl_string_set_bytes(string, string->data, string->size, arena);
    }
    if (svl_is_too_deep(type, depth))
        return SVL_TOO_DEEP;
    if (type->kind == SVL_TYPE_OPTION)
        return own_option(type, value, arena, depth);
    if (type->kind <= SVL_TYPE_MAP)
        return own_list(type, value, arena, depth);
    const svl_unknown *const unknown = svl_unknown_of(type, value);
    if (unknown &&
        svl_unknown_copy((unsigned char *)value + type->unknown_offset, unknown, arena) != SVL_OK)
        return SVL_NO_MEMORY;
    return own_members(type, value, arena, depth);
}

svl_status svl_value_build(const svl_type *type, void *to, const void *from, svl_arena *arena)
{
    if (!from)
        return svl_convert_nothing(type, to, arena);
    memmove(to, from, type->size);
    return own_value(type, to, arena, 0);
}

svl_status svl_value_copy(const svl_type *type, void *to, const void *from, svl_arena *arena)
{
    svl_draft draft;
    if (!svl_draft_begin(&draft, type->size, arena))
        return SVL_NO_MEMORY;
    return svl_draft_finish(&draft, svl_value_build(type, draft.value, from, arena), to, type->size,
                            arena);
}

svl_status svl_value_init(const svl_type *type, void *value, svl_arena *arena)
{
    return svl_value_copy(type, value, NULL, arena);
}
