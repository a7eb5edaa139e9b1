/* The C forms of enums, options, unions and arrays, and temporary values. */
#include "core/value/value.h"

#include "core/base/arena.h"

static uint32_t load_small(const void *value, uint32_t size)
{
    uint16_t half;
    uint32_t whole;
    if (size == 1)
        return *(const uint8_t *)value;
    if (size == 2) {
        memcpy(&half, value, sizeof half);
        return half;
    }
    memcpy(&whole, value, sizeof whole);
    return whole;
}

static void store_small(void *value, uint32_t size, uint32_t number)
{
    const uint16_t half = (uint16_t)number;
    if (size == 1)
        *(uint8_t *)value = (uint8_t)number;
    else if (size == 2)
        memcpy(value, &half, sizeof half);
    else
        memcpy(value, &number, sizeof number);
}

uint32_t svl_number_load(const svl_type *type, const void *value)
{
    return load_small(value, type->size);
}

void svl_number_store(const svl_type *type, void *value, uint32_t number)
{
    store_small(value, type->size, number);
}

uint32_t svl_tag_load(const svl_type *type, const void *value)
{
    return load_small(value, type->item_size);
}

void svl_tag_store(const svl_type *type, void *value, uint32_t tag)
{
    store_small(value, type->item_size, tag);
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

void *svl_variant_fill(const svl_type *type, void *value, const svl_field *variant,
                       svl_arena *arena)
{
    svl_tag_store(type, value, (uint32_t)(variant - type->fields));
    if (!(variant->flags & SVL_FIELD_BOXED))
        return svl_member(value, variant);
    void *const payload = svl_arena_allocate(arena, variant->type->size);
    svl_pointer_store(svl_unknown_link(type, value), payload);
    return payload;
}

/* A boxed variant has the offset 0, in the memory that the union points to. */
static svl_items variant_item(const svl_type *type, const void *value)
{
    const uint32_t tag = svl_tag_load(type, value);
    svl_items view = {tag < type->count ? (unsigned char *)value : NULL, 0, tag, tag + 1};
    if (view.items && type->fields[tag].flags & SVL_FIELD_BOXED)
        view.items = (unsigned char *)svl_pointer_load(svl_unknown_link(type, value));
    view.count = view.items != NULL;
    return view;
}

svl_items svl_items_of(const svl_type *type, const void *value)
{
    svl_items view = {(unsigned char *)value, 1, 0, type->count};
    if (type->kind == SVL_TYPE_UNION)
        return variant_item(type, value);
    if (svl_is_list(type->kind)) {
        view.items = svl_array_load(value).items;
        view.count = svl_array_load(value).count;
    }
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
