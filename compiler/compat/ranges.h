/* The part of a comparison that is about the ranges of refinement types, which may only widen. */
#ifndef COMPAT_RANGES_H
#define COMPAT_RANGES_H

#include "compat/comparison.h"

/* Adds a finding if any range has changed in a field, variant or root whose types match. */
void compare_ranges(const struct comparison *comparison, const struct pair *pair);

/* Whether a field's range cannot even widen. A `@legacy` clamps its expression to that range, and
 * has to give the same value in every release. */
bool has_fixed_range(const struct field *field);

#endif
