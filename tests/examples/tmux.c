/* A program in a real terminal. */
#include "tmux.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/sandbox.h"

/* With -N, no command starts a server of its own. */
#define TMUX "tmux -u -N -S tmux.socket "

enum {
    PATIENCE_SECONDS = 60
};

/* Paces a wait, and returns false once it has lasted too long. */
static bool keep_waiting(time_t start)
{
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    return time(NULL) - start < PATIENCE_SECONDS;
}

/* With -D the server stays in the test's process group, which Check ends if the test fails. */
void tmux_enter(void)
{
    sandbox_enter();
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("SHELL", "/bin/sh", 1);
    write_file("tmux.conf", "set -g status off\n"
                            "set -g default-terminal screen-256color\n");
    run_expecting(0, "tmux -u -D -S tmux.socket -f tmux.conf &");
    for (const time_t start = time(NULL); run(TMUX "list-sessions").status != 0;)
        ck_assert_msg(keep_waiting(start), "tmux did not start");
}

void tmux_leave(void)
{
    run_expecting(0, TMUX "kill-server");
    sandbox_leave();
}

void tmux_start(const char *command)
{
    write_file("command", command);
    write_file("start", "echo $$ >pid; exec 2>errors; . ./command");
    write_file("pane", "sh start; printf '\\r\\nEnded with %d.' $?; exec cat");
    run_expecting(0, TMUX "new-session -d -x 80 -y 24 sh pane");
}

void tmux_press(const char *keys)
{
    run_expecting(0, TMUX "send-keys %s", keys);
}

const char *tmux_await(const char *text)
{
    const char *before = "";
    for (const time_t start = time(NULL);;) {
        const char *const screen = run_expecting(0, TMUX "capture-pane -p").out;
        if (strstr(screen, text) && strcmp(screen, before) == 0)
            return screen;
        before = screen;
        ck_assert_msg(keep_waiting(start), "no \"%s\" on:\n%.3000s%.600s", text, screen,
                      read_file("errors", NULL));
    }
}

void tmux_resize(int columns, int rows)
{
    run_expecting(0, TMUX "resize-window -x %d -y %d", columns, rows);
}

void tmux_signal(const char *name)
{
    run_expecting(0, "kill -s %s \"$(cat pid)\"", name);
}

void tmux_await_end(int status)
{
    char ending[32];
    snprintf(ending, sizeof ending, "Ended with %d.", status);
    const char *const screen = tmux_await("Ended with");
    ck_assert_str_eq(read_file("errors", NULL), "");
    assert_contains(screen, ending);
    run_expecting(0, TMUX "kill-session");
}
