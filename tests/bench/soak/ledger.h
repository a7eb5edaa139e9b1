/* Every change that any process makes to a player, in memory that they share and that outlives
 * them. A change adds its number in the ledger, its receipt, to the player's Bank and moves a coin
 * to the Purse. A trade is such a change to each of its players. */
#ifndef SOAK_LEDGER_H
#define SOAK_LEDGER_H

#include <savelore/store.h>
#include <stdatomic.h>

#define LEASE_SECONDS 2.0

enum {
    MAX_RECEIPTS = 1 << 23,
    NO_RECEIPT = 0,
    NAME_SIZE = 32
};

struct change {
    int player;
    int64_t serial;
    long next_in_trade; /* the receipts of a trade form a ring */
    bool edits_box;
    bool replaces_boxes;
    atomic_bool is_acknowledged;
    atomic_bool is_trade_acknowledged;
    bool is_stored; /* the audit's mark */
};

extern struct ledger {
    atomic_long last_receipt;
    struct change changes[MAX_RECEIPTS];
} * ledger;

void ledger_open(void);

/* Returns a new receipt, which counts for nothing until it is given to ledger_play. */
long ledger_issue(void);

/* Changes the player's Bank and Purse. */
void ledger_play(svl_owner *owner, int player, long receipt);

/* Notes that the store has reported the change as saved. `receipt` may be NO_RECEIPT. */
void ledger_acknowledge(long receipt);

/* Does that for every change of the trade that has this receipt. */
void ledger_acknowledge_trade(long receipt);

const char *name_player(int player, char name[NAME_SIZE]);

#endif
