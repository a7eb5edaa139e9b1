/* Puts the types in order, parts first, and works out each one's sizes and depth from its parts. */
#include "lower/arrange.h"

#include <savelore/internal/generated.h>

/* These are the sizes on a 64-bit target. */
enum {
    POINTER_BYTES = 8,
    TAG_BYTES = 4,
    STRING_BYTES = 16,
    ARRAY_BYTES = 24,
    MAP_BYTES = 32,
    INDEX_COST = 16,             /* what each entry of a map pays towards the map's index */
    MAX_STRUCT_BYTES = 64 << 20, /* the most that one value may take in place */
};

/* Lists each type after its parts, except where they lead back to it. With `in_place`, parts behind
 * a pointer do not count. The search keeps its own stack, since a chain of types may be as long as
 * the schema. */
static struct lowered_type **order_types(struct pool *pool, const struct lowered *lowered,
                                         bool in_place)
{
    const size_t count = lowered->type_count;
    struct lowered_type **const order = pool_allocate(pool, count, sizeof *order);
    struct lowered_type **const stack = pool_allocate(pool, count, sizeof *stack);
    size_t *const next_part = pool_allocate(pool, count, sizeof *next_part);
    bool *const seen = pool_allocate(pool, count, sizeof *seen);
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        size_t depth = 0;
        if (!seen[i])
            stack[depth++] = lowered->types[i];
        while (depth > 0) {
            struct lowered_type *const type = stack[depth - 1];
            seen[type->index] = true;
            if (next_part[type->index] == lowered_part_count(type) ||
                (in_place && !lowered_holds_in_place(type))) {
                order[done++] = stack[--depth];
                continue;
            }
            const size_t next = next_part[type->index]++;
            struct lowered_type *const part = lowered_part(type, next);
            if (!seen[part->index] && !(in_place && lowered_is_boxed(type, next)))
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
static uint64_t set_offsets(struct lowered_type *type, uint64_t size, uint32_t *align)
{
    for (size_t i = 0; i < type->table.count; i++) {
        const struct lowered_type *const part = lowered_part(type, i);
        size = round_up(size, part->align);
        type->fields[i].offset = (uint32_t)size;
        size += part->table.size;
        *align = part->align > *align ? part->align : *align;
    }
    return size;
}

/* Sizes a class, struct, tuple or unboxed option, each of which is a C struct of its parts. */
static uint64_t size_struct(struct lowered_type *type, uint32_t width)
{
    const bool is_class = type->table.kind == SVL_TYPE_CLASS;
    const bool is_option = type->table.kind == SVL_TYPE_OPTION;
    bool is_flat = !is_class;
    type->align = is_class ? POINTER_BYTES : 1;
    type->is_plain = width == 0;
    /* An option starts with its `has`, and an empty struct or tuple has one unused byte. */
    uint64_t size = set_offsets(type, is_class ? 0 : width, &type->align);
    for (size_t i = 0; i < type->table.count; i++) {
        const struct lowered_type *const part = lowered_part(type, i);
        is_flat = is_flat && part->table.flags & SVL_FLAG_FLAT;
        type->is_plain = type->is_plain && part->is_plain;
        type->number_width =
            i == 0 || type->number_width == part->number_width ? part->number_width : 0;
        type->least_payload += is_option ? 0 : part->least_payload;
    }
    if (is_class) {
        size = round_up(size, POINTER_BYTES);
        type->table.unknown_offset = (uint32_t)size;
        size += POINTER_BYTES;
    }
    type->table.flags |= is_flat ? SVL_FLAG_FLAT : 0;
    size = round_up(size, type->align);
    type->is_plain = type->is_plain && size == type->least_payload;
    return size;
}

/* Sizes a union: its tag, and then the largest of its payloads and pointers. A boxed variant's type
 * has no size yet, and its payload counts as the one byte that any value takes. */
static uint64_t size_union(struct lowered_type *type)
{
    bool is_flat = !(type->table.flags & SVL_FLAG_OPEN);
    uint64_t largest = is_flat ? 1 : POINTER_BYTES;
    uint32_t least_payload = UINT32_MAX;
    type->align = is_flat ? TAG_BYTES : POINTER_BYTES;
    for (size_t i = 0; i < type->table.count; i++) {
        const struct lowered_type *const part = lowered_part(type, i);
        const bool is_boxed = lowered_is_boxed(type, i);
        const uint32_t size = is_boxed ? POINTER_BYTES : part->table.size;
        const uint32_t align = is_boxed ? POINTER_BYTES : part->align;
        const uint32_t payload = is_boxed ? 1 : part->least_payload;
        is_flat = is_flat && !is_boxed && part->table.flags & SVL_FLAG_FLAT;
        largest = size > largest ? size : largest;
        type->align = align > type->align ? align : type->align;
        least_payload = payload < least_payload ? payload : least_payload;
    }
    type->table.item_size = TAG_BYTES;
    type->table.unknown_offset = type->align;
    for (size_t i = 0; i < type->table.count; i++)
        type->fields[i].offset = lowered_is_boxed(type, i) ? 0 : type->table.unknown_offset;
    /* A variant of a later release may take less than any of these. */
    type->least_payload += type->table.flags & SVL_FLAG_OPEN ? 1 : least_payload;
    type->table.flags |= is_flat ? SVL_FLAG_FLAT : 0;
    return round_up(type->table.unknown_offset + largest, type->align);
}

static uint64_t size_type(struct lowered_type *type)
{
    const svl_type_kind kind = svl_kind_of(&type->table);
    const uint32_t width = svl_width_of(&type->table);
    type->least_payload = width;
    if (svl_kind_is(kind, SVL_CATEGORY_FIXED | SVL_CATEGORY_ENUM)) {
        type->align = width;
        type->is_plain = svl_is_any_bits(kind);
        type->number_width = width;
        type->table.flags |= SVL_FLAG_FLAT;
        return width;
    }
    if (kind == SVL_TYPE_UNION)
        return size_union(type);
    if (svl_is_composite(kind) && lowered_holds_in_place(type))
        return size_struct(type, width);
    type->align = POINTER_BYTES;
    if (svl_is_list(type->table.kind))
        return kind == SVL_TYPE_MAP ? MAP_BYTES : ARRAY_BYTES;
    return svl_is_string(kind) ? STRING_BYTES : POINTER_BYTES;
}

/* Sizes what an array, map or boxed option points to. */
static void size_items(struct lowered_type *type)
{
    uint32_t align = 1;
    const uint64_t size = set_offsets(type, 0, &align);
    type->table.item_size = (uint32_t)round_up(size, align);
    type->table.item_cost =
        type->table.item_size + (type->table.kind == SVL_TYPE_MAP ? INDEX_COST : 0);
}

/* Every box of a union has the memory cost of the largest. */
static void size_boxes(struct lowered_type *type)
{
    for (size_t i = 0; i < type->table.count; i++)
        if (lowered_is_boxed(type, i) && lowered_part(type, i)->table.size > type->table.item_cost)
            type->table.item_cost = lowered_part(type, i)->table.size;
}

/* A composite part that has no height yet must lead back to this type. Such a type is assumed to
 * hold a versioned class: if it does not, a migration merely searches it for nothing. */
static void find_height(struct lowered_type *type)
{
    bool migrates = type->table.version != NULL;
    if (!svl_adds_depth(type->table.kind))
        return;
    uint32_t height = 0;
    for (size_t i = 0; i < type->table.count; i++) {
        const struct lowered_type *const part = lowered_part(type, i);
        const bool is_cycle = svl_is_composite(part->table.kind) && part->height == 0;
        type->is_deep = type->is_deep || part->is_deep || is_cycle;
        migrates = migrates || is_cycle || part->table.flags & SVL_FLAG_MIGRATES;
        height = part->height > height ? part->height : height;
    }
    type->height = height + 1;
    type->is_deep = type->is_deep || type->height > SVL_SHALLOW_DEPTH;
    type->table.flags |= migrates ? SVL_FLAG_MIGRATES : 0;
    /* A deep type must have its levels counted. The runtime stops counting at a flat type, and
     * generated code stops at a plain one. */
    if (type->is_deep) {
        type->is_plain = false;
        type->table.flags &= (uint8_t)~SVL_FLAG_FLAT;
    }
}

static void mark_saved(struct lowered_type *type)
{
    if (type->is_saved)
        return;
    type->is_saved = true;
    for (size_t i = 0; i < lowered_part_count(type); i++)
        if (!lowered_part(type, i)->definition)
            mark_saved(lowered_part(type, i));
}

bool arrange_types(struct lowered *lowered, struct report *report)
{
    const size_t count = lowered->type_count;
    lowered->inner_first = order_types(report->pool, lowered, true);
    for (size_t i = 0; i < count; i++) {
        struct lowered_type *const type = lowered->inner_first[i];
        const uint64_t size = size_type(type);
        if (size > MAX_STRUCT_BYTES) {
            report_error(report, type->location,
                         "a value of this type takes more than the limit of %d MiB in place",
                         MAX_STRUCT_BYTES >> 20)
                ->help = "hold its largest parts in arrays";
            return false;
        }
        type->table.size = (uint32_t)size;
    }
    struct lowered_type **const order = order_types(report->pool, lowered, false);
    for (size_t i = 0; i < count; i++) {
        if (!lowered_holds_in_place(order[i]))
            size_items(order[i]);
        if (order[i]->table.kind == SVL_TYPE_UNION)
            size_boxes(order[i]);
        find_height(order[i]);
        if (order[i]->definition || order[i]->is_root)
            mark_saved(order[i]);
    }
    for (size_t i = count; i-- > 0;) {
        struct lowered_type *const type = order[i];
        type->is_repeated = type->is_repeated || svl_is_list(type->table.kind);
        if (type->table.kind == SVL_TYPE_ARRAY)
            lowered_part(type, 0)->is_item = true;
        for (size_t j = 0; type->is_repeated && j < lowered_part_count(type); j++)
            lowered_part(type, j)->is_repeated = true;
    }
    return true;
}
