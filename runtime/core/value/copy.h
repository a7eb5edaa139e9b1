/* Deep copies, for the code that adds items to containers. */
#ifndef SVL_CORE_VALUE_COPY_H
#define SVL_CORE_VALUE_COPY_H

#include "core/value/value.h"

/* Fills the uninitialised `to` with a deep copy of `from`, or with defaults if `from` is NULL. On
 * failure, `to` holds nothing of use. */
svl_status svl_value_build(const svl_type *type, void *to, const void *from, svl_arena *arena);

#endif
