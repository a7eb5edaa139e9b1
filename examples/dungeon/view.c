/* Draws the floor, two columns to a tile, and the hero's state beside it. */
#include <inttypes.h>

#include "items.h"
#include "release.h"
#include "screens.h"
#include "terminal.h"

enum {
    SIDE = 2 * FLOOR_WIDTH + 3,
    SIDE_WIDTH = SCREEN_WIDTH - SIDE - 1,
    SHADES = 4
};

/* From next to the torch to out of its reach, where the hero only remembers. */
struct palette {
    int wall[SHADES];
    int mortar[SHADES];
    int ground[SHADES];
};

static const struct palette torchlight = {
    {179, 137, 95, 238}, {137, 95, 59, 236}, {237, 236, 235, 234}};
static const struct palette moonlight = {
    {110, 67, 60, 238}, {67, 60, 59, 236}, {237, 236, 235, 234}};

struct look {
    const char *glyphs;
    int colour;
};

static struct look look_of(const struct game *game, save_vector2i at)
{
    const char tile = tile_at(game, at);
    if (is_door(tile) && is_open(game, at))
        return (struct look){"/ ", 173};
    if (is_chest(tile) && is_looted(game, at))
        return (struct look){"[]", GREY};
    switch (tile) {
    case TILE_DOOR:
        return (struct look){"++", 215};
    case TILE_LOCKED:
        return (struct look){"==", BLUE};
    case TILE_WATER:
        return (struct look){"~ ", BLUE};
    case TILE_UP:
        return (struct look){"< ", WHITE};
    case TILE_DOWN:
        return (struct look){"> ", WHITE};
    case TILE_SHRINE:
        return (struct look){"/\\", 123};
    case TILE_CROWN:
        return (struct look){"WW", GOLD};
    default:
        return is_chest(tile) ? (struct look){"$$", GOLD} : (struct look){". ", GREY};
    }
}

static int shade_at(const struct game *game, save_vector2i at)
{
    const int64_t far = distance_squared(at, game->hero->At);
    return is_lit(game, at) ? (far > 8) + (far > 24) : SHADES - 1;
}

static bool is_burning(struct foe foe)
{
    return release.is_burning && release.is_burning(foe.state);
}

static void draw_tile(const struct game *game, const struct palette *palette, save_vector2i at)
{
    const int shade = shade_at(game, at);
    const bool is_dark = shade == SHADES - 1;
    const char tile = tile_at(game, at);
    struct look look = look_of(game, at);
    int ground = tile == TILE_WATER ? (is_dark ? 17 : 24) : palette->ground[shade];
    char figure[] = "@ ";
    struct foe foe;
    if (tile == TILE_WALL) {
        look = (struct look){"##", palette->mortar[shade]};
        ground = palette->wall[shade];
    } else if (save_vector2i_equal(&at, &game->hero->At)) {
        look = (struct look){figure, 231};
    } else if (!is_dark && find_foe(game, at, &foe)) {
        figure[0] = foe.breed->glyph;
        figure[1] = foe.state->Awake ? ' ' : 'z';
        look = (struct look){figure, is_burning(foe) ? 228 : foe.breed->colour};
        ground = is_burning(foe) ? 88 : ground;
    } else if (is_dark && look.colour == GREY) {
        look.colour = SLATE;
    }
    set_ink(look.colour, ground, tile == TILE_WALL || look.glyphs[0] == '.' ? A_NORMAL : A_BOLD);
    print_inked(1 + 2 * (int)at.X, 1 + (int)at.Y, look.glyphs);
}

static void draw_floor(const struct game *game)
{
    const bool is_night = game->settings->Theme == save_theme_Moonlight;
    char title[64];
    snprintf(title, sizeof title, "%" PRId64 ": %s", game->hero->Depth + 1,
             plans[game->hero->Depth].name);
    draw_panel(0, 0, 2 * FLOOR_WIDTH + 2, FLOOR_HEIGHT + 2, title);
    for (save_vector2i at = {0}; at.Y < FLOOR_HEIGHT; at.Y++) {
        for (at.X = 0; at.X < FLOOR_WIDTH; at.X++) {
            if (is_seen(game, at))
                draw_tile(game, is_night ? &moonlight : &torchlight, at);
        }
    }
    const int end = print(2, FLOOR_HEIGHT + 1, GREY, " Turn %" PRId64 " ", game->hero->Turn);
    if (game->autosaved)
        print(end, FLOOR_HEIGHT + 1, GREEN, "Autosaved ");
    print(SIDE - 14, FLOOR_HEIGHT + 1, GREY, " Release %s ", release.name);
}

static void draw_count(int x, int y, int colour, const char *label, int64_t count)
{
    print(print(x, y, GREY, "%s ", label), y, colour, "%" PRId64, count);
}

static void draw_hero(const save_hero *hero, const char *name)
{
    const int64_t earned = xp_to_leave(hero->Level - 1);
    print(SIDE, 0, GOLD, "%s%s", name, hero->HasCrown ? " WW" : "");
    print(SIDE, 1, WHITE, "Level %" PRId64 " %s", hero->Level, calling_name(hero));
    draw_bar(SIDE, 2, SIDE_WIDTH, BLUE, hero->XP - earned, xp_to_leave(hero->Level) - earned);
    print(print(SIDE, 3, GREY, "Health "), 3, WHITE, "%" PRId64 "/%" PRId64, hero->Health,
          hero->MaxHealth);
    draw_bar(SIDE, 4, SIDE_WIDTH, hero->Health > hero->MaxHealth / 3 ? GREEN : RED, hero->Health,
             hero->MaxHealth);
    draw_count(SIDE, 5, WHITE, "Attack", hero->Attack);
    draw_count(SIDE + 11, 5, WHITE, "Armour", hero->Armour);
    draw_count(SIDE, 7, GOLD, release.coin_label, release.money(hero));
    draw_count(SIDE + 14, 7, BLUE, "Keys", count_keys(hero));
    draw_count(SIDE, 8, GREEN, "Potions", count_potions(hero));
    if (release.scrolls)
        draw_count(SIDE + 11, 8, ORANGE, "Scrolls", release.scrolls(hero));
    if (release.spell_pack) {
        char pack[SIDE_WIDTH + 2]; /* for the space after the last item, and the NUL */
        release.spell_pack(hero, pack, sizeof pack);
        print(SIDE, 9, GREY, "%s", pack);
    }
}

static void draw_foes(const struct game *game)
{
    int y = 10;
    for (struct foe foe = {0}; y <= FLOOR_HEIGHT && next_foe(game, &foe);) {
        if (!is_lit(game, foe.state->At))
            continue;
        const int64_t health = foe.breed->health - foe.state->Wounds;
        const int end =
            print(SIDE, y, foe.breed->colour, "%s %" PRId64 " ", foe.breed->name, health);
        if (is_burning(foe))
            print(end, y, ORANGE, "burning");
        else if (!foe.state->Awake)
            print(end, y, GREY, "asleep");
        draw_bar(SIDE, y + 1, SIDE_WIDTH, RED, health, foe.breed->health);
        y += 2;
    }
}

void draw_game(const struct game *game, const char *name)
{
    begin_frame(game);
    draw_floor(game);
    draw_hero(game->hero, name);
    draw_foes(game);
    draw_journal(game, FLOOR_HEIGHT + 2);
    if (game->settings->ShowKeys) {
        print_keys(1, SCREEN_HEIGHT - 1,
                   "[F5] save  [F9] load  [o] options  [q] title  [.] wait  [c] shut  [p] potion");
        if (release.cast)
            print_keys(65, SCREEN_HEIGHT - 1, "[f] fire");
    }
}
