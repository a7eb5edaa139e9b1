/* A clock that never goes back. */
#include "store/commit/timeline.h"

#include "os/system.h"

/* The start of the year 10000. A later time is no clock's, and counting on from it could overflow.
 */
#define TIMELINE_END INT64_C(253402300800000)

void svl_timeline_follow(svl_timeline *timeline, int64_t saved_at)
{
    if (saved_at > timeline->latest && saved_at < TIMELINE_END)
        timeline->latest = saved_at;
}

enum {
    TIMELINE_FEW_SAVES = 64
};

typedef struct timeline_listing {
    svl_timeline *timeline;
    size_t count;
} timeline_listing;

static svl_status timeline_visit(void *user, const svl_address *address, const svl_head *head)
{
    (void)address;
    timeline_listing *const listing = (timeline_listing *)user;
    listing->count++;
    if (head)
        svl_timeline_follow(listing->timeline, head->saved_at);
    return SVL_OK;
}

int64_t svl_timeline_next(svl_timeline *timeline, const svl_backend *backend, const char *space)
{
    timeline_listing listing = {timeline, 0};
    /* A save matters more than its place in the list, so a failure only means another try later. */
    if (!timeline->skips_listing &&
        backend->list(backend->self, space, NULL, timeline_visit, &listing, NULL) == SVL_OK)
        timeline->skips_listing = listing.count > TIMELINE_FEW_SAVES;
    const int64_t now = svl_clock_wall();
    timeline->latest = now > timeline->latest ? now : timeline->latest + 1;
    return timeline->latest;
}
