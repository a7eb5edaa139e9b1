/* The exact way to convert a value, a field at a time. */
#ifndef SVL_CORE_CODEC_WALK_H
#define SVL_CORE_CODEC_WALK_H

#include "core/codec/conversion.h"

/* Reads the value into uninitialised memory, and takes at most `budget` of memory cost. A failure
 * has its cause and path, and the caller then rewinds the plans. */
svl_status svl_walk(const svl_conversion *conversion, uint64_t budget, void *value,
                    svl_error *error);

/* A field of this type that has no default, and so starts as the type's initial value. */
static inline svl_field svl_field_without_default(const svl_type *type)
{
    const svl_field field = {NULL, NULL, type, 0, 0, 0, NULL};
    return field;
}

#endif
