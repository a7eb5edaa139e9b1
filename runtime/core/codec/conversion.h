/* What the converter is asked to do. */
#ifndef SVL_CORE_CODEC_CONVERSION_H
#define SVL_CORE_CODEC_CONVERSION_H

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

#endif
