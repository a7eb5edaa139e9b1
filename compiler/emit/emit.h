/* Turns a schema into a C header and source file, and on request a C++ header. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "model/schema.h"
#include "support/diagnostics.h"

struct emit_options {
    const char *name;   /* of the files, without ".h" and the like */
    const char *prefix; /* of every C name, without its "_" */
    bool with_cpp;      /* also write NAME.hpp */
};

struct emitted {
    struct text header;
    struct text source;
    struct text cpp_header; /* only if the options ask for it */
};

/* Reports whatever would stop emit_c: an unusable name or prefix, two things that need one C name,
 * enum values whose hashes collide, or a type too large for a record. */
bool emit_check(const struct schema *schema, const struct emit_options *options,
                struct report *report);

/* Does emit_check's checks too. The same schema and options always give the same text. */
bool emit_c(const struct schema *schema, const struct emit_options *options, struct emitted *out,
            struct report *report);

#endif
