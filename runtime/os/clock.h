/* The system's two clocks. */
#ifndef SVL_OS_CLOCK_H
#define SVL_OS_CLOCK_H

#include <stdint.h>

/* Returns the seconds since some fixed moment. This clock never goes back. */
double svl_clock_steady(void);

/* Returns the milliseconds since 1970, UTC. */
int64_t svl_clock_wall(void);

#endif
