/* A line such as "verifying 12 of 2000" on standard error, if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stddef.h>

struct progress {
    const char *verb; /* NULL if nothing is shown */
    size_t total;
    int width;
};

struct progress progress_start(const char *verb, size_t total);

/* Comes before the work on each item. The first has the index 0. */
void progress_show(struct progress *progress, size_t index);

/* Clears the line. */
void progress_end(const struct progress *progress);

#endif
