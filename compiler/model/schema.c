/* Puts a schema together, and finds things in it. */
#include "model/schema.h"

#include <stdlib.h>
#include <string.h>

#include "builtin_texts.h"

const struct builtin_module builtin_modules[] = {
    {"/UnrealEngine.com/Temporary/SpatialMath", "/UnrealEngine.com/", UNREAL_SPATIAL_MATH_TEXT},
    {"/Verse.org/SpatialMath", "/Verse.org/", VERSE_SPATIAL_MATH_TEXT},
    {"/Verse.org/Colors", "/Verse.org/", VERSE_COLORS_TEXT},
};

const size_t builtin_module_count = COUNT_OF(builtin_modules);

/* A search through this many fields is as quick as a table. */
enum {
    FEW_FIELDS = 32
};

/* An index remembers the fields it was made from, since a copied definition may get others. */
struct field_index {
    const struct field *fields;
    size_t field_count;
    struct table by_name;
};

struct schema *schema_new(struct pool *pool)
{
    struct schema *const schema = NEW(pool, struct schema);
    schema->record_bytes = DEFAULT_RECORD_BYTES;
    return schema;
}

bool schema_add_definition(struct pool *pool, struct schema *schema, struct definition *definition)
{
    if (schema_find(schema, definition->name))
        return false;
    table_set(pool, &schema->definitions_by_name, definition->name, definition);
    PUSH(pool, schema->definitions, schema->definition_count, definition);
    return true;
}

void schema_add_root(struct pool *pool, struct schema *schema, struct root *root)
{
    PUSH(pool, schema->roots, schema->root_count, root);
}

static int compare_definitions(const void *a, const void *b)
{
    return strcmp((*(struct definition *const *)a)->name, (*(struct definition *const *)b)->name);
}

static int compare_roots(const void *a, const void *b)
{
    return strcmp((*(struct root *const *)a)->name, (*(struct root *const *)b)->name);
}

static bool is_indexed(const struct definition *definition)
{
    return definition->index && definition->index->fields == definition->fields &&
           definition->index->field_count == definition->field_count;
}

static void index_fields(struct pool *pool, struct definition *definition)
{
    struct field_index *const index = NEW(pool, struct field_index);
    index->fields = definition->fields;
    index->field_count = definition->field_count;
    /* Going backwards lets the first of two fields with one name win, as it does in a search. */
    for (size_t i = definition->field_count; i-- > 0;)
        table_set(pool, &index->by_name, definition->fields[i].name, &definition->fields[i]);
    definition->index = index;
}

void schema_finish(struct pool *pool, struct schema *schema)
{
    if (schema->definition_count > 0)
        qsort(schema->definitions, schema->definition_count, sizeof *schema->definitions,
              compare_definitions);
    if (schema->root_count > 0)
        qsort(schema->roots, schema->root_count, sizeof *schema->roots, compare_roots);
    for (size_t i = 0; i < schema->definition_count; i++)
        if (schema->definitions[i]->field_count > FEW_FIELDS && !is_indexed(schema->definitions[i]))
            index_fields(pool, schema->definitions[i]);
}

struct definition *schema_find(const struct schema *schema, const char *name)
{
    return table_get(&schema->definitions_by_name, name);
}

struct root *schema_find_root(const struct schema *schema, const char *name)
{
    if (schema->root_count == 0)
        return NULL;
    const struct root *const key = &(struct root){.name = name};
    struct root *const *const found =
        bsearch(&key, schema->roots, schema->root_count, sizeof *schema->roots, compare_roots);
    return found ? *found : NULL;
}

struct field *definition_find_field(const struct definition *definition, const char *name)
{
    if (is_indexed(definition))
        return table_get(&definition->index->by_name, name);
    for (size_t i = 0; i < definition->field_count; i++)
        if (strcmp(definition->fields[i].name, name) == 0)
            return &definition->fields[i];
    return NULL;
}

const struct field *definition_version_field(const struct definition *definition)
{
    if (definition->kind != SVL_TYPE_CLASS)
        return NULL;
    const struct field *const field = definition_find_field(definition, "Version");
    return field && field->type && type_is_scalar(field->type, SVL_TYPE_INT) ? field : NULL;
}

int64_t definition_version(const struct definition *definition)
{
    const struct field *const field = definition_version_field(definition);
    return field && field->initial ? field->initial->integer : 0;
}

struct definition *type_definition(const struct schema *schema, const struct type *type)
{
    return type->form == TYPE_NAMED ? schema_find(schema, type->name) : NULL;
}

svl_type_kind type_kind(const struct schema *schema, const struct type *type)
{
    switch (type->form) {
    case TYPE_SCALAR:
        break;
    case TYPE_NAMED:
        return schema_find(schema, type->name)->kind;
    case TYPE_OPTION:
        return SVL_TYPE_OPTION;
    case TYPE_ARRAY:
        return SVL_TYPE_ARRAY;
    case TYPE_MAP:
        return SVL_TYPE_MAP;
    case TYPE_TUPLE:
        return SVL_TYPE_TUPLE;
    }
    return type->scalar;
}

const struct type *scalar_type(svl_type_kind kind)
{
    static struct type types[UINT8_MAX + 1]; /* one for each kind, so that a scalar needs no pool */
    types[kind].scalar = kind;
    return svl_is_scalar(kind) ? &types[kind] : NULL;
}

const struct type *scalar_named(const char *word)
{
    const svl_type *const table = svl_scalar_named(strcmp(word, "char8") == 0 ? "char" : word);
    return table ? scalar_type(svl_kind_of(table)) : NULL;
}

const struct type *sized_type_named(const char *word)
{
    for (unsigned kind = 0; kind < svl_kind_count; kind++)
        if (svl_is_sized(kind) && strcmp(word, svl_kinds[kind].spelling) == 0)
            return scalar_type((svl_type_kind)kind);
    return NULL;
}

const struct type *type_as_stored(struct pool *pool, const struct type *type)
{
    if (type->form == TYPE_SCALAR)
        return scalar_type(type->scalar);
    if (type->form == TYPE_NAMED)
        return type;
    struct type *const stored = NEW(pool, struct type);
    *stored = (struct type){.form = type->form,
                            .parts = pool_allocate(pool, type->part_count, sizeof *type->parts),
                            .part_count = type->part_count};
    for (size_t i = 0; i < type->part_count; i++)
        stored->parts[i] = type_as_stored(pool, type->parts[i]);
    return stored;
}

const struct type *type_find_sized(const struct type *type)
{
    if (type_is_sized(type))
        return type;
    const struct type *found = NULL;
    for (size_t i = 0; !found && i < type->part_count; i++)
        found = type_find_sized(type->parts[i]);
    return found;
}

bool type_equal(const struct type *a, const struct type *b)
{
    if (a == b)
        return true;
    if (!type_same_form(a, b) || a->part_count != b->part_count)
        return false;
    for (size_t i = 0; i < a->part_count; i++)
        if (!type_equal(a->parts[i], b->parts[i]))
            return false;
    return a->form != TYPE_NAMED || strcmp(a->name, b->name) == 0;
}
