/* The figures for monitoring. Those that count up are kept where the things happen. */
#include "os/inline/clock.h"
#include "store/session/leases.h"

const svl_stats *svl_store_stats(svl_store *store)
{
    svl_stats *const stats = &store->stats;
    const double now = svl_clock_steady();
    double oldest = now;
    stats->owners = stats->leases = stats->leases_at_risk = 0;
    for (const svl_link *link = store->owners.first; link; link = link->next) {
        const svl_owner *const owner = (const svl_owner *)link;
        if (owner->phase == SVL_OWNER_LOADING)
            continue;
        const double since = owner->unsaved_since > 0 ? owner->unsaved_since : owner->edited_at;
        if (link->name && since > 0 && since < oldest)
            oldest = since;
        stats->owners += owner->phase == SVL_OWNER_JOINED && owner != store->globals;
        stats->leases += svl_owner_needs_lease(owner) && !owner->lease.is_lost;
        stats->leases_at_risk += svl_lease_is_at_risk(owner, now);
    }
    stats->queued = store->pending;
    stats->unsaved_seconds = now - oldest;
    return stats;
}
