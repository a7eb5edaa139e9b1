/* What a command is. Its row feeds the argument parser, `--help`, the man page and completion.
 *
 * To add one, define a `const struct command` in a file of its own, declare it at the end of this
 * header, and list it in commands.c. */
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

/* For every command that may read a project. */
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
    const char *example;          /* command lines, parted by '\n' */
    struct flag flags[MAX_FLAGS]; /* up to the first that has no name; --help is implied */
    enum exit_status (*run)(struct invocation *invocation);
};

/* The value of one of the command's flags: NULL if it was not given, and "" for a switch. */
const char *flag_value(const struct invocation *invocation, const char *name);

size_t flag_count(const struct command *command);

/* Whether the stream is a terminal that shows colour, and NO_COLOR does not forbid it. */
bool wants_colour(FILE *stream);

/* Runs a whole command line, prints its output and its report, and returns its status. */
enum exit_status command_line_run(int count, char **words);

/* Every command, in the order of the help, and then NULL. */
extern const struct command *const commands[];

/* Schemas */
extern const struct command init_command;
extern const struct command generate_command;
extern const struct command describe_command;
extern const struct command check_command;
extern const struct command diff_command;
extern const struct command publish_command;
extern const struct command explain_command;

/* Saves */
extern const struct command save_show_command;
extern const struct command save_pack_command;
extern const struct command save_diff_command;
extern const struct command save_size_command;
extern const struct command save_verify_command;
extern const struct command save_sample_command;

/* Stores */
extern const struct command store_list_command;
extern const struct command store_get_command;
extern const struct command store_put_command;
extern const struct command store_delete_command;
extern const struct command store_copy_command;
extern const struct command store_restore_command;

#endif
