/* The system's two clocks. */
#ifndef SVL_OS_INLINE_CLOCK_H
#define SVL_OS_INLINE_CLOCK_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#include "os/inline/win32.h"

/* Returns the seconds since some fixed moment. This clock never goes back. */
static inline double svl_clock_steady(void)
{
#ifdef _WIN32
    return (double)GetTickCount64() / 1000;
#else
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
#endif
}

/* Returns the milliseconds since 1970, UTC. */
static inline int64_t svl_clock_wall(void)
{
#ifdef _WIN32
    FILETIME now; /* in steps of 100 ns since 1601 */
    GetSystemTimeAsFileTime(&now);
    return ((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) / 10000 - 11644473600000;
#else
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
#endif
}

/* Splits a time of svl_clock_wall into its date and time in UTC. Returns false if it has none. */
static inline bool svl_clock_split(int64_t milliseconds, struct tm *parts)
{
    const time_t seconds = (time_t)(milliseconds / 1000);
#ifdef _WIN32
    return gmtime_s(parts, &seconds) == 0;
#else
    return gmtime_r(&seconds, parts) != NULL;
#endif
}

#endif
