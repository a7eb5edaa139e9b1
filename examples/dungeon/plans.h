/* What ships with the game and is never saved: the floors and the breeds of monster. */
#ifndef DUNGEON_PLANS_H
#define DUNGEON_PLANS_H

#include <stdbool.h>

enum {
    FLOOR_COUNT = 4,
    FLOOR_WIDTH = 28,
    FLOOR_HEIGHT = 17,
    FLOOR_TILES = FLOOR_WIDTH * FLOOR_HEIGHT
};

enum direction {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    DIRECTION_COUNT
};

/* A letter in a plan is a monster, by its breed's glyph. */
enum tile {
    TILE_WALL = '#',
    TILE_WATER = '~',
    TILE_DOOR = '+',
    TILE_LOCKED = '=',
    TILE_UP = '<',
    TILE_DOWN = '>',
    TILE_SHRINE = '_',
    /* Chests, by what they hold. */
    TILE_GOLD = '$',
    TILE_POTION = '!',
    TILE_KEY = '*',
    TILE_WEAPON = '/',
    TILE_ARMOUR = '[',
    TILE_CROWN = '&'
};

struct plan {
    const char *name;
    const char *greeting;
    char rows[FLOOR_HEIGHT][FLOOR_WIDTH + 1];
};

enum gait {
    GAIT_STEADY,
    GAIT_ERRATIC,
    GAIT_SLOW
};

struct breed {
    const char *name;
    const char *verb;
    char glyph;
    int colour;
    int health;
    int attack;
    int xp;
    enum gait gait;
};

extern const struct plan plans[FLOOR_COUNT];

/* NULL if the tile is no monster's. */
const struct breed *breed_of(char tile);
bool is_door(char tile);
bool is_chest(char tile);

#endif
