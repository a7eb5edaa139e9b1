/* Finds the variants that have to be pointers in C. */
#ifndef LOWER_BOXES_H
#define LOWER_BOXES_H

#include "lower/lower.h"

/* Sets SVL_FIELD_BOXED on each variant whose payload holds its own union in place. */
void box_recursive_variants(struct pool *pool, const struct lowered *lowered);

#endif
