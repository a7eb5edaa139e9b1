/* Potions and keys in releases 1 and 2, where one is as good as another. */
#include "items.h"

int64_t count_potions(const save_hero *hero)
{
    return hero->Potions;
}

int64_t count_keys(const save_hero *hero)
{
    return hero->Keys;
}

void gain_potion(struct game *game)
{
    game->hero->Potions++;
}

void gain_key(struct game *game)
{
    game->hero->Keys++;
}

int64_t use_potion(save_hero *hero)
{
    hero->Potions--;
    return PLAIN_POTION;
}

void use_key(save_hero *hero)
{
    hero->Keys--;
}
