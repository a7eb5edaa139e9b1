/* A small dungeon that shows how a game saves with Savelore. Start with saves.c. */
#include <stdlib.h>
#include <unistd.h>

#include "saves.h"
#include "screens.h"
#include "terminal.h"

static int fail(const char *what, const char *why)
{
    fprintf(stderr, "dungeon: %s: %s\n", what, why);
    return EXIT_FAILURE;
}

int main(void)
{
    struct game game = {0};
    svl_error error;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return fail("cannot start", "the game needs a terminal");
    if (saves_open(&game, &error) != SVL_OK)
        return fail("cannot open the saves", error.message);
    terminal_open();
    title_screen(&game);
    terminal_close();
    if (saves_close(&game, &error) != SVL_OK)
        return fail("cannot save", error.message);
    return EXIT_SUCCESS;
}
