/* What follows from how types hold one another: their order in C, sizes, offsets and depths. */
#ifndef LOWER_ARRANGE_H
#define LOWER_ARRANGE_H

#include "lower/lower.h"

/* Returns false if it reported a type that is too large. */
bool arrange_types(struct lowered *lowered, struct report *report);

#endif
