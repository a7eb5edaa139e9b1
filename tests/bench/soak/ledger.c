/* The record of what was acknowledged, and its comparison with what is stored. */
#include "ledger.h"

#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <stdio.h>

#include "coins.h"

enum {
    MAX_RECEIPTS = 1 << 22
};

static struct {
    atomic_long count;
    struct entry {
        int player;
        int64_t serial;
        atomic_bool acknowledged;
        bool stored;
    } entries[MAX_RECEIPTS];
} * ledger;

void ledger_open(void)
{
    ledger = share(sizeof *ledger);
}

svl_status open_store(svl_store **store, const char *location, svl_error *error)
{
    const svl_store_options options = {.location = location,
                                       .autosave = SVL_AUTOSAVE_OFF,
                                       .lease_seconds = LEASE_SECONDS,
                                       .drivers = {svl_sqlite_driver(), svl_postgres_driver()}};
    return svl_store_open(store, &coins_schema, &options, error);
}

svl_status join_player(svl_store *store, int player, svl_owner **owner, svl_error *error)
{
    char name[32];
    snprintf(name, sizeof name, "player-%d", player);
    return svl_join(store, name, owner, error);
}

long ledger_play(svl_owner *owner, int player)
{
    const long receipt = ledger->count++;
    coins_account *const bank = coins_Bank_edit(owner);
    coins_account *const purse = coins_Purse_edit(owner);
    if (receipt >= MAX_RECEIPTS ||
        coins_array_of_int_push(&bank->Receipts, receipt, coins_Bank_arena(owner)) != SVL_OK)
        fail("the ledger", "out of room");
    bank->Serial++, purse->Serial++;
    bank->Gold--, purse->Gold++;
    ledger->entries[receipt].player = player;
    ledger->entries[receipt].serial = bank->Serial;
    return receipt;
}

void ledger_acknowledge(long receipt)
{
    ledger->entries[receipt].acknowledged = true;
}

/* Marks the player's receipts as stored, and returns whether the save is sound. */
static bool audit_player(svl_owner *owner, int player)
{
    const coins_account *const bank = coins_Bank_get(owner);
    const coins_account *const purse = coins_Purse_get(owner);
    bool sound = bank->Serial == purse->Serial && bank->Gold + purse->Gold == 0 &&
                 bank->Serial == (int64_t)bank->Receipts.count;
    for (size_t i = 0; i < bank->Receipts.count && sound; i++) {
        struct entry *const entry =
            &ledger->entries[(uint64_t)bank->Receipts.items[i] % MAX_RECEIPTS];
        sound = entry->player == player && entry->serial == (int64_t)i + 1;
        entry->stored = sound;
    }
    const svl_status backup = svl_load(owner, NULL, SVL_COPY_PREVIOUS, NULL);
    return sound && (backup == SVL_OK || backup == SVL_NOT_FOUND);
}

struct audit ledger_audit(const char *location, int players)
{
    struct audit audit = {0, 0, 0, 0};
    svl_store *store;
    svl_error error;
    if (open_store(&store, location, &error) != SVL_OK)
        fail("the audit", error.message);
    for (int player = 0; player < players; player++) {
        svl_owner *owner;
        const bool joined = join_player(store, player, &owner, &error) == SVL_OK;
        audit.wrong += !joined || !audit_player(owner, player);
        if (joined)
            svl_abandon(owner);
        else
            fprintf(stderr, "player %d: %s\n", player, error.message);
    }
    svl_store_close(store, NULL);
    for (struct entry *entry = ledger->entries; entry < ledger->entries + ledger->count; entry++) {
        audit.acknowledged += entry->acknowledged;
        audit.lost += entry->acknowledged && !entry->stored;
        audit.landed += !entry->acknowledged && entry->stored;
        entry->stored = false;
    }
    return audit;
}
