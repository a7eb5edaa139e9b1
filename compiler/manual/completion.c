/* Prints the bash completion: the script from standard input, then the words that it looks up. */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/help.h"

/* Gives the first word of a command's name, or NULL if the previous command starts with it too. */
static const char *new_first_word(struct pool *pool, size_t index)
{
    const char *const name = commands[index]->name;
    const char *const word = pool_copy(pool, name, strcspn(name, " "));
    return index > 0 && name_in_group(commands[index - 1], word) ? NULL : word;
}

static void print_group(const char *group)
{
    printf("    '%s') echo", group);
    for (size_t i = 0; commands[i]; i++)
        if (name_in_group(commands[i], group))
            printf(" %s", name_in_group(commands[i], group));
    puts(" --help ;;");
}

static void print_command(const struct command *command)
{
    printf("    '%s') echo", command->name);
    for (size_t i = 0; i < flag_count(command); i++)
        printf(" --%s", command->flags[i].name);
    puts(" --help ;;");
    for (size_t i = 0; i < flag_count(command); i++) {
        const struct flag *const flag = &command->flags[i];
        if (!flag->choices)
            continue;
        printf("    '%s --%s') echo", command->name, flag->name);
        for (const char *const *choice = flag->choices; *choice; choice++)
            printf(" %s", *choice);
        puts(" ;;");
    }
}

int main(void)
{
    struct pool pool = {0};
    for (int character = getchar(); character != EOF; character = getchar())
        putchar(character);

    fputs("\n_savelore_words() {\n    case $1 in\n    '') echo", stdout);
    for (size_t i = 0; commands[i]; i++)
        if (new_first_word(&pool, i))
            printf(" %s", new_first_word(&pool, i));
    puts(" --help --version ;;");
    for (size_t i = 0; commands[i]; i++) {
        const char *const word = new_first_word(&pool, i);
        if (word && name_in_group(commands[i], word))
            print_group(word);
        print_command(commands[i]);
    }
    puts("    *) return 1 ;;\n    esac\n}");
    pool_free(&pool);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
