/* Looks at the database with libpq, so that no figure rests on the store's word alone. */
#ifndef BENCH_FLEET_DATABASE_H
#define BENCH_FLEET_DATABASE_H

#include <stddef.h>

/* Prints the settings and the measured round trip. It ends the process unless commits are synced.
 */
void database_describe(void);

void database_require_no_leases(void);

struct watch_report {
    size_t samples;
    size_t lost_leases;     /* players whose lease was ever missing, ended or another holder's */
    double least_lease;     /* the fewest seconds that any lease had left */
    double longest_gap;     /* the most seconds between two samples */
    double longest_unsaved; /* the most seconds for which a player's commit id stayed the same */
};

/* Samples the players held-0 and so on each second, on one more thread, until the watch ends. */
void database_watch(size_t players);
struct watch_report database_end_watch(void);

#endif
