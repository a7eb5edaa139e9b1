/* The clock for timeouts and intervals. */
#ifndef SVL_OS_INLINE_STEADY_CLOCK_H
#define SVL_OS_INLINE_STEADY_CLOCK_H

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#else
#include <time.h>
#endif

/* Returns the seconds since some fixed moment. The result never goes back. */
static inline double svl_steady_seconds(void)
{
#ifdef _WIN32
    return (double)GetTickCount64() / 1000;
#else
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
#endif
}

#endif
