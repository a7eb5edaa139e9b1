/* The soak's command line, and its use of processes. */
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

#include "ledger.h"

void fail(const char *what, const char *cause)
{
    fprintf(stderr, "soak: %s: %s\n", what, cause);
    _exit(2);
}

void *share(size_t size)
{
    void *const memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        fail("mmap", strerror(errno));
    return memory;
}

int random_below(int bound)
{
    return (int)(lrand48() % bound);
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

void kill_child(pid_t child)
{
    int status = 0;
    if (kill(child, SIGKILL) != 0 || waitpid(child, &status, 0) != child || !WIFSIGNALED(status) ||
        WTERMSIG(status) != SIGKILL)
        fail("a child process", "it ended before it was killed");
}

static int count_of(const char *text)
{
    char *end;
    const long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > 1000000)
        fail(text, "not a count from 1 to 1000000");
    return (int)count;
}

int main(int count, char **words)
{
    struct audit audit;
    ledger_open();
    if (count == 4 && strcmp(words[1], "kills") == 0)
        audit = soak_kills(words[2], count_of(words[3]));
    else if (count == 5 && strcmp(words[1], "fleet") == 0)
        audit = soak_fleet(words[2], count_of(words[3]), count_of(words[4]));
    else
        fail("usage", "soak kills LOCATION KILLS, or soak fleet SERVER_SCRIPT PLAYERS MISHAPS");
    printf("%ld saves acknowledged, %ld lost; %ld players wrong; %ld saves stored but never "
           "acknowledged\n",
           audit.acknowledged, audit.lost, audit.wrong, audit.landed);
    return audit.acknowledged > 0 && audit.lost == 0 && audit.wrong == 0 ? EXIT_SUCCESS
                                                                         : EXIT_FAILURE;
}
