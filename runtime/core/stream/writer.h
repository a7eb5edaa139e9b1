/* The inside of the public writer. writer.c appends values as they come, and when a class or struct
 * is left, instance.c gives it a shape, the order of that shape and its defaults. */
#ifndef SVL_CORE_STREAM_WRITER_H
#define SVL_CORE_STREAM_WRITER_H

#include "core/stream/field_index.h"
#include "core/stream/nesting.h"

/* A field or a map's key that has been written, in a value that has not been left yet. */
typedef struct svl_span {
    const svl_field *field;
    const uint8_t *bytes; /* only while keys are compared */
    uint32_t rank;        /* what the spans are sorted by */
    uint32_t start;
    uint32_t size;
} svl_span;

struct svl_writer {
    svl_buffer *record; /* the payload so far */
    svl_error *error;
    svl_nesting *level;
    svl_nesting top;
    svl_field whole;
    svl_field_indexes rosters;
    svl_buffer spans;
    svl_printer added;    /* lines for the end of the layout */
    svl_printer key;      /* working room, for looking up one of those */
    bool is_own;          /* the layout is this build's, so the bytes of its defaults fit in it */
    bool is_spoilt;       /* leaving failed, and may have left the payload in pieces */
    uint64_t given;       /* the bytes of values that were written */
    uint64_t filled;      /* the bytes of defaults */
    uint64_t most_filled; /* the most of those in one instance */
    uint32_t limit;       /* the descriptor's limits.record_bytes */
};

/* The spans of the innermost level. */
static inline svl_span *svl_writer_spans(const svl_writer *writer, size_t *count)
{
    *count = writer->spans.size / sizeof(svl_span) - writer->level->first_span;
    return *count > 0 ? (svl_span *)(void *)writer->spans.data + writer->level->first_span : NULL;
}

/* Adds `size` bytes to the payload, for the caller to fill. */
svl_status svl_writer_extend(svl_writer *writer, size_t size, uint8_t **place);

/* Completes the class or struct of the innermost level. The error's path starts inside it. */
svl_status svl_instance_finish(svl_writer *writer);

#endif
