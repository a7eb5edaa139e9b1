/* The hero's floor: its plan, with what the save remembers laid over it. */
#include <stdlib.h>

#include "game.h"

enum {
    TORCH_REACH_SQUARED = 45
};

static bool is_inside(save_vector2i at)
{
    return at.X >= 0 && at.X < FLOOR_WIDTH && at.Y >= 0 && at.Y < FLOOR_HEIGHT;
}

static save_vector2i place_of(size_t index)
{
    return (save_vector2i){(int64_t)(index % FLOOR_WIDTH), (int64_t)(index / FLOOR_WIDTH)};
}

/* `_add` finds an entry or makes a default one, so an object that the save does not know yet, such
 * as one that an update put in the plan, starts afresh. */
static void remember_object(struct game *game, save_vector2i at)
{
    save_floor *const floor = game->floor;
    svl_arena *const arena = game->world_arena;
    const char tile = tile_at(game, at);
    save_door *door;
    save_chest *chest;
    save_monster *monster;
    if (is_door(tile)) {
        need_memory(save_map_of_vector2i_to_door_add(&floor->Doors, &at, &door, arena));
    } else if (is_chest(tile)) {
        need_memory(save_map_of_vector2i_to_chest_add(&floor->Chests, &at, &chest, arena));
    } else if (breed_of(tile) && !save_map_of_vector2i_to_monster_find(&floor->Monsters, &at)) {
        need_memory(save_map_of_vector2i_to_monster_add(&floor->Monsters, &at, &monster, arena));
        monster->At = at;
    }
}

static void open_floor(struct game *game)
{
    need_memory(save_map_of_int_to_floor_add(&game->world->Floors, game->hero->Depth, &game->floor,
                                             game->world_arena));
    need_memory(save_array_of_logic_resize(&game->floor->Seen, FLOOR_TILES, game->world_arena));
    for (size_t i = 0; i < FLOOR_TILES; i++)
        remember_object(game, place_of(i));
}

void enter_floor(struct game *game)
{
    /* A save that was edited can put the hero anywhere. */
    if (tile_at(game, game->hero->At) == TILE_WALL)
        take_stairs(game, 0, TILE_UP);
    else
        open_floor(game);
}

void take_stairs(struct game *game, int64_t depth, char arrive_on)
{
    game->hero->Depth = depth;
    open_floor(game);
    for (size_t i = 0; i < FLOOR_TILES; i++) {
        if (tile_at(game, place_of(i)) == arrive_on)
            game->hero->At = place_of(i);
    }
    look_around(game);
}

char tile_at(const struct game *game, save_vector2i at)
{
    const int64_t depth = game->hero->Depth;
    if (depth < 0 || depth >= FLOOR_COUNT || !is_inside(at))
        return TILE_WALL;
    return plans[depth].rows[at.Y][at.X];
}

bool is_open(const struct game *game, save_vector2i at)
{
    const char tile = tile_at(game, at);
    if (is_door(tile))
        return save_map_of_vector2i_to_door_find(&game->floor->Doors, &at)->Open;
    return tile != TILE_WALL;
}

bool is_walkable(const struct game *game, save_vector2i at)
{
    const char tile = tile_at(game, at);
    return is_open(game, at) && tile != TILE_WATER && tile != TILE_SHRINE &&
           (!is_chest(tile) || is_looted(game, at));
}

bool is_looted(const struct game *game, save_vector2i at)
{
    return save_map_of_vector2i_to_chest_find(&game->floor->Chests, &at)->Looted;
}

int64_t distance_squared(save_vector2i a, save_vector2i b)
{
    return (a.X - b.X) * (a.X - b.X) + (a.Y - b.Y) * (a.Y - b.Y);
}

save_vector2i step_from(save_vector2i at, enum direction direction)
{
    return (save_vector2i){at.X + (direction == EAST) - (direction == WEST),
                           at.Y + (direction == SOUTH) - (direction == NORTH)};
}

static bool is_line_clear(const struct game *game, save_vector2i from, save_vector2i to)
{
    const int64_t across = llabs(to.X - from.X);
    const int64_t down = llabs(to.Y - from.Y);
    const int64_t steps = across > down ? across : down;
    for (int64_t i = 1; i < steps; i++) {
        const save_vector2i at = {(from.X * (steps - i) + to.X * i + steps / 2) / steps,
                                  (from.Y * (steps - i) + to.Y * i + steps / 2) / steps};
        if (!is_open(game, at))
            return false;
    }
    return true;
}

static bool is_lit_ground(const struct game *game, save_vector2i at)
{
    return is_open(game, at) && distance_squared(at, game->hero->At) <= TORCH_REACH_SQUARED &&
           is_line_clear(game, game->hero->At, at);
}

/* Walls and shut doors show wherever they touch lit ground. */
bool is_lit(const struct game *game, save_vector2i at)
{
    if (is_open(game, at))
        return is_lit_ground(game, at);
    for (int i = 0; i < 9; i++) {
        if (is_lit_ground(game, (save_vector2i){at.X + i % 3 - 1, at.Y + i / 3 - 1}))
            return true;
    }
    return false;
}

bool is_seen(const struct game *game, save_vector2i at)
{
    return game->floor->Seen.items[at.Y * FLOOR_WIDTH + at.X];
}

void look_around(struct game *game)
{
    for (size_t i = 0; i < FLOOR_TILES; i++)
        game->floor->Seen.items[i] = game->floor->Seen.items[i] || is_lit(game, place_of(i));
}
