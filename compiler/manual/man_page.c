/* Prints the man page, from the table of commands. */
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/help.h"

/* Prints text for troff, with `line_break` for each newline in it, and ends the line. */
static void print_text(const char *text, const char *line_break)
{
    /* The leading escape keeps a dot or quote from being read as a request. */
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '\n')
            printf("%s\\&", line_break);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\'')
            fputs("\\(aq", stdout);
        else if (*text == '`')
            fputs("\\(ga", stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_paragraphs(const char *text)
{
    print_text(text, "\n.PP\n");
}

static void print_flag(struct pool *pool, const struct flag *flag)
{
    puts(".TP\n.B");
    const char *const letter = flag->letter ? pool_format(pool, "-%c, ", flag->letter) : "";
    print_paragraphs(
        pool_format(pool, "%s--%s %s", letter, flag->name, flag->value ? flag->value : ""));
    print_paragraphs(flag->choices
                         ? pool_format(pool, "%s: %s", flag->help, flag_choices(pool, flag))
                         : flag->help);
}

static void print_command(struct pool *pool, const struct command *command)
{
    printf(".SS %s\n.B\n", command->name);
    print_paragraphs(command_usage(pool, command));
    puts(".PP");
    print_paragraphs(command->details);
    for (size_t i = 0; i < flag_count(command); i++)
        print_flag(pool, &command->flags[i]);
    puts(".PP\nExample:\n.RS\n.EX");
    print_text(command->example, "\n");
    puts(".EE\n.RE");
}

int main(void)
{
    struct pool pool = {0};
    puts(".TH SAVELORE 1 \"\" \"Savelore " SAVELORE_VERSION "\"\n"
         ".nh\n.ad l\n"
         ".SH NAME\n"
         "savelore \\- schema compiler for game save data\n"
         ".SH SYNOPSIS\n"
         ".B savelore\n.IR COMMAND \" [\" ARGUMENT ...]\n.br\n"
         ".B savelore\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n"
         ".B savelore \\-\\-version\n"
         ".SH DESCRIPTION\n"
         "A game declares its save data in the persistable subset of Verse.\n"
         ".B savelore\n"
         "checks the declarations against every published release, and writes C structs with\n"
         "functions that save, load and migrate them. It also reads and edits saves and stores.\n"
         ".SH COMMANDS");
    for (size_t i = 0; commands[i]; i++)
        print_command(&pool, commands[i]);
    puts(".SH EXIT STATUS\n"
         ".TP\n.B 0\nFine.\n"
         ".TP\n.B 1\nA breaking change, a difference, or a save that does not load.\n"
         ".TP\n.B 2\nThe job could not be done.\n"
         ".SH FILES\n"
         ".TP\n.I savelore.yaml\n"
         "The project's settings, found in the current folder or above it.\n"
         ".TP\n.I savelore.lock\n"
         "The published releases. Commit it, and never edit it.\n"
         ".SH ENVIRONMENT\n"
         ".TP\n.B NO_COLOR\n"
         "Turns off colour.");
    pool_free(&pool);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
