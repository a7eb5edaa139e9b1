/* Encodes defaults as payloads. A valid schema bounds their depth and size. */
#include "lower/defaults.h"

#include <string.h>

static size_t index_of_field(const struct lowered_type *type, const char *name)
{
    return (size_t)(definition_find_field(type->definition, name) - type->definition->fields);
}

/* Gives the number that the value's payload starts with, in svl_width_of's bytes. */
static uint64_t leading_number(const struct lowered_type *type, const struct value *value)
{
    uint64_t bits;
    switch (svl_kind_of(&type->table)) {
    case SVL_TYPE_INT:
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
        return (uint64_t)value->integer;
    case SVL_TYPE_FLOAT:
        memcpy(&bits, &value->real, sizeof bits);
        return bits;
    case SVL_TYPE_ENUM:
        return index_of_field(type, value->name);
    case SVL_TYPE_STRING:
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
        return value->count;
    case SVL_TYPE_MAP:
        return value->count / 2;
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
        break;
    }
    return 0;
}

/* Whether svl_value_init gives this value anyway: zero, empty, or an object's own defaults. */
static bool is_initial(const struct lowered_type *type, const struct value *value)
{
    for (size_t i = 0; value->kind == SVL_TYPE_TUPLE && i < value->count; i++)
        if (!is_initial(lowered_part(type, i), value->items[i]))
            return false;
    return svl_is_object(value->kind) ? value->count == 0 : leading_number(type, value) == 0;
}

static void add_value(struct text *out, const struct lowered_type *type, const struct value *value);

static void add_members(struct text *out, const struct lowered_type *type,
                        const struct value *value)
{
    const size_t count = type->table.count;
    const struct value **const members = pool_allocate(out->pool, count, sizeof *members);
    for (size_t i = 0; type->definition && i < count; i++)
        members[i] = type->definition->fields[i].initial;
    for (size_t i = 0; value && i < value->count; i++)
        members[type->definition ? index_of_field(type, value->field_names[i]) : i] =
            value->items[i];
    for (size_t i = 0; i < count; i++)
        add_value(out, lowered_part(type, i), members[i]);
}

/* A NULL value stands for the one that svl_value_init gives. */
static void add_value(struct text *out, const struct lowered_type *type, const struct value *value)
{
    const svl_type_kind kind = svl_kind_of(&type->table);
    const uint64_t number = value ? leading_number(type, value) : 0;
    for (size_t i = 0; i < svl_width_of(&type->table); i++)
        text_add_char(out, (char)(number >> 8 * i & 0xFF));
    if (svl_has_members(kind))
        add_members(out, type, value);
    else if (value && svl_kind_is(kind, SVL_CATEGORY_STRING))
        text_add_bytes(out, value->bytes, value->count);
    else if (value && svl_is_container(kind))
        for (size_t i = 0; i < value->count; i++)
            add_value(out, lowered_part(type, i % type->table.count), value->items[i]);
}

void encode_defaults(struct pool *pool, const struct lowered *lowered)
{
    struct text bytes = text_new(pool);
    for (size_t i = 0; i < lowered->type_count; i++) {
        const struct lowered_type *const type = lowered->types[i];
        for (size_t j = 0; svl_is_object(type->table.kind) && j < type->table.count; j++) {
            const struct value *const value = type->definition->fields[j].initial;
            if (!value || is_initial(lowered_part(type, j), value))
                continue;
            bytes.size = 0;
            add_value(&bytes, lowered_part(type, j), value);
            type->fields[j].initial = pool_copy(pool, bytes.data, bytes.size);
            type->fields[j].initial_size = (uint32_t)bytes.size;
        }
    }
}
