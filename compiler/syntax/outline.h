/* Tells the declarations of a file from its gameplay code. */
#ifndef SYNTAX_OUTLINE_H
#define SYNTAX_OUTLINE_H

#include "syntax/skipped_code.h"
#include "syntax/stream.h"

/* The fields that a persistable type was found to hold, for comparing tab widths. */
struct body {
    struct location name;
    struct location *fields; /* the names of its fields or values, in order */
    size_t field_count;
    bool is_unlikely; /* it is empty, or it or the next line looks like a mistake */
};

struct outline {
    struct stream stream;
    struct skipped_code skipped;
    /* The names of the declarations that have to parse, in order: modules, persistable types and
     * whatever mentions a root. */
    struct location *required;
    size_t required_count;
    struct body *bodies;
    size_t body_count;
};

/* Scans a source, adds to the stream all that may be save data or be needed by it, and checks the
 * rest. The outline lives in `scratch`. */
struct outline outline_file(struct pool *scratch, const struct source *source, uint32_t tab_width,
                            struct hidden_names *hidden, struct report *report);

#endif
