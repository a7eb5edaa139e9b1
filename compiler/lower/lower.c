/* Makes a table for each distinct type, with its defaults as payload bytes, and a descriptor for
 * each type that can be a whole record. arrange.c adds the sizes. */
#include "lower/lower.h"

#include <string.h>

#include "core/record/frame.h"
#include "core/record/layout.h"
#include "core/record/layout_print.h"
#include "core/value/number.h"
#include "lower/arrange.h"
#include "lower/cycles.h"
#include "lower/migrations.h"
#include "model/spell.h"

/* A layout names every type that its record can hold, so a ready-made prefix for each type would
 * make the output quadratic in the schema. Roots get more room, since they are what games save. */
enum {
    LONGEST_PREFIX = 2 << 10,
    LONGEST_ROOT_PREFIX = 64 << 10,
};

static struct lowered_type *add_type(struct pool *pool, struct lowered *lowered, const char *key,
                                     svl_type_kind kind, size_t field_count)
{
    struct lowered_type *const type = NEW(pool, struct lowered_type);
    type->fields = pool_allocate(pool, field_count, sizeof *type->fields);
    type->table =
        (svl_type){.kind = (uint8_t)kind, .count = (uint32_t)field_count, .fields = type->fields};
    type->index = lowered->type_count;
    PUSH(pool, lowered->types, lowered->type_count, type);
    table_set(pool, &lowered->by_name, key, type);
    return type;
}

/* The fields are lowered later, so that a long chain of definitions causes no deep recursion. */
static struct lowered_type *lower_definition(struct pool *pool, struct lowered *lowered,
                                             const struct definition *definition)
{
    struct lowered_type *type = table_get(&lowered->by_name, definition->name);
    if (type)
        return type;
    type = add_type(pool, lowered, definition->name, definition->kind, definition->field_count);
    type->definition = definition;
    type->location = definition->location;
    type->table.name = definition->stored_name;
    type->table.flags = definition->is_open ? SVL_FLAG_OPEN : 0;
    return type;
}

static bool holds_object(const struct lowered_type *type)
{
    for (size_t i = 0; !type->definition && i < lowered_part_count(type); i++)
        if (holds_object(lowered_part(type, i)))
            return true;
    return lowered_has_descriptor(type);
}

/* A project may have a type of its own with a sized type's name, so that key has its module. */
static const char *key_of(struct pool *pool, const struct type *stored)
{
    if (stored->form == TYPE_SCALAR)
        return svl_is_sized(stored->scalar) ? svl_sized_name(stored->scalar)
                                            : svl_kinds[stored->scalar].spelling;
    return stored->form == TYPE_NAMED ? stored->name : type_spell(pool, stored);
}

struct lowered_type *lowered_find(struct pool *pool, const struct lowered *lowered,
                                  const struct type *type)
{
    return table_get(&lowered->by_name, key_of(pool, type_as_stored(pool, type)));
}

static struct lowered_type *lower_stored(struct pool *pool, struct lowered *lowered,
                                         const struct type *expression, struct location location)
{
    if (expression->form == TYPE_NAMED)
        return lower_definition(pool, lowered, type_definition(lowered->schema, expression));
    const svl_type_kind kind = type_kind(lowered->schema, expression);
    const char *const key = key_of(pool, expression);
    struct lowered_type *type = table_get(&lowered->by_name, key);
    if (type)
        return type;

    const struct lowered_type **const parts =
        pool_allocate(pool, expression->part_count, sizeof *parts);
    for (size_t i = 0; i < expression->part_count; i++)
        parts[i] = lower_stored(pool, lowered, expression->parts[i], location);
    type = add_type(pool, lowered, key, kind, expression->part_count);
    type->expression = expression;
    type->location = location;
    for (size_t i = 0; i < expression->part_count; i++)
        type->fields[i].type = &parts[i]->table;
    if (kind == SVL_TYPE_OPTION && holds_object(type))
        type->table.flags = SVL_FLAG_BOXED;
    return type;
}

static struct lowered_type *lower_expression(struct pool *pool, struct lowered *lowered,
                                             const struct type *expression,
                                             struct location location)
{
    return lower_stored(pool, lowered, type_as_stored(pool, expression), location);
}

static void lower_version_and_retired(struct pool *pool, struct lowered_type *type)
{
    const struct definition *const definition = type->definition;
    const struct field *const field = definition_version_field(definition);
    if (field) {
        svl_version *const version = NEW(pool, svl_version);
        version->current = definition_version(definition);
        version->field = (uint32_t)(field - definition->fields);
        type->table.version = version;
    }
    if (definition->retired_count > 0) {
        struct text retired = text_new(pool);
        for (size_t i = 0; i < definition->retired_count; i++)
            text_format(&retired, " -%s", definition->retired[i]);
        type->table.retired = retired.data;
    }
}

/* Lowers the types of the constants and calls in a migration, which no field may have. */
static void lower_operands(struct pool *pool, struct lowered *lowered,
                           const struct expression *expression, struct location location)
{
    if (expression && expression_needs_table(expression))
        lower_expression(pool, lowered, expression->type, location);
    for (size_t i = 0; expression && i < expression->operand_count; i++)
        lower_operands(pool, lowered, expression->operands[i], location);
}

static void lower_fields(struct pool *pool, struct lowered *lowered, struct lowered_type *type)
{
    const struct definition *const definition = type->definition;
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        svl_field *const made = &type->fields[i];
        made->name = field->stored_name;
        made->alias = strcmp(field->name, field->stored_name) != 0 ? field->name : NULL;
        made->flags = field->initial ? SVL_FIELD_DEFAULT : 0;
        if (definition->kind == SVL_TYPE_ENUM)
            made->offset = svl_enum_hash(field->stored_name);
        else
            made->type = &lower_expression(pool, lowered, field->type, field->type_location)->table;
        if (field->from)
            lower_operands(pool, lowered, field->from->expression, field->from->location);
        if (field->mirror)
            lower_operands(pool, lowered, field->mirror->expression, field->mirror->location);
    }
    if (definition->kind == SVL_TYPE_CLASS)
        lower_version_and_retired(pool, type);
}

/* A build that does not know an enum's value keeps its hash, so no two values may share one. */
static void check_hashes(const struct lowered_type *type, struct report *report)
{
    struct pool scratch = {0};
    struct table seen = {0};
    for (size_t i = 0; i < type->table.count; i++) {
        const struct field *const value = &type->definition->fields[i];
        const char *const key = pool_format(&scratch, "%x", (unsigned)type->fields[i].offset);
        const struct field *const other = table_get(&seen, key);
        if (other) {
            struct diagnostic *const error = report_error(
                report, value->location, "%s.%s and %s.%s have the same hash",
                type->definition->name, other->name, type->definition->name, value->name);
            error->note = "a build that knows neither could not tell them apart in a save";
            error->help = "give the newer of the two another name";
        }
        table_set(&scratch, &seen, key, value);
    }
    pool_free(&scratch);
}

static size_t index_of_field(const struct lowered_type *type, const char *name)
{
    return (size_t)(definition_find_field(type->definition, name) - type->definition->fields);
}

/* Gives the number that the value's payload starts with, which takes svl_width_of() bytes. */
static uint64_t leading_number(const struct lowered_type *type, const struct value *value)
{
    uint64_t bits;
    uint32_t narrow;
    if (value->engine_text)
        return 0;
    switch (svl_kind_of(&type->table)) {
    case SVL_TYPE_INT:
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
        return (uint64_t)value->integer;
    case SVL_TYPE_FLOAT:
        memcpy(&bits, &value->real, sizeof bits);
        return bits;
    case SVL_TYPE_FLOAT32:
        svl_number_convert(SVL_TYPE_FLOAT, &value->real, SVL_TYPE_FLOAT32, &narrow);
        return narrow;
    case SVL_TYPE_ENUM:
    case SVL_TYPE_UNION:
        return index_of_field(type, value->name);
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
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

/* Whether svl_value_init gives this value anyway: zero, empty, an object's own defaults, or a
 * union's first variant with such a payload. */
static bool is_initial(const struct lowered_type *type, const struct value *value)
{
    if (value->kind == SVL_TYPE_UNION && !value->engine_text)
        return leading_number(type, value) == 0 &&
               is_initial(lowered_part(type, 0), value->items[0]);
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
    else if (kind == SVL_TYPE_UNION)
        add_value(out, lowered_part(type, (size_t)number),
                  value && value->count > 0 ? value->items[0] : NULL);
    else if (value && svl_is_string(kind))
        text_add_bytes(out, value->bytes, value->count);
    else if (value && svl_is_container(kind))
        for (size_t i = 0; i < value->count; i++)
            add_value(out, lowered_part(type, i % type->table.count), value->items[i]);
}

struct text value_payload(struct pool *pool, const struct lowered_type *type,
                          const struct value *value)
{
    struct text bytes = text_new(pool);
    add_value(&bytes, type, value);
    return bytes;
}

/* Sets `initial` on each field whose default differs from what svl_value_init gives its type. The
 * runtime reads these bytes as it would a save. A valid schema bounds their depth and size. */
static void encode_defaults(struct pool *pool, const struct lowered *lowered)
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

/* Stores the bytes that start every record of the type, unless they are too many. Returns false
 * if the layout is longer than `limit`. */
static bool make_prefix(struct pool *pool, svl_descriptor *descriptor, size_t limit,
                        svl_arena *scratch)
{
    svl_arena_reset(scratch);
    svl_printer printer = svl_printer_new(scratch);
    svl_closure closure = {0};
    const svl_status status =
        svl_print_layout(&printer, descriptor->type, limit, &closure, scratch);
    expect_memory(status != SVL_NO_MEMORY);
    if (status == SVL_OK && printer.text.size <= LONGEST_ROOT_PREFIX) {
        const size_t size = SVL_HEADER_BYTES + printer.text.size;
        uint8_t *const prefix = pool_allocate(pool, size, 1);
        svl_frame_header(prefix, printer.text.size);
        memcpy(prefix + SVL_HEADER_BYTES, printer.text.data, printer.text.size);
        descriptor->prefix = (const char *)prefix;
        descriptor->prefix_size = (uint32_t)size;
        descriptor->prefix_crc = svl_crc32c(0, prefix, size);
    }
    return status == SVL_OK;
}

static uint32_t clamp_limit(size_t bytes)
{
    return bytes < SVL_MAX_RECORD_BYTES ? (uint32_t)bytes : SVL_MAX_RECORD_BYTES;
}

/* Fills in the descriptor of every class, struct, union and root. */
static void make_descriptors(struct lowered *lowered, struct report *report)
{
    svl_arena scratch = {0};
    for (size_t i = 0; i < lowered->type_count; i++) {
        struct lowered_type *const type = lowered->types[i];
        const size_t limit = type->is_root ? SVL_MAX_LAYOUT_BYTES : LONGEST_PREFIX;
        type->descriptor.type = &type->table;
        if ((type->is_root || lowered_has_descriptor(type)) &&
            !make_prefix(report->pool, &type->descriptor, limit, &scratch) && type->is_root)
            report_error(report, type->location,
                         "the names in a record of this type take more than the limit of %u MiB",
                         SVL_MAX_LAYOUT_BYTES >> 20)
                ->help = "divide its data among several roots";
    }
    svl_arena_free(&scratch);

    /* A type that several roots hold has the largest of their limits. */
    for (size_t i = 0; i < lowered->root_count; i++) {
        struct lowered_root *const root = &lowered->roots[i];
        svl_descriptor *const shared = &root->type->descriptor;
        root->descriptor = *shared;
        root->descriptor.limit = clamp_limit(root->root->record_bytes);
        if (!root->root->is_session && root->descriptor.limit > shared->limit)
            shared->limit = root->descriptor.limit;
    }
    for (size_t i = 0; i < lowered->type_count; i++)
        if (lowered->types[i]->descriptor.limit == 0)
            lowered->types[i]->descriptor.limit = clamp_limit(lowered->schema->record_bytes);
}

/* Marks each map whose key is composite, if the schema has an open union that it might hold. */
static void mark_open_keys(struct pool *pool, const struct lowered *lowered)
{
    bool has_open_union = false;
    for (size_t i = 0; i < lowered->type_count; i++) {
        const svl_type *const table = &lowered->types[i]->table;
        has_open_union |= table->kind == SVL_TYPE_UNION && table->flags & SVL_FLAG_OPEN;
    }
    for (size_t i = 0; has_open_union && i < lowered->type_count; i++) {
        struct lowered_type *const type = lowered->types[i];
        if (type->table.kind != SVL_TYPE_MAP || !svl_is_composite(type->fields->type->kind))
            continue;
        svl_open_keys *const keys = NEW(pool, svl_open_keys);
        *keys =
            (svl_open_keys){{type->fields[0], type->fields[1]}, svl_value_hash, svl_value_equal};
        type->table.fields = type->fields = keys->fields;
        type->table.flags |= SVL_FLAG_OPEN_KEYS;
    }
}

struct lowered *lower_schema(const struct schema *schema, struct report *report)
{
    struct pool *const pool = report->pool;
    const size_t errors = report->error_count;
    struct lowered *const lowered = NEW(pool, struct lowered);
    lowered->schema = schema;
    for (size_t i = 0; i < schema->definition_count; i++)
        if (!schema->definitions[i]->is_builtin)
            lower_definition(pool, lowered, schema->definitions[i]);
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        const struct lowered_root made = {
            .root = root, .type = lower_expression(pool, lowered, root->type, root->type_location)};
        made.type->is_root = true;
        PUSH(pool, lowered->roots, lowered->root_count, made);
    }
    for (size_t i = 0; i < lowered->type_count; i++) {
        struct lowered_type *const type = lowered->types[i];
        if (!type->definition)
            continue;
        lower_fields(pool, lowered, type);
        if (type->table.kind == SVL_TYPE_ENUM)
            check_hashes(type, report);
    }
    box_recursive_variants(pool, lowered);
    if (!arrange_types(lowered, report))
        return NULL;
    mark_open_keys(pool, lowered);
    encode_defaults(pool, lowered);
    lower_migrations(lowered, report);
    make_descriptors(lowered, report);
    return report->error_count == errors ? lowered : NULL;
}
