/* The third release, in which potions, keys and scrolls are items of a pack, each with a strength
 * of its own. */
#include "release.h"

#include "fire.h"
#include "pack.h"

static int64_t money(const save_hero *hero)
{
    return hero->Silver;
}

static void earn(save_hero *hero, int64_t coins)
{
    hero->Silver += coins;
}

const struct release release = {
    .name = "3",
    .motto = "Now with stronger potions and scrolls, further down.",
    .callings[save_calling_Knight] = {28, 4, 1, 1, "hard to hurt"},
    .callings[save_calling_Rogue] = {22, 5, 0, 3, "quiet, and deadly to sleepers"},
    .callings[save_calling_Mage] = {22, 4, 0, 2, "three scrolls of fire a level"},
    .coin = "silver",
    .coin_label = "Silver",
    .coins_per_gold = 10,
    .money = money,
    .earn = earn,
    .migration_news = "Migrated from an older release: all that you carried is in your pack.",
    .learn = gain_scrolls,
    .cast = use_scroll,
    .afflict = burn,
    .is_burning = is_burning,
    .scrolls = count_scrolls,
    .spell_pack = spell_pack,
};
