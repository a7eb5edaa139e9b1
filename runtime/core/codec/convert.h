/* The converter, which builds a value of this build's type from bytes in any layout. */
#ifndef SVL_CORE_CODEC_CONVERT_H
#define SVL_CORE_CODEC_CONVERT_H

#include "core/codec/plan.h"
#include "core/record/cursor.h"

/* A stored value, and the matching type of this build that it is to become. */
typedef struct svl_conversion {
    svl_cursor cursor; /* from the value's start to its end */
    const svl_type *from;
    const svl_descriptor *to;
    uint64_t payload_size; /* the size that the memory budget is worked out from */
    svl_plans *plans;      /* for the cursor's layout */
    bool is_carried;       /* the record's writer did not know the field that holds the value */
    bool *migrated;        /* is set to true if a field migration runs or fails; may be NULL */
} svl_conversion;

/* Reads the value into uninitialised memory, and what it points to into the arena of the plans, and
 * runs its field migrations. A failure leaves that arena and the plans as they were, and nothing of
 * use in `value`. */
svl_status svl_convert(const svl_conversion *conversion, void *value);

#endif
