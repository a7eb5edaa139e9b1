/* The part of a job that the queue knows. */
#ifndef SVL_STORE_QUEUE_TASK_H
#define SVL_STORE_QUEUE_TASK_H

#include "store/base/objects.h"

/* A task's place among those that work on one owner. They run in the order of their adding. */
typedef struct svl_turn {
    svl_link link;         /* has the owner's name */
    struct svl_turn *also; /* the task's turn for another owner, or NULL */
    struct svl_task *task;
    struct svl_turn *successor;
} svl_turn;

/* Each kind of task has workers of its own, so that no kind waits for another. */
typedef enum svl_lane {
    SVL_LANE_SAVES,
    SVL_LANE_LOADS,
    SVL_LANE_AUTOSAVES,
    SVL_LANE_COUNT
} svl_lane;

/* It is the first member of whatever holds it. */
typedef struct svl_task {
    struct svl_task *next;
    void (*run)(struct svl_task *task); /* NULL if the task only has to wait for its turn */
    svl_turn *turns;                    /* NULL if it may work on any owner, and so runs alone */
    size_t turns_awaited;
    svl_lane lane;
#ifdef __EMSCRIPTEN__
    void (*run_in_batch)(struct svl_task *task); /* the job's own `run`, which confirm.c wraps */
    int ticket;                                  /* 0 unless IndexedDB has yet to answer */
#endif
} svl_task;

/* `{0}` is an empty list. */
typedef struct svl_tasks {
    svl_task *first;
    svl_task *last;
} svl_tasks;

static inline void svl_tasks_append(svl_tasks *tasks, svl_task *task)
{
    task->next = NULL;
    *(tasks->first ? &tasks->last->next : &tasks->first) = task;
    tasks->last = task;
}

/* Takes the first task out. The list must have one. */
static inline svl_task *svl_tasks_pop(svl_tasks *tasks)
{
    svl_task *const task = tasks->first;
    tasks->first = task->next;
    return task;
}

#endif
