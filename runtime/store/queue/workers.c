/* Hands the turn to run between the store's thread and its workers. */
#include "store/queue/workers.h"

#include "os/inline/clock.h"
#include "os/thread.h"
#include "store/base/plain_calls.h"

/* Autosaves come in bursts that no player waits for. They get fewer workers, since each of them
 * lengthens every round trip of a join. */
enum {
    WORKERS_FOR_AUTOSAVES = 64,
    WORKERS_PER_OTHER_LANE = 128,
    WORKERS_MOST = WORKERS_FOR_AUTOSAVES + WORKERS_PER_OTHER_LANE * (SVL_LANE_COUNT - 1),
    WORKERS_IN_A_HURRY = 2 * WORKERS_PER_OTHER_LANE
};

typedef struct workers_thread {
    svl_monitor *monitor;
    bool is_running;
    svl_task *task;       /* NULL while it is idle; waking it then ends the thread */
    svl_request *request; /* that it has stopped for */
    double asked_at;
} workers_thread;

struct svl_workers {
    svl_arena arena;
    svl_backend table; /* see store/base/plain_calls.h */
    const svl_backend *backend;
    workers_thread *running; /* NULL while the store's thread or the game's has the turn */

    workers_thread threads[WORKERS_MOST];
    size_t started;
    size_t busy[SVL_LANE_COUNT];
    svl_request *requests[WORKERS_MOST];
};

/* Gives the turn to the thread or, with `is_running` false, gives it back. Returns once the other
 * side has done the opposite. */
static void workers_hand_over(workers_thread *thread, bool is_running)
{
    svl_monitor_lock(thread->monitor);
    thread->is_running = is_running;
    svl_monitor_wake(thread->monitor);
    while (thread->is_running == is_running)
        svl_monitor_wait(thread->monitor);
    svl_monitor_unlock(thread->monitor);
}

/* ---- On a worker ---- */

static void workers_work(void *argument)
{
    workers_thread *const thread = (workers_thread *)argument;
    svl_monitor_lock(thread->monitor);
    while (!thread->is_running)
        svl_monitor_wait(thread->monitor);
    svl_monitor_unlock(thread->monitor);
    while (thread->task) {
        thread->task->run(thread->task);
        workers_hand_over(thread, false);
    }
}

static void workers_perform(void *self, svl_request *const *requests, size_t count)
{
    const svl_workers *const workers = (const svl_workers *)self;
    workers_thread *const thread = workers->running;
    if (!thread) {
        workers->backend->perform(workers->backend->self, requests, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        thread->request = requests[i];
        thread->request->may_postpone = true;
        thread->asked_at = svl_clock_steady();
        workers_hand_over(thread, false);
    }
}

/* ---- On the store's thread ---- */

static void workers_end(svl_turns *turns, svl_task *task, svl_tasks *ended)
{
    svl_turns_end(turns, task);
    svl_tasks_append(ended, task);
}

/* Lets a worker run until its next call, or the end of its task. */
static void workers_resume(svl_workers *workers, workers_thread *thread, svl_turns *turns,
                           svl_tasks *ended)
{
    thread->request = NULL;
    workers->running = thread;
    workers_hand_over(thread, true);
    workers->running = NULL;
    if (thread->request)
        return;
    workers->busy[thread->task->lane]--;
    workers_end(turns, thread->task, ended);
    thread->task = NULL;
}

/* Returns NULL if all are busy, and no more can be started. */
static workers_thread *workers_find_idle(svl_workers *workers)
{
    for (size_t i = 0; i < workers->started; i++)
        if (!workers->threads[i].task)
            return &workers->threads[i];
    if (workers->started == WORKERS_MOST)
        return NULL;
    workers_thread *const thread = &workers->threads[workers->started];
    if (!thread->monitor)
        thread->monitor = svl_monitor_create(&workers->arena);
    if (!thread->monitor || !svl_thread_start(thread->monitor, workers_work, thread))
        return NULL;
    workers->started++;
    return thread;
}

static void workers_start_lane(svl_workers *workers, svl_lane lane, bool is_waiting,
                               svl_turns *turns, svl_tasks *ended)
{
    svl_tasks *const ready = &turns->ready[lane];
    const size_t most = is_waiting                   ? WORKERS_IN_A_HURRY
                        : lane == SVL_LANE_AUTOSAVES ? WORKERS_FOR_AUTOSAVES
                                                     : WORKERS_PER_OTHER_LANE;
    while (ready->first && workers->busy[lane] < most) {
        workers_thread *const thread = ready->first->run ? workers_find_idle(workers) : NULL;
        if (!thread && ready->first->run && workers->started > 0)
            return;
        svl_task *const task = svl_tasks_pop(ready);
        if (thread) {
            thread->task = task;
            workers->busy[lane]++;
            workers_resume(workers, thread, turns, ended);
            continue;
        }
        if (task->run)
            task->run(task);
        workers_end(turns, task, ended);
        /* With no worker at all, the queue still gets to renew leases between tasks. */
        if (task->run)
            return;
    }
}

bool svl_workers_step(svl_workers *workers, svl_turns *turns, bool is_waiting, svl_tasks *ended)
{
    workers_start_lane(workers, SVL_LANE_LOADS, is_waiting, turns, ended);
    workers_start_lane(workers, SVL_LANE_SAVES, is_waiting, turns, ended);
    workers_start_lane(workers, SVL_LANE_AUTOSAVES, is_waiting, turns, ended);
    const double now = svl_clock_steady();
    size_t count = 0;
    for (workers_thread *thread = workers->threads; thread < workers->threads + workers->started;
         thread++) {
        if (!thread->request)
            continue;
        thread->request->postponed = false;
        thread->request->postponed_seconds = now - thread->asked_at;
        workers->requests[count++] = thread->request;
    }
    if (count == 0)
        return true;
    workers->backend->perform(workers->backend->self, workers->requests, count);
    bool has_advanced = false;
    for (size_t i = 0; i < workers->started; i++) {
        if (!workers->threads[i].request || workers->threads[i].request->postponed)
            continue;
        has_advanced = true;
        workers_resume(workers, &workers->threads[i], turns, ended);
    }
    return has_advanced;
}

svl_workers *svl_workers_create(const svl_backend *backend, svl_allocator allocator)
{
    svl_workers *const workers = (svl_workers *)svl_object_create(&allocator, sizeof *workers);
    if (!workers)
        return NULL;
    workers->backend = backend;
    workers->table = svl_plain_calls(workers);
    workers->table.requests = backend->requests;
    workers->table.perform = workers_perform;
    workers->table.ignores_lease_time = backend->ignores_lease_time;
    if (!backend->lease) {
        workers->table.lease = NULL;
        workers->table.release = NULL;
    }
    return workers;
}

void svl_workers_free(svl_workers *workers)
{
    for (size_t i = 0; workers && i < WORKERS_MOST && workers->threads[i].monitor; i++) {
        workers_thread *const thread = &workers->threads[i];
        svl_monitor_lock(thread->monitor);
        thread->is_running = true;
        svl_monitor_wake(thread->monitor);
        svl_monitor_unlock(thread->monitor);
        if (i < workers->started)
            svl_thread_join(thread->monitor);
        svl_monitor_destroy(thread->monitor);
    }
    svl_object_free(workers);
}

const svl_backend *svl_workers_backend(const svl_workers *workers)
{
    return &workers->table;
}
