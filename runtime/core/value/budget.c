/* Works out the room for growth from this build's tables, so that a record cannot choose it. */
#include "core/value/budget.h"

/* Keeps sums and products of weights far from overflow. */
static uint64_t clamp_weight(uint64_t weight)
{
    return weight < UINT32_MAX ? weight : UINT32_MAX;
}

/* Passes a value in a default's bytes, which the compiler wrote and are sound. */
static uint64_t weigh_default_bytes(svl_cursor *cursor, const svl_type *type)
{
    uint32_t count = 0;
    if (type->kind == SVL_TYPE_STRING) {
        svl_cursor_count(cursor, &count);
        cursor->at += count;
        return count;
    }
    if (type->kind < SVL_TYPE_OPTION) {
        cursor->at += svl_scalar_size(type);
        return 0;
    }
    svl_cursor_open(cursor, &type, &count);
    uint64_t weight = 0;
    for (uint32_t i = 0; i < count; i++) {
        weight += type->item_weight;
        for (uint32_t j = 0; j < type->count; j++)
            weight += weigh_default_bytes(cursor, type->fields[j].type);
    }
    return weight;
}

/* Whether the type is a class, struct or tuple that can point to anything. */
static bool has_members_to_weigh(const svl_type *type)
{
    return type->kind >= SVL_TYPE_TUPLE && !(type->flags & SVL_FLAG_FLAT);
}

uint64_t svl_default_weight(const svl_field *field)
{
    const svl_type *const type = field->type;
    uint64_t weight = 0;
    if (field->initial) {
        svl_cursor cursor = svl_cursor_new(field->initial, field->initial_size, NULL, NULL);
        return clamp_weight(weigh_default_bytes(&cursor, type));
    }
    for (uint32_t i = 0; has_members_to_weigh(type) && i < type->count; i++)
        weight += svl_default_weight(&type->fields[i]);
    return clamp_weight(weight);
}

/* The most that defaults can add to a stored value, outside its arrays, maps and options. Each
 * field is either missing and takes its own default, or is there and may lack fields itself. */
static uint64_t most_default_weight(const svl_type *type)
{
    uint64_t weight = 0;
    for (uint32_t i = 0; has_members_to_weigh(type) && i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        const uint64_t if_missing = field->initial ? svl_default_weight(field) : 0;
        const uint64_t if_stored = most_default_weight(field->type);
        weight += if_missing > if_stored ? if_missing : if_stored;
    }
    return clamp_weight(weight);
}

static bool holds_class_in_place(const svl_type *type)
{
    bool holds = type->kind == SVL_TYPE_CLASS;
    for (uint32_t i = 0; !holds && has_members_to_weigh(type) && i < type->count; i++)
        holds = holds_class_in_place(type->fields[i].type);
    return holds;
}

/* The weight of a new item, or 0 if it has no class in it and so can never have grown. */
static uint64_t growing_item_weight(const svl_type *container)
{
    uint64_t weight = container->item_weight;
    bool can_grow = false;
    for (uint32_t i = 0; i < container->count; i++) {
        can_grow = can_grow || holds_class_in_place(container->fields[i].type);
        weight += most_default_weight(container->fields[i].type);
    }
    return can_grow ? clamp_weight(weight) : 0;
}

void svl_growth_add(svl_growth *growth, const svl_type *container, uint64_t count)
{
    const size_t slot = (size_t)((uintptr_t)container / sizeof *container) %
                        (sizeof growth->recent / sizeof *growth->recent);
    if (count == 0)
        return;
    if (growth->recent[slot].container != container) {
        growth->recent[slot].container = container;
        growth->recent[slot].weight = growing_item_weight(container);
    }
    const uint64_t weight = growth->recent[slot].weight;
    growth->total += count * weight;
    growth->heaviest = weight > growth->heaviest ? weight : growth->heaviest;
}

/* The floor is for saves from a release whose limit was higher. */
uint64_t svl_growth_cap(uint64_t heaviest, uint32_t limit)
{
    const uint64_t least = (uint64_t)256 << 20;
    return heaviest * limit > least ? heaviest * limit : least;
}

svl_status svl_budget_check(const svl_descriptor *descriptor, uint64_t payload_size,
                            const svl_growth *growth, uint64_t weight, svl_error *error)
{
    const uint64_t cap = svl_growth_cap(growth->heaviest, descriptor->limit);
    const uint64_t room =
        (growth->total < cap ? growth->total : cap) + most_default_weight(descriptor->type);
    return weight <= svl_base_budget(payload_size) + room ? SVL_OK : svl_error_over_budget(error);
}

svl_status svl_error_over_budget(svl_error *error)
{
    svl_error_set(error, SVL_TOO_LARGE,
                  "loading would need more memory than the limit of 64 MiB, plus 32 times the "
                  "record's size, plus room for as many instances as limits.record_bytes allows");
    return SVL_TOO_LARGE;
}
