/* What the typed array helpers call. */
#include "core/base/arena.h"
#include "core/value/value.h"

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

svl_status svl_array_insert(const svl_type *type, void *array, size_t index, const void *item,
                            svl_arena *arena)
{
    svl_array list = svl_array_load(array);
    const size_t size = type->item_size;
    svl_draft draft; /* since `item` may be one of those that move */
    if (index > list.count)
        return SVL_INVALID;
    if (!svl_draft_begin(&draft, size, arena))
        return SVL_NO_MEMORY;
    svl_status status = svl_value_build(type->fields->type, draft.value, item, arena);
    if (status == SVL_OK && !svl_array_reserve(&list, list.count + 1, size, arena))
        status = SVL_NO_MEMORY;
    if (status != SVL_OK)
        return svl_draft_finish(&draft, status, NULL, size, arena);
    unsigned char *const place = list.items + index * size;
    memmove(place + size, place, (list.count - index) * size);
    list.count++;
    svl_array_store(array, list);
    return svl_draft_finish(&draft, SVL_OK, place, size, arena);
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
    unsigned char *const place = list.items + index * size;
    memmove(place, place + size, (list.count - index) * size);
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

const uint8_t *svl_get_objects(svl_decoder *decoder, const uint8_t *at, void *array,
                               const svl_type *type, uint32_t least,
                               const uint8_t *(*read)(svl_decoder *, const uint8_t *, void *,
                                                      size_t))
{
    if (!svl_get_has(decoder, at, 4))
        return NULL;
    const uint32_t count = svl_get_u32(at);
    svl_array list = {NULL, count, 0};
    at += 4;
    if (count > 0) {
        list.items = (unsigned char *)svl_get_items(decoder, at, count, least, type->item_size,
                                                    type->item_weight);
        at = list.items ? read(decoder, at, list.items, count) : NULL;
    }
    svl_array_store(array, list);
    return at;
}

uint8_t *svl_put_objects(svl_encoder *encoder, uint8_t *at, const void *array, const svl_type *type,
                         uint32_t least,
                         uint8_t *(*write)(svl_encoder *, uint8_t *, const void *, size_t))
{
    const svl_array list = svl_array_load(array);
    at = svl_put_count(encoder, at, list.count, least, type->item_weight);
    return at && list.count > 0 ? write(encoder, at, list.items, list.count) : at;
}
