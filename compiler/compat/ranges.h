/* The part of a comparison that is about the ranges of refinement types, which may only widen. */
#ifndef COMPAT_RANGES_H
#define COMPAT_RANGES_H

#include "compat/comparison.h"

/* Adds a finding if any range has changed in a field, variant or root whose types match. */
void compare_ranges(const struct comparison *comparison, const struct pair *pair);

#endif
