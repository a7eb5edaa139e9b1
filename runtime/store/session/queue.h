/* A queue of tasks that run one at a time and in order, on the store's thread or else when the game
 * asks. Only the game's thread calls these functions. */
#ifndef SVL_STORE_SESSION_QUEUE_H
#define SVL_STORE_SESSION_QUEUE_H

#include "os/thread.h"

/* The part of a job that the queue knows. It is the first member of svl_job. */
typedef struct svl_task {
    struct svl_task *next;
    void (*run)(struct svl_task *task); /* NULL if the task only has to wait for its turn */
#ifdef __EMSCRIPTEN__
    void (*run_in_batch)(struct svl_task *task); /* the job's own `run`, which confirm.c wraps */
    int ticket;                                  /* 0 unless IndexedDB has yet to answer */
#endif
} svl_task;

typedef struct svl_tasks {
    svl_task *first;
    svl_task *last;
} svl_tasks;

void svl_tasks_append(svl_tasks *tasks, svl_task *task);

/* `{0}` is a closed queue. */
typedef struct svl_queue {
    svl_monitor *monitor;
    svl_tasks waiting; /* a running task stays first until it is done */
    svl_tasks done;
#ifdef __EMSCRIPTEN__
    svl_tasks unconfirmed; /* finished tasks that confirm.c holds back for IndexedDB */
#endif
    bool has_thread;
    bool is_closing;
} svl_queue;

svl_status svl_queue_open(svl_queue *queue, bool threaded, svl_arena *arena, svl_error *error);

/* No task may be waiting. */
void svl_queue_close(svl_queue *queue);

void svl_queue_add(svl_queue *queue, svl_task *task);

/* Waits until every task has run. Until it adds another, the caller may use all that tasks use. */
void svl_queue_drain(svl_queue *queue);

/* Takes the tasks that are done, oldest first. Without a thread, it first runs all that wait. */
svl_task *svl_queue_collect(svl_queue *queue);

#endif
