/* The text of `--help`, and the parts of it that usage errors and the manual also show. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

/* The part of the command's name after `group` and a space, or NULL if it is not in that group. */
const char *name_in_group(const struct command *command, const char *group);

/* Such as "savelore diff OLD [NEW] [--format FORMAT]". */
const char *command_usage(struct pool *pool, const struct command *command);

/* The flag's choices, as in "text or json". */
const char *flag_choices(struct pool *pool, const struct flag *flag);

/* Lists the commands of `table`, which ends in NULL: those of `group`, or all if that is NULL. */
void help_overview(struct text *out, const struct command *const *table, const char *group);

void help_command(struct text *out, const struct command *command);

/* Adds the words, wrapped for a terminal, and a newline. The first line goes on from column
 * `indent`, and the others are indented to it. */
void add_wrapped(struct text *out, const char *words, size_t indent);

#endif
