/* The last few things that the game told the player. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "game.h"

/* Takes as many whole words of `text` as fit a line, and returns the rest. */
static const char *add_line(struct game *game, enum tone tone, const char *text)
{
    size_t size = strlen(text);
    if (size > JOURNAL_WIDTH) {
        for (size = JOURNAL_WIDTH; size > 0 && text[size] != ' ';)
            size--;
        size = size ? size : JOURNAL_WIDTH;
    }
    struct journal_line *const last = &game->journal[JOURNAL_LINES - 1];
    memmove(game->journal, game->journal + 1, sizeof game->journal - sizeof *last);
    snprintf(last->text, sizeof last->text, "%.*s", (int)size, text);
    last->tone = tone;
    last->is_fresh = true;
    return text + size + (text[size] == ' ');
}

void say(struct game *game, enum tone tone, const char *format, ...)
{
    char text[JOURNAL_LINES * JOURNAL_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *rest = text; *rest;)
        rest = add_line(game, tone, rest);
}

void clear_journal(struct game *game)
{
    memset(game->journal, 0, sizeof game->journal);
}
