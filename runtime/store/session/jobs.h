/* Making and starting jobs. store.c delivers their events once they are done. */
#ifndef SVL_STORE_SESSION_JOBS_H
#define SVL_STORE_SESSION_JOBS_H

#include "store/session/state.h"

/* Allocates a job for a call that ends in _async. Returns NULL for lack of memory. */
svl_job *svl_job_create(const svl_store *store, svl_event_kind kind, svl_callback *done, void *user,
                        const char *slot);
void svl_job_free(svl_job *job);

/* Queues the job. With `run` NULL, it only carries the outcome that it already has to the game. */
void svl_job_start(svl_job *job, svl_owner *owner, void (*run)(svl_task *task),
                   bool (*finish)(svl_job *job));

/* Has the next delivery carry the job's outcome to the game, however long the queue is. */
void svl_job_post(svl_job *job, svl_owner *owner, bool (*finish)(svl_job *job));

/* Sends SVL_EVENT_BEHIND if a value of the root, or of its entry `name`, has an instance that
 * nothing could migrate. Only one such event waits at a time. */
void svl_job_report_behind(svl_owner *owner, const svl_root *root, const char *name,
                           const void *value);

#endif
