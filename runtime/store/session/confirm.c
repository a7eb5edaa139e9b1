/* The writes of each job form one batch, and the job waits in the queue's `unconfirmed` list for
 * IndexedDB's answer. A blocking call waits for its batch, or leaves a job to report a failure. */
#include "store/session/confirm.h"

#include "os/browser.h"
#include "store/session/jobs.h"
#include "store/session/leases.h"

#ifdef __EMSCRIPTEN__

/* Even a save with nothing to write needs IndexedDB to have the slot. Reading the slot's head adds
 * it to the batch. */
static void confirm_begin_batch(const svl_owner *owner, const char *slot)
{
    const char *const name = slot ? slot : owner->link.name;
    svl_browser_begin();
    if (!name || !svl_browser_watch(true))
        return;
    svl_head head;
    svl_error ignored;
    svl_raw_store_read_head(&owner->store->context.raw_store, name, &head, &ignored);
    svl_browser_watch(false);
}

/* IndexedDB has reported a conflict, so the folder now holds the other side. A save with no changes
 * makes the committer notice that, and keep the game's side as a conflict copy in a new batch. If
 * none of the game's writes was dropped, the committer also decides whether it is a conflict. */
static void confirm_keep_conflict(svl_job *job, bool had_writes)
{
    svl_committer *const committer = &job->owner->committer;
    svl_snapshot *const unchanged = svl_snapshot_create(committer->context);
    if (!unchanged) {
        job->outcome.status = svl_error_no_memory(&job->outcome.error);
        return;
    }
    svl_outcome outcome;
    memset(&outcome, 0, sizeof outcome);
    svl_name_copy(unchanged->group, committer->stored->group);
    committer->is_in_doubt = committer->is_in_doubt || had_writes;
    svl_browser_begin();
    svl_committer_save(committer, unchanged, job != &job->owner->autosave, &outcome);
    job->task.ticket = svl_browser_end();
    svl_snapshot_free(unchanged);
    if (outcome.status != SVL_OK && (outcome.status != SVL_CONFLICT || !had_writes)) {
        job->outcome.status = outcome.status;
        job->outcome.error = outcome.error;
    }
}

/* Puts IndexedDB's answer, if it has come, in the job's outcome. Returns whether that is final. */
static bool confirm_poll(svl_job *job)
{
    if (!job->task.ticket)
        return true;
    svl_owner *const owner = job->owner;
    const bool had_writes = svl_browser_has_writes(job->task.ticket);
    svl_error cause;
    const svl_status status = svl_browser_poll(job->task.ticket, &cause);
    if (status == SVL_BUSY)
        return false;
    job->task.ticket = 0;
    if (status == SVL_OK)
        return true;
    const bool is_own_conflict = status == SVL_CONFLICT && !job->slot && owner->link.name;
    if (had_writes || !is_own_conflict)
        job->outcome.status = svl_pass_error(status, &cause, &job->outcome.error);
    svl_store_drain(owner->store);
    if (had_writes && !job->slot)
        owner->committer.rotation.is_behind = true;
    if (is_own_conflict)
        confirm_keep_conflict(job, had_writes);
    return !job->task.ticket;
}

/* Polls every job that has run. */
static void confirm_poll_all(svl_store *store)
{
    svl_tasks *const tasks = &store->queue.unconfirmed;
    svl_store_drain(store);
    for (svl_task *task = svl_queue_collect(&store->queue), *next; task; task = next) {
        next = task->next;
        svl_tasks_append(tasks, task);
    }
    for (svl_task *task = tasks->first; task; task = task->next)
        confirm_poll((svl_job *)task);
}

static bool confirm_is_writing(const svl_owner *owner)
{
    for (const svl_task *task = owner->store->queue.unconfirmed.first; task; task = task->next)
        if (task->ticket && ((const svl_job *)task)->owner == owner)
            return true;
    return false;
}

/* ---- Jobs ---- */

static void confirm_run(svl_task *task)
{
    svl_job *const job = (svl_job *)task;
    confirm_begin_batch(job->owner, job->slot);
    task->run_in_batch(task);
    task->ticket = svl_browser_end();
    /* An autosave that repeats a failed one has an event, although the committer saw no change. */
    if (task->ticket && svl_browser_has_writes(task->ticket))
        job->outcome.had_changes = true;
}

void svl_confirm_job(svl_job *job)
{
    if (!job->task.run || (job->kind != SVL_EVENT_SAVE && job->kind != SVL_EVENT_LEAVE))
        return;
    job->task.run_in_batch = job->task.run;
    job->task.run = confirm_run;
}

svl_task *svl_confirm_collect(svl_store *store)
{
    svl_tasks *const tasks = &store->queue.unconfirmed;
    svl_tasks confirmed = {NULL, NULL};
    confirm_poll_all(store);
    while (tasks->first && !tasks->first->ticket)
        svl_tasks_append(&confirmed, svl_tasks_pop(tasks));
    return confirmed.first;
}

bool svl_confirm_wait(svl_store *store)
{
    confirm_poll_all(store);
    svl_job *const job = (svl_job *)store->queue.unconfirmed.first;
    if (!job)
        return true;
    while (!confirm_poll(job) && svl_browser_pause())
        continue;
    if (!job->task.ticket || !store->is_closing)
        return !job->task.ticket;
    if (job->outcome.status == SVL_OK && svl_browser_has_writes(job->task.ticket))
        job->outcome.status = svl_browser_report_waiting(&job->outcome.error);
    svl_browser_forget(job->task.ticket);
    job->task.ticket = 0;
    return true;
}

bool svl_confirm_can_wait(void)
{
    return svl_browser_pause();
}

/* ---- Blocking calls ---- */

void svl_confirm_begin(svl_owner *owner, const char *slot)
{
    /* A temporary owner has no slot to watch, so it waits to learn if its rotation was stored. */
    do
        confirm_poll_all(owner->store);
    while (!slot && !owner->link.name && confirm_is_writing(owner) && svl_browser_pause());
    confirm_begin_batch(owner, slot);
}

/* The blocking call has already returned SVL_BUSY, so only a failure is worth an event. */
static bool confirm_finish_call(svl_job *job)
{
    return job->outcome.status != SVL_OK && job->outcome.status != SVL_BUSY;
}

/* Hands the ticket of a call that cannot wait to a job. */
static void confirm_leave_job(const svl_job *call)
{
    svl_job *const job = svl_job_create(call->owner->store, SVL_EVENT_SAVE, NULL, NULL, call->slot);
    if (!job) {
        svl_browser_forget(call->task.ticket);
        return;
    }
    job->task.ticket = call->task.ticket;
    svl_job_start(job, call->owner, NULL, confirm_finish_call);
}

svl_status svl_confirm_end(svl_owner *owner, const char *slot, svl_status status, svl_error *error)
{
    svl_job call = {.owner = owner, .slot = slot};
    call.task.ticket = svl_browser_end();
    while (!confirm_poll(&call) && svl_browser_pause())
        continue;
    bool is_writing = !slot && !owner->link.name && confirm_is_writing(owner);
    if (call.task.ticket && svl_browser_has_writes(call.task.ticket)) {
        is_writing = true;
        confirm_leave_job(&call);
    } else if (call.task.ticket) {
        svl_browser_forget(call.task.ticket);
    }
    if (call.outcome.status != SVL_OK)
        return svl_pass_error(call.outcome.status, &call.outcome.error, error);
    if (is_writing && (status == SVL_OK || status == SVL_NOT_FOUND))
        return svl_browser_report_waiting(error);
    return status;
}
#endif
