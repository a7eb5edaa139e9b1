/* Types that hold one another in place form a strongly connected component, which Tarjan's search
 * finds. Every variant inside one is boxed, so that no choice depends on the order of the types.
 * The search keeps its own stack, since a chain of types may be as long as the schema. */
#include "lower/boxes.h"

struct visit {
    size_t number;    /* in the order of arrival, from 1; 0 until then */
    size_t lowest;    /* the lowest number of an unfinished type that it is known to lead to */
    size_t component; /* the number of its component's first type; 0 while it is unfinished */
    size_t next_part;
};

struct search {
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
static void leave(struct search *search, const struct visit *visit)
{
    search->depth--;
    while (visit->lowest == visit->number && visit->component == 0)
        search->visits[search->unfinished[--search->unfinished_count]].component = visit->number;
}

static void find_components(struct search *search, const struct lowered_type *start)
{
    arrive(search, start);
    while (search->depth > 0) {
        const struct lowered_type *const type = search->path[search->depth - 1];
        struct visit *const visit = &search->visits[type->index];
        if (!lowered_holds_in_place(type) || visit->next_part == lowered_part_count(type)) {
            leave(search, visit);
            continue;
        }
        const struct lowered_type *const part = lowered_part(type, visit->next_part);
        const struct visit *const inner = &search->visits[part->index];
        if (inner->number == 0) {
            arrive(search, part);
            continue;
        }
        if (inner->component == 0 && inner->lowest < visit->lowest)
            visit->lowest = inner->lowest;
        visit->next_part++;
    }
}

void box_recursive_variants(struct pool *pool, const struct lowered *lowered)
{
    const size_t count = lowered->type_count;
    struct search search = {.visits = pool_allocate(pool, count, sizeof *search.visits),
                            .path = pool_allocate(pool, count, sizeof *search.path),
                            .unfinished = pool_allocate(pool, count, sizeof *search.unfinished)};
    for (size_t i = 0; i < count; i++) {
        const struct lowered_type *const type = lowered->types[i];
        if (type->table.kind != SVL_TYPE_UNION)
            continue;
        if (search.visits[i].number == 0)
            find_components(&search, type);
        for (size_t j = 0; j < type->table.count; j++)
            if (search.visits[lowered_part(type, j)->index].component == search.visits[i].component)
                type->fields[j].flags |= SVL_FIELD_BOXED;
    }
}
