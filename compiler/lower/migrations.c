/* Marks what migrations touch, so that the runtime passes over everything else. */
#include "lower/migrations.h"

#include <math.h>

#include "model/holders.h"

bool expression_needs_table(const struct expression *expression)
{
    const struct type *const type = expression->type;
    if (expression->kind == EXPRESSION_CONSTANT && !isfinite(expression->constant->real))
        return true;
    return (expression->kind == EXPRESSION_CONSTANT || expression->kind == EXPRESSION_CALL) &&
           (type->form != TYPE_SCALAR || svl_is_string(type->scalar));
}

static void flag_path(const struct lowered_type *type, struct path path, uint8_t flags_at_end)
{
    for (size_t i = 0; i < path.count; i++) {
        type->fields[path.steps[i]].flags |=
            (uint8_t)(SVL_FIELD_INVOLVED | (i + 1 == path.count ? flags_at_end : 0));
        type = lowered_part(type, path.steps[i]);
    }
}

static void flag_fields(struct pool *pool, const struct lowered_type *type)
{
    const struct definition *const definition = type->definition;
    const struct migrations migrations = migrations_of(pool, definition);
    for (size_t i = 0; i < definition->field_count; i++)
        type->fields[i].flags |=
            (uint8_t)((definition->fields[i].is_legacy ? SVL_FIELD_LEGACY : 0) |
                      (definition->fields[i].mirror ? SVL_FIELD_MIRRORED : 0) |
                      (formula_is_call(definition->fields[i].mirror) ? SVL_FIELD_NATIVE : 0));
    for (size_t i = 0; i < migrations.count; i++) {
        flag_path(type, migrations.items[i].target, SVL_FIELD_TARGET);
        for (size_t j = 0; j < migrations.items[i].read_count; j++)
            flag_path(type, migrations.items[i].reads[j], 0);
    }
}

/* Each instance would be saved twice, and each in those twice again. Only a deep type can recur. */
static void check_recursion(const struct lowered_type *type, const struct holders *holders,
                            struct report *report)
{
    const struct definition *const definition = type->definition;
    struct table holding = {0};
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        if (!field->mirror || !lowered_part(type, i)->is_deep)
            continue;
        if (!table_get(&holding, definition->name))
            holding = holders_find(report->pool, holders, &definition, 1);
        if (!holders_lookup(&holding, field->type))
            continue;
        struct diagnostic *const error = report_error(
            report, field->location, "%s is written on every save, so it cannot hold a %s itself",
            field->name, definition->name);
        error->note = "a save would double in size with each level of nesting";
        error->help = "write a bare `@legacy` here, and `@from` on the new field";
    }
}

struct definition_list {
    const struct definition **items;
    size_t count;
};

void lower_migrations(struct lowered *lowered, struct report *report)
{
    struct pool *const pool = report->pool;
    struct definition_list migrating = {0};
    struct definition_list stepped = {0};
    for (size_t i = 0; i < lowered->schema->definition_count; i++) {
        const struct definition *const definition = lowered->schema->definitions[i];
        if (has_field_migrations(definition))
            PUSH(pool, migrating.items, migrating.count, definition);
        if (definition->step_count > 0)
            PUSH(pool, stepped.items, stepped.count, definition);
    }
    lowered->has_migrations = migrating.count + stepped.count > 0;
    if (!lowered->has_migrations)
        return;
    const struct holders *const holders = holders_new(pool, lowered->schema);
    for (size_t i = 0; i < migrating.count; i++) {
        const struct lowered_type *const type =
            table_get(&lowered->by_name, migrating.items[i]->name);
        flag_fields(pool, type);
        check_recursion(type, holders, report);
    }
    const struct table formulas = holders_find(pool, holders, migrating.items, migrating.count);
    const struct table steps = holders_find(pool, holders, stepped.items, stepped.count);
    for (size_t i = 0; i < lowered->type_count; i++) {
        struct lowered_type *const type = lowered->types[i];
        const struct type *const spelled =
            type->definition ? &(struct type){.form = TYPE_NAMED, .name = type->definition->name}
                             : type->expression;
        type->holds_formulas = holders_lookup(&formulas, spelled) != NULL;
        type->holds_steps = holders_lookup(&steps, spelled) != NULL;
    }
}
