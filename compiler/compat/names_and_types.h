/* The checks that every sort of declaration shares. */
#ifndef COMPAT_NAMES_AND_TYPES_H
#define COMPAT_NAMES_AND_TYPES_H

#include "compat/comparison.h"

/* Reports a declaration that was removed, renamed or given another stored name. `removal` is the
 * rule for the first and the last. Returns whether both schemas have the declaration. */
bool compare_names(const struct comparison *comparison, const struct pair *pair,
                   enum rule_id removal);

/* Whether a field, variant or root has kept its type. If not, this reports it under `rule`. A range
 * that has changed leaves the type as it was, and is reported under a rule of its own. */
bool keeps_type(const struct comparison *comparison, const struct pair *pair, enum rule_id rule);

/* Whether a field that has kept its type has also kept its default. This reports nothing. */
bool keeps_default(const struct comparison *comparison, const struct pair *pair);

#endif
