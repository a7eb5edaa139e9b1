/* Searches from types outwards to their holders, with a queue, since a chain of types may be as
 * long as the schema. */
#include "model/holders.h"

struct holder_list {
    const struct definition **items;
    size_t count;
};

struct holders {
    struct table by_name; /* from a type's name to its holder_list */
};

static void add_holder(struct pool *pool, struct holders *holders, const struct definition *holder,
                       const struct type *type)
{
    for (size_t i = 0; i < type->part_count; i++)
        add_holder(pool, holders, holder, type->parts[i]);
    if (type->form != TYPE_NAMED)
        return;
    struct holder_list *list = table_get(&holders->by_name, type->name);
    if (!list)
        table_set(pool, &holders->by_name, type->name, list = NEW(pool, struct holder_list));
    PUSH(pool, list->items, list->count, holder);
}

const struct holders *holders_new(struct pool *pool, const struct schema *schema)
{
    struct holders *const holders = NEW(pool, struct holders);
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const holder = schema->definitions[i];
        for (size_t j = 0; j < holder->field_count; j++)
            if (holder->fields[j].type)
                add_holder(pool, holders, holder, holder->fields[j].type);
    }
    return holders;
}

struct table holders_find(struct pool *pool, const struct holders *holders,
                          const struct definition *const *held, size_t count)
{
    struct table found = {0};
    struct holder_list queue = {0};
    for (size_t i = 0; i < count; i++) {
        table_set(pool, &found, held[i]->name, held[i]);
        PUSH(pool, queue.items, queue.count, held[i]);
    }
    for (size_t i = 0; i < queue.count; i++) {
        const char *const name = queue.items[i]->name;
        const struct holder_list *const list = table_get(&holders->by_name, name);
        for (size_t j = 0; list && j < list->count; j++) {
            if (table_get(&found, list->items[j]->name))
                continue;
            table_set(pool, &found, list->items[j]->name, table_get(&found, name));
            PUSH(pool, queue.items, queue.count, list->items[j]);
        }
    }
    return found;
}

const struct definition *holders_lookup(const struct table *found, const struct type *type)
{
    const struct definition *held = type->form == TYPE_NAMED ? table_get(found, type->name) : NULL;
    for (size_t i = 0; !held && i < type->part_count; i++)
        held = holders_lookup(found, type->parts[i]);
    return held;
}
