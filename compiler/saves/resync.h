/* Finds where reading can resync (start again), after damage that hides the next value's start. */
#ifndef SAVES_RESYNC_H
#define SAVES_RESYNC_H

#include "core/record/cursor.h"
#include "support/pool.h"

/* Where to go on reading inside one of the nested values that hold the damage. */
struct resync_point {
    const uint8_t *members; /* where that value's members start; NULL if no point was found */
    const uint8_t *at;      /* where reading starts again */
    uint32_t member;        /* in a class, struct or tuple: the index of the member at `at` */
    uint32_t count;         /* in an array or map: the number of items from `at` on */
};

/* Returns SVL_MAX_DEPTH points, indexed by the depth of their values. The cursor must span exactly
 * the payload, so the record cannot be a truncated one. */
const struct resync_point *resync_find(struct pool *pool, svl_cursor payload);

#endif
