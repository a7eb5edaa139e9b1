/* The slow path: builds a value of this build's type from bytes in any layout. */
#ifndef SVL_CORE_CONVERT_H
#define SVL_CORE_CONVERT_H

#include "cursor.h"

/* The weight that a payload of this size may take in memory. */
static inline uint64_t svl_memory_budget(uint64_t payload_size)
{
    return ((uint64_t)64 << 20) + 32 * payload_size;
}

svl_status svl_error_over_budget(svl_error *error);

/* Reads the cursor's one value, of type `from`, into uninitialised memory. The two types match. On
 * failure, `value` holds nothing of use. */
svl_status svl_convert(svl_cursor cursor, const svl_type *from, const svl_type *to, void *value,
                       svl_arena *arena);

/* The same with no bytes at all, which gives the type's defaults. */
svl_status svl_convert_nothing(const svl_type *to, void *value, svl_arena *arena);

#endif
