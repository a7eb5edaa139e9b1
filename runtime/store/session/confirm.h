/* In a browser, the file backend's writes return before IndexedDB has them (see files/browser.h).
 * These functions hold back the store's results until it does. Elsewhere they do nothing. */
#ifndef SVL_STORE_SESSION_CONFIRM_H
#define SVL_STORE_SESSION_CONFIRM_H

#include "store/session/state.h"

#ifdef __EMSCRIPTEN__

/* These two go around the writes of a blocking call, once the queue is drained. `slot` is the slot
 * that the call writes, or NULL if it saves `owner` itself. A call with no owner passes the global
 * one. The second takes the call's result, and returns what the game is to be told. */
void svl_confirm_begin(svl_owner *owner, const char *slot);
svl_status svl_confirm_end(svl_owner *owner, const char *slot, svl_status status, svl_error *error);

/* Does the same for a job that is about to be queued, if it saves. */
void svl_confirm_job(svl_job *job);

/* Takes the place of svl_queue_collect, and leaves the jobs from the first unconfirmed one on. */
svl_task *svl_confirm_collect(svl_store *store);

/* Waits until svl_confirm_collect has a job to give, or returns false if that cannot be done. A
 * store that is closing cannot try again later, so then its jobs fail instead. */
bool svl_confirm_wait(svl_store *store);

#else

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

#endif
#endif
