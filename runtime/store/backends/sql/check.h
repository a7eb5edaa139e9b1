/* The first half of a change: locking its owners, and checking their leases and commit ids. */
#ifndef SVL_STORE_BACKENDS_SQL_CHECK_H
#define SVL_STORE_BACKENDS_SQL_CHECK_H

#include "store/backends/sql/call.h"

/* What the dialect's `state` query finds for an address and its owner. */
typedef struct svl_sql_state {
    int64_t format;
    svl_id id;
    svl_id holder;
    bool exists;
    bool lacks_id; /* the save exists, but its commit id is unreadable */
    bool damaged;  /* `read` would return SVL_DAMAGED */
    bool leased;
} svl_sql_state;

/* What a change does to one owner. */
typedef struct svl_sql_part {
    const svl_request *request;
    int64_t term; /* of a lease */
    int64_t is_locked;
    svl_sql_state state;
} svl_sql_part;

static inline bool svl_request_is_lease(const svl_request *request)
{
    return request->kind == SVL_REQUEST_LEASE || request->kind == SVL_REQUEST_RENEW;
}

static inline bool svl_request_has_commit(const svl_request *request)
{
    return request->kind == SVL_REQUEST_WRITE || request->kind == SVL_REQUEST_WRITE_WITH_ENTRIES;
}

/* Runs `step` for each part of the calls that are at a stage, until it fails. */
typedef svl_status svl_sql_step(svl_sql_batch *batch, svl_sql_part *part);
svl_status svl_sql_for_parts(svl_sql_batch *batch, svl_sql_stage stage, svl_sql_step *step);

svl_sql_query svl_sql_state_query(const svl_sql *sql, const svl_address *address,
                                  svl_sql_state *state);

/* Begins the transaction, and sends the queries for the locks and states of all pending changes.
 * Call svl_sql_end afterwards, even if this fails. */
svl_status svl_sql_send_checks(svl_sql_batch *batch);

/* Ends a call that cannot have a lock on `owner` now. It is postponed, or has waited long enough.
 */
void svl_sql_put_off(const svl_sql *sql, svl_sql_call *call, const char *owner);

/* Once the states have come, moves each pending change to its next stage. One that is refused or
 * postponed is done. */
svl_status svl_sql_judge(svl_sql_batch *batch);

#endif
