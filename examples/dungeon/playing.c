/* The screen on which the game is played. */
#include <inttypes.h>

#include "release.h"
#include "saves.h"
#include "screens.h"
#include "terminal.h"

/* Returns whether the key took a turn. */
static bool act(struct game *game, int key)
{
    enum direction direction;
    if (key_direction(key, &direction))
        return walk(game, direction);
    switch (key) {
    case '.':
    case ' ':
        return true;
    case 'p':
        return drink_potion(game);
    case 'c':
        return close_door(game);
    case 'f':
        return release.cast && release.cast(game);
    case 'o':
        settings_screen(game);
        return false;
    case SPECIAL(KEY_F(5)):
        saves_quicksave(game);
        return false;
    case SPECIAL(KEY_F(9)):
        saves_quickload(game);
        return false;
    default:
        return false;
    }
}

static void celebrate(struct game *game, const char *name)
{
    do {
        draw_game(game, name);
        draw_panel(7, 4, 44, 11, "The crown is yours");
        print(24, 6, GOLD, "o   o   o");
        print(24, 7, GOLD, "|\\_/ \\_/|");
        print(24, 8, GOLD, "|_______|");
        print(12, 10, WHITE, "Won in %" PRId64 " turns, with %" PRId64 " %s.", game->hero->Turn,
              release.money(game->hero), release.coin);
        print_keys(12, 12, "[Enter] play on");
    } while (read_key(game) != '\n' && !terminal_is_closing());
}

void play_screen(struct game *game, const char *name)
{
    while (!terminal_is_closing()) {
        draw_game(game, name);
        const int key = read_key(game);
        const bool had_crown = game->hero->HasCrown;
        if ((key == 'q' || key == ESCAPE) && saves_leave(game)) {
            clear_journal(game);
            return;
        }
        if (act(game, key)) {
            end_turn(game);
            if (game->hero->HasCrown && !had_crown)
                celebrate(game, name);
        }
    }
}
