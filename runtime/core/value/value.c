/* The C forms of enums, options and arrays, and temporary values. */
#include "core/value/value.h"

#include "core/base/arena.h"

uint32_t svl_number_load(const svl_type *type, const void *value)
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

void svl_number_store(const svl_type *type, void *value, uint32_t number)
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

svl_array svl_items_of(const svl_type *type, const void *value)
{
    svl_array view = {(unsigned char *)value, 1, 0};
    if (svl_is_list(type->kind))
        return svl_array_load(value);
    if (type->flags & SVL_FLAG_BOXED)
        view.items = (unsigned char *)svl_pointer_load(value);
    if (type->kind == SVL_TYPE_OPTION)
        view.count = svl_option_item(type, value) != NULL;
    return view;
}

bool svl_temporary_begin(svl_temporary *temporary, size_t size, svl_arena *arena)
{
    temporary->mark = *arena;
    temporary->value =
        size <= sizeof temporary->local ? &temporary->local : svl_arena_allocate(arena, size);
    return temporary->value != NULL;
}

svl_status svl_temporary_finish(svl_temporary *temporary, svl_status status, void *value,
                                size_t size, svl_arena *arena)
{
    if (status == SVL_OK)
        memcpy(value, temporary->value, size);
    else
        svl_arena_rewind(arena, &temporary->mark);
    return status;
}

bool svl_array_reserve(svl_array *array, size_t count, size_t item_size, svl_arena *arena)
{
    if (array->capacity < array->count)
        array->capacity = array->count;
    if (count <= array->capacity)
        return true;
    const size_t doubled = array->count < 2 ? 4 : array->count * 2;
    const size_t capacity = count > doubled ? count : doubled;
    unsigned char *const items = (unsigned char *)svl_arena_array(arena, capacity, item_size);
    if (!items)
        return false;
    if (array->count > 0)
        memcpy(items, array->items, array->count * item_size);
    array->items = items;
    array->capacity = capacity;
    return true;
}
