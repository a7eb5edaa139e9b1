/* This is Tarjan's search for strongly connected components. It keeps its own stack, since a chain
 * of types may be as long as the schema. */
#include "lower/cycles.h"

struct visit {
    size_t number; /* in the order of arrival, from 1; 0 until then */
    size_t lowest; /* the lowest number of an unfinished type that it is known to lead to */
    size_t next_part;
};

struct search {
    bool in_place;
    size_t *components; /* for each type, from 1 in the order of completion; 0 until then */
    size_t component_count;
    struct visit *visits;             /* one for each type */
    const struct lowered_type **path; /* from the start to the type that is being visited */
    size_t depth;
    size_t *unfinished; /* the indexes of the types that have no component yet, in order */
    size_t unfinished_count;
    size_t arrivals;
};

static void arrive(struct search *search, const struct lowered_type *type)
{
    struct visit *const visit = &search->visits[type->index];
    visit->number = visit->lowest = ++search->arrivals;
    search->path[search->depth++] = type;
    search->unfinished[search->unfinished_count++] = type->index;
}

/* A type that leads to none before it completes a component: itself and all that came after it. */
static void leave(struct search *search, size_t index)
{
    search->depth--;
    if (search->visits[index].lowest != search->visits[index].number)
        return;
    search->component_count++;
    while (search->components[index] == 0)
        search->components[search->unfinished[--search->unfinished_count]] =
            search->component_count;
}

static void search_from(struct search *search, const struct lowered_type *start)
{
    arrive(search, start);
    while (search->depth > 0) {
        const struct lowered_type *const type = search->path[search->depth - 1];
        struct visit *const visit = &search->visits[type->index];
        if ((search->in_place && !lowered_holds_in_place(type)) ||
            visit->next_part == lowered_part_count(type)) {
            leave(search, type->index);
            continue;
        }
        const struct lowered_type *const part = lowered_part(type, visit->next_part);
        const struct visit *const inner = &search->visits[part->index];
        if (inner->number == 0) {
            arrive(search, part);
            continue;
        }
        if (search->components[part->index] == 0 && inner->lowest < visit->lowest)
            visit->lowest = inner->lowest;
        visit->next_part++;
    }
}

const size_t *find_components(struct pool *pool, const struct lowered *lowered, bool in_place)
{
    const size_t count = lowered->type_count;
    struct search search = {.in_place = in_place,
                            .visits = pool_allocate(pool, count, sizeof *search.visits),
                            .components = pool_allocate(pool, count, sizeof *search.components),
                            .path = pool_allocate(pool, count, sizeof *search.path),
                            .unfinished = pool_allocate(pool, count, sizeof *search.unfinished)};
    for (size_t i = 0; i < count; i++)
        if (search.visits[i].number == 0)
            search_from(&search, lowered->types[i]);
    return search.components;
}

void box_recursive_variants(struct pool *pool, const struct lowered *lowered)
{
    const size_t *const components = find_components(pool, lowered, true);
    for (size_t i = 0; i < lowered->type_count; i++) {
        const struct lowered_type *const type = lowered->types[i];
        for (size_t j = 0; type->table.kind == SVL_TYPE_UNION && j < type->table.count; j++)
            if (components[lowered_part(type, j)->index] == components[i])
                type->fields[j].flags |= SVL_FIELD_BOXED;
    }
}
