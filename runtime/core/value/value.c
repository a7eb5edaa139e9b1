/* The small differences between the C forms of values. */
#include "core/value/value.h"

#include "core/base/arena.h"
#include "core/base/error.h"

uint32_t svl_enum_load(const svl_type *type, const void *value)
{
    uint16_t half;
    uint32_t whole;
    if (type->size == 1)
        return *(const uint8_t *)value;
    if (type->size == 2) {
        memcpy(&half, value, sizeof half);
        return half;
    }
    memcpy(&whole, value, sizeof whole);
    return whole;
}

void svl_enum_store(const svl_type *type, void *value, uint32_t number)
{
    const uint16_t half = (uint16_t)number;
    if (type->size == 1)
        *(uint8_t *)value = (uint8_t)number;
    else if (type->size == 2)
        memcpy(value, &half, sizeof half);
    else
        memcpy(value, &number, sizeof number);
}

const char *svl_enum_name(const svl_type *type, uint32_t number)
{
    if (number >= type->count)
        return "(unknown)";
    return type->fields[number].alias ? type->fields[number].alias : type->fields[number].name;
}

void *svl_option_item(const svl_type *type, const void *option)
{
    if (type->flags & SVL_FLAG_BOXED)
        return svl_pointer_load(option);
    return svl_logic_byte((const bool *)option) ? svl_member(option, type->fields) : NULL;
}

void *svl_option_fill(const svl_type *type, void *option, svl_arena *arena)
{
    if (type->flags & SVL_FLAG_BOXED) {
        void *const item = svl_arena_allocate(arena, type->item_size);
        svl_pointer_store(option, item);
        return item;
    }
    *(bool *)option = true;
    return svl_member(option, type->fields);
}

svl_status svl_option_set(const svl_type *type, void *option, const void *item, svl_arena *arena)
{
    svl_draft draft;
    if (!svl_draft_begin(&draft, type->size, arena))
        return SVL_NO_MEMORY;
    void *const place = svl_option_fill(type, draft.value, arena);
    const svl_status status =
        place ? svl_value_build(type->fields->type, place, item, arena) : SVL_NO_MEMORY;
    return svl_draft_finish(&draft, status, option, type->size, arena);
}

svl_status svl_error_in_member(svl_error *error, svl_status status, const svl_type *type,
                               uint32_t index)
{
    const svl_field *const field = &type->fields[index];
    if (type->kind == SVL_TYPE_MAP)
        return svl_error_in_field(error, status, index == 0 ? "key" : "value");
    if (type->kind == SVL_TYPE_TUPLE)
        return svl_error_in_item(error, status, index);
    if (!field->name)
        return status;
    return svl_error_in_field(error, status, field->alias ? field->alias : field->name);
}

bool svl_draft_begin(svl_draft *draft, size_t size, svl_arena *arena)
{
    draft->mark = *arena;
    draft->value = size <= sizeof draft->local ? &draft->local : svl_arena_allocate(arena, size);
    return draft->value != NULL;
}

svl_status svl_draft_finish(svl_draft *draft, svl_status status, void *value, size_t size,
                            svl_arena *arena)
{
    if (status == SVL_OK)
        memcpy(value, draft->value, size);
    else
        svl_arena_rewind(arena, &draft->mark);
    return status;
}
