/* Allocates jobs, and puts them in the queue. */
#include "store/session/jobs.h"

#include "store/session/confirm.h"

typedef struct jobs_object {
    svl_arena arena;
    svl_job job;
} jobs_object;

svl_job *svl_job_create(const svl_store *store, svl_event_kind kind, svl_callback *done, void *user,
                        const char *slot)
{
    jobs_object *const own = (jobs_object *)svl_object_create(&store->arena.allocator, sizeof *own);
    if (!own)
        return NULL;
    svl_job *const job = &own->job;
    job->object = own;
    job->kind = kind;
    job->done = done;
    job->user = user;
    job->slot = slot ? svl_arena_text(&own->arena, slot) : NULL;
    if (!slot || job->slot)
        return job;
    svl_object_free(own);
    return NULL;
}

void svl_job_free(svl_job *job)
{
    if (!job || !job->object)
        return;
    svl_snapshot_free(job->draft);
    svl_object_free(job->object);
}

/* Temporary owners share one name, which is not UTF-8 and so is no other owner's. A rotation may
 * write any of its slots, so it takes no turns, and runs alone. */
static void jobs_plan_turns(svl_job *job)
{
    const bool is_load = job->kind == SVL_EVENT_JOIN || job->kind == SVL_EVENT_ENTRY;
    job->task.lane = is_load                        ? SVL_LANE_LOADS
                     : job == &job->owner->autosave ? SVL_LANE_AUTOSAVES
                                                    : SVL_LANE_SAVES;
    job->task.turns = job->rotates ? NULL : &job->turn;
    for (svl_job *part = job; part; part = part->next_part) {
        part->turn.link.name = part->owner->link.name ? part->owner->link.name : "\xFF";
        part->turn.also = part->next_part ? &part->next_part->turn : NULL;
    }
    if (job->slot && !is_load) {
        job->slot_turn.link.name = job->slot;
        job->turn.also = &job->slot_turn;
    }
}

static void jobs_begin(svl_job *job, svl_owner *owner, bool (*finish)(svl_job *job))
{
    job->finish = finish;
    job->owner = owner;
    job->is_pending = true;
    owner->references++;
    owner->store->pending++;
}

void svl_job_start(svl_job *job, svl_owner *owner, void (*run)(svl_task *task),
                   bool (*finish)(svl_job *job))
{
    job->task.run = run;
    jobs_begin(job, owner, finish);
    jobs_plan_turns(job);
    svl_confirm_job(job);
    svl_queue_add(&owner->store->queue, &job->task);
}

void svl_job_post(svl_job *job, svl_owner *owner, bool (*finish)(svl_job *job))
{
    jobs_begin(job, owner, finish);
    svl_queue_add_done(&owner->store->queue, &job->task);
}

void svl_job_report_behind(svl_owner *owner, const svl_root *root, const char *name,
                           const void *value)
{
    svl_job *const notice = &owner->behind_notice;
    if (notice->is_pending ||
        !svl_version_is_behind(root->descriptor, value, &notice->outcome.error))
        return;
    notice->outcome.status = svl_error_in_root(&notice->outcome.error, SVL_MISMATCH, name);
    svl_job_start(notice, owner, NULL, NULL);
}
