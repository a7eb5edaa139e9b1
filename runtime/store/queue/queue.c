/* The queue's lock is never held while a task runs. */
#include "store/queue/queue.h"

#include "core/base/error.h"
#include "store/base/plain_calls.h"

/* How long to wait before sending requests again that were all postponed. */
#define QUEUE_PAUSE_SECONDS 0.01

/* Runs the first task, or takes those that may overlap one step further. Returns false if they
 * could not go on. A task that runs alone waits for all before it, and holds up all after it. */
static bool queue_advance(svl_queue *queue, bool is_awaited, svl_tasks *ended)
{
    while (queue->workers && queue->waiting.first &&
           svl_turns_reserve(&queue->turns, queue->waiting.first))
        svl_turns_add(&queue->turns, svl_tasks_pop(&queue->waiting));
    if (queue->turns.latest.count > 0)
        return svl_workers_step(queue->workers, &queue->turns, is_awaited, ended);
    if (queue->waiting.first) {
        svl_task *const task = svl_tasks_pop(&queue->waiting);
        if (task->run)
            task->run(task);
        svl_tasks_append(ended, task);
    }
    return true;
}

/* The caller holds the lock. Other work follows each urgent task, so those cannot starve it. */
static void queue_step(svl_queue *queue)
{
    svl_task *const urgent = queue->urgent;
    if (urgent) {
        svl_monitor_unlock(queue->monitor);
        urgent->run(urgent);
        svl_monitor_lock(queue->monitor);
        queue->urgent = NULL;
        queue->unfinished--;
    }
    while (queue->added.first)
        svl_tasks_append(&queue->waiting, svl_tasks_pop(&queue->added));
    svl_tasks ended = {NULL, NULL};
    const bool is_awaited = queue->is_awaited;
    svl_monitor_unlock(queue->monitor);
    const bool has_advanced = queue_advance(queue, is_awaited, &ended);
    svl_monitor_lock(queue->monitor);
    for (; ended.first; queue->unfinished--)
        svl_tasks_append(&queue->done, svl_tasks_pop(&ended));
    if (queue->unfinished == 0)
        svl_monitor_wake(queue->monitor);
    if (!has_advanced && !queue->added.first && !queue->urgent)
        svl_monitor_wait_for(queue->monitor, QUEUE_PAUSE_SECONDS);
}

static void queue_work(void *argument)
{
    svl_queue *const queue = (svl_queue *)argument;
    svl_monitor_lock(queue->monitor);
    while (!queue->is_closing) {
        if (queue->unfinished > 0)
            queue_step(queue);
        else
            svl_monitor_wait(queue->monitor);
    }
    svl_monitor_unlock(queue->monitor);
}

svl_status svl_queue_open(svl_queue *queue, const svl_backend *backend, bool threaded,
                          svl_arena *arena, svl_error *error)
{
    const bool overlaps =
        threaded && (backend->requests & SVL_PLAIN_REQUESTS) == SVL_PLAIN_REQUESTS;
    queue->turns.latest.memory.allocator = arena->allocator;
    queue->workers = overlaps ? svl_workers_create(backend, arena->allocator) : NULL;
    queue->backend = queue->workers ? svl_workers_backend(queue->workers) : backend;
    queue->monitor = svl_monitor_create(arena);
    if (!queue->monitor || (overlaps && !queue->workers))
        return svl_error_no_memory(error);
    queue->has_thread = threaded && svl_thread_start(queue->monitor, queue_work, queue);
    if (threaded && !queue->has_thread)
        return svl_error_set(error, SVL_FAILED,
                             "cannot start the store's thread; the option no_threads needs none");
    return SVL_OK;
}

void svl_queue_close(svl_queue *queue)
{
    if (queue->has_thread) {
        svl_monitor_lock(queue->monitor);
        queue->is_closing = true;
        svl_monitor_unlock(queue->monitor);
        svl_monitor_wake(queue->monitor);
        svl_thread_join(queue->monitor);
    }
    if (queue->monitor)
        svl_monitor_destroy(queue->monitor);
    svl_workers_free(queue->workers);
    svl_table_free(&queue->turns.latest);
}

void svl_queue_add(svl_queue *queue, svl_task *task)
{
    svl_monitor_lock(queue->monitor);
    svl_tasks_append(&queue->added, task);
    queue->unfinished++;
    svl_monitor_unlock(queue->monitor);
    svl_monitor_wake(queue->monitor);
}

void svl_queue_add_done(svl_queue *queue, svl_task *task)
{
    svl_monitor_lock(queue->monitor);
    svl_tasks_append(&queue->done, task);
    svl_monitor_unlock(queue->monitor);
}

void svl_queue_add_urgent(svl_queue *queue, svl_task *task)
{
    svl_monitor_lock(queue->monitor);
    queue->urgent = task;
    queue->unfinished++;
    svl_monitor_unlock(queue->monitor);
    svl_monitor_wake(queue->monitor);
}

bool svl_queue_has_urgent(svl_queue *queue)
{
    svl_monitor_lock(queue->monitor);
    const bool has_urgent = queue->urgent != NULL;
    svl_monitor_unlock(queue->monitor);
    return has_urgent;
}

bool svl_queue_wait(svl_queue *queue, double seconds)
{
    svl_monitor_lock(queue->monitor);
    queue->is_awaited = true;
    if (queue->unfinished > 0 && queue->has_thread)
        svl_monitor_wait_for(queue->monitor, seconds);
    else if (queue->unfinished > 0)
        queue_step(queue);
    const bool is_empty = queue->unfinished == 0;
    queue->is_awaited = !is_empty;
    svl_monitor_unlock(queue->monitor);
    return is_empty;
}

svl_task *svl_queue_collect(svl_queue *queue)
{
    svl_monitor_lock(queue->monitor);
    svl_task *const first = queue->done.first;
    queue->done.first = NULL;
    svl_monitor_unlock(queue->monitor);
    return first;
}
