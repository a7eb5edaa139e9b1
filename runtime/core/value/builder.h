/* Builds values in uninitialised memory: defaults, deep copies, and empty containers for a loader
 * to fill. After a failure, the value holds nothing of use. */
#ifndef SVL_CORE_VALUE_BUILDER_H
#define SVL_CORE_VALUE_BUILDER_H

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/value/budget.h"
#include "core/value/value.h"

typedef struct svl_builder {
    svl_arena *arena;
    uint64_t budget; /* the memory cost that may still be allocated */
    svl_error *error;
} svl_builder;

/* Makes `value` an array or map of `count` uninitialised items, and gives their address. */
static inline svl_status svl_build_list(svl_builder *builder, const svl_type *type, void *value,
                                        uint32_t count, unsigned char **items)
{
    if (!svl_budget_spend(&builder->budget, (uint64_t)count * type->item_cost))
        return svl_error_over_budget(builder->error);
    svl_array list = {NULL, count, 0};
    if (count > 0)
        list.items = (unsigned char *)svl_arena_array(builder->arena, count, type->item_size);
    svl_array_store(value, list);
    *items = list.items;
    return list.items || count == 0 ? SVL_OK : svl_error_no_memory(builder->error);
}

/* Makes `value` a full option, and gives the address of its uninitialised item. */
static inline svl_status svl_build_option(svl_builder *builder, const svl_type *type, void *value,
                                          void **item)
{
    if (!svl_budget_spend(&builder->budget, type->item_cost))
        return svl_error_over_budget(builder->error);
    *item = svl_option_fill(type, value, builder->arena);
    return *item ? SVL_OK : svl_error_no_memory(builder->error);
}

/* Makes `value` a union that holds the variant, and gives the address of its uninitialised
 * payload. */
static inline svl_status svl_build_variant(svl_builder *builder, const svl_type *type, void *value,
                                           const svl_field *variant, void **payload)
{
    if (variant->flags & SVL_FIELD_BOXED && !svl_budget_spend(&builder->budget, type->item_cost))
        return svl_error_over_budget(builder->error);
    *payload = svl_variant_fill(type, value, variant, builder->arena);
    return *payload ? SVL_OK : svl_error_no_memory(builder->error);
}

/* Indexes a map whose entries are filled. A repeated key is SVL_DAMAGED. */
svl_status svl_build_index(svl_builder *builder, const svl_type *type, void *map);

/* Builds the field's default, or if it has none, its type's zero value, inside `depth` others. */
svl_status svl_build_default(svl_builder *builder, const svl_field *field, void *value,
                             uint32_t depth);

/* Builds a field of `holder` that a stored value lacks. An instance from before its class had a
 * Version must not skip its migrations, so that gets 0. */
static inline svl_status svl_build_missing(svl_builder *builder, const svl_type *holder,
                                           const svl_field *field, void *value, uint32_t depth)
{
    if (!holder->version || field != &holder->fields[holder->version->field])
        return svl_build_default(builder, field, value, depth);
    memset(value, 0, sizeof(int64_t));
    return SVL_OK;
}

/* Builds a deep copy of `from`, or defaults if `from` is NULL, with no limit on memory. */
svl_status svl_value_build(const svl_type *type, void *to, const void *from, svl_arena *arena);

#endif
