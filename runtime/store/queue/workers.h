/* Lets many tasks wait for a distant backend at once, though each makes its calls one by one.
 *
 * Each task runs on a worker, a thread that serves only as its stack: the store's thread and its
 * workers take turns, and never run at the same time. A worker stops at each call on the backend.
 * When all have stopped, the store's thread sends their requests together, and wakes each in turn.
 * So tasks share their data with no locks, but another may have run during any call. */
#ifndef SVL_STORE_QUEUE_WORKERS_H
#define SVL_STORE_QUEUE_WORKERS_H

#include <savelore/backend.h>

#include "store/queue/turns.h"

typedef struct svl_workers svl_workers;

/* Returns NULL for lack of memory. No thread starts until it is needed. */
svl_workers *svl_workers_create(const svl_backend *backend, svl_allocator allocator);

/* No task may be under way. `workers` may be NULL. */
void svl_workers_free(svl_workers *workers);

/* The backend for tasks to use. Outside a task, it passes each call straight on. */
const svl_backend *svl_workers_backend(const svl_workers *workers);

/* Starts the ready tasks that there is room for, and takes every task one call further. Those that
 * end go to `ended`. If the game `is_waiting` for them all, any lane may have most of the workers.
 * Returns false if the backend has postponed all that it was sent. */
bool svl_workers_step(svl_workers *workers, svl_turns *turns, bool is_waiting, svl_tasks *ended);

#endif
