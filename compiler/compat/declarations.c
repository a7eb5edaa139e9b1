/* A schema's declarations as texts. */
#include "compat/declarations.h"

#include <inttypes.h>

#include "model/keys.h"
#include "model/migrations.h"
#include "model/names.h"
#include "model/spell.h"
#include "project/lock.h"

const char *field_spell(struct pool *pool, const struct field *field)
{
    if (!field->type)
        return field->name;
    return pool_format(pool, "%s:%s%s%s", field->name, type_spell(pool, field->type),
                       field->initial ? " = " : "",
                       field->initial ? value_spell(pool, field->initial) : "");
}

/* `stored` is the same type, with its names swapped. */
static void add_type(struct pool *pool, const struct schema *schema, const struct definition *type,
                     const struct definition *stored, struct table *texts)
{
    struct text whole = text_new(pool);
    text_add(&whole, lock_kind(type));
    for (size_t i = 0; i < type->field_count; i++) {
        const struct field *const field = &type->fields[i];
        struct text text = text_new(pool);
        text_format(&text, "%s\n%s\n%d %s", field_spell(pool, &stored->fields[i]),
                    formula_record(pool, schema, type, field->from),
                    field->is_legacy + field->is_moved,
                    formula_record(pool, schema, type, field->mirror));
        for (size_t j = 0; j < type->step_count && field == definition_version_field(type); j++)
            text_format(&text, "\n%" PRId64 " %s", type->steps[j].version, type->steps[j].name);
        table_set(pool, texts, member_key(pool, stored->name, field->stored_name), text.data);
        if (type->kind == SVL_TYPE_STRUCT || (type->kind == SVL_TYPE_ENUM && !type->is_open))
            text_format(&whole, " %s", field->stored_name);
    }
    for (size_t i = 0; i < type->retired_count; i++)
        table_set(pool, texts, member_key(pool, stored->name, type->retired[i]), "retired");
    table_set(pool, texts, stored->name, whole.data);
}

struct table spell_declarations(struct pool *pool, const struct schema *schema)
{
    struct table texts = {0};
    /* If two types share a stored name, that is reported as an error of its own. */
    const struct schema *const stored = schema_swap_names(pool, schema);
    for (size_t i = 0; stored && i < schema->definition_count; i++) {
        const struct definition *const type = schema->definitions[i];
        add_type(pool, schema, type, schema_find(stored, type->stored_name), &texts);
    }
    for (size_t i = 0; stored && i < stored->root_count; i++) {
        const struct root *const root = stored->roots[i];
        if (!root->is_session)
            table_set(pool, &texts, root_key(pool, root->name),
                      pool_format(pool, "%s %d %zu", type_spell(pool, root->type), root->is_global,
                                  root->record_bytes));
        if (root->is_paged)
            table_set(pool, &texts, paging_key(pool, root->name), "paged");
    }
    return texts;
}
