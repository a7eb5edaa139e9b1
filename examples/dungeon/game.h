/* The game in progress and its rules, which know nothing of terminals or of saving. They play on
 * the generated structs directly: there is no second copy of the state to fill or to write back. */
#ifndef DUNGEON_GAME_H
#define DUNGEON_GAME_H

#include <savelore/store.h>
#include <stdlib.h>

#include "plans.h"
#include "save.h"

enum tone {
    TONE_PLAIN,
    TONE_GOOD,
    TONE_BAD,
    TONE_NEWS
};

enum {
    JOURNAL_LINES = 4,
    JOURNAL_WIDTH = 78
};

struct game {
    svl_store *store;
    svl_owner *slot; /* NULL on the title screen */
    const save_settings *settings;
    save_hero *hero;
    save_world *world;
    svl_arena *hero_arena;
    svl_arena *world_arena;
    bool autosaved; /* since the last key */

    save_floor *floor; /* the hero's */
    struct journal_line {
        char text[JOURNAL_WIDTH + 1];
        enum tone tone;
        bool is_fresh;        /* said since the last key */
    } journal[JOURNAL_LINES]; /* the newest is last */
};

/* A living monster of the hero's floor. */
struct foe {
    const struct breed *breed;
    save_monster *state;
    size_t next;
};

static inline void need_memory(svl_status status)
{
    if (status != SVL_OK)
        abort();
}

/* ---- journal.c ---- */

void say(struct game *game, enum tone tone, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void clear_journal(struct game *game);

/* ---- floor.c ---- */

/* Makes the floor at the hero's depth current. Call it whenever the hero was loaded. */
void enter_floor(struct game *game);
void take_stairs(struct game *game, int64_t depth, char arrive_on);

char tile_at(const struct game *game, save_vector2i at);
bool is_open(const struct game *game, save_vector2i at); /* to light */
bool is_walkable(const struct game *game, save_vector2i at);
bool is_looted(const struct game *game, save_vector2i at);
bool is_lit(const struct game *game, save_vector2i at);
bool is_seen(const struct game *game, save_vector2i at);
void look_around(struct game *game);
int64_t distance_squared(save_vector2i a, save_vector2i b);
save_vector2i step_from(save_vector2i at, enum direction direction);

/* ---- monsters.c ---- */

/* Visits every foe, starting from `{0}`. */
bool next_foe(const struct game *game, struct foe *foe);
bool find_foe(const struct game *game, save_vector2i at, struct foe *foe);
bool is_fighting(const struct game *game);
void wound(struct game *game, struct foe foe, int64_t damage, const char *how);
void move_monsters(struct game *game);

/* ---- hero.c ---- */

void start_hero(struct game *game, save_calling calling, const char *name);
const char *calling_name(const save_hero *hero);
int64_t xp_to_leave(int64_t level);
void gain_xp(struct game *game, int64_t xp);
int64_t roll(struct game *game, int64_t sides); /* from 0 */
int64_t roll_damage(struct game *game, int64_t attack);

/* Each returns whether it took a turn. If so, end_turn must follow. */
bool walk(struct game *game, enum direction direction);
bool drink_potion(struct game *game);
bool close_door(struct game *game);
void end_turn(struct game *game);

#endif
