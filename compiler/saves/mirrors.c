/* Holds the lines of a save's layout against the schema's classes. */
#include "saves/mirrors.h"

#include <string.h>

#include "core/record/layout.h"
#include "model/migrations.h"

static const char *member_key(struct pool *pool, const char *type, const char *field)
{
    return pool_format(pool, "%s.%s", type, field);
}

/* Makes a set of the fields that any shape of a class has, each as "type.field". */
static struct table stored_fields(struct pool *pool, const struct save *save)
{
    const char *const text = svl_reader_layout(save_reader(pool, save));
    const svl_layout *layout = NULL;
    struct table fields = {0};
    expect_memory(svl_layout_parse(text, strlen(text), &layout, &pool->arena, NULL) == SVL_OK);
    for (uint32_t i = 0; i < layout->line_count; i++) {
        const svl_type *const type = &layout->lines[i].type;
        for (uint32_t j = 0; type->kind == SVL_TYPE_CLASS && j < type->count; j++)
            table_set(pool, &fields, member_key(pool, type->name, type->fields[j].name), type);
    }
    return fields;
}

static bool holds_twice(struct pool *pool, const struct table *stored,
                        const struct definition *definition, const struct field *field)
{
    const char *const type = definition->stored_name;
    if (!field->mirror || !table_get(stored, member_key(pool, type, field->stored_name)))
        return false;
    for (size_t i = 0; i < field->mirror->read_count; i++) {
        const struct field *const read = &definition->fields[field->mirror->reads[i].steps[0]];
        if (table_get(stored, member_key(pool, type, read->stored_name)))
            return true;
    }
    return false;
}

const char *mirrors_list(struct pool *pool, const struct catalog *catalog, const struct save *save)
{
    if (!catalog->has_migrations)
        return NULL;
    const struct schema *const schema = catalog->lowered->schema;
    const struct table stored = stored_fields(pool, save);
    struct text lines = text_new(pool);
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        for (size_t j = 0; j < definition->field_count; j++) {
            const struct field *const field = &definition->fields[j];
            if (holds_twice(pool, &stored, definition, field))
                text_format(&lines, "%s%s.%s has to match `%s`", lines.size > 0 ? "\n" : "",
                            definition->stored_name, field->stored_name,
                            formula_record(pool, schema, definition, field->mirror));
        }
    }
    return lines.size > 0 ? lines.data : NULL;
}
