/* Finds descriptors by the names that users and records know them by. */
#include "saves/catalog.h"

#include <string.h>

#include "core/record/layout_print.h"
#include "lower/lower.h"
#include "support/suggest.h"

/* Finds the root, class or struct that has this name in the source or, failing that, this stored
 * name. If there is none, it reports an error and returns NULL. */
static const svl_descriptor *find_chosen(const struct lowered *lowered, const char *name,
                                         struct report *report)
{
    struct suggestion suggestion = {.typed = name};
    const svl_descriptor *by_stored_name = NULL;
    for (size_t i = 0; i < lowered->root_count; i++) {
        const struct lowered_root *const root = &lowered->roots[i];
        if (strcmp(root->root->name, name) == 0)
            return &root->descriptor;
        if (!by_stored_name && strcmp(root->root->stored_name, name) == 0)
            by_stored_name = &root->descriptor;
        suggestion_offer(&suggestion, root->root->name);
    }
    for (size_t i = 0; i < lowered->type_count; i++) {
        const struct lowered_type *const type = lowered->types[i];
        if (!type->definition || !svl_is_object(type->table.kind))
            continue;
        if (strcmp(type->definition->name, name) == 0)
            return &type->descriptor;
        if (!by_stored_name && strcmp(type->table.name, name) == 0)
            by_stored_name = &type->descriptor;
        suggestion_offer(&suggestion, type->definition->name);
    }
    if (!by_stored_name)
        report_error(report, nowhere, "the schema has no class, struct or root `%s`", name)->help =
            suggestion.best ? pool_format(report->pool, "did you mean `%s`?", suggestion.best)
                            : "`savelore describe` lists them";
    return by_stored_name;
}

bool catalog_fill(struct catalog *catalog, const struct schema *schema, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct lowered *const lowered = schema ? lower_schema(schema, report) : NULL;
    if (!lowered)
        return false;
    catalog->has_migrations = lowered->has_migrations;
    for (size_t i = 0; i < lowered->type_count; i++) {
        const struct lowered_type *const type = lowered->types[i];
        if (type->definition)
            table_set(pool, &catalog->named_types, type->table.name, &type->table);
        if (!type->is_root && !svl_is_object(type->table.kind))
            continue;
        svl_printer spelling = svl_printer_new(&pool->arena);
        svl_print_type(&spelling, &type->table, 0);
        expect_memory(!spelling.failed);
        table_set(pool, &catalog->by_spelling, (const char *)spelling.text.data, &type->descriptor);
    }
    for (size_t i = 0; i < lowered->root_count; i++) {
        const struct lowered_root *const root = &lowered->roots[i];
        if (!root->root->is_session)
            table_set(pool, &catalog->by_root, root->root->stored_name, &root->descriptor);
    }
    if (catalog->chosen_name)
        catalog->chosen = find_chosen(lowered, catalog->chosen_name, report);
    return !catalog->chosen_name || catalog->chosen;
}
