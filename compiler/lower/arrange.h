/* What follows from how types hold one another: their order in C, sizes, offsets and depths. */
#ifndef LOWER_ARRANGE_H
#define LOWER_ARRANGE_H

#include "lower/lower.h"

/* The most memory that one value may take in place, as a C struct. */
enum {
    MAX_STRUCT_BYTES = 64 << 20
};

/* Returns false if it reported a type that is too large. */
bool arrange_nodes(struct lowered *lowered, struct report *report);

#endif
