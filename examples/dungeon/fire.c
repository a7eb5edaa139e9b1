/* What a scroll of fire does. */
#include "fire.h"

int scrolls_per_level(const save_hero *hero)
{
    return hero->Calling == save_calling_Mage ? 3 : 1;
}

bool read_scroll(struct game *game, int64_t turns)
{
    if (turns <= 0) {
        say(game, TONE_PLAIN, "You have no scroll. Each level brings more.");
        return false;
    }
    bool found = false;
    for (struct foe foe = {0}; next_foe(game, &foe);) {
        if (is_lit(game, foe.state->At)) {
            foe.state->Burning = turns;
            found = true;
        }
    }
    say(game, found ? TONE_GOOD : TONE_PLAIN,
        found ? "The scroll flares, and every monster in sight catches fire!"
              : "There is nothing in sight to burn.");
    return found;
}

void burn(struct game *game, struct foe foe)
{
    if (foe.state->Burning > 0) {
        foe.state->Burning--;
        wound(game, foe, 1 + (game->hero->Level + 1) / 2, "Fire sears");
    }
}

bool is_burning(const save_monster *monster)
{
    return monster->Burning > 0;
}
