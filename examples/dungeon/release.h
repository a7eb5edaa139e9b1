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
    const char *migration_news;

    /* Each release counts money in its own coin, and in its own field. */
    const char *coin;
    const char *coin_label;
    int64_t coins_per_gold;
    int64_t (*money)(const save_hero *hero);
    void (*earn)(save_hero *hero, int64_t coins); /* or spends, if negative */

    /* A release without magic leaves these out. */
    void (*learn)(struct game *game);                   /* at each level, the first included */
    bool (*cast)(struct game *game);                    /* returns whether that took a turn */
    void (*afflict)(struct game *game, struct foe foe); /* before the monster's turn */
    bool (*is_burning)(const save_monster *monster);
    int64_t (*scrolls)(const save_hero *hero);

    /* A release without a pack leaves this out. */
    void (*spell_pack)(const save_hero *hero, char *text, size_t size);
};

extern const struct release release;

#endif
