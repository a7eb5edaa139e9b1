/* In a browser, the file backend's writes return before IndexedDB has them (see os/browser.h).
 * These functions hold back the store's results until it does. Elsewhere they do nothing. */
#ifndef SVL_STORE_SESSION_CONFIRM_H
#define SVL_STORE_SESSION_CONFIRM_H

#include "store/session/state.h"

#ifdef __EMSCRIPTEN__

/* Whether a save may be made again later, from what the committer has in memory. */
#define SVL_CONFIRM_MAY_REPEAT true

/* These two go around the writes of a blocking call, once the queue is drained. `slot` is the slot
 * that the call writes, or NULL if it saves `owner` itself. A call with no owner passes the global
 * one. svl_confirm_end takes the call's status, and returns the status to give the game. */
void svl_confirm_begin(svl_owner *owner, const char *slot);
svl_status svl_confirm_end(svl_owner *owner, const char *slot, svl_status status, svl_error *error);

/* Makes a job's event wait for IndexedDB, if the job saves. Call it before the job is queued. */
void svl_confirm_job(svl_job *job);

/* Replaces svl_queue_collect. It holds back the first unconfirmed job, and all that follow it. */
svl_task *svl_confirm_collect(svl_store *store);

/* Waits until svl_confirm_collect has a job to give, or returns false if that cannot be done. A
 * store that is closing cannot try again later, so then its jobs fail instead. */
bool svl_confirm_wait(svl_store *store);

/* Whether svl_confirm_wait can ever wait. */
bool svl_confirm_can_wait(void);

#else

#define SVL_CONFIRM_MAY_REPEAT false

static inline void svl_confirm_begin(svl_owner *owner, const char *slot)
{
    (void)owner, (void)slot;
}

static inline svl_status svl_confirm_end(svl_owner *owner, const char *slot, svl_status status,
                                         svl_error *error)
{
    (void)owner, (void)slot, (void)error;
    return status;
}

static inline void svl_confirm_job(svl_job *job)
{
    (void)job;
}

static inline svl_task *svl_confirm_collect(svl_store *store)
{
    return svl_queue_collect(&store->queue);
}

static inline bool svl_confirm_wait(svl_store *store)
{
    (void)store;
    return true;
}

static inline bool svl_confirm_can_wait(void)
{
    return true;
}

#endif
#endif
