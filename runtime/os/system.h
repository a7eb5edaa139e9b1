/* What the store needs of the operating system: a thread, a lock, clocks and randomness. With
 * SVL_NO_THREADS the lock does nothing, and no thread starts. */
#ifndef SVL_OS_SYSTEM_H
#define SVL_OS_SYSTEM_H

#include <savelore/backend.h>

/* A mutex with a condition, and room for one thread. */
typedef struct svl_monitor svl_monitor;

/* NULL for lack of memory. Destroy it before the arena. */
svl_monitor *svl_monitor_create(svl_arena *arena);
void svl_monitor_destroy(svl_monitor *monitor);

void svl_monitor_lock(svl_monitor *monitor);
void svl_monitor_unlock(svl_monitor *monitor);

/* Waits, with the lock held, until another thread calls svl_monitor_wake, or for no reason. */
void svl_monitor_wait(svl_monitor *monitor);
void svl_monitor_wake(svl_monitor *monitor);

#ifdef SVL_NO_THREADS
#define SVL_HAS_THREADS false
#else
#define SVL_HAS_THREADS true
#endif

bool svl_thread_start(svl_monitor *monitor, void (*run)(void *argument), void *argument);
void svl_thread_join(svl_monitor *monitor);

/* Seconds from some fixed moment; it never goes back. */
double svl_clock_steady(void);

/* Milliseconds since 1970, UTC. */
int64_t svl_clock_wall(void);

/* 128 random bits from the system. */
svl_status svl_id_make(svl_id *id, svl_error *error);

#endif
