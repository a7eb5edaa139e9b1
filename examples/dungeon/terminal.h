/* A screen of 80 by 24 in the middle of the terminal, and its keyboard. */
#ifndef DUNGEON_TERMINAL_H
#define DUNGEON_TERMINAL_H

#include <curses.h>

#include "game.h"

enum {
    SCREEN_WIDTH = 80,
    SCREEN_HEIGHT = 24
};

/* Of the 256 that terminals share. */
enum colour {
    BLACK = 233,
    COAL = 236,
    SLATE = 240,
    GREY = 245,
    WHITE = 253,
    RED = 203,
    ORANGE = 208,
    GOLD = 220,
    GREEN = 114,
    BLUE = 75
};

/* A key is a character, SPECIAL(KEY_...) or one of these. */
#define SPECIAL(code) (-(code))
enum {
    NO_KEY = 0,
    ESCAPE = 27
};

void terminal_open(void);
void terminal_close(void);

/* Whether a signal or a lost terminal has asked the game to end. */
bool terminal_is_closing(void);

/* Shows what was drawn and waits a moment for a key. Saving goes on meanwhile. The arrows, WASD
 * and HJKL all give a direction. */
int read_key(struct game *game);
bool key_direction(int key, enum direction *direction);

void begin_frame(const struct game *game);
void set_ink(int foreground, int background, attr_t attributes);

/* Returns the column after the text. */
int print(int x, int y, int colour, const char *format, ...) __attribute__((format(printf, 4, 5)));
void print_inked(int x, int y, const char *text);
void print_centred(int y, int colour, const char *text);

/* Text such as "[q] quit", with what is in brackets picked out. */
void print_keys(int x, int y, const char *text);
void draw_bar(int x, int y, int width, int colour, int64_t part, int64_t whole);
void draw_panel(int x, int y, int width, int height, const char *title);
void draw_journal(const struct game *game, int y);

#endif
