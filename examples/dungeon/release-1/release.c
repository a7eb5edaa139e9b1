/* The first release, which has no magic and no older saves to migrate. */
#include "release.h"

static int64_t money(const save_hero *hero)
{
    return hero->Gold;
}

static void earn(save_hero *hero, int64_t coins)
{
    hero->Gold += coins;
}

const struct release release = {
    .name = "1",
    .motto = "Four floors down, a dragon sleeps on a crown.",
    .callings[save_calling_Knight] = {28, 4, 1, 1, "hard to hurt"},
    .callings[save_calling_Rogue] = {22, 5, 0, 3, "quiet, and deadly to sleepers"},
    .coin = "gold",
    .coin_label = "Gold",
    .coins_per_gold = 1,
    .money = money,
    .earn = earn,
};
