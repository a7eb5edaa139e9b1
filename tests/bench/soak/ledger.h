/* Every save that any process attempts, in memory that they share and that outlives them. A save
 * adds its number in the ledger, its receipt, to the player's Bank and moves a coin to the Purse.
 * For most players it also edits, replaces and removes entries of the paged root Boxes. */
#ifndef SOAK_LEDGER_H
#define SOAK_LEDGER_H

#include <savelore/store.h>
#include <stdatomic.h>
#include <sys/types.h>

#define LEASE_SECONDS 2.0

struct audit {
    long acknowledged;
    long lost;   /* acknowledged, but not stored where it should be */
    long wrong;  /* players whose save or backup does not load, or disagrees with its receipts */
    long landed; /* stored, though its process never heard so */
};

/* Zeroed memory that forked processes share. */
void *share(size_t size);

void ledger_open(void);

/* Changes a joined player, and sets `receipt`. If an entry cannot be loaded, nothing is changed. */
svl_status ledger_play(svl_owner *owner, int player, long *receipt, svl_error *error);
void ledger_acknowledge(long receipt);

/* Compares what is stored with the ledger, while no one saves. */
struct audit ledger_audit(const char *location, int players);

svl_status open_store(svl_store **store, const char *location, bool compresses, svl_error *error);
svl_status join_player(svl_store *store, int player, svl_owner **owner, svl_error *error);

/* Like fork, but the child ends with its parent. */
pid_t start_child(void);

/* Kills a child, and fails if it had ended by itself. */
void kill_child(pid_t child);

int random_below(int bound);
void pause_for(double seconds);
_Noreturn void fail(const char *what, const char *cause);

/* The two soaks. Each prints what it did. */
struct audit soak_kills(const char *location, int kills);
struct audit soak_fleet(const char *server_script, int players, int mishaps);

#endif
