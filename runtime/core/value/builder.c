/* Builds a new value from its defaults, or as a deep copy. A type table holds each default as
 * payload bytes in this build's layout. The compiler wrote them, so they are sound and need no
 * conversion. */
#include "core/value/builder.h"

#include "core/record/unknown.h"
#include "core/value/map.h"

svl_status svl_build_index(svl_builder *builder, const svl_type *type, void *map)
{
    size_t repeat;
    if (!svl_map_index(type, map, &repeat, builder->arena))
        return svl_error_no_memory(builder->error);
    if (repeat == svl_array_load(map).count)
        return SVL_OK;
    svl_error_set(builder->error, SVL_DAMAGED, "the record is damaged: a map has a repeated key");
    return svl_error_in_item(builder->error, SVL_DAMAGED, repeat);
}

/* A default's string counts against the budget, since it may be filled in many times. */
static svl_status build_string(svl_builder *builder, svl_cursor *bytes, svl_string *string)
{
    svl_string text = {NULL, 0};
    if (bytes)
        svl_cursor_string(bytes, &text);
    if (!svl_budget_spend(&builder->budget, text.size))
        return svl_error_over_budget(builder->error);
    if (svl_string_set_bytes(string, text.data, text.size, builder->arena) != SVL_OK)
        return svl_error_no_memory(builder->error);
    return SVL_OK;
}

static svl_status build_composite(svl_builder *builder, svl_cursor *bytes, const svl_type *type,
                                  void *value, uint32_t depth);

static svl_status build_union(svl_builder *builder, svl_cursor *bytes, const svl_type *type,
                              void *value, uint32_t depth);

/* Reads a value from a default's bytes. If `bytes` is NULL, it gives zeros, empty containers and a
 * union's first variant, and each member of a tuple, struct or class gets its own default. */
static svl_status build_value(svl_builder *builder, svl_cursor *bytes, const svl_type *type,
                              void *value, uint32_t depth)
{
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(builder->error);
    if (svl_is_string(type->kind))
        return build_string(builder, bytes, (svl_string *)value);
    if (type->kind == SVL_TYPE_UNION)
        return build_union(builder, bytes, type, value, depth);
    if (svl_is_composite(type->kind))
        return build_composite(builder, bytes, type, value, depth);
    if (!bytes) {
        memset(value, 0, type->size);
        return SVL_OK;
    }
    const uint8_t *const at = bytes->at;
    bytes->at += svl_kinds[type->kind].width;
    if (type->kind == SVL_TYPE_ENUM)
        svl_number_store(type, value, svl_get_u32(at));
    else
        svl_copy_numbers(value, at, 1, svl_kinds[type->kind].width);
    return SVL_OK;
}

static svl_status build_composite(svl_builder *builder, svl_cursor *bytes, const svl_type *type,
                                  void *value, uint32_t depth)
{
    svl_status status = SVL_OK;
    unsigned char *items = (unsigned char *)value;
    uint32_t count = svl_has_members(type->kind);
    if (bytes)
        svl_cursor_open(bytes, &type, &count);
    if (count == 0 || type->count == 0) {
        memset(value, 0, type->size);
        return SVL_OK;
    }
    if (type->kind == SVL_TYPE_OPTION) {
        status = svl_build_option(builder, type, value, &value);
        return status == SVL_OK ? build_value(builder, bytes, type->fields->type, value, depth + 1)
                                : status;
    }
    if (svl_is_list(type->kind))
        status = svl_build_list(builder, type, value, count, &items);
    if (type->kind == SVL_TYPE_CLASS)
        svl_pointer_store(svl_unknown_link(type, value), NULL);
    for (size_t i = 0; status == SVL_OK && i < count; i++) {
        for (uint32_t j = 0; j < type->count; j++) {
            const svl_field *const field = &type->fields[j];
            void *const member = svl_member(items + i * type->item_size, field);
            status = bytes ? build_value(builder, bytes, field->type, member, depth + 1)
                           : svl_build_default(builder, field, member, depth + 1);
            if (status != SVL_OK)
                return svl_error_in_part(builder->error, status, type, i, j);
        }
    }
    return status == SVL_OK && type->kind == SVL_TYPE_MAP ? svl_build_index(builder, type, value)
                                                          : status;
}

static svl_status build_union(svl_builder *builder, svl_cursor *bytes, const svl_type *type,
                              void *value, uint32_t depth)
{
    const svl_field *const variant = bytes ? svl_cursor_variant(bytes, type) : type->fields;
    void *payload;
    svl_status status = svl_build_variant(builder, type, value, variant, &payload);
    if (status == SVL_OK)
        status = build_value(builder, bytes, variant->type, payload, depth + 1);
    return status == SVL_OK ? SVL_OK
                            : svl_error_in_member(builder->error, status, type,
                                                  (uint32_t)(variant - type->fields));
}

svl_status svl_build_default(svl_builder *builder, const svl_field *field, void *value,
                             uint32_t depth)
{
    if (!field->initial)
        return build_value(builder, NULL, field->type, value, depth);
    svl_cursor bytes = svl_cursor_new(field->initial, field->initial_size, NULL, NULL);
    return build_value(builder, &bytes, field->type, value, depth);
}

/* Builds a value whose fields all have their defaults, with no limit on memory. */
static svl_status build_new(const svl_type *type, void *value, svl_arena *arena)
{
    svl_builder builder = {arena, UINT64_MAX, NULL};
    return build_value(&builder, NULL, type, value, 0);
}

/* A deep copy starts as an assignment, which shares all that the original points to. A walk then
 * unshares it, by copying each string, list, box and unknown field. */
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
    if (type->kind == SVL_TYPE_ARRAY && type->fields->type->flags & SVL_FLAG_FLAT)
        return SVL_OK;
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

static svl_status unshare_union(copier *state, const svl_type *type, void *value, uint32_t depth)
{
    const svl_items shared = svl_items_of(type, value);
    if (svl_unknown_of(type, value))
        return unshare_unknown(state, svl_unknown_link(type, value));
    if (shared.count == 0)
        return SVL_OK;
    const svl_field *const variant = &type->fields[shared.first];
    void *const payload = svl_variant_fill(type, value, variant, state->arena);
    if (!payload)
        return SVL_NO_MEMORY;
    memmove(payload, svl_member(shared.items, variant), variant->type->size);
    return unshare_value(state, variant->type, payload, depth + 1);
}

static svl_status unshare_value(copier *state, const svl_type *type, void *value, uint32_t depth)
{
    if (type->flags & SVL_FLAG_FLAT)
        return SVL_OK;
    if (svl_is_string(type->kind)) {
        svl_string *const string = (svl_string *)value;
        return svl_string_set_bytes(string, string->data, string->size, state->arena);
    }
    if (svl_is_too_deep(type, depth))
        return SVL_TOO_DEEP;
    if (type->kind == SVL_TYPE_OPTION)
        return unshare_option(state, type, value, depth);
    if (type->kind == SVL_TYPE_UNION)
        return unshare_union(state, type, value, depth);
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
        return build_new(type, to, arena);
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

/* This does not go through svl_value_copy, so that a game that copies nothing links less. */
svl_status svl_value_init(const svl_type *type, void *value, svl_arena *arena)
{
    svl_temporary temporary;
    if (!svl_temporary_begin(&temporary, type->size, arena))
        return SVL_NO_MEMORY;
    return svl_temporary_finish(&temporary, build_new(type, temporary.value, arena), value,
                                type->size, arena);
}
