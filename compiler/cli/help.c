/* Lays out commands and their flags as text for a terminal. */
#include "cli/help.h"

#include <string.h>

enum {
    WIDTH = 80,
    COMMAND_COLUMN = 18,
    FLAG_COLUMN = 22,
};

const char *name_in_group(const struct command *command, const char *group)
{
    const size_t size = strlen(group);
    const bool is_member = strncmp(command->name, group, size) == 0 && command->name[size] == ' ';
    return is_member ? command->name + size + 1 : NULL;
}

const char *command_usage(struct pool *pool, const struct command *command)
{
    struct text usage = text_new(pool);
    text_format(&usage, "savelore %s", command->name);
    if (command->operands)
        text_format(&usage, " %s", command->operands);
    for (size_t i = 0; i < flag_count(command); i++) {
        const struct flag *const flag = &command->flags[i];
        text_add(&usage, flag->is_required ? " " : " [");
        if (flag->letter)
            text_format(&usage, "-%c", flag->letter);
        else
            text_format(&usage, "--%s", flag->name);
        if (flag->value)
            text_format(&usage, " %s", flag->value);
        text_add(&usage, flag->is_required ? "" : "]");
    }
    return usage.data;
}

const char *flag_choices(struct pool *pool, const struct flag *flag)
{
    struct text list = text_new(pool);
    for (const char *const *choice = flag->choices; *choice; choice++)
        text_format(&list, "%s%s", list.size == 0 ? "" : choice[1] ? ", " : " or ", *choice);
    return list.data;
}

void add_wrapped(struct text *out, const char *words, size_t indent)
{
    size_t column = indent;
    while (*words) {
        const size_t size = strcspn(words, " \n");
        if (column > indent && column + 1 + size > WIDTH) {
            text_format(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            text_add_char(out, ' ');
            column++;
        }
        text_add_bytes(out, words, size);
        column += size;
        words += size;
        if (*words == '\n') {
            text_format(out, "\n\n%*s", (int)indent, "");
            column = indent;
        }
        words += *words != '\0';
    }
    text_add_char(out, '\n');
}

static void add_row(struct text *out, const char *label, const char *words, int column)
{
    text_format(out, "  %-*s  ", column - 4, label);
    add_wrapped(out, words, (size_t)column);
}

static void add_example(struct text *out, const char *lines)
{
    text_format(out, "\nExample:\n  %s\n", printable_lines(out->pool, lines, "\n  "));
}

void help_overview(struct text *out, const struct command *const *table, const char *group)
{
    const char *const program = group ? pool_format(out->pool, "savelore %s", group) : "savelore";
    const char *example = "savelore init\nsavelore generate --out generated\nsavelore publish 1.0";
    text_format(out, "Usage: %s COMMAND [ARGUMENT...]\n\n", program);
    if (!group)
        text_add(out,
                 "Turns a Verse schema into C that saves, loads and migrates, and refuses the\n"
                 "changes that would strand a player's save.\n\n");
    text_add(out, "Commands:\n");
    for (size_t i = 0, shown = 0; table[i]; i++) {
        if (group && !name_in_group(table[i], group))
            continue;
        add_row(out, table[i]->name, table[i]->summary, COMMAND_COLUMN);
        if (group && shown++ == 0)
            example = table[i]->example;
    }
    text_add(out, "\nFlags:\n");
    add_row(out, "-h, --help", "show this help; after a command, show its own", COMMAND_COLUMN);
    if (!group)
        add_row(out, "--version", "show the version", COMMAND_COLUMN);
    add_example(out, example);
    text_add(out, "\nExit status:\n"
                  "  0  fine\n"
                  "  1  a breaking change, a difference, or a save that does not load\n"
                  "  2  the job could not be done\n");
}

static void add_flag(struct text *out, const struct flag *flag)
{
    struct text label = text_new(out->pool);
    if (flag->letter)
        text_format(&label, "-%c, ", flag->letter);
    text_format(&label, "--%s", flag->name);
    if (flag->value)
        text_format(&label, " %s", flag->value);
    const char *words = flag->help;
    if (flag->choices)
        words = pool_format(out->pool, "%s: %s", words, flag_choices(out->pool, flag));
    add_row(out, label.data, words, FLAG_COLUMN);
}

void help_command(struct text *out, const struct command *command)
{
    text_format(out, "Usage: %s\n\n", command_usage(out->pool, command));
    add_wrapped(out, command->details, 0);
    text_add(out, "\nFlags:\n");
    for (size_t i = 0; i < flag_count(command); i++)
        add_flag(out, &command->flags[i]);
    add_row(out, "-h, --help", "show this help", FLAG_COLUMN);
    add_example(out, command->example);
}
