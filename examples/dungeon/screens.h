/* Each screen runs until the player leaves it, or the terminal closes. */
#ifndef DUNGEON_SCREENS_H
#define DUNGEON_SCREENS_H

#include "game.h"

enum {
    NAME_COLUMNS = 16
};

void title_screen(struct game *game);
void play_screen(struct game *game, const char *name);

void new_hero_screen(struct game *game, svl_slots taken);
void settings_screen(struct game *game);

/* The map and what is beside it. */
void draw_game(const struct game *game, const char *name);

#endif
