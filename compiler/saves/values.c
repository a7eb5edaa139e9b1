/* Tells unions from classes, and equal values from different ones, whatever their layouts. */
#include "saves/values.h"

bool value_may_be_union(const svl_type *type)
{
    bool may_be = type->kind == SVL_TYPE_CLASS && !type->version && !type->retired;
    for (uint32_t i = 0; may_be && i < svl_line_of(type)->shape_count; i++)
        may_be = svl_line_of(type)->shapes[i]->type.count == 1;
    return may_be;
}

void value_pass(svl_cursor *cursor, const svl_type *type)
{
    svl_cursor_skip(cursor, type, 0, NULL);
}

bool value_identity(const svl_type *type, const uint8_t *bytes, uint64_t *identity)
{
    switch (svl_value_kind(type)) {
    case SVL_TYPE_ENUM: {
        /* The identity is the hash of the value's name. A number past the list is already that. */
        const uint32_t number = svl_get_u32(bytes);
        *identity = number < type->count ? type->fields[number].offset : number;
        return true;
    }
    case SVL_TYPE_FLOAT:
        svl_copy_words(identity, bytes, 1);
        *identity = svl_float_identity(*identity);
        return true;
    case SVL_TYPE_FLOAT32:
        *identity = svl_float32_identity(svl_get_u32(bytes));
        return true;
    case SVL_TYPE_INT:
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
    case SVL_TYPE_STRING:
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
    case SVL_TYPE_UNION:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
    case SVL_TYPE_BYTES:
        break;
    }
    return false;
}

void value_add_identity(struct text *identity, svl_cursor *cursor, const svl_type *type)
{
    const uint8_t *at = cursor->at;
    uint32_t count = 0;
    uint64_t number;
    if (value_is_composite(type))
        svl_cursor_open(cursor, &type, &count);
    else
        value_pass(cursor, type);
    /* A variant goes by its name, since its number depends on the layout. */
    if (type->kind == SVL_TYPE_CLASS)
        for (uint32_t i = 0; i < type->count; i++)
            text_format(identity, "%s:", type->fields[i].name);
    else if (value_identity(type, at, &number))
        text_format(identity, "%llx,", (unsigned long long)number);
    else
        for (; at < cursor->at; at++)
            text_add_bytes(identity, (uint8_t[]){'a' + (*at >> 4), 'a' + (*at & 15)}, 2);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < type->count; j++)
            value_add_identity(identity, cursor, type->fields[j].type);
}
