/* The soak's use of processes. */
#ifndef SOAK_PROCESS_H
#define SOAK_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* Zeroed memory that this process shares with its children. A child that runs another program gets
 * the same memory by asking for the same `name`, which becomes an environment variable. */
void *share(const char *name, size_t size);

/* Like fork, but the child ends with its parent. */
pid_t start_child(void);

/* Fails if the child has ended by itself. */
void check_child(pid_t child);

/* Kills a child, and fails if it had ended by itself. */
void kill_child(pid_t child);

int random_below(int bound);
bool one_in(int count);
void pause_for(double seconds);
_Noreturn void fail(const char *what, const char *cause);

#endif
