/* The times of new saves. Saves are ordered by their times, and a clock can be wrong or be set
 * back, so a new save is dated after every save that is known, whatever the clock says. */
#ifndef SVL_STORE_COMMIT_TIMELINE_H
#define SVL_STORE_COMMIT_TIMELINE_H

#include <savelore/backend.h>

/* `{0}` is one that knows of no save. */
typedef struct svl_timeline {
    int64_t latest;
    bool skips_listing;
} svl_timeline;

/* Notes the time of a stored save. */
void svl_timeline_follow(svl_timeline *timeline, int64_t saved_at);

/* The time for a new save. It lists the namespace to learn its latest time: each time while that is
 * as small as one player's slots, and otherwise once. */
int64_t svl_timeline_next(svl_timeline *timeline, const svl_backend *backend, const char *space);

#endif
