/* Finds descriptors by the names that users and records know them by. */
#include "saves/catalog.h"

#include <string.h>

#include "core/record/layout_print.h"
#include "lower/lower.h"
#include "support/suggest.h"

static void refuse_type(const struct catalog *catalog, struct report *report)
{
    const struct lowered *const lowered = catalog->lowered;
    struct suggestion suggestion = {.typed = catalog->chosen_name};
    for (size_t i = 0; i < lowered->root_count; i++)
        suggestion_offer(&suggestion, lowered->roots[i].root->name);
    for (size_t i = 0; i < lowered->type_count; i++)
        if (svl_is_object(lowered->types[i]->table.kind))
            suggestion_offer(&suggestion, lowered->types[i]->definition->name);
    report_error(report, (struct location){0}, "the schema has no class, struct or root `%s`",
                 catalog->chosen_name)
        ->help = suggestion.best ? pool_format(report->pool, "did you mean `%s`?", suggestion.best)
                                 : "`savelore describe` lists them";
}

bool catalog_fill(struct catalog *catalog, const struct schema *schema, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct lowered *const lowered = schema ? lower_schema(schema, report) : NULL;
    if (!lowered)
        return false;
    catalog->lowered = lowered;
    for (size_t i = 0; i < lowered->type_count; i++) {
        const struct lowered_type *const type = lowered->types[i];
        if (type->definition)
            table_set(pool, &catalog->named_types, type->table.name, &type->table);
        if (!type->is_root && !svl_is_object(type->table.kind))
            continue;
        svl_printer spelling = svl_printer_new(&pool->arena);
        svl_print_type(&spelling, &type->table, 0);
        if (spelling.failed)
            exit_out_of_memory();
        table_set(pool, &catalog->by_spelling, (const char *)spelling.text.data, &type->descriptor);
    }
    if (catalog->chosen_name && !(catalog->chosen = lowered_find(lowered, catalog->chosen_name)))
        refuse_type(catalog, report);
    return !catalog->chosen_name || catalog->chosen;
}

const svl_descriptor *catalog_root(const struct catalog *catalog, const char *stored_name)
{
    for (size_t i = 0; catalog->lowered && i < catalog->lowered->root_count; i++) {
        const struct lowered_root *const root = &catalog->lowered->roots[i];
        if (!root->root->is_session && strcmp(root->root->stored_name, stored_name) == 0)
            return &root->descriptor;
    }
    return NULL;
}
