/* A thread and a lock. With SVL_NO_THREADS the lock does nothing, and no thread starts. */
#ifndef SVL_OS_THREAD_H
#define SVL_OS_THREAD_H

#include <savelore/savelore.h>

/* A mutex with a condition, and room for one thread. */
typedef struct svl_monitor svl_monitor;

/* Returns NULL for lack of memory. Destroy the monitor before freeing the arena. */
svl_monitor *svl_monitor_create(svl_arena *arena);
void svl_monitor_destroy(svl_monitor *monitor);

void svl_monitor_lock(svl_monitor *monitor);
void svl_monitor_unlock(svl_monitor *monitor);

/* The caller holds the lock. Waits for svl_monitor_wake, but may also return without it. */
void svl_monitor_wait(svl_monitor *monitor);
void svl_monitor_wait_for(svl_monitor *monitor, double seconds); /* for at most an hour */
void svl_monitor_wake(svl_monitor *monitor);

#ifdef SVL_NO_THREADS
#define SVL_HAS_THREADS false
#else
#define SVL_HAS_THREADS true
#endif

bool svl_thread_start(svl_monitor *monitor, void (*run)(void *argument), void *argument);
void svl_thread_join(svl_monitor *monitor);

#endif
