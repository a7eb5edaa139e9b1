/* A machine whose clock is wrong, and whose disk fills up or whose process dies. It stands in for
 * the C library's calls, so it reaches SQLite as well as the file backend. */
#ifndef TESTS_LOSSES_MACHINE_H
#define TESTS_LOSSES_MACHINE_H

#include <stdbool.h>

enum {
    DAY = 24 * 60 * 60
};

enum mishap {
    KILL,      /* the process ends just before the step */
    FULL_DISK, /* the step fails, and so does each later one that needs room */
    MISHAP_COUNT
};

extern struct machine {
    long clock_error;      /* in seconds */
    int folder_sync_errno; /* what syncing a folder fails with, or 0 */
} machine;

struct cut {
    bool happened; /* the work had that many steps */
    bool succeeded;
    bool struck_link;       /* the step made a hard link */
    bool struck_late_write; /* the step wrote to a file that had 64 KiB already */
};

/* Runs `work` in a child process, where the mishap strikes at its `step`th change to a file,
 * counting from 1. `work` returns whether it succeeded, and makes no assertion. */
struct cut run_cut_off(enum mishap mishap, int step, bool (*work)(const void *job),
                       const void *job);

#endif
