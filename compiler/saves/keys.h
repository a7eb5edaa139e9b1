/* Finds the keys of a stored map that a game would take for the same. */
#ifndef SAVES_KEYS_H
#define SAVES_KEYS_H

#include "core/record/layout.h"
#include "support/pool.h"

/* A map's entry, as offsets in a payload. */
struct entry {
    size_t start;
    size_t value;
    size_t end;
};

/* The entries lie one after another at the payload's end, and their keys are sound. Leaves one
 * entry for each key there, in the same order, and returns how many that is. */
size_t keys_drop_repeats(struct pool *pool, svl_buffer *payload, const struct entry *entries,
                         size_t count, const svl_type *key_type, const svl_layout *layout);

#endif
