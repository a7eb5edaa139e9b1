/* Finds descriptors by the names that users and records know them by. */
#include "saves/catalog.h"

#include <string.h>

#include "core/record/layout_print.h"
#include "model/spell.h"
#include "saves/refinements.h"
#include "store/base/saved.h"
#include "support/suggest.h"

/* Finds the root, class, struct or union that has this name in the source or, failing that, this
 * stored name. If there is none, it reports an error and returns NULL. */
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
        if (!lowered_has_descriptor(type))
            continue;
        if (strcmp(type->definition->name, name) == 0)
            return &type->descriptor;
        if (!by_stored_name && strcmp(type->table.name, name) == 0)
            by_stored_name = &type->descriptor;
        suggestion_offer(&suggestion, type->definition->name);
    }
    if (!by_stored_name)
        report_error(report, nowhere, "the schema has no class, struct, union or root `%s`", name)
            ->help = suggestion.best
                         ? pool_format(report->pool, "did you mean `%s`?", suggestion.best)
                         : "`savelore describe` lists them";
    return by_stored_name;
}

bool catalog_fill(struct catalog *catalog, const struct schema *schema, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct lowered *const lowered = schema ? lower_schema(schema, report) : NULL;
    if (!lowered)
        return false;
    catalog->lowered = lowered;
    catalog->refinements = refinements_find(pool, schema);
    catalog->has_migrations = lowered->has_migrations;
    for (size_t i = 0; i < lowered->type_count; i++) {
        const struct lowered_type *const type = lowered->types[i];
        if (type->definition)
            table_set(pool, &catalog->named_types, type->table.name, &type->table);
        if (!type->is_root && !lowered_has_descriptor(type))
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

const svl_descriptor *catalog_find_root(struct pool *pool, const struct catalog *catalog,
                                        const char *name)
{
    const size_t size = svl_entry_root_size(name);
    return table_get(&catalog->by_root, size > 0 ? pool_copy(pool, name + 1, size) : name);
}

const struct root *catalog_declared_root(const struct catalog *catalog, const char *root)
{
    for (size_t i = 0; catalog->lowered && i < catalog->lowered->root_count; i++) {
        const struct root *const own = catalog->lowered->roots[i].root;
        if (!own->is_session && strcmp(own->stored_name, root) == 0)
            return own;
    }
    return NULL;
}

bool catalog_has_unpaged(const struct catalog *catalog, const char *root)
{
    const struct root *const own = catalog_declared_root(catalog, root);
    return own && !own->is_paged;
}

const struct type *catalog_declared_type(struct pool *pool, const struct catalog *catalog,
                                         const svl_descriptor *descriptor)
{
    const struct lowered_type *const type = (const struct lowered_type *)descriptor->type;
    if (type->definition) {
        struct type *const named = NEW(pool, struct type);
        *named = (struct type){.form = TYPE_NAMED, .name = type->definition->name};
        return named;
    }
    /* A lone record does not name its root, so it has the roots' bounds only if they agree. */
    const struct type *declared = NULL;
    bool do_agree = true;
    for (size_t i = 0; i < catalog->lowered->root_count; i++) {
        const struct lowered_root *const root = &catalog->lowered->roots[i];
        if (descriptor == &root->descriptor)
            return root->root->type;
        if (root->type != type)
            continue;
        do_agree &= !declared ||
                    strcmp(type_spell(pool, declared), type_spell(pool, root->root->type)) == 0;
        declared = root->root->type;
    }
    return do_agree ? declared : type->expression;
}
