/* The title screen: a line for each slot, newest first, and one to start a hero. */
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "release.h"
#include "saves.h"
#include "screens.h"
#include "terminal.h"

enum {
    PAGE_ROWS = 6,
    FIRST_ROW = 12
};

struct menu {
    svl_arena arena;
    svl_slots slots;
    size_t chosen; /* slots.count is the new hero's row */
    struct summary {
        svl_status status;
        save_hero hero;
    } page[PAGE_ROWS];
};

static size_t first_on_page(const struct menu *menu)
{
    return menu->chosen - menu->chosen % PAGE_ROWS;
}

static void read_menu(struct game *game, struct menu *menu)
{
    svl_arena_reset(&menu->arena);
    menu->slots = saves_list(game, &menu->arena);
    if (menu->chosen > menu->slots.count)
        menu->chosen = menu->slots.count;
    for (size_t row = 0, i = first_on_page(menu); row < PAGE_ROWS && i < menu->slots.count;
         row++, i++) {
        struct summary *const summary = &menu->page[row];
        summary->status = saves_peek(game, menu->slots.items[i].name, &summary->hero, &menu->arena);
    }
}

static void draw_banner(void)
{
    static const char *const rows[] = {
        "###  #  # #  #  ### ####  ##  #  #", "#  # #  # ## # #    #    #  # ## #",
        "#  # #  # # ## # ## ###  #  # # ##", "#  # #  # #  # #  # #    #  # #  #",
        "###   ##  #  #  ### ####  ##  #  #",
    };
    static const int flame[] = {221, 220, 214, 208, 166};
    for (int y = 0; y < 5; y++) {
        set_ink(flame[y], flame[y], A_NORMAL);
        for (int x = 0; rows[y][x]; x++) {
            if (rows[y][x] == '#')
                print_inked(6 + 2 * x, 3 + y, "##");
        }
    }
    print_centred(1, GREY, "S A V E L O R E");
    print_centred(9, WHITE, release.motto);
}

static void draw_summary(int y, const svl_slot *slot, const struct summary *summary)
{
    if (summary->status != SVL_OK) {
        print(23, y, RED, "This save cannot be read. Enter tells why.");
        return;
    }
    const save_hero *const hero = &summary->hero;
    const time_t saved_at = (time_t)(slot->saved_at / 1000);
    struct tm local;
    char when[32] = "";
    if (localtime_r(&saved_at, &local))
        strftime(when, sizeof when, "%b %e %H:%M", &local);
    print(23, y, WHITE, "Level %" PRId64 " %s", hero->Level, calling_name(hero));
    if (hero->HasCrown)
        print(42, y, GOLD, "Crowned");
    else
        print(42, y, WHITE, "Floor %" PRId64, hero->Depth + 1);
    print(52, y, GOLD, "%4" PRId64 " %s", release.money(hero), release.coin);
    print(64, y, GREY, "%s", when);
}

static void draw_menu(const struct game *game, const struct menu *menu)
{
    const size_t first = first_on_page(menu);
    char title[32];
    snprintf(title, sizeof title, "Release %s", release.name);
    begin_frame(game);
    draw_banner();
    draw_panel(1, FIRST_ROW - 1, SCREEN_WIDTH - 2, PAGE_ROWS + 2, title);
    for (size_t i = first; i < first + PAGE_ROWS && i <= menu->slots.count; i++) {
        const int y = FIRST_ROW + (int)(i - first);
        const bool is_slot = i < menu->slots.count;
        print(3, y, i == menu->chosen ? GOLD : WHITE, "%c %s", i == menu->chosen ? '>' : ' ',
              is_slot ? menu->slots.items[i].name : "New hero");
        if (is_slot)
            draw_summary(y, &menu->slots.items[i], &menu->page[i - first]);
    }
    if (first + PAGE_ROWS <= menu->slots.count)
        print(3, FIRST_ROW + PAGE_ROWS, GREY, " more ");
    draw_journal(game, FIRST_ROW + PAGE_ROWS + 1);
    print_keys(2, SCREEN_HEIGHT - 1,
               "[Enter] play  [n] new hero  [r] restore backup  [x] delete  [o] options  [q] quit");
}

static bool confirm(struct game *game, const struct menu *menu, const char *question)
{
    int key = NO_KEY;
    say(game, TONE_BAD, "%s %s? (y/n)", question, menu->slots.items[menu->chosen].name);
    while (key == NO_KEY && !terminal_is_closing()) {
        draw_menu(game, menu);
        key = read_key(game);
    }
    clear_journal(game);
    return key == 'y';
}

static void choose(struct game *game, struct menu *menu, int key)
{
    const size_t rows = menu->slots.count + 1;
    const char *const name =
        menu->chosen < menu->slots.count ? menu->slots.items[menu->chosen].name : NULL;
    enum direction direction;
    if (key_direction(key, &direction)) {
        menu->chosen = (menu->chosen + rows + (direction == SOUTH) - (direction == NORTH)) % rows;
    } else if (key == 'n' || (key == '\n' && !name)) {
        new_hero_screen(game, menu->slots);
        menu->chosen = 0;
    } else if (key == '\n' && saves_enter(game, name, save_calling_Knight)) {
        play_screen(game, name);
        menu->chosen = 0;
    } else if (key == 'r' && name && confirm(game, menu, "Go back one save with")) {
        saves_restore(game, name);
    } else if (key == 'x' && name && confirm(game, menu, "Delete every save of")) {
        saves_delete(game, name);
    } else if (key == 'o') {
        settings_screen(game);
    }
}

void title_screen(struct game *game)
{
    struct menu menu = {0};
    read_menu(game, &menu);
    for (int key = NO_KEY; key != 'q' && !terminal_is_closing();) {
        draw_menu(game, &menu);
        key = read_key(game);
        if (key != NO_KEY) {
            clear_journal(game);
            choose(game, &menu, key);
            read_menu(game, &menu);
        }
    }
    svl_arena_free(&menu.arena);
}
