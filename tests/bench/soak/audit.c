/* The audit joins each player, marks the receipts that it finds, and then counts the marks. */
#include "audit.h"

#include <stdio.h>
#include <stdlib.h>

#include "boxes.h"
#include "items.h"
#include "ledger.h"
#include "os/inline/clock.h"
#include "process.h"
#include "stores.h"
#include "vaults.h"

/* Returns whether the values that the owner has are sound. The current save marks its receipts as
 * stored, and the backup may have no others. */
static bool audit_save(svl_owner *owner, int player, bool is_backup)
{
    const vaults_account *const bank = vaults_Bank_get(owner);
    const vaults_account *const purse = vaults_Purse_get(owner);
    bool sound = bank->Serial == purse->Serial && bank->Gold + purse->Gold == 0 &&
                 bank->Serial == (int64_t)bank->Receipts.count;
    for (size_t i = 0; i < bank->Receipts.count && sound; i++) {
        const int64_t receipt = bank->Receipts.items[i];
        struct change *const change =
            &ledger->changes[receipt > 0 && receipt < MAX_RECEIPTS ? receipt : NO_RECEIPT];
        sound = change->player == player && change->serial == (int64_t)i + 1 &&
                (!is_backup || change->is_stored);
        change->is_stored = change->is_stored || sound;
    }
    sound = sound && boxes_agree(owner);
    if (!sound)
        fprintf(stderr, "player %d: the %s is wrong\n", player, is_backup ? "backup" : "save");
    return sound;
}

static bool audit_player(svl_store *store, int player, int players, int *holders,
                         double leased_until)
{
    char name[NAME_SIZE];
    svl_owner *owner;
    svl_error error;
    svl_status status = svl_join(store, name_player(player, name), &owner, &error);
    while (status == SVL_BUSY && svl_clock_steady() < leased_until) {
        pause_for(0.02);
        status = svl_join(store, name, &owner, &error);
    }
    if (status != SVL_OK) {
        fprintf(stderr, "player %d: %s\n", player, error.message);
        return false;
    }
    bool sound = items_count(owner, player, players, holders) && audit_save(owner, player, false);
    if (sound) {
        const svl_status backup = svl_load(owner, NULL, SVL_COPY_PREVIOUS, NULL);
        sound = backup == SVL_OK ? audit_save(owner, player, true) : backup == SVL_NOT_FOUND;
    }
    svl_abandon(owner);
    return sound;
}

/* A trade is counted at its lowest receipt. A server that was killed may have left its ring open.
 */
static void count_trade(struct audit *audit, long first)
{
    int changes = 0;
    int stored = 0;
    bool is_acknowledged = false;
    long receipt = first;
    do {
        const struct change *const change = &ledger->changes[receipt];
        changes++;
        stored += change->is_stored;
        is_acknowledged = is_acknowledged || change->is_trade_acknowledged;
        receipt = change->next_in_trade;
    } while (receipt > first);
    if (receipt != first)
        return;
    audit->trades += is_acknowledged;
    audit->lost_trades += is_acknowledged && stored < changes;
    audit->torn_trades += stored > 0 && stored < changes;
}

static void count_marks(struct audit *audit)
{
    for (long receipt = 1; receipt <= ledger->last_receipt; receipt++) {
        struct change *const change = &ledger->changes[receipt];
        audit->acknowledged += change->is_acknowledged;
        audit->lost += change->is_acknowledged && !change->is_stored;
        audit->landed += !change->is_acknowledged && change->is_stored;
        count_trade(audit, receipt);
        change->is_stored = false;
    }
}

struct audit audit_store(const char *location, int players, double lease_wait)
{
    const double leased_until = svl_clock_steady() + lease_wait;
    struct audit audit = {.items = (long)players * ITEMS_EACH};
    const svl_store_options options = {.location = location, .autosave = SVL_AUTOSAVE_OFF};
    int *const holders = calloc((size_t)audit.items, sizeof *holders);
    svl_store *store;
    svl_error error;
    if (!holders)
        fail("the audit", "out of memory");
    if (open_store(&store, options, false, &error) != SVL_OK)
        fail("the audit", error.message);
    for (int player = 0; player < players; player++)
        audit.wrong += !audit_player(store, player, players, holders, leased_until);
    svl_store_close(store, NULL);
    count_marks(&audit);
    for (long item = 0; item < audit.items; item++) {
        audit.doubled_items += holders[item] > 1;
        audit.vanished_items += holders[item] == 0;
    }
    free(holders);
    return audit;
}

bool audit_is_clean(const struct audit *audit)
{
    return audit->lost == 0 && audit->wrong == 0 && audit->lost_trades == 0 &&
           audit->torn_trades == 0 && audit->doubled_items == 0 && audit->vanished_items == 0;
}

void audit_print(const struct audit *audit)
{
    printf("%ld saves acknowledged, %ld lost; %ld players wrong; %ld changes stored but never "
           "acknowledged\n",
           audit->acknowledged, audit->lost, audit->wrong, audit->landed);
    if (audit->trades > 0 || !audit_is_clean(audit))
        printf("%ld trades acknowledged, %ld lost; %ld stored in part; of %ld items, %ld doubled "
               "and %ld vanished\n",
               audit->trades, audit->lost_trades, audit->torn_trades, audit->items,
               audit->doubled_items, audit->vanished_items);
}
