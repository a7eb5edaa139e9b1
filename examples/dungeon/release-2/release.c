/* The second release, which adds the Mage, scrolls of fire and silver coins. It has no code for
 * older saves: dungeon.verse declares the migrations. */
#include "release.h"

#include "fire.h"

static int64_t money(const save_hero *hero)
{
    return hero->Silver;
}

static void earn(save_hero *hero, int64_t coins)
{
    hero->Silver += coins;
}

static void learn(struct game *game)
{
    game->hero->Scrolls += scrolls_per_level(game->hero);
}

static bool cast(struct game *game)
{
    if (!read_scroll(game, game->hero->Scrolls > 0 ? 4 : 0))
        return false;
    game->hero->Scrolls--;
    return true;
}

static int64_t scrolls(const save_hero *hero)
{
    return hero->Scrolls;
}

const struct release release = {
    .name = "2",
    .motto = "Now with mages, and scrolls of fire.",
    .callings[save_calling_Knight] = {28, 4, 1, 1, "hard to hurt"},
    .callings[save_calling_Rogue] = {22, 5, 0, 3, "quiet, and deadly to sleepers"},
    .callings[save_calling_Mage] = {22, 4, 0, 2, "three scrolls of fire a level"},
    .coin = "silver",
    .coin_label = "Silver",
    .coins_per_gold = 10,
    .money = money,
    .earn = earn,
    .migration_news = "Migrated from release 1: your gold is now silver, ten for one.",
    .learn = learn,
    .cast = cast,
    .afflict = burn,
    .is_burning = is_burning,
    .scrolls = scrolls,
};
