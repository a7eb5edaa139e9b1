/* The changes to the paged root, and their audit. */
#include "boxes.h"

#include "ledger.h"
#include "process.h"
#include "support/dice.h"
#include "vaults.h"

enum {
    BOX_KEYS = 8
};

/* A save with no entries is committed and backed up in another way, so some players have none. */
bool has_boxes(int player)
{
    return player % 5 < 3;
}

/* What one change does to the boxes, in this order. The keys differ, and the receipt decides them,
 * so that the audit can work out every box from a save's receipts. */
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

svl_status boxes_play(svl_owner *owner, int player, long receipt, bool may_wait, svl_error *error)
{
    static char lining[] = "satin satin satin satin satin satin satin satin satin satin satin";
    if (!has_boxes(player))
        return SVL_OK;
    const struct plan plan = plan_of(receipt);
    const bool edits = may_wait || vaults_Boxes_find(owner, plan.edited);
    if (edits) {
        vaults_box *box = NULL;
        const svl_status status = vaults_Boxes_edit(owner, plan.edited, &box, error);
        if (status != SVL_OK)
            return status;
        box->Receipt = receipt;
        box->Edits++;
    }
    const vaults_box fresh = {.Receipt = receipt, .Lining = {lining, sizeof lining - 1}};
    if (vaults_Boxes_set(owner, plan.replaced, &fresh, error) != SVL_OK ||
        vaults_Boxes_remove(owner, plan.removed, error) != SVL_OK ||
        (edits && plan.unloads_edited &&
         vaults_Boxes_unload(owner, plan.edited, error) != SVL_OK) ||
        (plan.unloads_replaced && vaults_Boxes_unload(owner, plan.replaced, error) != SVL_OK))
        fail("changing the boxes", error->message);
    ledger->changes[receipt].edits_box = edits;
    ledger->changes[receipt].replaces_boxes = true;
    return SVL_OK;
}

svl_status boxes_load_any(svl_owner *owner, svl_error *error)
{
    return vaults_Boxes_load_async(owner, random_below(BOX_KEYS), NULL, NULL, error);
}

bool boxes_agree(svl_owner *owner)
{
    const vaults_array_of_int receipts = vaults_Bank_get(owner)->Receipts;
    struct expected {
        bool exists;
        int64_t receipt;
        int64_t edits;
    } boxes[BOX_KEYS] = {{false, 0, 0}};
    for (size_t i = 0; i < receipts.count; i++) {
        const int64_t receipt = receipts.items[i];
        const struct plan plan = plan_of(receipt);
        if (ledger->changes[receipt].edits_box)
            boxes[plan.edited] = (struct expected){true, receipt, boxes[plan.edited].edits + 1};
        if (ledger->changes[receipt].replaces_boxes) {
            boxes[plan.replaced] = (struct expected){true, receipt, 0};
            boxes[plan.removed] = (struct expected){false, 0, 0};
        }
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
