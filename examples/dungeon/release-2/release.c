/* The second release, which adds the Mage, scrolls of fire and silver coins. It has no code for
 * older saves: dungeon.verse declares the migrations. */
#include "release.h"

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
    game->hero->Scrolls += game->hero->Calling == save_calling_Mage ? 3 : 1;
}

static bool cast(struct game *game)
{
    if (game->hero->Scrolls <= 0) {
        say(game, TONE_PLAIN, "You have no scroll. Each level brings more.");
        return false;
    }
    bool found = false;
    for (struct foe foe = {0}; next_foe(game, &foe);) {
        if (is_lit(game, foe.state->At)) {
            foe.state->Burning = 4;
            found = true;
        }
    }
    if (found)
        game->hero->Scrolls--;
    say(game, found ? TONE_GOOD : TONE_PLAIN,
        found ? "The scroll flares, and every monster in sight catches fire!"
              : "There is nothing in sight to burn.");
    return found;
}

static void burn(struct game *game, struct foe foe)
{
    if (foe.state->Burning > 0) {
        foe.state->Burning--;
        wound(game, foe, 1 + (game->hero->Level + 1) / 2, "Fire sears");
    }
}

static bool is_burning(const save_monster *monster)
{
    return monster->Burning > 0;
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
