/* The record of what was acknowledged, and its comparison with what is stored. */
#include "ledger.h"

#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/zstd.h>
#include <stdio.h>

#include "support/dice.h"
#include "vaults.h"

enum {
    MAX_RECEIPTS = 1 << 22,
    BOX_KEYS = 8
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

svl_status open_store(svl_store **store, const char *location, bool compresses, svl_error *error)
{
    const svl_store_options options = {.location = location,
                                       .autosave = SVL_AUTOSAVE_OFF,
                                       .lease_seconds = LEASE_SECONDS,
                                       .drivers = {svl_sqlite_driver(), svl_postgres_driver()},
                                       .formats = {svl_zstd_format()},
                                       .compression = compresses ? "zstd" : "none"};
    return svl_store_open(store, &vaults_schema, &options, error);
}

svl_status join_player(svl_store *store, int player, svl_owner **owner, svl_error *error)
{
    char name[32];
    snprintf(name, sizeof name, "player-%d", player);
    return svl_join(store, name, owner, error);
}

/* ---- Playing ---- */

/* A save with no entries is committed and backed up in another way, so some players have none. */
static bool has_boxes(int player)
{
    return player % 5 < 3;
}

/* What one save does to the boxes, in this order. The keys differ, and the receipt decides them, so
 * that the audit can work out every box from a save's receipts. */
struct plan {
    int edited;
    int replaced;
    int removed;
    bool unloads_edited;
    bool unloads_replaced;
};

static struct plan plan_of(long receipt)
{
    const uint64_t dice = dice_mix((uint64_t)receipt, 0);
    const int edited = (int)(dice % BOX_KEYS);
    return (struct plan){edited, (edited + 1 + (int)((dice >> 8) % 3)) % BOX_KEYS,
                         (edited + 4 + (int)((dice >> 16) % 4)) % BOX_KEYS, (dice >> 24) % 4 > 0,
                         (dice >> 32) % 2};
}

/* Only the first call needs the backend, so only that one may fail. */
static svl_status play_boxes(svl_owner *owner, long receipt, svl_error *error)
{
    const struct plan plan = plan_of(receipt);
    vaults_box *box = NULL;
    const svl_status status = vaults_Boxes_edit(owner, plan.edited, &box, error);
    if (status != SVL_OK)
        return status;
    box->Receipt = receipt;
    box->Edits++;
    const vaults_box fresh = {.Receipt = receipt, .Lining = box->Lining};
    if (vaults_Boxes_set(owner, plan.replaced, &fresh, error) != SVL_OK ||
        vaults_Boxes_remove(owner, plan.removed, error) != SVL_OK ||
        (plan.unloads_edited && vaults_Boxes_unload(owner, plan.edited, error) != SVL_OK) ||
        (plan.unloads_replaced && vaults_Boxes_unload(owner, plan.replaced, error) != SVL_OK))
        fail("changing the boxes", error->message);
    return SVL_OK;
}

svl_status ledger_play(svl_owner *owner, int player, long *receipt, svl_error *error)
{
    const long number = ledger->count++;
    const svl_status status = has_boxes(player) ? play_boxes(owner, number, error) : SVL_OK;
    if (status != SVL_OK)
        return status;
    vaults_account *const bank = vaults_Bank_edit(owner);
    vaults_account *const purse = vaults_Purse_edit(owner);
    if (number >= MAX_RECEIPTS ||
        vaults_array_of_int_push(&bank->Receipts, number, vaults_Bank_arena(owner)) != SVL_OK)
        fail("the ledger", "out of room");
    bank->Serial++, purse->Serial++;
    bank->Gold--, purse->Gold++;
    ledger->entries[number].player = player;
    ledger->entries[number].serial = bank->Serial;
    *receipt = number;
    return SVL_OK;
}

void ledger_acknowledge(long receipt)
{
    ledger->entries[receipt].acknowledged = true;
}

/* ---- Auditing ---- */

/* Whether the owner has exactly the boxes that its receipts make. */
static bool audit_boxes(svl_owner *owner, int player)
{
    const vaults_array_of_int receipts = vaults_Bank_get(owner)->Receipts;
    struct expected {
        bool exists;
        int64_t receipt;
        int64_t edits;
    } boxes[BOX_KEYS] = {{false, 0, 0}};
    for (size_t i = 0; i < receipts.count && has_boxes(player); i++) {
        const int64_t receipt = receipts.items[i];
        const struct plan plan = plan_of(receipt);
        boxes[plan.edited] = (struct expected){true, receipt, boxes[plan.edited].edits + 1};
        boxes[plan.replaced] = (struct expected){true, receipt, 0};
        boxes[plan.removed] = (struct expected){false, 0, 0};
    }
    svl_arena arena = {0};
    int64_t *keys = NULL;
    size_t count = 0;
    size_t found = 0;
    bool sound = vaults_Boxes_keys(owner, &keys, &count, &arena, NULL) == SVL_OK;
    for (int key = 0; key < BOX_KEYS && sound; key++) {
        const vaults_box *box = NULL;
        if (boxes[key].exists)
            sound = found < count && keys[found++] == key &&
                    vaults_Boxes_get(owner, key, &box, NULL) == SVL_OK &&
                    box->Receipt == boxes[key].receipt && box->Edits == boxes[key].edits;
    }
    svl_arena_free(&arena);
    return sound && found == count;
}

/* Returns whether the values that the owner has are sound. The current save marks its receipts as
 * stored, and the backup may have no others. */
static bool audit_save(svl_owner *owner, int player, bool is_backup)
{
    const vaults_account *const bank = vaults_Bank_get(owner);
    const vaults_account *const purse = vaults_Purse_get(owner);
    bool sound = bank->Serial == purse->Serial && bank->Gold + purse->Gold == 0 &&
                 bank->Serial == (int64_t)bank->Receipts.count;
    for (size_t i = 0; i < bank->Receipts.count && sound; i++) {
        struct entry *const entry =
            &ledger->entries[(uint64_t)bank->Receipts.items[i] % MAX_RECEIPTS];
        sound = entry->player == player && entry->serial == (int64_t)i + 1 &&
                (!is_backup || entry->stored);
        entry->stored = entry->stored || sound;
    }
    sound = sound && audit_boxes(owner, player);
    if (!sound)
        fprintf(stderr, "player %d: the %s is wrong\n", player, is_backup ? "backup" : "save");
    return sound;
}

static bool audit_player(svl_owner *owner, int player)
{
    if (!audit_save(owner, player, false))
        return false;
    const svl_status backup = svl_load(owner, NULL, SVL_COPY_PREVIOUS, NULL);
    return backup == SVL_OK ? audit_save(owner, player, true) : backup == SVL_NOT_FOUND;
}

struct audit ledger_audit(const char *location, int players)
{
    struct audit audit = {0, 0, 0, 0};
    svl_store *store;
    svl_error error;
    if (open_store(&store, location, false, &error) != SVL_OK)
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
