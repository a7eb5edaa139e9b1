/* Makes a sound record out of what can be read of a damaged payload. */
#ifndef SAVES_SALVAGE_H
#define SAVES_SALVAGE_H

#include "core/record/cursor.h"
#include "saves/save.h"

struct salvage {
    svl_buffer record;    /* the pool owns it */
    size_t skipped;       /* wrong values that reading went on after */
    bool has_resynced;    /* reading stopped, and started again at a resync point */
    size_t repeated_keys; /* map entries that were dropped because another has their key */
    size_t zeroed;        /* lost values that got zero, since no default could stand in */
};

/* `payload` ends where the payload should, or where a truncated record does. The catalog's schema,
 * if it has one, tells which fields have defaults and which enums are closed. Returns false if the
 * layout's type can have no value at all. */
bool salvage_payload(struct pool *pool, svl_cursor payload, bool is_truncated,
                     const struct catalog *catalog, struct salvage *salvage);

#endif
