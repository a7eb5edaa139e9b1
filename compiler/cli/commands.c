/* The table of commands. */
#include "cli/command.h"

const struct command *const commands[] = {
    /* Schemas */

    /* Saves */

    /* Stores */

    NULL,
};
