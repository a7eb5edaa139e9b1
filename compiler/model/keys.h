/* The rules for the keys of maps. */
#ifndef MODEL_KEYS_H
#define MODEL_KEYS_H

#include "model/sizes.h"

/* Reports each field and root that has a map whose key holds a class, at any depth. */
void check_key_types(const struct schema *schema, struct report *report);

/* Where a default has a key twice in one map, keeps the last value in the first one's place, as
 * Verse does. It passes over the defaults that `sizes` could not measure. */
void merge_repeated_keys(const struct schema *schema, const struct sizes *sizes);

#endif
