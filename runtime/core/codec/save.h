/* The state of one save, for the steps that generated code calls. */
#ifndef SVL_CORE_CODEC_SAVE_H
#define SVL_CORE_CODEC_SAVE_H

#include "core/codec/merge_layouts.h"
#include "core/value/measure.h"

typedef struct svl_saver {
    svl_encoder encoder; /* comes first, so that a step can cast its encoder to the saver */
    const svl_descriptor *descriptor;
    const void *value;
    svl_buffer *buffer;
    uint64_t stop;       /* the buffer's size at which the value is over its limit */
    size_t unknown_size; /* of the unknown fields so far, which do not count against the limit */
    svl_layout_merge *merge; /* NULL until the record needs a layout other than `prefix` */
    svl_arena scratch;
    svl_repeat repeat;
    svl_status status; /* of a failure that measuring would not find */
    svl_error *error;
} svl_saver;

#endif
