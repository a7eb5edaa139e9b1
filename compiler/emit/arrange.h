/* What follows from how types hold one another: their order in C, sizes, offsets and depths. */
#ifndef EMIT_ARRANGE_H
#define EMIT_ARRANGE_H

#include "emit/lower.h"

/* The most memory that one value may take in place, as a C struct. */
enum {
    MAX_STRUCT_BYTES = 64 << 20
};

/* Returns false if it reported a type that is too large. */
bool arrange_nodes(struct lowered *lowered, struct report *report);

#endif
