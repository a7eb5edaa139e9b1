/* Finds the types that lead back to themselves. */
#ifndef LOWER_CYCLES_H
#define LOWER_CYCLES_H

#include "lower/lower.h"

/* Gives each type, by its index, the number of its component: the types that all lead to one
 * another. A part's number is never above that of the type that holds it. With `in_place`, the
 * parts of arrays, maps and boxed options do not count. */
const size_t *find_components(struct pool *pool, const struct lowered *lowered, bool in_place);

/* Marks each variant whose payload holds its own union in place as SVL_FIELD_BOXED. Every one in a
 * cycle is marked, so that no choice depends on the order of the types. */
void box_recursive_variants(struct pool *pool, const struct lowered *lowered);

#endif
