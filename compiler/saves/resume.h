/* Finds where reading can start again, after damage has made it lose its place in a payload. */
#ifndef SAVES_RESUME_H
#define SAVES_RESUME_H

#include "core/record/cursor.h"
#include "support/pool.h"

/* A place inside one of the values that hold the damage. */
struct resumption {
    const uint8_t *value; /* where that value's members start; NULL if there is no such place */
    const uint8_t *at;
    uint32_t member; /* in a class, struct or tuple: the one that starts there */
    uint32_t count;  /* in an array or map: the items from there on */
};

/* For a whole payload that ends where the cursor does. Gives SVL_MAX_DEPTH places, by the depth of
 * their values. */
const struct resumption *resumptions_find(struct pool *pool, svl_cursor payload);

#endif
