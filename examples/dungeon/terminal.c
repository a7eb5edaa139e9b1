/* The little that the screens need of ncurses. */
#include "terminal.h"

#include <locale.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "saves.h"

static volatile sig_atomic_t is_closing;
static bool has_colour;
static int left;
static int top;

static void on_signal(int number)
{
    (void)number;
    is_closing = 1;
}

void terminal_open(void)
{
    const struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGHUP, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    setlocale(LC_CTYPE, "");
    initscr();
    start_color();
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    set_escdelay(50);
    timeout(100);
}

void terminal_close(void)
{
    endwin();
}

bool terminal_is_closing(void)
{
    return is_closing || !isatty(STDIN_FILENO);
}

static double seconds_since_last_call(void)
{
    static double last;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    const double seconds = last > 0 ? now - last : 0;
    last = now;
    return seconds;
}

int read_key(struct game *game)
{
    if (COLS < SCREEN_WIDTH || LINES < SCREEN_HEIGHT) {
        erase();
        set_ink(WHITE, BLACK, A_NORMAL);
        mvprintw(0, 0, "Make the window %d by %d or larger.", SCREEN_WIDTH, SCREEN_HEIGHT);
    }
    wint_t key;
    const int kind = get_wch(&key);
    saves_tick(game, seconds_since_last_call());
    if (kind == ERR || (kind == KEY_CODE_YES && key == KEY_RESIZE))
        return NO_KEY;
    game->autosaved = false;
    for (int i = 0; i < JOURNAL_LINES; i++)
        game->journal[i].is_fresh = false;
    return kind == KEY_CODE_YES ? SPECIAL((int)key) : (int)key;
}

bool key_direction(int key, enum direction *direction)
{
    static const int keys[DIRECTION_COUNT][3] = {
        [NORTH] = {SPECIAL(KEY_UP), 'w', 'k'},
        [EAST] = {SPECIAL(KEY_RIGHT), 'd', 'l'},
        [SOUTH] = {SPECIAL(KEY_DOWN), 's', 'j'},
        [WEST] = {SPECIAL(KEY_LEFT), 'a', 'h'},
    };
    for (enum direction each = NORTH; each < DIRECTION_COUNT; each++) {
        if (key == keys[each][0] || key == keys[each][1] || key == keys[each][2]) {
            *direction = each;
            return true;
        }
    }
    return false;
}

static int pair_of(int foreground, int background)
{
    return has_colour ? alloc_pair(foreground, background) : 0;
}

void begin_frame(const struct game *game)
{
    has_colour = COLORS >= 256 && game->settings->Theme != save_theme_Plain;
    left = (COLS - SCREEN_WIDTH) / 2;
    top = (LINES - SCREEN_HEIGHT) / 2;
    cchar_t blank;
    setcchar(&blank, L" ", A_NORMAL, (short)pair_of(WHITE, BLACK), NULL);
    bkgrndset(&blank);
    erase();
}

void set_ink(int foreground, int background, attr_t attributes)
{
    attr_set(attributes, (short)pair_of(foreground, background), NULL);
}

void print_inked(int x, int y, const char *text)
{
    mvaddstr(top + y, left + x, text);
}

int print(int x, int y, int colour, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    set_ink(colour, BLACK, A_NORMAL);
    print_inked(x, y, text);
    return getcurx(stdscr) - left;
}

void print_centred(int y, int colour, const char *text)
{
    print((SCREEN_WIDTH - (int)strlen(text)) / 2, y, colour, "%s", text);
}

void print_keys(int x, int y, const char *text)
{
    for (bool is_key = false; *text; is_key = !is_key) {
        const size_t size = strcspn(text, "[]");
        x = print(x, y, is_key ? GOLD : GREY, "%.*s", (int)size, text);
        text += size + (text[size] != '\0');
    }
}

void draw_bar(int x, int y, int width, int colour, int64_t part, int64_t whole)
{
    for (int i = 0; i < width; i++) {
        const bool is_full = (double)i * (double)whole < (double)part * width;
        set_ink(is_full ? colour : COAL, BLACK, A_NORMAL);
        if (has_colour)
            mvadd_wch(top + y, left + x + i, WACS_T_HLINE);
        else
            print_inked(x + i, y, is_full ? "=" : "-");
    }
}

void draw_panel(int x, int y, int width, int height, const char *title)
{
    set_ink(SLATE, BLACK, A_NORMAL);
    for (int row = 0; row < height; row++) {
        const bool is_first = row == 0;
        const bool is_last = row == height - 1;
        mvaddch(top + y + row, left + x,
                is_first ? ACS_ULCORNER : (is_last ? ACS_LLCORNER : ACS_VLINE));
        for (int column = 2; column < width; column++)
            addch(is_first || is_last ? ACS_HLINE : ' ');
        addch(is_first ? ACS_URCORNER : (is_last ? ACS_LRCORNER : ACS_VLINE));
    }
    print(x + 2, y, GOLD, " %s ", title);
}

void draw_journal(const struct game *game, int y)
{
    static const int colours[] = {
        [TONE_PLAIN] = WHITE, [TONE_GOOD] = GREEN, [TONE_BAD] = RED, [TONE_NEWS] = BLUE};
    for (int i = 0; i < JOURNAL_LINES; i++) {
        const struct journal_line *const line = &game->journal[i];
        print(1, y + i, line->is_fresh ? colours[line->tone] : GREY, "%s", line->text);
    }
}
