/* A queue of tasks that run on the store's thread, or else when the game asks. They run one at a
 * time and in order, unless the backend takes many owners' work at once. Only the game's thread
 * calls these functions. */
#ifndef SVL_STORE_QUEUE_QUEUE_H
#define SVL_STORE_QUEUE_QUEUE_H

#include "os/thread.h"
#include "store/queue/workers.h"

/* `{0}` is a closed queue. */
typedef struct svl_queue {
    const svl_backend *backend; /* for tasks to use, and the game's thread once they have run */
    bool has_thread;

    /* The monitor guards these. */
    svl_monitor *monitor;
    svl_tasks added;
    svl_tasks done;
    svl_task *urgent;  /* until it has run */
    size_t unfinished; /* counts the urgent task too */
    bool is_awaited;   /* by the game */
    bool is_closing;

    /* Only the thread that runs the tasks uses these. */
    svl_tasks waiting;
    svl_workers *workers; /* NULL if tasks never overlap */
    svl_turns turns;
#ifdef __EMSCRIPTEN__
    svl_tasks unconfirmed; /* finished tasks that confirm.c holds back for IndexedDB */
#endif
} svl_queue;

svl_status svl_queue_open(svl_queue *queue, const svl_backend *backend, bool threaded,
                          svl_arena *arena, svl_error *error);

/* No task may be waiting. */
void svl_queue_close(svl_queue *queue);

void svl_queue_add(svl_queue *queue, svl_task *task);

/* Puts a task among those that are done, without waiting for any other. */
void svl_queue_add_done(svl_queue *queue, svl_task *task);

/* Has a task run ahead of all that wait. There is one such task at a time, and it is not collected.
 */
void svl_queue_add_urgent(svl_queue *queue, svl_task *task);
bool svl_queue_has_urgent(svl_queue *queue);

/* Waits for about `seconds` at most, and returns whether every task has run. Call it until so. The
 * caller may then use all that tasks use, until it adds another. Without a thread, this runs the
 * next task. */
bool svl_queue_wait(svl_queue *queue, double seconds);

/* Takes the tasks that are done, oldest first. */
svl_task *svl_queue_collect(svl_queue *queue);

#endif
