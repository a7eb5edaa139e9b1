/* Two orders of the nodes, parts first, and what is worked out along each. */
#include "lower/arrange.h"

#include <savelore/internal/generated.h>

#include "core/value/value.h"

/* The sizes on a 64-bit target. A map's entry also pays for its share of the index. */
enum {
    POINTER_BYTES = 8,
    STRING_BYTES = 16,
    ARRAY_BYTES = 24,
    MAP_BYTES = 32,
    INDEX_WEIGHT = 16,
};

static bool is_list(const struct lowered_type *node)
{
    return node->table.kind == SVL_TYPE_ARRAY || node->table.kind == SVL_TYPE_MAP;
}

static bool holds_in_place(const struct lowered_type *node)
{
    return !is_list(node) && !(node->table.flags & SVL_FLAG_BOXED);
}

/* Each node after its parts, except where they lead back to it. The search keeps its own stack,
 * since a chain of types may be as long as the schema. */
static struct lowered_type **order_nodes(struct pool *pool, const struct lowered *lowered,
                                         bool in_place)
{
    const size_t count = lowered->node_count;
    struct lowered_type **const order = pool_allocate(pool, count, sizeof *order);
    struct lowered_type **const stack = pool_allocate(pool, count, sizeof *stack);
    size_t *const next_part = pool_allocate(pool, count, sizeof *next_part);
    bool *const seen = pool_allocate(pool, count, sizeof *seen);
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        size_t depth = 0;
        if (!seen[i])
            stack[depth++] = lowered->nodes[i];
        while (depth > 0) {
            struct lowered_type *const node = stack[depth - 1];
            seen[node->number] = true;
            if (next_part[node->number] == node_part_count(node) ||
                (in_place && !holds_in_place(node))) {
                order[done++] = stack[--depth];
                continue;
            }
            struct lowered_type *const part = node_part(node, next_part[node->number]++);
            if (!seen[part->number])
                stack[depth++] = part;
        }
    }
    return order;
}

static uint64_t round_up(uint64_t size, uint32_t align)
{
    return (size + align - 1) / align * align;
}

/* Lays the parts out after `size` bytes, and returns where they end. */
static uint64_t place_parts(struct lowered_type *node, uint64_t size, uint32_t *align)
{
    for (size_t i = 0; i < node->table.count; i++) {
        const struct lowered_type *const part = node_part(node, i);
        size = round_up(size, part->align);
        node->fields[i].offset = (uint32_t)size;
        size += part->table.size;
        *align = part->align > *align ? part->align : *align;
    }
    return size;
}

static uint64_t size_aggregate(struct lowered_type *node)
{
    const bool is_class = node->table.kind == SVL_TYPE_CLASS;
    const bool is_option = node->table.kind == SVL_TYPE_OPTION;
    bool is_flat = !is_class;
    node->align = is_class ? POINTER_BYTES : 1;
    node->is_words = !is_class && !is_option && node->table.count > 0;
    node->least = is_class || is_option || node->table.count == 0;
    uint64_t size =
        place_parts(node, is_option || (!is_class && node->table.count == 0), &node->align);
    for (size_t i = 0; i < node->table.count; i++) {
        const struct lowered_type *const part = node_part(node, i);
        is_flat = is_flat && part->table.flags & SVL_FLAG_FLAT;
        node->is_words = node->is_words && part->is_words;
        node->least += is_option ? 0 : part->least;
    }
    if (is_class) {
        size = round_up(size, POINTER_BYTES);
        node->table.unknown_offset = (uint32_t)size;
        size += POINTER_BYTES;
    }
    node->table.flags |= is_flat ? SVL_FLAG_FLAT : 0;
    return round_up(size, node->align);
}

static uint64_t size_node(struct lowered_type *node)
{
    const uint32_t scalar_size = svl_scalar_size(&node->table);
    if (scalar_size > 0) {
        node->align = node->least = scalar_size;
        node->is_words = scalar_size == 8;
        node->table.flags |= SVL_FLAG_FLAT;
        return scalar_size;
    }
    if (node->table.kind != SVL_TYPE_STRING && holds_in_place(node))
        return size_aggregate(node);
    node->align = POINTER_BYTES;
    node->least = node->table.kind == SVL_TYPE_OPTION ? 1 : 4;
    return node->table.kind == SVL_TYPE_STRING  ? STRING_BYTES
           : node->table.kind == SVL_TYPE_ARRAY ? ARRAY_BYTES
           : node->table.kind == SVL_TYPE_MAP   ? MAP_BYTES
                                                : POINTER_BYTES;
}

static void size_items(struct lowered_type *node)
{
    uint32_t align = 1;
    const uint64_t size = place_parts(node, 0, &align);
    node->table.item_size = (uint32_t)round_up(size, align);
    node->table.item_weight =
        node->table.item_size + (node->table.kind == SVL_TYPE_MAP ? INDEX_WEIGHT : 0);
}

/* A part that has no height yet, and is no scalar, leads back here. Such a type is taken to hold a
 * version, which costs a migration no more than a look. */
static void find_height(struct lowered_type *node)
{
    bool migrates = node->table.version != NULL;
    if (node->table.kind < SVL_TYPE_OPTION)
        return;
    uint32_t height = 0;
    for (size_t i = 0; i < node->table.count; i++) {
        const struct lowered_type *const part = node_part(node, i);
        const bool is_cycle = part->table.kind >= SVL_TYPE_OPTION && part->height == 0;
        node->is_deep = node->is_deep || part->is_deep || is_cycle;
        migrates = migrates || is_cycle || part->table.flags & SVL_FLAG_MIGRATES;
        height = part->height > height ? part->height : height;
    }
    node->height = height + 1;
    node->is_deep = node->is_deep || node->height > SVL_SHALLOW_DEPTH;
    node->table.flags |= migrates ? SVL_FLAG_MIGRATES : 0;
    /* The runtime stops counting levels at a flat type, and generated code at one of words. */
    if (node->is_deep) {
        node->is_words = false;
        node->table.flags &= (uint8_t)~SVL_FLAG_FLAT;
    }
}

bool arrange_nodes(struct lowered *lowered, struct report *report)
{
    const size_t count = lowered->node_count;
    lowered->by_size = order_nodes(report->pool, lowered, true);
    for (size_t i = 0; i < count; i++) {
        struct lowered_type *const node = lowered->by_size[i];
        const uint64_t size = size_node(node);
        if (size > MAX_STRUCT_BYTES) {
            report_error(report, node->location,
                         "a value of this type takes more than the limit of %d MiB in place",
                         MAX_STRUCT_BYTES >> 20)
                ->help = "hold its largest parts in arrays";
            return false;
        }
        node->table.size = (uint32_t)size;
    }
    struct lowered_type **const order = order_nodes(report->pool, lowered, false);
    for (size_t i = 0; i < count; i++) {
        if (order[i]->table.kind >= SVL_TYPE_OPTION && !holds_in_place(order[i]))
            size_items(order[i]);
        find_height(order[i]);
    }
    for (size_t i = count; i-- > 0;) {
        struct lowered_type *const node = order[i];
        node->is_repeated = node->is_repeated || is_list(node);
        if (node->table.kind == SVL_TYPE_ARRAY)
            node_part(node, 0)->is_item = true;
        for (size_t j = 0; node->is_repeated && j < node_part_count(node); j++)
            node_part(node, j)->is_repeated = true;
    }
    return true;
}
