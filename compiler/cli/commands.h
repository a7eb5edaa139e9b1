/* The table of commands, for main.c and the manual. The commands themselves do not use it. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

/* Every command, in the order of the help, and then NULL. */
extern const struct command *const commands[];

#endif
