/* A change that is alone waits for its owners' locks. In a batch it only tries them, so that one
 * owner never holds up the rest, and no two transactions wait for each other. */
#include "store/backends/sql/check.h"

#include "store/backends/sql/read.h"
#include "store/base/names.h"

svl_status svl_sql_for_parts(svl_sql_batch *batch, svl_sql_stage stage, svl_sql_step *step)
{
    svl_status status = SVL_OK;
    for (svl_sql_call *call = batch->calls; call < batch->calls + batch->count; call++) {
        batch->sender = call;
        for (size_t i = 0; i < call->part_count && call->stage == stage && status == SVL_OK; i++)
            status = step(batch, &call->parts[i]);
    }
    batch->sender = NULL;
    return status;
}

static svl_status sql_take_state(void *context, const svl_sql_value *columns)
{
    svl_sql_state *const state = (svl_sql_state *)context;
    svl_head head;
    state->exists = columns[0].type || columns[1].type || columns[2].type || columns[5].type;
    state->lacks_id = state->exists && !svl_sql_take_id(&columns[0], &state->id);
    state->damaged =
        state->exists && (!svl_sql_take_head(columns, &head) || columns[5].number != 0);
    state->format = columns[3].number;
    state->leased = svl_sql_take_id(&columns[4], &state->holder);
    return SVL_OK;
}

svl_sql_query svl_sql_state_query(const svl_sql *sql, const svl_address *address,
                                  svl_sql_state *state)
{
    svl_sql_query query = svl_sql_at(address, sql->dialect->state);
    memset(state, 0, sizeof *state);
    query.row = sql_take_state;
    query.context = state;
    return query;
}

static svl_status sql_find_term(svl_sql_batch *batch, svl_sql_part *part)
{
    if (!svl_request_is_lease(part->request))
        return SVL_OK;
    return batch->sql->dialect->lease_term(batch->sql, part->request->seconds, &part->term,
                                           &batch->error);
}

static svl_sql_haste sql_haste_of(const svl_sql_batch *batch)
{
    const svl_request *const first = batch->calls[0].request;
    if (batch->count > 1)
        return SVL_SQL_SHARED;
    return first->may_postpone || first->kind == SVL_REQUEST_RENEW ? SVL_SQL_WAITS_BRIEFLY
                                                                   : SVL_SQL_PATIENT;
}

static svl_status sql_send_lock(svl_sql_batch *batch, svl_sql_part *part)
{
    const svl_sql_dialect *const dialect = batch->sql->dialect;
    const bool waits = sql_haste_of(batch) == SVL_SQL_PATIENT;
    part->is_locked = 1;
    if (!dialect->lock)
        return SVL_OK;
    return dialect->lock(batch->sql, &part->request->address, waits ? NULL : &part->is_locked,
                         &batch->error);
}

static svl_status sql_send_state(svl_sql_batch *batch, svl_sql_part *part)
{
    svl_address address = part->request->address;
    if (part->request->kind == SVL_REQUEST_RELEASE)
        return SVL_OK;
    if (svl_request_is_lease(part->request))
        address.copy = "";
    return svl_sql_send(batch, svl_sql_state_query(batch->sql, &address, &part->state));
}

static svl_status sql_check_part_format(svl_sql_batch *batch, svl_sql_part *part)
{
    return part->request->kind == SVL_REQUEST_RELEASE
               ? SVL_OK
               : svl_sql_check_format(batch, part->state.format);
}

svl_status svl_sql_send_checks(svl_sql_batch *batch)
{
    svl_status status = svl_sql_for_parts(batch, SVL_SQL_PENDING, sql_find_term);
    if (status == SVL_OK)
        status = batch->sql->dialect->begin(batch->sql, sql_haste_of(batch), &batch->error);
    if (status == SVL_OK)
        status = svl_sql_for_parts(batch, SVL_SQL_PENDING, sql_send_lock);
    return status == SVL_OK ? svl_sql_for_parts(batch, SVL_SQL_PENDING, sql_send_state) : status;
}

/* ---- Verdicts ---- */

static svl_status sql_check_lease(const svl_sql_part *part, svl_error *error)
{
    const svl_request *const request = part->request;
    const svl_id *const holder =
        svl_request_has_commit(request) ? request->commit.holder : request->holder;
    if (!holder || !part->state.leased || svl_id_equal(&part->state.holder, holder))
        return SVL_OK;
    return svl_error_set(error, SVL_BUSY, "a running game holds the lease on '%.400s'",
                         request->address.owner);
}

static svl_status sql_check_part(const svl_sql_part *part, svl_error *error)
{
    const svl_id *const expected = part->request->commit.expected;
    const svl_status status = sql_check_lease(part, error);
    if (status != SVL_OK || !expected)
        return status;
    if (part->state.lacks_id)
        return svl_error_set(error, SVL_DAMAGED, "the save's commit id is damaged");
    if (!svl_id_equal(expected, &part->state.id))
        return svl_error_set(error, SVL_CONFLICT,
                             "the save of '%.400s' has changed since it was loaded",
                             part->request->address.owner);
    return SVL_OK;
}

void svl_sql_put_off(const svl_sql *sql, svl_sql_call *call, const char *owner)
{
    svl_request *const request = call->request;
    request->postponed = request->may_postpone && request->postponed_seconds < sql->patience;
    call->was_locked_out = !request->postponed;
    call->stage = SVL_SQL_DONE;
    request->error.status = SVL_OK;
    if (call->was_locked_out)
        svl_error_set(&request->error, SVL_IO,
                      "another connection is in the middle of a change to '%.400s'",
                      owner ? owner : "");
}

/* A try that was cut off has ended by the time its retry has the lock, so the stored id tells
 * whether only the reply was lost. The store takes a conflict with a commit's own id for success,
 * so that answer too is given only once the commit is durable. */
static svl_sql_stage sql_judge_call(const svl_sql_batch *batch, svl_sql_call *call)
{
    svl_request *const request = call->request;
    bool is_stored = true;
    for (const svl_sql_part *part = call->parts; part < call->parts + call->part_count; part++) {
        if (!part->is_locked) {
            /* Another's lease needs no lock to be reported: it was there when it was read. */
            if (!svl_request_is_lease(request) || sql_check_lease(part, &request->error) == SVL_OK)
                svl_sql_put_off(batch->sql, call, part->request->address.owner);
            return SVL_SQL_DONE;
        }
        is_stored = is_stored && svl_request_has_commit(part->request) && part->state.exists &&
                    !part->state.damaged &&
                    svl_id_equal(&part->state.id, &part->request->commit.saved.head.id);
    }
    if (is_stored && batch->is_retry)
        return SVL_SQL_REPEATED;
    svl_status status = SVL_OK;
    for (size_t i = 0; i < call->part_count && status == SVL_OK; i++)
        status = sql_check_part(&call->parts[i], &request->error);
    if (status != SVL_OK)
        return is_stored && status == SVL_CONFLICT ? SVL_SQL_REPEATED : SVL_SQL_DONE;
    return request->kind == SVL_REQUEST_ERASE && !call->parts[0].state.exists ? SVL_SQL_REPEATED
                                                                              : SVL_SQL_ACCEPTED;
}

svl_status svl_sql_judge(svl_sql_batch *batch)
{
    const svl_status status = svl_sql_for_parts(batch, SVL_SQL_PENDING, sql_check_part_format);
    for (size_t i = 0; i < batch->count && status == SVL_OK; i++)
        if (batch->calls[i].stage == SVL_SQL_PENDING)
            batch->calls[i].stage = sql_judge_call(batch, &batch->calls[i]);
    return status;
}
