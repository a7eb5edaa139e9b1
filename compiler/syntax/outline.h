/* Tells the declarations of a file from its gameplay code. */
#ifndef SYNTAX_OUTLINE_H
#define SYNTAX_OUTLINE_H

#include "syntax/skipped_code.h"
#include "syntax/stream.h"

/* Which lines a persistable type was found to hold. */
struct body {
    struct location name;
    struct location *fields; /* the names of its fields or values, in order */
    size_t field_count;
    bool is_odd; /* it is empty, or it or the line after it is not as anyone would write it */
};

struct outline {
    struct stream stream;
    struct guard guard;
    /* The names of the declarations that have to parse, in order: modules, persistable types and
     * whatever mentions a root. */
    struct location *watched;
    size_t watched_count;
    struct body *bodies;
    size_t body_count;
};

/* Adds to the stream all that may be save data, or needed by it, and guards the rest. */
void outline_file(struct outline *outline, const struct tokens *tokens);

#endif
