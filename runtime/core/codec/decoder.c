/* The steps of reading a payload that generated code does not have in line. */
#include "core/codec/decoder.h"

#include "core/value/map.h"

const uint8_t *svl_get_string(svl_decoder *decoder, const uint8_t *at, svl_string *string)
{
    if (svl_get_is_short(decoder, at))
        return svl_get_short(decoder, at, string);
    if (!svl_get_has(decoder, at, 4))
        return NULL;
    const uint32_t size = svl_get_u32(at);
    if (!svl_get_has(decoder, at + 4, size) ||
        svl_string_set_bytes(string, at + 4, size, decoder->arena) != SVL_OK)
        return NULL;
    return at + 4 + size;
}

const uint8_t *svl_get_list(svl_decoder *decoder, const uint8_t *at, svl_array *list,
                            const svl_type *type, uint32_t least)
{
    if (!svl_get_has(decoder, at, 4))
        return NULL;
    const uint32_t count = svl_get_u32(at);
    *list = (svl_array){NULL, count, 0};
    if (count == 0)
        return at + 4;
    list->items = (unsigned char *)svl_get_items(decoder, at + 4, count, least, type->item_size,
                                                 type->item_cost);
    return list->items ? at + 4 : NULL;
}

const uint8_t *svl_get_plain(svl_decoder *decoder, const uint8_t *at, void *array,
                             const svl_type *type)
{
    const uint8_t *const end = svl_get_few(decoder, at, array, type->item_size);
    svl_array list;
    if (end)
        return end;
    at = svl_get_list(decoder, at, &list, type, type->item_size);
    if (!at)
        return NULL;
    if (list.count > 0)
        svl_copy_plain(list.items, at, list.count * type->item_size, type->fields->type);
    svl_array_store(array, list);
    return at + list.count * type->item_size;
}

const uint8_t *svl_get_objects(svl_decoder *decoder, const uint8_t *at, void *array,
                               const svl_type *type, uint32_t least,
                               const uint8_t *(*read)(svl_decoder *, const uint8_t *, void *,
                                                      size_t))
{
    svl_array list;
    at = svl_get_list(decoder, at, &list, type, least);
    if (!at)
        return NULL;
    svl_array_store(array, list);
    return list.count > 0 ? read(decoder, at, list.items, list.count) : at;
}

bool svl_get_index(svl_decoder *decoder, const svl_type *type, void *map)
{
    size_t repeat;
    return svl_map_index(type, map, &repeat, decoder->arena) && repeat == svl_array_load(map).count;
}
