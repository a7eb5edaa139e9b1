/* Builds values in uninitialised memory, within a memory budget: defaults, and the containers that
 * the converter fills. After a failure, the value holds nothing of use. */
#ifndef SVL_CORE_VALUE_BUILDER_H
#define SVL_CORE_VALUE_BUILDER_H

#include "core/value/value.h"

typedef struct svl_builder {
    svl_arena *arena;
    uint64_t budget; /* the memory cost that may still be allocated */
    svl_error *error;
} svl_builder;

/* Makes `value` an option, array or map of `count` uninitialised items, and gives their address as
 * svl_items_of would. Once a map's entries are filled, it needs svl_build_index. */
svl_status svl_build_container(svl_builder *builder, const svl_type *type, void *value,
                               uint32_t count, unsigned char **items);
svl_status svl_build_index(svl_builder *builder, const svl_type *type, void *map);

/* Builds the field's default, or if it has none, its type's zero value, inside `depth` others. */
svl_status svl_build_default(svl_builder *builder, const svl_field *field, void *value,
                             uint32_t depth);

/* Builds a value whose fields all have their defaults, with no limit on memory. */
svl_status svl_build_new(const svl_type *type, void *value, svl_arena *arena);

#endif
