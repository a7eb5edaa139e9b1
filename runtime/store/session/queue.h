/* Jobs that run one at a time and in order, on a thread or whenever the game asks. Only the game's
 * thread calls these. */
#ifndef SVL_STORE_SESSION_QUEUE_H
#define SVL_STORE_SESSION_QUEUE_H

#include "os/system.h"

/* The first member of a job. */
typedef struct svl_task {
    struct svl_task *next;
    void (*run)(struct svl_task *task); /* NULL if it only has to take its turn */
#ifdef __EMSCRIPTEN__
    void (*run_in_batch)(struct svl_task *task); /* the job's own, where confirm.c replaces `run` */
    int ticket;                                  /* 0 unless IndexedDB has yet to answer */
#endif
} svl_task;

typedef struct svl_tasks {
    svl_task *first;
    svl_task *last;
} svl_tasks;

void svl_tasks_append(svl_tasks *tasks, svl_task *task);

/* `{0}` is a closed one. */
typedef struct svl_queue {
    svl_monitor *monitor;
    svl_tasks waiting; /* the one that is running stays first until it is done */
    svl_tasks done;
#ifdef __EMSCRIPTEN__
    svl_tasks unconfirmed; /* those that confirm.c has collected, and holds back */
#endif
    bool has_thread;
    bool is_closing;
} svl_queue;

svl_status svl_queue_open(svl_queue *queue, bool threaded, svl_arena *arena, svl_error *error);

/* Nothing may be waiting. */
void svl_queue_close(svl_queue *queue);

void svl_queue_add(svl_queue *queue, svl_task *task);

/* Returns once every task has run. Until the next is added, the caller may use all that tasks do.
 */
void svl_queue_drain(svl_queue *queue);

/* Takes those that are done, oldest first; without a thread, that is all of them. */
svl_task *svl_queue_collect(svl_queue *queue);

#endif
