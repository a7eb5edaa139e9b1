/* What makes a type the whole of a record: its limit, and the bytes that its records start with. */
#ifndef LOWER_DESCRIPTORS_H
#define LOWER_DESCRIPTORS_H

#include "lower/lower.h"

/* Fills the descriptor of every class, struct and root. Reports a root whose layout is too large.
 */
void make_descriptors(struct lowered *lowered, struct report *report);

#endif
