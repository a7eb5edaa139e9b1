/* For running a live game on a store: trades, sweeps, and figures for monitoring. */
#ifndef SAVELORE_FLEET_H
#define SAVELORE_FLEET_H

#include "store.h"

#pragma pack(push, 8)
#ifdef __cplusplus
extern "C" {
#endif

/* ---- Trades ---- */

/* Saves several joined owners of one store in one commit, all or none. Change them and call this
 * with no tick or save in between. The global roots may be among them, but no temporary owner.
 *
 * Until such a commit succeeds, the owners stay tied: every save of one, and its leaving, saves
 * them all. If one has a conflict, or first loses its values to svl_abandon, svl_load or
 * svl_reload, the others get SVL_CONFLICT too, and need svl_reload. So no failure stores half of a
 * trade.
 *
 * SVL_INVALID and SVL_NO_MEMORY may come before the owners are tied, so undo the change after
 * those. A backend that cannot commit owners together, as files cannot, gives SVL_INVALID. */
SVL_API svl_status svl_save_together(svl_owner *const *owners, size_t count, svl_error *error);

/* Does that in the background. If it returns SVL_OK, `done` (or else `on_event`) is called exactly
 * once, with an SVL_EVENT_SAVE for the first owner. */
SVL_API svl_status svl_save_together_async(svl_owner *const *owners, size_t count,
                                           svl_callback *done, void *user, svl_error *error);

/* ---- Sweeps ---- */

typedef struct svl_sweep_progress {
    size_t total;   /* the owners that the sweep set out to visit */
    size_t done;    /* those that it has finished with, which include all of the following */
    size_t changed; /* saved with a change; in a dry run, those that would have been */
    size_t in_play; /* passed over, since they are joined here or elsewhere */
    size_t failed;
} svl_sweep_progress;

/* What became of one owner. It is valid until the callback returns. */
typedef struct svl_sweep_report {
    const char *name;
    bool changed;
    bool in_play;
    const svl_error *error; /* NULL unless it is in play or has failed */
    svl_sweep_progress progress;
} svl_sweep_report;

/* Zero means the default. */
typedef struct svl_sweep_options {
    /* Runs for each owner once it is joined and migrated, to change it with the accessors. If it
     * fails, nothing of that owner is saved. It cannot save the owner or make it leave, and
     * svl_abandon does nothing. */
    svl_status (*visit)(void *user, svl_owner *owner, const char *name, svl_error *error);
    /* Runs for each owner, in order, once the sweep has finished with it. Returning false stops the
     * sweep, though the owners that were already visited are still saved and reported. */
    bool (*report)(void *user, const svl_sweep_report *report);
    void *user;
    const char *after; /* to resume a sweep: the last name that it reported */
    bool dry_run;      /* no save is written */
} svl_sweep_options;

/* Joins each stored owner of the store's namespace in the order of strcmp, visits it, and leaves.
 * It blocks, and delivers events as svl_store_wait does. A failure of one owner stops no other.
 *
 * Returns the first failure; or else SVL_BUSY if an owner was in play or `report` stopped it early.
 * A sweep that was killed may have saved owners that it had not yet reported, so a grant should
 * leave a mark in the save, and look for that first. `options` and `progress` may be NULL. */
SVL_API svl_status svl_sweep(svl_store *store, const svl_sweep_options *options,
                             svl_sweep_progress *progress, svl_error *error);

/* ---- Monitoring ---- */

/* The store owns this, and later releases may add members at its end. */
typedef struct svl_stats {
    size_t owners;          /* that are joined, apart from the global roots */
    size_t queued;          /* background jobs whose events have not been delivered */
    double unsaved_seconds; /* the age of the oldest change that is not known to be stored */
    size_t leases;          /* held for joined and leaving owners */
    size_t leases_at_risk;  /* of those, the ones with less than a third of their time left */

    /* These count up from the opening of the store. */
    uint64_t saves; /* that wrote something */
    uint64_t failed_saves;
    uint64_t conflicts; /* among the failed saves */
    uint64_t failed_joins;
    uint64_t failed_renewals; /* one for each lease, each time */
    uint64_t lost_leases;     /* that a renewal found in another's hands */
} svl_stats;

/* Returns the figures as they are now, which last until the next call on the store. It never waits
 * for the backend, and takes time in proportion to the number of owners. */
SVL_API const svl_stats *svl_store_stats(svl_store *store);

/* The seconds for which the owner's lease is sure to last, by this machine's clock. It is 0 if the
 * lease may have ended, and `lease_seconds` if there is none or it lasts as long as the process. */
SVL_API double svl_owner_lease_left(const svl_owner *owner);

#ifdef __cplusplus
}
#endif
#pragma pack(pop)

#endif
