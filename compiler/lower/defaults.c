/* Writes values as payloads. A valid schema bounds their depth and size. */
#include "lower/defaults.h"

#include <math.h>
#include <savelore/internal/generated.h>

static size_t field_index(const struct lowered_type *node, const char *name)
{
    return (size_t)(definition_find_field(node->definition, name) - node->definition->fields);
}

static bool is_initial(const struct lowered_type *node, const struct value *value)
{
    switch (value->kind) {
    case SVL_TYPE_INT:
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
        return value->integer == 0;
    case SVL_TYPE_FLOAT:
        return value->real == 0 && !signbit(value->real);
    case SVL_TYPE_ENUM:
        return field_index(node, value->name) == 0;
    case SVL_TYPE_TUPLE:
        for (size_t i = 0; i < value->count; i++)
            if (!is_initial(node_part(node, i), value->items[i]))
                return false;
        return true;
    default:
        return value->count == 0;
    }
}

static void add_number(struct text *out, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        text_add_char(out, (char)(number >> 8 * i & 0xFF));
}

static void add_value(struct text *out, const struct lowered_type *node, const struct value *value);

static void add_members(struct text *out, const struct lowered_type *node,
                        const struct value *value)
{
    const size_t count = node->table.count;
    const struct value **const members = pool_allocate(out->pool, count, sizeof *members);
    for (size_t i = 0; node->definition && i < count; i++)
        members[i] = node->definition->fields[i].initial;
    for (size_t i = 0; value && i < value->count; i++)
        members[node->definition ? field_index(node, value->field_names[i]) : i] = value->items[i];
    add_number(out, 0, node->table.kind == SVL_TYPE_CLASS || count == 0);
    for (size_t i = 0; i < count; i++)
        add_value(out, node_part(node, i), members[i]);
}

/* A NULL value is what the type starts as. */
static void add_value(struct text *out, const struct lowered_type *node, const struct value *value)
{
    const uint8_t kind = node->table.kind;
    uint64_t bits;
    if (kind >= SVL_TYPE_TUPLE) {
        add_members(out, node, value);
    } else if (!value) {
        add_number(out, 0, node->least);
    } else if (kind == SVL_TYPE_FLOAT) {
        memcpy(&bits, &value->real, sizeof bits);
        add_number(out, bits, sizeof bits);
    } else if (kind == SVL_TYPE_STRING) {
        add_number(out, value->count, node->least);
        text_add_bytes(out, value->bytes, value->count);
    } else if (kind == SVL_TYPE_ENUM) {
        add_number(out, field_index(node, value->name), node->least);
    } else if (kind < SVL_TYPE_OPTION) {
        add_number(out, (uint64_t)value->integer, node->least);
    } else {
        add_number(out, value->count / node->table.count, node->least);
        for (size_t i = 0; i < value->count; i++)
            add_value(out, node_part(node, i % node->table.count), value->items[i]);
    }
}

void encode_defaults(struct pool *pool, const struct lowered *lowered)
{
    struct text bytes = text_new(pool);
    for (size_t i = 0; i < lowered->node_count; i++) {
        const struct lowered_type *const node = lowered->nodes[i];
        for (size_t j = 0; node_is_object(node) && j < node->table.count; j++) {
            const struct value *const value = node->definition->fields[j].initial;
            if (!value || is_initial(node_part(node, j), value))
                continue;
            bytes.size = 0;
            add_value(&bytes, node_part(node, j), value);
            node->fields[j].initial = pool_copy(pool, bytes.data, bytes.size);
            node->fields[j].initial_size = (uint32_t)bytes.size;
        }
    }
}
