/* A clock that never goes back. */
#include "timeline.h"

#include "system.h"

/* The start of the year 10000. A later time is no clock's, and counting on from it could overflow.
 */
#define TIMELINE_END INT64_C(253402300800000)

void svl_timeline_follow(svl_timeline *timeline, int64_t saved_at)
{
    if (saved_at > timeline->latest && saved_at < TIMELINE_END)
        timeline->latest = saved_at;
}

static svl_status timeline_visit(void *user, const svl_address *address, const svl_head *head)
{
    (void)address;
    if (head)
        svl_timeline_follow((svl_timeline *)user, head->saved_at);
    return SVL_OK;
}

int64_t svl_timeline_next(svl_timeline *timeline, const svl_backend *backend, const char *space)
{
    /* A save matters more than its place in the list, so a failure only means another try later. */
    if (!timeline->has_listed)
        timeline->has_listed =
            backend->list(backend->self, space, NULL, timeline_visit, timeline, NULL) == SVL_OK;
    const int64_t now = svl_clock_wall();
    timeline->latest = now > timeline->latest ? now : timeline->latest + 1;
    return timeline->latest;
}
