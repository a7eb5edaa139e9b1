/* A program in a real terminal of 80 by 24: a tmux server whose socket is in the sandbox. */
#ifndef TESTS_EXAMPLES_TMUX_H
#define TESTS_EXAMPLES_TMUX_H

/* A fixture, which includes the sandbox. */
void tmux_enter(void);
void tmux_leave(void);

/* Runs a line of shell in a new terminal, with its standard error in the file `errors`. */
void tmux_start(const char *command);

/* `keys` are tmux's names, such as "F5 Enter"; any other word is typed letter by letter. */
void tmux_press(const char *keys);

/* Returns the screen as soon as it shows `text` and has stopped changing. */
const char *tmux_await(const char *text);

void tmux_resize(int columns, int rows);
void tmux_signal(const char *name);

/* Waits until the program has ended with `status`, as a shell gives it, and printed no error. */
void tmux_await_end(int status);

#endif
