/* The few functions that any command may call. */
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

#include "os/process.h"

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
    return svl_stream_is_terminal(stream) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
