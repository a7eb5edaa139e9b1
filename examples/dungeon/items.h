/* The hero's potions and keys. Releases 1 and 2 only count them, in counters.c. Release 3 keeps
 * each as an item of its own, in release-3/pack.c. */
#ifndef DUNGEON_ITEMS_H
#define DUNGEON_ITEMS_H

#include "game.h"

enum {
    PLAIN_POTION = 50 /* the percentage of the hero's health that it gives back */
};

int64_t count_potions(const save_hero *hero);
int64_t count_keys(const save_hero *hero);
void gain_potion(struct game *game);
void gain_key(struct game *game);

/* The hero must have one. A potion returns the percentage of health that it gives back. */
int64_t use_potion(save_hero *hero);
void use_key(save_hero *hero);

#endif
