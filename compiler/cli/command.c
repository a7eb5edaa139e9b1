/* Finds the command that a line names, checks its arguments, runs it and prints the outcome. */
#include "cli/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/help.h"
#include "store/backends/locate.h"
#include "support/files.h"
#include "support/suggest.h"

enum {
    OPERAND = 1,      /* getopt_long's code for a word that is no flag */
    FIRST_FLAG = 256, /* ours for a flag's long form is this plus its index */
};

static const struct location nowhere;

size_t flag_count(const struct command *command)
{
    size_t count = 0;
    while (count < MAX_FLAGS && command->flags[count].name)
        count++;
    return count;
}

const char *flag_value(const struct invocation *invocation, const char *name)
{
    for (size_t i = 0; i < flag_count(invocation->command); i++)
        if (strcmp(invocation->command->flags[i].name, name) == 0)
            return invocation->flag_values[i];
    return NULL;
}

bool wants_colour(FILE *stream)
{
    const char *const refusal = getenv("NO_COLOR");
    const char *const terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Refuses the command line, with `guess` as the help if there is one, and else with the usage. */
PRINTF_LIKE(3, 4)
static bool misused(struct invocation *invocation, const char *guess, const char *format, ...)
{
    struct pool *const pool = invocation->pool;
    va_list arguments;
    va_start(arguments, format);
    const char *const message = pool_vformat(pool, format, arguments);
    va_end(arguments);
    const char *help = "`savelore --help` lists the commands";
    if (guess)
        help = pool_format(pool, "did you mean `%s`?", guess);
    else if (invocation->command)
        help = pool_format(pool, "usage: %s", command_usage(pool, invocation->command));
    report_error(invocation->report, nowhere, "%s", message)->help = help;
    return false;
}

static bool refuse_flag(struct invocation *invocation, const char *word)
{
    const struct command *const command = invocation->command;
    if (optopt >= FIRST_FLAG)
        return misused(invocation, NULL, "--%s takes no value",
                       command->flags[optopt - FIRST_FLAG].name);
    /* A long flag with one dash is read as letters, so it is the whole word that is matched. */
    const char *const typed = pool_copy(invocation->pool, word, strcspn(word, "="));
    struct suggestion suggestion = {.typed = typed + strspn(typed, "-")};
    for (size_t i = 0; i < flag_count(command); i++)
        suggestion_offer(&suggestion, command->flags[i].name);
    suggestion_offer(&suggestion, "help");
    return misused(invocation,
                   suggestion.best ? pool_format(invocation->pool, "--%s", suggestion.best) : NULL,
                   "`savelore %s` has no flag %s", command->name, typed);
}

static bool take_flag(struct invocation *invocation, int code, const char *value)
{
    size_t index = 0;
    while (code != FIRST_FLAG + (int)index && code != invocation->command->flags[index].letter)
        index++;
    const struct flag *const flag = &invocation->command->flags[index];
    if (flag->value && !*value)
        return misused(invocation, NULL, "--%s needs a value", flag->name);
    if (flag->value && invocation->flag_values[index])
        return misused(invocation, NULL, "--%s is given twice", flag->name);
    invocation->flag_values[index] = value;
    if (!flag->choices)
        return true;
    struct suggestion suggestion = {.typed = value};
    for (const char *const *choice = flag->choices; *choice; choice++) {
        if (strcmp(*choice, value) == 0)
            return true;
        suggestion_offer(&suggestion, *choice);
    }
    return misused(invocation, suggestion.best, "--%s is %s, not `%s`", flag->name,
                   flag_choices(invocation->pool, flag), value);
}

/* Fills `options`, and returns the short forms. */
static const char *describe_flags(const struct invocation *invocation, struct option *options)
{
    /* '-' lets flags follow operands whatever the environment says; ':' silences getopt_long. */
    struct text letters = text_new(invocation->pool);
    text_add(&letters, "-:");
    for (size_t i = 0; i < flag_count(invocation->command); i++) {
        const struct flag *const flag = &invocation->command->flags[i];
        options[i] = (struct option){flag->name, flag->value ? required_argument : no_argument,
                                     NULL, FIRST_FLAG + (int)i};
        if (flag->letter)
            text_format(&letters, "%c%s", flag->letter, flag->value ? ":" : "");
    }
    return letters.data;
}

/* The first word is the last of the command's name. */
static bool read_arguments(struct invocation *invocation, int count, char **words)
{
    struct option options[MAX_FLAGS + 1] = {{0}};
    const char *const letters = describe_flags(invocation, options);
    const char **const operands = pool_allocate(invocation->pool, (size_t)count, sizeof *operands);
    invocation->operands = operands;
    for (int code, at = 1; (code = getopt_long(count, words, letters, options, NULL)) != -1;
         at = optind) {
        if (code == '?')
            return refuse_flag(invocation, words[at]);
        if (code == OPERAND)
            operands[invocation->operand_count++] = optarg;
        else if (!take_flag(invocation, code == ':' ? optopt : code,
                            code != ':' && optarg ? optarg : ""))
            return false;
    }
    while (optind < count)
        operands[invocation->operand_count++] = words[optind++];
    return true;
}

static bool check_arguments(struct invocation *invocation)
{
    const struct command *const command = invocation->command;
    if (invocation->operand_count < command->min_operands)
        return misused(invocation, NULL, "`savelore %s` needs %s", command->name,
                       command->operands);
    if (invocation->operand_count > command->max_operands) {
        const char *const extra = invocation->operands[command->max_operands];
        /* The shell may have split a connection string, and any part may be of its password. */
        for (size_t i = 0; i <= command->max_operands; i++)
            if (svl_looks_like_database(invocation->operands[i]))
                return misused(invocation, NULL, "there are too many arguments for `savelore %s`",
                               command->name);
        return misused(invocation, NULL, "`%s` is one argument too many for `savelore %s`", extra,
                       command->name);
    }
    for (size_t i = 0; i < flag_count(command); i++)
        if (command->flags[i].is_required && !invocation->flag_values[i])
            return misused(invocation, NULL, "`savelore %s` needs --%s", command->name,
                           command->flags[i].name);
    return true;
}

static bool is_group(const char *word)
{
    for (size_t i = 0; commands[i]; i++)
        if (name_in_group(commands[i], word))
            return true;
    return false;
}

/* `group` may be NULL. */
static bool find_command(struct invocation *invocation, const char *group, const char *word)
{
    struct pool *const pool = invocation->pool;
    struct suggestion suggestion = {.typed = word};
    for (size_t i = 0; commands[i]; i++) {
        const char *const name = group ? name_in_group(commands[i], group) : commands[i]->name;
        if (name && strcmp(name, word) == 0) {
            invocation->command = commands[i];
            return true;
        }
        if (name)
            suggestion_offer(&suggestion, pool_copy(pool, name, strcspn(name, " ")));
    }
    if (!group) {
        suggestion_offer(&suggestion, "--help");
        suggestion_offer(&suggestion, "--version");
    }
    return misused(invocation, suggestion.best, "`savelore%s%s` has no command `%s`",
                   group ? " " : "", group ? group : "", word);
}

static enum exit_status dispatch(struct invocation *invocation, int count, char **words)
{
    if (count > 1 && strcmp(words[1], "--version") == 0) {
        text_add(invocation->out, "savelore " SAVELORE_VERSION "\n");
        return STATUS_FINE;
    }
    bool wants_help = count > 1 && strcmp(words[1], "help") == 0;
    int at = wants_help ? 2 : 1;
    for (int i = at; i < count && strcmp(words[i], "--") != 0; i++)
        wants_help = wants_help || asks_for_help(words[i]);
    const char *const group = at < count && is_group(words[at]) ? words[at++] : NULL;
    if (at >= count || asks_for_help(words[at])) {
        struct text overview = text_new(invocation->pool);
        help_overview(wants_help ? invocation->out : &overview, group);
        fputs(overview.data, stderr);
        return wants_help ? STATUS_FINE : STATUS_FAILED;
    }
    if (!find_command(invocation, group, words[at]))
        return STATUS_FAILED;
    if (wants_help) {
        help_command(invocation->out, invocation->command);
        return STATUS_FINE;
    }
    if (!read_arguments(invocation, count - at, words + at) || !check_arguments(invocation))
        return STATUS_FAILED;
    return invocation->command->run(invocation);
}

enum exit_status command_line_run(int count, char **words)
{
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    struct text out = text_new(&pool);
    struct invocation invocation = {.pool = &pool, .report = &report, .out = &out};
    enum exit_status status = dispatch(&invocation, count, words);
    if (!file_write("-", out.data, out.size, &report))
        status = STATUS_FAILED;

    struct text messages = text_new(&pool);
    const bool colour = wants_colour(stderr);
    for (size_t i = 0; i < report.count; i++)
        diagnostic_print(&messages, report.items[i], colour);
    fputs(messages.data, stderr);
    pool_free(&pool);
    return status;
}
