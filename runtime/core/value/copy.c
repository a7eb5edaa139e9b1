/* A deep copy starts as an assignment, which shares all that the original points to. A walk then
 * unshares it, by copying each string, list, boxed option and unknown field. */
#include "core/value/copy.h"

#include "core/base/arena.h"
#include "core/record/unknown.h"
#include "core/value/builder.h"
#include "core/value/map.h"

typedef struct copier {
    svl_arena *arena;
    /* The last layout that an unknown field had, and its copy, so that it is looked up once. */
    const svl_layout *original;
    const svl_layout *layout;
} copier;

static svl_status unshare_value(copier *state, const svl_type *type, void *value, uint32_t depth);

/* One instance's unknown fields all come from one record, so they share one layout. */
static svl_status unshare_unknown(copier *state, void *link)
{
    const svl_unknown *from = (const svl_unknown *)svl_pointer_load(link);
    if (from && from->layout != state->original) {
        state->original = from->layout;
        if (svl_layout_parse(from->layout->text, from->layout->size, &state->layout, state->arena,
                             NULL) != SVL_OK)
            return SVL_NO_MEMORY;
    }
    for (; from; from = from->next) {
        svl_unknown *const copy = svl_unknown_new(from, from + 1, state->arena);
        if (!copy)
            return SVL_NO_MEMORY;
        copy->layout = state->layout;
        svl_pointer_store(link, copy);
        link = &copy->next;
    }
    return SVL_OK;
}

static svl_status unshare_members(copier *state, const svl_type *type, void *value, uint32_t depth)
{
    svl_status status = SVL_OK;
    for (uint32_t i = 0; i < type->count && status == SVL_OK; i++)
        if (!(type->fields[i].type->flags & SVL_FLAG_FLAT))
            status = unshare_value(state, type->fields[i].type, svl_member(value, &type->fields[i]),
                                   depth + 1);
    return status;
}

static svl_status unshare_list(copier *state, const svl_type *type, void *value, uint32_t depth)
{
    const svl_array shared = svl_array_load(value);
    svl_array list = {NULL, shared.count, 0};
    svl_status status = SVL_OK;
    size_t repeat;
    if (list.count > 0) {
        list.items = (unsigned char *)svl_arena_array(state->arena, list.count, type->item_size);
        if (!list.items)
            return SVL_NO_MEMORY;
        memcpy(list.items, shared.items, list.count * type->item_size);
    }
    svl_array_store(value, list);
    for (size_t i = 0; i < list.count && status == SVL_OK; i++)
        status = unshare_members(state, type, list.items + i * type->item_size, depth);
    if (status == SVL_OK && type->kind == SVL_TYPE_MAP &&
        !svl_map_index(type, value, &repeat, state->arena))
        return SVL_NO_MEMORY;
    return status;
}

static svl_status unshare_option(copier *state, const svl_type *type, void *value, uint32_t depth)
{
    const void *const shared = svl_option_item(type, value);
    if (!shared) {
        memset(value, 0, type->size);
        return SVL_OK;
    }
    void *const item = svl_option_fill(type, value, state->arena);
    if (!item)
        return SVL_NO_MEMORY;
    memmove(item, shared, type->fields->type->size);
    return unshare_value(state, type->fields->type, item, depth + 1);
}

static svl_status unshare_value(copier *state, const svl_type *type, void *value, uint32_t depth)
{
    if (type->flags & SVL_FLAG_FLAT)
        return SVL_OK;
    if (type->kind == SVL_TYPE_STRING) {
        svl_string *const string = (svl_string *)value;
        return svl_string_set_bytes(string, string->data, string->size, state->arena);
    }
    if (svl_is_too_deep(type, depth))
        return SVL_TOO_DEEP;
    if (type->kind == SVL_TYPE_OPTION)
        return unshare_option(state, type, value, depth);
    if (svl_is_list(type->kind))
        return unshare_list(state, type, value, depth);
    if (type->kind == SVL_TYPE_CLASS &&
        unshare_unknown(state, svl_unknown_link(type, value)) != SVL_OK)
        return SVL_NO_MEMORY;
    return unshare_members(state, type, value, depth);
}

svl_status svl_value_build(const svl_type *type, void *to, const void *from, svl_arena *arena)
{
    if (!from)
        return svl_build_new(type, to, arena);
    copier state = {arena, NULL, NULL};
    memmove(to, from, type->size);
    return unshare_value(&state, type, to, 0);
}

svl_status svl_value_copy(const svl_type *type, void *to, const void *from, svl_arena *arena)
{
    svl_temporary temporary;
    if (!svl_temporary_begin(&temporary, type->size, arena))
        return SVL_NO_MEMORY;
    return svl_temporary_finish(&temporary, svl_value_build(type, temporary.value, from, arena), to,
                                type->size, arena);
}

svl_status svl_value_init(const svl_type *type, void *value, svl_arena *arena)
{
    return svl_value_copy(type, value, NULL, arena);
}
