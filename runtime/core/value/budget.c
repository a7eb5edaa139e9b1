/* Works out the room for growth from this build's tables, so that a record cannot choose it. */
#include "core/value/budget.h"

#include "core/base/cold.h"

/* Keeps sums and products of costs far from overflow. */
static uint64_t clamp_cost(uint64_t cost)
{
    return cost < UINT32_MAX ? cost : UINT32_MAX;
}

static uint64_t box_cost(const svl_type *type, const svl_field *variant)
{
    return variant->flags & SVL_FIELD_BOXED ? type->item_cost : 0;
}

/* Passes a value in a default, and returns its cost. The compiler wrote it, so it is sound. */
SVL_COLD static uint64_t cost_of_bytes(svl_cursor *cursor, const svl_type *type)
{
    uint32_t count = 0;
    if (!svl_is_composite(type->kind)) {
        if (svl_is_string(type->kind))
            count = svl_get_u32(cursor->at);
        cursor->at += svl_width_of(type) + count;
        return count;
    }
    if (type->kind == SVL_TYPE_UNION) {
        const svl_field *const variant = svl_cursor_variant(cursor, type);
        return box_cost(type, variant) + cost_of_bytes(cursor, variant->type);
    }
    svl_cursor_open(cursor, &type, &count);
    uint64_t cost = 0;
    for (uint32_t i = 0; i < count; i++) {
        cost += type->item_cost;
        for (uint32_t j = 0; j < type->count; j++)
            cost += cost_of_bytes(cursor, type->fields[j].type);
    }
    return cost;
}

/* Whether the type is a class, struct, tuple or union that can point to anything. */
static bool has_costly_members(const svl_type *type)
{
    return (svl_has_members(type->kind) || type->kind == SVL_TYPE_UNION) &&
           !(type->flags & SVL_FLAG_FLAT);
}

SVL_COLD uint64_t svl_default_cost(const svl_field *field)
{
    const svl_type *const type = field->type;
    uint64_t cost = 0;
    if (field->initial) {
        svl_cursor cursor = svl_cursor_new(field->initial, field->initial_size, NULL, NULL);
        return clamp_cost(cost_of_bytes(&cursor, type));
    }
    if (type->kind == SVL_TYPE_UNION)
        return clamp_cost(box_cost(type, type->fields) + svl_default_cost(type->fields));
    for (uint32_t i = 0; has_costly_members(type) && i < type->count; i++)
        cost += svl_default_cost(&type->fields[i]);
    return clamp_cost(cost);
}

/* The most that defaults can add to a stored value, outside its arrays, maps, options and boxes.
 * Each field is either missing and takes its own default, or is there and may lack fields itself.
 * A union has only one of its variants. */
SVL_COLD static uint64_t most_cost_within(const svl_type *type, uint32_t *unions_left)
{
    uint64_t sum = 0;
    uint64_t largest = 0;
    if (!has_costly_members(type))
        return 0;
    if (type->kind == SVL_TYPE_UNION && *unions_left == 0)
        return UINT32_MAX;
    *unions_left -= type->kind == SVL_TYPE_UNION;
    for (const svl_field *field = type->fields; field < type->fields + type->count; field++) {
        if (field->flags & SVL_FIELD_BOXED)
            continue;
        const uint64_t if_missing =
            field->initial || field->type->kind == SVL_TYPE_UNION ? svl_default_cost(field) : 0;
        const uint64_t if_stored = most_cost_within(field->type, unions_left);
        const uint64_t cost = if_missing > if_stored ? if_missing : if_stored;
        sum += cost;
        largest = cost > largest ? cost : largest;
    }
    return clamp_cost(type->kind == SVL_TYPE_UNION ? largest : sum);
}

/* The ways through nested unions can double with each level, so a search that has entered this
 * many assumes the most. The size of a type bounds the rest of the search. */
static uint64_t most_default_cost(const svl_type *type)
{
    uint32_t unions_left = 1 << 16;
    return most_cost_within(type, &unions_left);
}

/* Whether a later release can have made the type larger: it has a class or a union in place. Even a
 * closed union may have been open. */
SVL_COLD static bool can_have_grown(const svl_type *type)
{
    bool can = svl_stored_kind(type) == SVL_TYPE_CLASS;
    for (uint32_t i = 0; !can && svl_has_members(type->kind) && i < type->count; i++)
        can = can_have_grown(type->fields[i].type);
    return can;
}

/* The cost of a new item, or 0 if it can never have grown. */
static uint64_t growing_item_cost(const svl_type *container)
{
    uint64_t cost = container->item_cost;
    bool can_grow = false;
    for (uint32_t i = 0; i < container->count; i++) {
        can_grow = can_grow || can_have_grown(container->fields[i].type);
        cost += most_default_cost(container->fields[i].type);
    }
    return can_grow ? clamp_cost(cost) : 0;
}

SVL_COLD void svl_growth_add(svl_growth *growth, const svl_type *container, uint64_t count)
{
    const size_t slot = (size_t)((uintptr_t)container / sizeof *container) %
                        (sizeof growth->recent / sizeof *growth->recent);
    if (count == 0)
        return;
    if (growth->recent[slot].container != container) {
        growth->recent[slot].container = container;
        growth->recent[slot].cost = growing_item_cost(container);
    }
    const uint64_t cost = growth->recent[slot].cost;
    growth->total += count * cost;
    growth->largest = cost > growth->largest ? cost : growth->largest;
}

/* The cap is at least 256 MiB, for saves from a release whose limit was higher. */
uint64_t svl_growth_cap(uint64_t largest, uint32_t limit)
{
    const uint64_t least = (uint64_t)256 << 20;
    return largest * limit > least ? largest * limit : least;
}

SVL_COLD svl_status svl_budget_check(const svl_descriptor *descriptor, uint64_t payload_size,
                                     const svl_growth *growth, uint64_t cost, svl_error *error)
{
    const uint64_t cap = svl_growth_cap(growth->largest, descriptor->limit);
    const uint64_t room =
        (growth->total < cap ? growth->total : cap) + most_default_cost(descriptor->type);
    return cost <= svl_base_budget(payload_size) + room ? SVL_OK : svl_error_over_budget(error);
}
