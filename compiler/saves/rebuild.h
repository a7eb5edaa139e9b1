/* Makes a sound record out of what can be read of a damaged payload. */
#ifndef SAVES_REBUILD_H
#define SAVES_REBUILD_H

#include "core/record/cursor.h"
#include "saves/save.h"

struct rebuilt {
    svl_buffer record;    /* which the pool owns */
    size_t skipped;       /* values that made no sense, and that reading went on after */
    bool has_resumed;     /* reading lost its place, and found it again further on */
    size_t repeated_keys; /* entries that were dropped for their keys */
    size_t zeroed;        /* lost values that got zero, since no default could stand in */
};

/* `payload` ends where the payload should, or where a truncated record does. The catalog's schema,
 * if it has one, tells which fields have defaults and which enums are closed. Returns false if the
 * layout's type can have no value at all. */
bool rebuild_record(struct pool *pool, svl_cursor payload, bool is_truncated,
                    const struct catalog *catalog, struct rebuilt *rebuilt);

#endif
