/* Asks for a new hero's name and calling. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "release.h"
#include "saves.h"
#include "screens.h"
#include "terminal.h"

struct form {
    wchar_t letters[NAME_COLUMNS + 1];
    char name[NAME_COLUMNS * MB_LEN_MAX + 1];
    save_calling calling;
};

static void draw_form(const struct game *game, const struct form *form)
{
    begin_frame(game);
    draw_panel(15, 5, 50, 9 + save_calling_count, "A new hero");
    print(20, 7, GREY, "Name");
    print(print(28, 7, WHITE, "%s", form->name), 7, GOLD, "_");
    for (save_calling calling = 0; calling < save_calling_count; calling++) {
        const bool is_chosen = calling == form->calling;
        print(18, 9 + (int)calling, is_chosen ? GOLD : WHITE, "%c %s", is_chosen ? '>' : ' ',
              save_calling_name(calling));
        print(28, 9 + (int)calling, GREY, "%s", release.callings[calling].pitch);
    }
    print_keys(20, 11 + save_calling_count, "[Up Down] choose  [Enter] begin  [Esc] back");
    draw_journal(game, 19);
}

static void edit_form(struct form *form, int key)
{
    const size_t length = wcslen(form->letters);
    const int width = key > 0 ? wcwidth((wchar_t)key) : -1;
    if (key == SPECIAL(KEY_UP) && form->calling > 0)
        form->calling--;
    else if (key == SPECIAL(KEY_DOWN) && form->calling + 1 < save_calling_count)
        form->calling++;
    else if ((key == SPECIAL(KEY_BACKSPACE) || key == 127 || key == '\b') && length > 0)
        form->letters[length - 1] = L'\0';
    else if (width >= 0 && length < NAME_COLUMNS && (key != ' ' || length > 0) &&
             wcswidth(form->letters, length) + width <= NAME_COLUMNS)
        form->letters[length] = (wchar_t)key;
    wcstombs(form->name, form->letters, sizeof form->name);
}

static bool is_free(struct game *game, const char *name, svl_slots taken)
{
    for (size_t i = 0; i < taken.count; i++) {
        if (strcmp(taken.items[i].name, name) == 0) {
            say(game, TONE_BAD, "There is a hero of that name already.");
            return false;
        }
    }
    if (!name[0])
        say(game, TONE_BAD, "Type a name first.");
    return name[0] != '\0';
}

void new_hero_screen(struct game *game, svl_slots taken)
{
    struct form form = {0};
    for (int key = NO_KEY; key != ESCAPE && !terminal_is_closing();) {
        draw_form(game, &form);
        key = read_key(game);
        if (key != NO_KEY)
            clear_journal(game);
        edit_form(&form, key);
        if (key == '\n' && is_free(game, form.name, taken) &&
            saves_enter(game, form.name, form.calling)) {
            play_screen(game, form.name);
            return;
        }
    }
}
