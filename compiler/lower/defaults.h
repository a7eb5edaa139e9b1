/* Defaults as payload bytes, which the runtime reads as it would a save. */
#ifndef LOWER_DEFAULTS_H
#define LOWER_DEFAULTS_H

#include "lower/lower.h"

/* Sets `initial` on each field whose default differs from what svl_value_init gives its type. */
void encode_defaults(struct pool *pool, const struct lowered *lowered);

#endif
