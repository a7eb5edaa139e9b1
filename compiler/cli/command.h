/* What a command is, and what it is given when it runs. Its `struct command` feeds the argument
 * parser, `--help`, the man page and completion.
 *
 * To add a command, define a `const struct command` in this folder, and list it in commands.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stdio.h>

#include "support/diagnostics.h"

enum exit_status {
    STATUS_FINE = 0,
    STATUS_FOUND = 1,  /* a breaking change, a difference, or a save that does not load */
    STATUS_FAILED = 2, /* the job could not be done, and the report says why */
};

enum {
    MAX_FLAGS = 8
};

struct flag {
    const char *name;  /* without its "--" */
    const char *value; /* what it takes, such as "FILE" or "DIR"; NULL for a switch */
    const char *help;
    const char *const *choices; /* the only values allowed, ended by NULL; or NULL for any */
    char letter;                /* its short form, or 0 */
    bool is_required;
};

/* The flag of every command that may read a project. */
#define CONFIG_FLAG                                                                         \
    {                                                                                       \
        .name = "config", .value = "FILE",                                                  \
        .help = "the project's config (default: savelore.yaml, here or in a folder above)", \
    }

/* One run of a command, whose flags and number of operands have been checked. */
struct invocation {
    const struct command *command;
    const char *const *operands;
    size_t operand_count;
    const char *flag_values[MAX_FLAGS];
    struct pool *pool;
    struct report *report; /* printed to standard error when the command returns */
    struct text *out;      /* written to standard output before that; a failed write is status 2 */
};

struct command {
    const char *name;     /* one word, or a group and a word, as in "save show" */
    const char *operands; /* as the usage shows them, such as "OLD [NEW]"; or NULL */
    size_t min_operands;
    size_t max_operands;          /* SIZE_MAX for any number */
    const char *summary;          /* one short line, with no capital or full stop */
    const char *details;          /* sentences, which the help wraps; '\n' starts a paragraph */
    const char *example;          /* command lines, with '\n' between them */
    struct flag flags[MAX_FLAGS]; /* ended by one with no name; --help is implied */
    enum exit_status (*run)(struct invocation *invocation);
};

/* The value of one of the command's flags: NULL if it was not given, and "" for a switch. */
const char *flag_value(const struct invocation *invocation, const char *name);

size_t flag_count(const struct command *command);

/* Whether the stream is a terminal that shows colour, and NO_COLOR does not forbid it. */
bool wants_colour(FILE *stream);

#endif
