/* The hash index of a map, for those who fill or check one whole. */
#ifndef SVL_CORE_VALUE_MAP_H
#define SVL_CORE_VALUE_MAP_H

#include "core/value/value.h"

/* The working memory that svl_map_first_repeat needs, alignment included. */
size_t svl_map_scratch_size(size_t count);

/* The first entry whose key an earlier one has, or the count. */
size_t svl_map_first_repeat(const svl_type *type, const void *map, void *scratch);

/* Gives a map whose entries are in place its index, and sets `repeat` as above. False for lack of
 * memory. */
bool svl_map_index(const svl_type *type, void *map, size_t *repeat, svl_arena *arena);

#endif
