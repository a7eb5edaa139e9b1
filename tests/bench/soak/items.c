/* A player gets a Bag in the first trade, and until then holds the starting items. */
#include "items.h"

#include "process.h"
#include "vaults.h"

static int64_t starting_item(int player, size_t index)
{
    return (int64_t)player * ITEMS_EACH + (int64_t)index;
}

static int64_t *pick_item(svl_owner *owner, int player)
{
    const bool is_new = !vaults_Bag_has(owner);
    vaults_array_of_int *const items = &vaults_Bag_edit(owner)->Items;
    for (size_t i = 0; is_new && i < ITEMS_EACH; i++)
        if (vaults_array_of_int_push(items, starting_item(player, i), vaults_Bag_arena(owner)) !=
            SVL_OK)
            fail("an item", "out of memory");
    return &items->items[random_below((int)items->count)];
}

void items_pass_round(svl_owner *const *owners, const int *players, size_t count)
{
    int64_t *const first = pick_item(owners[0], players[0]);
    for (size_t i = 1; i < count; i++) {
        int64_t *const place = pick_item(owners[i], players[i]);
        const int64_t given = *place;
        *place = *first;
        *first = given;
    }
}

bool items_count(svl_owner *owner, int player, int players, int *holders)
{
    const bool has_bag = vaults_Bag_has(owner);
    const vaults_array_of_int items = vaults_Bag_get(owner)->Items;
    for (size_t i = 0; i < (has_bag ? items.count : ITEMS_EACH); i++) {
        const int64_t item = has_bag ? items.items[i] : starting_item(player, i);
        if (item < 0 || item >= starting_item(players, 0))
            return false;
        holders[item]++;
    }
    return true;
}
