/* The scrolls of fire of releases 2 and 3. */
#ifndef DUNGEON_FIRE_H
#define DUNGEON_FIRE_H

#include "game.h"

int scrolls_per_level(const save_hero *hero);

/* Sets fire to every monster in sight, with a scroll that burns for `turns`, which is 0 if the hero
 * has no scroll. Returns whether that used the scroll up. */
bool read_scroll(struct game *game, int64_t turns);

void burn(struct game *game, struct foe foe);
bool is_burning(const save_monster *monster);

#endif
