/* The `savelore` command. */
#include "cli/command.h"

int main(int argc, char **argv)
{
    return (int)command_line_run(argc, argv);
}
