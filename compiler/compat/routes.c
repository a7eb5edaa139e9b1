/* Finds the routes by a breadth-first search from the stored roots. */
#include "compat/routes.h"

enum {
    MAX_SHOWN_STEPS = 8
};

struct search {
    struct pool *pool;
    const struct schema *schema;
    struct table routes;
    const struct route **queue;
    size_t count;
};

static void visit(struct search *search, const struct type *type, struct route way)
{
    for (size_t i = 0; i < type->part_count; i++)
        visit(search, type->parts[i], way);
    if (type->form != TYPE_NAMED || table_get(&search->routes, type->name))
        return;
    struct route *const route = NEW(search->pool, struct route);
    *route = way;
    route->type = type_definition(search->schema, type);
    table_set(search->pool, &search->routes, type->name, route);
    PUSH(search->pool, search->queue, search->count, route);
}

/* Goes on from each route in the queue, from the index `first`. */
static void spread(struct search *search, size_t first)
{
    for (size_t i = first; i < search->count; i++) {
        const struct route *const holder = search->queue[i];
        const struct definition *const type = holder->type;
        const struct definition *const last_class =
            type->kind == SVL_TYPE_CLASS ? type : holder->last_class;
        for (size_t j = 0; type->kind != SVL_TYPE_ENUM && j < type->field_count; j++)
            visit(search, type->fields[j].type,
                  (struct route){NULL, holder->root, holder, &type->fields[j], last_class});
    }
}

struct table routes_find(struct pool *pool, const struct schema *schema)
{
    struct search search = {.pool = pool, .schema = schema};
    for (size_t i = 0; i < schema->root_count; i++)
        if (!schema->roots[i]->is_session)
            visit(&search, schema->roots[i]->type, (struct route){.root = schema->roots[i]});
    spread(&search, 0);
    const size_t rooted = search.count;
    for (size_t i = 0; i < schema->definition_count; i++)
        if (schema->definitions[i]->kind == SVL_TYPE_CLASS)
            visit(&search, &(struct type){.form = TYPE_NAMED, .name = schema->definitions[i]->name},
                  (struct route){0});
    spread(&search, rooted);
    return search.routes;
}

const char *route_show(struct pool *pool, const struct route *route)
{
    const char *steps = route->type->name;
    for (size_t i = 0; route->holder && i < MAX_SHOWN_STEPS; i++, route = route->holder)
        steps =
            pool_format(pool, "%s.%s > %s", route->holder->type->name, route->field->name, steps);
    return pool_format(pool, "%s > %s%s", route->root->name, route->holder ? "... > " : "", steps);
}
