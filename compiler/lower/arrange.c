/* Puts the types in order, parts first, and works out each one's sizes and depth from its parts. */
#include "lower/arrange.h"

#include <savelore/internal/generated.h>

/* These are the sizes on a 64-bit target. */
enum {
    POINTER_BYTES = 8,
    STRING_BYTES = 16,
    ARRAY_BYTES = 24,
    MAP_BYTES = 32,
    INDEX_COST = 16,             /* what each entry of a map pays towards the map's index */
    MAX_STRUCT_BYTES = 64 << 20, /* the most that one value may take in place */
};

static bool holds_in_place(const struct lowered_type *type)
{
    return !svl_is_list(type->table.kind) && !(type->table.flags & SVL_FLAG_BOXED);
}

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
                (in_place && !holds_in_place(type))) {
                order[done++] = stack[--depth];
                continue;
            }
            struct lowered_type *const part = lowered_part(type, next_part[type->index]++);
            if (!seen[part->index])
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
    type->is_words = width == 0;
    /* An option starts with its `has`, and an empty struct or tuple has one unused byte. */
    uint64_t size = set_offsets(type, is_class ? 0 : width, &type->align);
    for (size_t i = 0; i < type->table.count; i++) {
        const struct lowered_type *const part = lowered_part(type, i);
        is_flat = is_flat && part->table.flags & SVL_FLAG_FLAT;
        type->is_words = type->is_words && part->is_words;
        type->least_payload += is_option ? 0 : part->least_payload;
    }
    if (is_class) {
        size = round_up(size, POINTER_BYTES);
        type->table.unknown_offset = (uint32_t)size;
        size += POINTER_BYTES;
    }
    type->table.flags |= is_flat ? SVL_FLAG_FLAT : 0;
    return round_up(size, type->align);
}

static uint64_t size_type(struct lowered_type *type)
{
    const svl_type_kind kind = svl_kind_of(&type->table);
    const uint32_t width = svl_width_of(&type->table);
    type->least_payload = width;
    if (svl_kind_is(kind, SVL_CATEGORY_FIXED | SVL_CATEGORY_ENUM)) {
        type->align = width;
        type->is_words = width == WORD_BYTES;
        type->table.flags |= SVL_FLAG_FLAT;
        return width;
    }
    if (svl_is_composite(kind) && holds_in_place(type))
        return size_struct(type, width);
    type->align = POINTER_BYTES;
    if (svl_is_list(type->table.kind))
        return kind == SVL_TYPE_MAP ? MAP_BYTES : ARRAY_BYTES;
    return svl_kind_is(kind, SVL_CATEGORY_STRING) ? STRING_BYTES : POINTER_BYTES;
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

/* A composite part that has no height yet must lead back to this type. Such a type is assumed to
 * hold a versioned class: if it does not, a migration merely searches it for nothing. */
static void find_height(struct lowered_type *type)
{
    bool migrates = type->table.version != NULL;
    if (!svl_is_composite(type->table.kind))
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
     * generated code stops at one that holds only words. */
    if (type->is_deep) {
        type->is_words = false;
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
        if (!holds_in_place(order[i]))
            size_items(order[i]);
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
