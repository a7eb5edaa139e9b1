/* What sets a release apart, besides its schema. Each release's folder defines `release`. */
#ifndef DUNGEON_RELEASE_H
#define DUNGEON_RELEASE_H

#include "game.h"

/* What a new hero starts with. */
struct calling {
    int health;
    int attack;
    int armour;
    int potions;
    const char *pitch;
};

struct release {
    const char *name;
    const char *motto;
    struct calling callings[save_calling_count];
    save_migrations migrations;
    const char *migration_news;

    /* A release without magic leaves these out. */
    void (*learn)(struct game *game);                   /* at each level, the first included */
    bool (*cast)(struct game *game);                    /* returns whether that took a turn */
    void (*afflict)(struct game *game, struct foe foe); /* before the monster's turn */
    bool (*is_burning)(const save_monster *monster);
    int64_t (*scrolls)(const save_hero *hero);
};

extern const struct release release;

#endif
