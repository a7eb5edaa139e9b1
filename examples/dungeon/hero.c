/* What the hero can do. Walking into a thing uses it. */
#include <inttypes.h>

#include "items.h"
#include "release.h"

enum {
    SHRINE_PRICE = 50,
    TURNS_TO_HEAL = 6
};

void start_hero(struct game *game, save_calling calling, const char *name)
{
    save_hero *const hero = game->hero;
    hero->Calling = calling;
    hero->Health = hero->MaxHealth = release.callings[calling].health;
    hero->Attack = release.callings[calling].attack;
    hero->Armour = release.callings[calling].armour;
    for (int i = 0; i < release.callings[calling].potions; i++)
        gain_potion(game);
    for (; *name; name++)
        hero->Dice = (uint32_t)(hero->Dice * 31 + (unsigned char)*name);
    if (release.learn)
        release.learn(game);
    take_stairs(game, 0, TILE_UP);
    say(game, TONE_NEWS, "Find the crown, four floors down. Arrow keys move; walk into things.");
}

/* After a rollback, the hero may have a calling that this release has never heard of. */
const char *calling_name(const save_hero *hero)
{
    return save_calling_is_known(hero->Calling) ? save_calling_name(hero->Calling) : "Stranger";
}

int64_t roll(struct game *game, int64_t sides)
{
    const uint32_t dice = (uint32_t)game->hero->Dice * 1664525U + 1013904223U;
    game->hero->Dice = dice;
    return (dice >> 16) % sides;
}

int64_t roll_damage(struct game *game, int64_t attack)
{
    return attack - 1 + roll(game, 3);
}

static void heal(save_hero *hero, int64_t amount)
{
    hero->Health =
        amount < hero->MaxHealth - hero->Health ? hero->Health + amount : hero->MaxHealth;
}

int64_t xp_to_leave(int64_t level)
{
    return 6 * level * level;
}

void gain_xp(struct game *game, int64_t xp)
{
    save_hero *const hero = game->hero;
    for (hero->XP += xp; hero->XP >= xp_to_leave(hero->Level);) {
        hero->Level++;
        hero->MaxHealth += 4;
        hero->Attack += hero->Level % 2;
        heal(hero, hero->MaxHealth / 3);
        say(game, TONE_NEWS, "You reach level %" PRId64 "!", hero->Level);
        if (release.learn)
            release.learn(game);
    }
}

static void strike(struct game *game, struct foe foe)
{
    const int64_t damage = roll_damage(game, game->hero->Attack);
    if (foe.state->Awake)
        wound(game, foe, damage, "You hit");
    else
        wound(game, foe, damage * (game->hero->Calling == save_calling_Rogue ? 4 : 2),
              "You ambush");
}

static bool open_door(struct game *game, save_vector2i at)
{
    if (tile_at(game, at) == TILE_LOCKED) {
        if (count_keys(game->hero) <= 0) {
            say(game, TONE_PLAIN, "It is locked. The key must be in a chest on this floor.");
            return false;
        }
        use_key(game->hero);
        say(game, TONE_GOOD, "The key turns, and the gate swings open for good.");
    }
    save_map_of_vector2i_to_door_find(&game->floor->Doors, &at)->Open = true;
    return true;
}

static void loot(struct game *game, save_vector2i at)
{
    save_hero *const hero = game->hero;
    const int64_t coins = (15 + 5 * hero->Depth) * release.coins_per_gold;
    save_map_of_vector2i_to_chest_find(&game->floor->Chests, &at)->Looted = true;
    switch (tile_at(game, at)) {
    case TILE_POTION:
        gain_potion(game);
        say(game, TONE_GOOD, "The chest holds a potion of healing.");
        break;
    case TILE_KEY:
        gain_key(game);
        say(game, TONE_GOOD, "The chest holds an iron key.");
        break;
    case TILE_WEAPON:
        hero->Attack += 2;
        say(game, TONE_GOOD, "The chest holds a keener blade. Attack +2.");
        break;
    case TILE_ARMOUR:
        hero->Armour++;
        say(game, TONE_GOOD, "The chest holds better mail. Armour +1.");
        break;
    case TILE_CROWN:
        hero->HasCrown = true;
        break;
    default:
        release.earn(hero, coins);
        say(game, TONE_GOOD, "The chest holds %" PRId64 " %s.", coins, release.coin);
        break;
    }
}

static bool pray(struct game *game)
{
    const int64_t price = SHRINE_PRICE * release.coins_per_gold;
    if (release.money(game->hero) < price) {
        say(game, TONE_PLAIN, "The shrine heals and strengthens, for %" PRId64 " %s.", price,
            release.coin);
        return false;
    }
    release.earn(game->hero, -price);
    game->hero->MaxHealth += 3;
    game->hero->Health = game->hero->MaxHealth;
    say(game, TONE_GOOD, "You leave %" PRId64 " %s at the shrine, and rise whole. Health +3.",
        price, release.coin);
    return true;
}

static void step_onto(struct game *game, save_vector2i at)
{
    const int64_t depth = game->hero->Depth;
    game->hero->At = at;
    if (tile_at(game, at) == TILE_DOWN) {
        take_stairs(game, depth + 1, TILE_UP);
        say(game, TONE_NEWS, "%s", plans[depth + 1].greeting);
    } else if (tile_at(game, at) == TILE_UP && depth > 0) {
        take_stairs(game, depth - 1, TILE_DOWN);
    }
}

bool walk(struct game *game, enum direction direction)
{
    const save_vector2i to = step_from(game->hero->At, direction);
    const char tile = tile_at(game, to);
    struct foe foe;
    if (find_foe(game, to, &foe))
        strike(game, foe);
    else if (is_walkable(game, to))
        step_onto(game, to);
    else if (is_chest(tile))
        loot(game, to);
    else if (is_door(tile))
        return open_door(game, to);
    else
        return tile == TILE_SHRINE && pray(game);
    return true;
}

bool drink_potion(struct game *game)
{
    save_hero *const hero = game->hero;
    const bool has_potion = count_potions(hero) > 0;
    if (!has_potion || hero->Health >= hero->MaxHealth) {
        say(game, TONE_PLAIN, has_potion ? "You are not hurt." : "You have no potion.");
        return false;
    }
    heal(hero, hero->MaxHealth * use_potion(hero) / 100);
    say(game, TONE_GOOD, "You drink a potion, and your wounds close.");
    return true;
}

bool close_door(struct game *game)
{
    for (enum direction direction = NORTH; direction < DIRECTION_COUNT; direction++) {
        const save_vector2i at = step_from(game->hero->At, direction);
        struct foe foe;
        if (tile_at(game, at) == TILE_DOOR && is_open(game, at) && !find_foe(game, at, &foe)) {
            save_map_of_vector2i_to_door_find(&game->floor->Doors, &at)->Open = false;
            say(game, TONE_PLAIN, "You shut the door. No monster can open it.");
            return true;
        }
    }
    say(game, TONE_PLAIN, "There is no door here to shut.");
    return false;
}

/* Death costs gold, and the monsters keep their wounds. */
static void fall(struct game *game)
{
    release.earn(game->hero, -(release.money(game->hero) + 1) / 2);
    game->hero->Health = game->hero->MaxHealth;
    for (struct foe foe = {0}; next_foe(game, &foe);)
        foe.state->Awake = false;
    take_stairs(game, game->hero->Depth, TILE_UP);
    say(game, TONE_BAD, "All goes dark. You wake by the stairs, with half your %s.", release.coin);
}

void end_turn(struct game *game)
{
    game->hero->Turn++;
    look_around(game);
    move_monsters(game);
    if (game->hero->Health <= 0)
        fall(game);
    else if (game->hero->Turn % TURNS_TO_HEAL == 0 && !is_fighting(game))
        heal(game->hero, 1);
}
