/* The hash index of a map, for the code that loads, copies or saves all its entries at once. */
#ifndef SVL_CORE_VALUE_MAP_H
#define SVL_CORE_VALUE_MAP_H

#include "core/value/value.h"

/* Whether the map's own index shows that no key is repeated. If not, one may or may not be. */
bool svl_map_is_vouched_for(const svl_type *type, const void *map);

/* The working memory that svl_map_first_repeat needs, alignment included. */
size_t svl_map_scratch_size(size_t count);

/* Returns the number of the first entry that repeats an earlier key, or else the map's count. */
size_t svl_map_first_repeat(const svl_type *type, const void *map, void *scratch);

/* Indexes a map whose entries are filled, and sets `repeat` to what svl_map_first_repeat returns.
 * Returns false for lack of memory. */
bool svl_map_index(const svl_type *type, void *map, size_t *repeat, svl_arena *arena);

#endif
