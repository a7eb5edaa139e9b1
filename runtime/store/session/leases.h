/* Keeps the leases of a store's owners, and tells the game of those that are at risk or lost. */
#ifndef SVL_STORE_SESSION_LEASES_H
#define SVL_STORE_SESSION_LEASES_H

#include "store/session/state.h"

/* Whether the owner has, or is about to take, a lease. */
bool svl_owner_needs_lease(const svl_owner *owner);

/* Notes that a join or a reload has taken the lease. */
void svl_lease_begin(svl_owner *owner);

/* Whether less than a third of the lease is sure to be left. */
bool svl_lease_is_at_risk(const svl_owner *owner, double now);

/* Warns of leases that are at risk, and starts a renewal if one is due, now that `seconds` more of
 * the game's time have passed. */
void svl_leases_tick(svl_store *store, double seconds);

/* Takes the results of a renewal that has ended, and posts its events. */
void svl_leases_collect(svl_store *store);

/* Waits until every job has run, and keeps the leases meanwhile. Until it starts another job, the
 * caller may use all that jobs use. */
void svl_store_drain(svl_store *store);

#endif
