/* The one assertion of the programs that run where Check does not. */
#ifndef TESTS_PLATFORMS_EXPECT_H
#define TESTS_PLATFORMS_EXPECT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void expect(bool holds, const char *what, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n", file, line, what);
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect(!!(condition), #condition, __FILE__, __LINE__)

#endif
