/* The waiting and the finished tasks share one lock, which is never held while a task runs. */
#include "store/session/queue.h"

#include "core/base/error.h"

void svl_tasks_append(svl_tasks *tasks, svl_task *task)
{
    task->next = NULL;
    *(tasks->first ? &tasks->last->next : &tasks->first) = task;
    tasks->last = task;
}

/* The caller holds the lock, which is let go while the task runs. */
static void queue_run_first(svl_queue *queue)
{
    svl_task *const task = queue->waiting.first;
    svl_monitor_unlock(queue->monitor);
    if (task->run)
        task->run(task);
    svl_monitor_lock(queue->monitor);
    queue->waiting.first = task->next;
    svl_tasks_append(&queue->done, task);
    if (!queue->waiting.first)
        svl_monitor_wake(queue->monitor);
}

static void queue_work(void *argument)
{
    svl_queue *const queue = (svl_queue *)argument;
    svl_monitor_lock(queue->monitor);
    while (!queue->is_closing) {
        if (queue->waiting.first)
            queue_run_first(queue);
        else
            svl_monitor_wait(queue->monitor);
    }
    svl_monitor_unlock(queue->monitor);
}

svl_status svl_queue_open(svl_queue *queue, bool threaded, svl_arena *arena, svl_error *error)
{
    queue->monitor = svl_monitor_create(arena);
    if (!queue->monitor)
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
}

void svl_queue_add(svl_queue *queue, svl_task *task)
{
    svl_monitor_lock(queue->monitor);
    svl_tasks_append(&queue->waiting, task);
    svl_monitor_unlock(queue->monitor);
    svl_monitor_wake(queue->monitor);
}

void svl_queue_drain(svl_queue *queue)
{
    svl_monitor_lock(queue->monitor);
    while (queue->waiting.first) {
        if (queue->has_thread)
            svl_monitor_wait(queue->monitor);
        else
            queue_run_first(queue);
    }
    svl_monitor_unlock(queue->monitor);
}

svl_task *svl_queue_collect(svl_queue *queue)
{
    if (!queue->has_thread)
        svl_queue_drain(queue);
    svl_monitor_lock(queue->monitor);
    svl_task *const first = queue->done.first;
    queue->done.first = NULL;
    svl_monitor_unlock(queue->monitor);
    return first;
}
