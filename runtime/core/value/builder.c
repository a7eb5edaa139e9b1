/* A type table holds each default as payload bytes in this build's layout. The compiler wrote those
 * bytes, so they are sound and need no conversion. */
#include "core/value/builder.h"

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

/* Reads a value from a default's bytes. If `bytes` is NULL, it gives zeros and empty containers,
 * and each member of a tuple, struct or class gets its own default. */
static svl_status build_value(svl_builder *builder, svl_cursor *bytes, const svl_type *type,
                              void *value, uint32_t depth)
{
    if (type->kind == SVL_TYPE_STRING)
        return build_string(builder, bytes, (svl_string *)value);
    if (svl_is_composite(type->kind))
        return build_composite(builder, bytes, type, value, depth);
    if (!bytes) {
        memset(value, 0, type->size);
        return SVL_OK;
    }
    const uint8_t *const at = bytes->at;
    bytes->at += svl_kinds[type->kind].width;
    if (type->kind == SVL_TYPE_ENUM)
        svl_enum_store(type, value, svl_get_u32(at));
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
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(builder->error);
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

svl_status svl_build_default(svl_builder *builder, const svl_field *field, void *value,
                             uint32_t depth)
{
    if (!field->initial)
        return build_value(builder, NULL, field->type, value, depth);
    svl_cursor bytes = svl_cursor_new(field->initial, field->initial_size, NULL, NULL);
    return build_value(builder, &bytes, field->type, value, depth);
}

svl_status svl_build_new(const svl_type *type, void *value, svl_arena *arena)
{
    svl_builder builder = {arena, UINT64_MAX, NULL};
    return build_value(&builder, NULL, type, value, 0);
}
