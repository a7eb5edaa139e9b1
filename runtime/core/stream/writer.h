/* The public writer's state. writer.c appends values to the payload as they come. When a class or
 * struct is left, instance.c gives it a shape, the order of that shape and its defaults. */
#ifndef SVL_CORE_STREAM_WRITER_H
#define SVL_CORE_STREAM_WRITER_H

#include "core/record/layout_print.h"
#include "core/stream/field_index.h"
#include "core/stream/nesting.h"

/* A field or a map's key that has been written, in a value that has not been left yet. */
typedef struct svl_span {
    const svl_field *field;
    const uint8_t *bytes; /* only while keys are compared */
    uint32_t rank;        /* a field's position in its type, or the number of a key's entry */
    uint32_t start;
    uint32_t size;
} svl_span;

struct svl_writer {
    svl_buffer *record; /* the payload so far */
    svl_error *error;
    svl_nesting *nesting;
    svl_nesting top;
    svl_field whole;
    svl_field_indexes indexes;
    svl_buffer spans;
    svl_printer added;    /* the lines of new shapes, for the end of the layout */
    svl_printer key;      /* scratch text, for looking up a new shape */
    bool is_own;          /* the layout is this build's, so the bytes of its defaults fit in it */
    bool is_broken;       /* leaving failed, and may have left the payload in pieces */
    uint64_t given;       /* the bytes of the values that the caller wrote */
    uint64_t filled;      /* the bytes of the defaults that were filled in */
    uint64_t most_filled; /* the most bytes of defaults in one instance */
    uint32_t limit;       /* the descriptor's limits.record_bytes */
};

typedef struct svl_spans {
    svl_span *items; /* NULL if there are none */
    size_t count;
} svl_spans;

/* The spans of the value that was last entered. */
static inline svl_spans svl_writer_spans(const svl_writer *writer)
{
    const size_t first = writer->nesting->first_span;
    svl_spans spans = {NULL, writer->spans.size / sizeof(svl_span) - first};
    if (spans.count > 0)
        spans.items = (svl_span *)(void *)writer->spans.data + first;
    return spans;
}

/* Adds `size` bytes to the payload, and gives their address for the caller to fill. */
svl_status svl_writer_extend(svl_writer *writer, size_t size, uint8_t **at);

#endif
