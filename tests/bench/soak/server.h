/* A game server of the fleet, and what the servers share with the process that watches them. */
#ifndef SOAK_SERVER_H
#define SOAK_SERVER_H

#include <savelore/store.h>
#include <stdatomic.h>

enum {
    SERVERS = 4,
    MAX_SEATS = 32,
    MAX_PLAYERS = 1000000
};

/* What is counted to show that a run has met each case. */
enum tally {
    REFUSED_JOINS,
    REFUSED_SAVES,
    FAILED_CALLS,
    LEASES_AT_RISK,
    LEASES_LOST,
    AUTOSAVES,
    BLOCKING_CALLS,
    RELOADS,
    TRADES,
    BLOCKING_TRADES,
    THREE_WAY_TRADES,
    CHAINED_TRADES,
    TRADES_WITH_BOXES,
    FAILED_TRADES,
    SAVES_DURING_TRADE,
    LEAVES_DURING_TRADE,
    ABANDONS_DURING_TRADE,
    SAVES_AFTER_FAILED_TRADE,
    LEAVES_AFTER_FAILED_TRADE,
    ABANDONS_AFTER_FAILED_TRADE,
    TALLY_COUNT
};

extern struct fleet {
    int players;
    bool splits_trades;
    atomic_long tallies[TALLY_COUNT];
    struct server {
        int seats;
        bool compresses;
        bool is_old;
        atomic_long visits;
        atomic_bool served[MAX_PLAYERS]; /* in its present round */
    } servers[SERVERS];
} * fleet;

void fleet_open(void);

/* Serves players from $DELAYED_POSTGRES_URL until the process is killed. */
_Noreturn void serve(struct server *server);

#endif
