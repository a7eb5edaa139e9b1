/* Other programs, and the terminal, on Linux, macOS and the like. */
#include "os/process.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool is_hidden(const char *setting, const char *const *hidden)
{
    for (; *hidden; hidden++)
        if (strncmp(setting, *hidden, strlen(*hidden)) == 0 && setting[strlen(*hidden)] == '=')
            return true;
    return false;
}

/* Returns a list for the caller to free, or NULL for lack of memory. */
static char **environment_without(const char *const *hidden)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **const kept = calloc(count + 1, sizeof *kept);
    for (size_t from = 0, to = 0; kept && from < count; from++)
        if (!is_hidden(environ[from], hidden))
            kept[to++] = environ[from];
    return kept;
}

const char *svl_process_run(const char *const *arguments, const char *const *hidden,
                            FILE *const streams[3], bool *succeeded)
{
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code != 0)
        return strerror(code);
    char **const environment = environment_without(hidden);
    code = environment ? 0 : ENOMEM;
    for (int i = 0; code == 0 && i < 3; i++)
        code = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child = 0;
    if (code == 0)
        code = posix_spawnp(&child, arguments[0], &actions, NULL, (char **)arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    free(environment);
    int status = 0;
    if (code == 0 && waitpid(child, &status, 0) != child)
        code = errno;
    *succeeded = code == 0 && status == 0;
    return code == 0 ? NULL : strerror(code);
}

bool svl_stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

size_t svl_stream_waiting_bytes(FILE *stream)
{
    int waiting = 0;
    return ioctl(fileno(stream), FIONREAD, &waiting) == 0 && waiting > 0 ? (size_t)waiting : 0;
}

const char *svl_stream_write(FILE *stream, const void *data, size_t size)
{
    return fwrite(data, 1, size, stream) == size && fflush(stream) == 0 ? NULL : strerror(errno);
}
