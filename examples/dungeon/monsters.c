/* How monsters wake, hunt, fight and die. */
#include <inttypes.h>

#include "release.h"

enum {
    SCENT_STEPS = 10
};

bool next_foe(const struct game *game, struct foe *foe)
{
    while (foe->next < game->floor->Monsters.count) {
        const size_t index = foe->next++;
        foe->breed = breed_of(tile_at(game, game->floor->Monsters.items[index].key));
        foe->state = &game->floor->Monsters.items[index].value;
        if (foe->breed && foe->state->Wounds < foe->breed->health &&
            tile_at(game, foe->state->At) != TILE_WALL)
            return true;
    }
    return false;
}

bool find_foe(const struct game *game, save_vector2i at, struct foe *foe)
{
    for (*foe = (struct foe){0}; next_foe(game, foe);) {
        if (save_vector2i_equal(&foe->state->At, &at))
            return true;
    }
    return false;
}

bool is_fighting(const struct game *game)
{
    for (struct foe foe = {0}; next_foe(game, &foe);) {
        if (foe.state->Awake && is_lit(game, foe.state->At))
            return true;
    }
    return false;
}

void wound(struct game *game, struct foe foe, int64_t damage, const char *how)
{
    foe.state->Awake = true;
    foe.state->Wounds += damage;
    if (foe.state->Wounds < foe.breed->health) {
        say(game, TONE_PLAIN, "%s the %s for %" PRId64 ".", how, foe.breed->name, damage);
        return;
    }
    const int64_t coins = (1 + roll(game, foe.breed->xp)) * release.coins_per_gold;
    release.earn(game->hero, coins);
    say(game, TONE_GOOD, "%s the %s, and it dies. You find %" PRId64 " %s.", how, foe.breed->name,
        coins, release.coin);
    gain_xp(game, foe.breed->xp);
}

/* Each tile near the hero gets a scent that is stronger the fewer steps away it is. */
static void spread_scent(const struct game *game, int scent[FLOOR_HEIGHT][FLOOR_WIDTH],
                         save_vector2i at, int strength)
{
    if (!is_walkable(game, at) || scent[at.Y][at.X] >= strength)
        return;
    scent[at.Y][at.X] = strength;
    for (enum direction direction = NORTH; direction < DIRECTION_COUNT; direction++)
        spread_scent(game, scent, step_from(at, direction), strength - 1);
}

static void hunt(struct game *game, struct foe foe, int scent[FLOOR_HEIGHT][FLOOR_WIDTH])
{
    const save_vector2i from = foe.state->At;
    const bool flutters = foe.breed->gait == GAIT_ERRATIC && roll(game, 3) == 0;
    if (!flutters && distance_squared(from, game->hero->At) <= 1) {
        const int64_t blow = roll_damage(game, foe.breed->attack) - game->hero->Armour;
        const int64_t damage = blow > 1 ? blow : 1;
        game->hero->Health -= damage;
        say(game, TONE_BAD, "The %s %s you for %" PRId64 ".", foe.breed->name, foe.breed->verb,
            damage);
        return;
    }
    const int64_t first = roll(game, DIRECTION_COUNT);
    for (int64_t i = 0; i < DIRECTION_COUNT; i++) {
        const save_vector2i to = step_from(from, (enum direction)((first + i) % DIRECTION_COUNT));
        struct foe other;
        if (is_walkable(game, to) && (flutters || scent[to.Y][to.X] > scent[from.Y][from.X]) &&
            !save_vector2i_equal(&to, &game->hero->At) && !find_foe(game, to, &other)) {
            foe.state->At = to;
            return;
        }
    }
}

static void stir(struct game *game, struct foe foe)
{
    const int64_t stealth = game->hero->Calling == save_calling_Rogue ? 7 : 3;
    if (is_lit(game, foe.state->At) && distance_squared(foe.state->At, game->hero->At) <= 20 &&
        roll(game, stealth) == 0) {
        foe.state->Awake = true;
        say(game, TONE_PLAIN, "The %s wakes!", foe.breed->name);
    }
}

void move_monsters(struct game *game)
{
    int scent[FLOOR_HEIGHT][FLOOR_WIDTH] = {{0}};
    spread_scent(game, scent, game->hero->At, SCENT_STEPS);
    for (struct foe foe = {0}; release.afflict && next_foe(game, &foe);)
        release.afflict(game, foe);
    for (struct foe foe = {0}; next_foe(game, &foe);) {
        if (!foe.state->Awake)
            stir(game, foe);
        else if (foe.breed->gait != GAIT_SLOW || game->hero->Turn % 2 == 0)
            hunt(game, foe, scent);
    }
}
