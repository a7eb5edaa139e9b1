/* What the generated helpers of arrays, options and unions call. */
#include "core/base/arena.h"
#include "core/value/builder.h"

svl_status svl_array_insert(const svl_type *type, void *array, size_t index, const void *item,
                            svl_arena *arena)
{
    svl_array list = svl_array_load(array);
    const size_t size = type->item_size;
    svl_temporary temporary; /* `item` may be in this array, whose items are about to move */
    if (index > list.count)
        return SVL_INVALID;
    if (!svl_temporary_begin(&temporary, size, arena))
        return SVL_NO_MEMORY;
    svl_status status = svl_value_build(type->fields->type, temporary.value, item, arena);
    if (status == SVL_OK && !svl_array_reserve(&list, list.count + 1, size, arena))
        status = SVL_NO_MEMORY;
    if (status != SVL_OK)
        return svl_temporary_finish(&temporary, status, NULL, size, arena);
    unsigned char *const at = list.items + index * size;
    memmove(at + size, at, (list.count - index) * size);
    list.count++;
    svl_array_store(array, list);
    return svl_temporary_finish(&temporary, SVL_OK, at, size, arena);
}

svl_status svl_array_remove(const svl_type *type, void *array, size_t index)
{
    svl_array list = svl_array_load(array);
    const size_t size = type->item_size;
    if (index >= list.count)
        return SVL_INVALID;
    if (list.capacity < list.count)
        list.capacity = list.count;
    list.count--;
    unsigned char *const at = list.items + index * size;
    memmove(at, at + size, (list.count - index) * size);
    svl_array_store(array, list);
    return SVL_OK;
}

svl_status svl_array_resize(const svl_type *type, void *array, size_t count, svl_arena *arena)
{
    svl_array list = svl_array_load(array);
    const size_t size = type->item_size;
    const svl_arena mark = *arena;
    svl_status status = svl_array_reserve(&list, count, size, arena) ? SVL_OK : SVL_NO_MEMORY;
    for (size_t i = list.count; i < count && status == SVL_OK; i++)
        status = svl_value_build(type->fields->type, list.items + i * size, NULL, arena);
    list.count = count;
    if (status == SVL_OK)
        svl_array_store(array, list);
    else
        svl_arena_rewind(arena, &mark);
    return status;
}

void svl_array_clear(void *array)
{
    svl_array list = svl_array_load(array);
    if (list.capacity < list.count)
        list.capacity = list.count;
    list.count = 0;
    svl_array_store(array, list);
}

svl_status svl_option_set(const svl_type *type, void *option, const void *item, svl_arena *arena)
{
    svl_temporary temporary;
    if (!svl_temporary_begin(&temporary, type->size, arena))
        return SVL_NO_MEMORY;
    void *const at = svl_option_fill(type, temporary.value, arena);
    const svl_status status =
        at ? svl_value_build(type->fields->type, at, item, arena) : SVL_NO_MEMORY;
    return svl_temporary_finish(&temporary, status, option, type->size, arena);
}

svl_status svl_union_set(const svl_type *type, void *value, uint32_t tag, const void *payload,
                         svl_arena *arena)
{
    const svl_field *const variant = &type->fields[tag];
    svl_temporary temporary;
    if (!svl_temporary_begin(&temporary, type->size, arena))
        return SVL_NO_MEMORY;
    void *const at = svl_variant_fill(type, temporary.value, variant, arena);
    const svl_status status =
        at ? svl_value_build(variant->type, at, payload, arena) : SVL_NO_MEMORY;
    return svl_temporary_finish(&temporary, status, value, type->size, arena);
}
