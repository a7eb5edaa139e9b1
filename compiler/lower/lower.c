/* Makes a node of each distinct type, and then has them measured, given their defaults and their
 * descriptors. */
#include "lower/lower.h"

#include <string.h>

#include "core/record/layout.h"
#include "lower/arrange.h"
#include "lower/defaults.h"
#include "lower/descriptors.h"
#include "model/spell.h"

static struct lowered_type *add_node(struct pool *pool, struct lowered *lowered, const char *key,
                                     uint8_t kind, size_t field_count)
{
    struct lowered_type *const node = NEW(pool, struct lowered_type);
    node->fields = pool_allocate(pool, field_count, sizeof *node->fields);
    node->table = (svl_type){.kind = kind, .count = (uint32_t)field_count, .fields = node->fields};
    node->number = lowered->node_count;
    PUSH(pool, lowered->nodes, lowered->node_count, node);
    table_set(pool, &lowered->by_name, key, node);
    return node;
}

/* Leaves the types of its fields for later, so that no recursion follows a chain of them. */
static struct lowered_type *definition_node(struct pool *pool, struct lowered *lowered,
                                            const struct definition *definition)
{
    struct lowered_type *node = table_get(&lowered->by_name, definition->name);
    if (node)
        return node;
    node = add_node(pool, lowered, definition->name, (uint8_t)definition->kind,
                    definition->field_count);
    node->definition = definition;
    node->location = definition->location;
    node->table.name = definition->stored_name;
    node->table.flags = definition->is_open ? SVL_FLAG_OPEN : 0;
    return node;
}

static bool holds_object(const struct lowered_type *node)
{
    for (size_t i = 0; !node->definition && i < node_part_count(node); i++)
        if (holds_object(node_part(node, i)))
            return true;
    return node_is_object(node);
}

static struct lowered_type *type_node(struct pool *pool, struct lowered *lowered,
                                      const struct type *type, struct location location)
{
    if (type->form == TYPE_NAMED)
        return definition_node(pool, lowered, type_definition(lowered->schema, type));
    const uint8_t kind = (uint8_t)type_kind(lowered->schema, type);
    const char *const key =
        kind < SVL_TYPE_ENUM ? svl_scalar_type(kind)->name : type_spell(pool, type);
    struct lowered_type *node = table_get(&lowered->by_name, key);
    if (node)
        return node;

    const struct lowered_type **const parts = pool_allocate(pool, type->part_count, sizeof *parts);
    for (size_t i = 0; i < type->part_count; i++)
        parts[i] = type_node(pool, lowered, type->parts[i], location);
    node = add_node(pool, lowered, key, kind, type->part_count);
    node->type = type;
    node->location = location;
    for (size_t i = 0; i < type->part_count; i++)
        node->fields[i].type = &parts[i]->table;
    if (kind == SVL_TYPE_OPTION && holds_object(node))
        node->table.flags = SVL_FLAG_BOXED;
    return node;
}

static void lower_class_extras(struct pool *pool, struct lowered_type *node)
{
    const struct definition *const definition = node->definition;
    const struct field *const field = definition_version_field(definition);
    if (field) {
        svl_version *const version = NEW(pool, svl_version);
        version->current = field->initial ? field->initial->integer : 0;
        version->field = (uint32_t)(field - definition->fields);
        node->table.version = version;
    }
    if (definition->retired_count > 0) {
        struct text retired = text_new(pool);
        for (size_t i = 0; i < definition->retired_count; i++)
            text_format(&retired, " -%s", definition->retired[i]);
        node->table.retired = retired.data;
    }
}

static void lower_fields(struct pool *pool, struct lowered *lowered, struct lowered_type *node)
{
    const struct definition *const definition = node->definition;
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        svl_field *const made = &node->fields[i];
        made->name = field->stored_name;
        made->alias = strcmp(field->name, field->stored_name) != 0 ? field->name : NULL;
        made->has_default = field->initial != NULL;
        if (definition->kind == SVL_TYPE_ENUM)
            made->offset = svl_enum_hash(field->stored_name);
        else
            made->type = &type_node(pool, lowered, field->type, field->type_location)->table;
    }
    if (definition->kind == SVL_TYPE_CLASS)
        lower_class_extras(pool, node);
}

/* A build that does not know a value keeps its hash, so no two may share one. */
static void check_hashes(const struct lowered_type *node, struct report *report)
{
    struct table seen = {0};
    for (size_t i = 0; i < node->table.count; i++) {
        const struct field *const value = &node->definition->fields[i];
        const char *const key = pool_format(report->pool, "%x", (unsigned)node->fields[i].offset);
        const struct field *const other = table_get(&seen, key);
        if (other) {
            struct diagnostic *const error = report_error(
                report, value->location, "%s.%s and %s.%s have the same hash",
                node->definition->name, other->name, node->definition->name, value->name);
            error->note = "a build that knows neither could not tell them apart in a save";
            error->help = "give the newer of the two another name";
        }
        table_set(report->pool, &seen, key, value);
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
            definition_node(pool, lowered, schema->definitions[i]);
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        const struct lowered_root made = {
            .root = root, .node = type_node(pool, lowered, root->type, root->type_location)};
        made.node->is_root = true;
        PUSH(pool, lowered->roots, lowered->root_count, made);
    }
    for (size_t i = 0; i < lowered->node_count; i++) {
        struct lowered_type *const node = lowered->nodes[i];
        if (!node->definition)
            continue;
        lower_fields(pool, lowered, node);
        if (node->table.kind == SVL_TYPE_ENUM)
            check_hashes(node, report);
    }
    if (!arrange_nodes(lowered, report))
        return NULL;
    encode_defaults(pool, lowered);
    make_descriptors(lowered, report);
    return report->error_count == errors ? lowered : NULL;
}

const svl_descriptor *lowered_find(const struct lowered *lowered, const char *name)
{
    for (int stored = 0; stored <= 1; stored++) {
        for (size_t i = 0; i < lowered->root_count; i++) {
            const struct root *const root = lowered->roots[i].root;
            if (strcmp(stored ? root->stored_name : root->name, name) == 0)
                return &lowered->roots[i].descriptor;
        }
        for (size_t i = 0; i < lowered->node_count; i++) {
            const struct lowered_type *const node = lowered->nodes[i];
            if (node_is_object(node) &&
                strcmp(stored ? node->table.name : node->definition->name, name) == 0)
                return &node->descriptor;
        }
    }
    return NULL;
}
