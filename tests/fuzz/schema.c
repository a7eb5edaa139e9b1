/* Any text is refused with a located error, or gives a valid schema whose types and defaults the
 * lock can write and read back. */
#include <string.h>

#include "fuzz.h"
#include "model/spell.h"
#include "model/validate.h"
#include "project/sources.h"

static void check_field(const struct schema *schema, const struct field *field,
                        struct report *report)
{
    struct pool *const pool = report->pool;
    const struct type *const type =
        type_parse(type_spell(pool, field->type), field->location, report);
    REQUIRE(type && type_equal(type, field->type));
    REQUIRE(strcmp(type_spell(pool, type), type_spell(pool, field->type)) == 0);
    if (!field->initial)
        return;
    const char *const text = value_spell(pool, field->initial);
    const struct value *const value = value_parse(text, type, schema, field->location, report);
    REQUIRE(value && strcmp(value_spell(pool, value), text) == 0);
}

static void check_schema(const struct schema *schema, struct report *report)
{
    REQUIRE(report->error_count == 0 && schema_validate(schema, report));
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        if (definition->kind == SVL_TYPE_ENUM || definition->is_builtin)
            continue;
        for (size_t j = 0; j < definition->field_count; j++)
            check_field(schema, &definition->fields[j], report);
    }
}

static void check_errors(const struct report *report)
{
    REQUIRE(report->error_count > 0);
    struct text printed = text_new(report->pool);
    for (size_t i = 0; i < report->count; i++) {
        const struct location location = report->items[i]->location;
        REQUIRE(location.source && location.offset <= location.source->size);
        diagnostic_print(&printed, report->items[i], false);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    struct source_set set = {0};
    const struct schema *schema = NULL;
    if (sources_add_bytes(&set, "fuzz.verse", "fuzz.verse", (const char *)data, size, &report))
        schema = schema_load(set.items, set.count, &report);
    if (schema)
        check_schema(schema, &report);
    else
        check_errors(&report);
    pool_free(&pool);
    return 0;
}
