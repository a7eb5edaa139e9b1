/* The options, which all slots share. */
#include "saves.h"
#include "screens.h"
#include "terminal.h"

static void draw_settings(const struct game *game)
{
    const save_settings *const settings = game->settings;
    const bool is_known = save_theme_is_known(settings->Theme);
    begin_frame(game);
    draw_panel(19, 6, 42, 11, "Options, for every hero");
    print_keys(24, 8, "[1] Colours");
    print(40, 8, WHITE, "%s", is_known ? save_theme_name(settings->Theme) : "?");
    print_keys(24, 10, "[2] Autosave");
    print(40, 10, WHITE, settings->Autosave ? "on" : "off");
    print_keys(24, 12, "[3] List of keys");
    print(40, 12, WHITE, settings->ShowKeys ? "shown" : "hidden");
    print_keys(24, 14, "[Enter] back");
}

void settings_screen(struct game *game)
{
    save_settings *const settings = saves_edit_settings(game);
    int key = NO_KEY;
    while (key != '\n' && key != ESCAPE && key != 'q' && !terminal_is_closing()) {
        draw_settings(game);
        key = read_key(game);
        if (key == '1')
            settings->Theme = (settings->Theme + 1) % save_theme_count;
        else if (key == '2')
            settings->Autosave = !settings->Autosave;
        else if (key == '3')
            settings->ShowKeys = !settings->ShowKeys;
    }
    saves_keep_settings(game);
}
