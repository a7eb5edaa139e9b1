/* The soak's use of processes. */
#include "process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void fail(const char *what, const char *cause)
{
    fprintf(stderr, "soak: %s: %s\n", what, cause);
    _exit(2);
}

void *share(const char *name, size_t size)
{
    char number[16];
    const char *const inherited = getenv(name);
    const int file = inherited ? (int)strtol(inherited, NULL, 10) : memfd_create(name, 0);
    snprintf(number, sizeof number, "%d", file);
    if (!inherited && (ftruncate(file, (off_t)size) != 0 || setenv(name, number, 1) != 0))
        fail(name, strerror(errno));
    void *const memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        fail(name, strerror(errno));
    return memory;
}

int random_below(int bound)
{
    return (int)(lrand48() % bound);
}

bool one_in(int count)
{
    return random_below(count) == 0;
}

void pause_for(double seconds)
{
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

pid_t start_child(void)
{
    const long seed = lrand48();
    const pid_t child = fork();
    if (child < 0 || (child == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) != 0))
        fail("fork", strerror(errno));
    if (child == 0)
        srand48(seed);
    return child;
}

void check_child(pid_t child)
{
    int status = 0;
    if (waitpid(child, &status, WNOHANG) != 0)
        fail("a child process ended before it was killed",
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited");
}

void kill_child(pid_t child)
{
    int status = 0;
    if (kill(child, SIGKILL) != 0 || waitpid(child, &status, 0) != child || !WIFSIGNALED(status) ||
        WTERMSIG(status) != SIGKILL)
        fail("a child process", "it ended before it was killed");
}
