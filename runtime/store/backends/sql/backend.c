/* Carries out the requests of a SQL backend in batches. One round trip locks the owners, checks
 * them and reads, and a second one writes and commits. */
#include "store/backends/sql/backend.h"

#include "os/inline/clock.h"
#include "store/backends/sql/check.h"
#include "store/backends/sql/read.h"
#include "store/backends/sql/renew.h"
#include "store/backends/sql/write.h"
#include "store/base/names.h"
#include "store/base/objects.h"
#include "store/base/plain_calls.h"
#include "store/base/status.h"

/* A transaction takes a lock for each owner, from a table that all of a server's clients share. */
#define SQL_BATCH_CALLS 256
#define SQL_BATCH_BYTES ((size_t)16 << 20)

/* After this, no more transactions are begun for requests that can be postponed. The store can then
 * renew its leases, and send newer requests along. */
#define SQL_BUDGET_SECONDS 0.25
#define SQL_MOST_LOCK_TIMEOUTS 4

#define SQL_REQUESTS                                                         \
    (1U << SVL_REQUEST_READ_ROOTS | 1U << SVL_REQUEST_READ_ENTRIES |         \
     1U << SVL_REQUEST_LIST_ENTRIES | 1U << SVL_REQUEST_WRITE_WITH_ENTRIES | \
     1U << SVL_REQUEST_WRITE_TOGETHER | 1U << SVL_REQUEST_RENEW)

/* ---- One batch ---- */

/* Also undoes the verdicts of a try that has failed. Returns whether any change is pending. */
static bool sql_start_over(const svl_sql_batch *batch)
{
    bool has_changes = false;
    for (svl_sql_call *call = batch->calls; call < batch->calls + batch->count; call++) {
        if (call->stage == SVL_SQL_DONE)
            continue;
        call->stage = SVL_SQL_PENDING;
        call->request->error.status = SVL_OK;
        has_changes = has_changes || call->part_count > 0;
    }
    return has_changes;
}

static bool sql_is_pending_read(const svl_sql_call *call)
{
    return call->stage == SVL_SQL_PENDING && call->part_count == 0;
}

static svl_status sql_try_batch(svl_sql_batch *batch)
{
    const bool has_changes = sql_start_over(batch);
    svl_status status = has_changes ? svl_sql_send_checks(batch) : SVL_OK;
    for (size_t i = 0; i < batch->count && status == SVL_OK; i++)
        if (sql_is_pending_read(&batch->calls[i]))
            status = svl_sql_send_read(batch, &batch->calls[i]);
    if (status == SVL_OK)
        status = svl_sql_wait(batch->sql, &batch->error);
    for (size_t i = 0; i < batch->count && status == SVL_OK; i++)
        if (sql_is_pending_read(&batch->calls[i]))
            svl_sql_finish_read(&batch->calls[i]);
    if (status == SVL_OK && has_changes)
        status = svl_sql_judge(batch);
    if (status != SVL_OK)
        return svl_sql_end(batch, status);
    return has_changes ? svl_sql_commit(batch) : SVL_OK;
}

/* SVL_BUSY for a lease must mean another holder, so a locked database becomes SVL_IO. */
static void sql_fail(svl_sql_call *call, svl_status status, const svl_error *error)
{
    svl_request *const request = call->request;
    request->error = *error;
    request->error.status = status == SVL_BUSY && svl_request_is_lease(request) ? SVL_IO : status;
    call->stage = SVL_SQL_DONE;
}

/* Postpones what it may once the time is up, and returns whether any call is left. Something must
 * have been achieved by then, or the same batch would come back and fail in the same way for ever.
 * But many waits for locks mean that a whole table is locked, and only time will help. */
static bool sql_has_work(const svl_sql_batch *batch)
{
    const bool is_late = (batch->has_advanced || batch->lock_timeouts >= SQL_MOST_LOCK_TIMEOUTS) &&
                         svl_clock_steady() > batch->deadline;
    bool has_work = false;
    for (svl_sql_call *call = batch->calls; call < batch->calls + batch->count; call++) {
        if (call->stage != SVL_SQL_DONE && is_late && call->request->may_postpone) {
            call->request->error.status = SVL_OK;
            call->request->postponed = true;
            call->stage = SVL_SQL_DONE;
        }
        has_work = has_work || call->stage != SVL_SQL_DONE;
    }
    return has_work;
}

/* Runs one transaction. If there is no store yet, there is nothing to read, erase or release. */
static svl_status sql_run_once(svl_sql_batch *batch)
{
    svl_sql_call *const end = batch->calls + batch->count;
    bool creates = false;
    for (const svl_sql_call *call = batch->calls; call < end; call++)
        creates = creates || (call->part_count > 0 && call->request->kind != SVL_REQUEST_ERASE &&
                              call->request->kind != SVL_REQUEST_RELEASE);
    const svl_status status = svl_sql_try(batch, creates, sql_try_batch);
    if (status != SVL_OK && (status != SVL_NOT_FOUND || creates))
        return status == SVL_NOT_FOUND ? SVL_IO : status;
    for (svl_sql_call *call = batch->calls; call < end; call++) {
        if (sql_is_pending_read(call))
            svl_sql_finish_read(call);
        call->stage = SVL_SQL_DONE;
    }
    batch->has_advanced = true;
    return SVL_OK;
}

/* The call whose query has failed is left out, and the rest try again. If the fault is no query's,
 * as when a COMMIT is refused, each half tries by itself. Returns only a failure that any other
 * batch would meet too, and then leaves the calls to the caller. */
static svl_status sql_run_batch(svl_sql_batch *batch, svl_sql_call *calls, size_t count)
{
    const svl_sql_failure *const failure = &batch->sql->failure;
    batch->calls = calls;
    batch->count = count;
    while (sql_has_work(batch)) {
        svl_status status = sql_run_once(batch);
        if (status == SVL_OK || failure->is_general || status == SVL_NO_MEMORY)
            return status;
        svl_sql_call *const culprit = count == 1 ? calls : failure->culprit;
        if (!culprit) {
            status = sql_run_batch(batch, calls, count / 2);
            return status == SVL_OK ? sql_run_batch(batch, calls + count / 2, count - count / 2)
                                    : status;
        }
        batch->lock_timeouts += failure->is_lock_timeout;
        batch->has_advanced = batch->has_advanced || !failure->is_lock_timeout;
        if (failure->is_lock_timeout)
            svl_sql_put_off(batch->sql, culprit, culprit->request->address.owner);
        else
            sql_fail(culprit, status, &batch->error);
    }
    return SVL_OK;
}

/* ---- Requests ---- */

/* Transactions that wait for several owners take them in one order, and so cannot deadlock. */
static int sql_compare_parts(const void *left, const void *right)
{
    return svl_address_compare_owners(&((const svl_sql_part *)left)->request->address,
                                      &((const svl_sql_part *)right)->request->address);
}

/* Returns false for lack of memory. */
static bool sql_begin_call(svl_sql_call *call, svl_request *request, svl_arena *arena)
{
    const uint32_t reads = 1U << SVL_REQUEST_READ | 1U << SVL_REQUEST_READ_ROOTS |
                           1U << SVL_REQUEST_READ_ENTRIES | 1U << SVL_REQUEST_LIST_ENTRIES |
                           1U << SVL_REQUEST_LIST;
    const bool is_together = request->kind == SVL_REQUEST_WRITE_TOGETHER;
    call->request = request;
    call->blobs.allocator = arena->allocator;
    if (reads >> request->kind & 1)
        return true;
    call->part_count = is_together ? request->part_count : 1;
    call->parts = (svl_sql_part *)svl_arena_zeros(arena, call->part_count, sizeof *call->parts);
    if (!call->parts)
        return false;
    /* A copy of entries may be of any size, so it counts as more than a batch holds. */
    call->bytes = request->kind == SVL_REQUEST_WRITE_WITH_ENTRIES ? SQL_BATCH_BYTES + 1 : 0;
    for (size_t i = 0; i < call->part_count; i++) {
        const svl_request *const part = is_together ? &request->parts[i] : request;
        call->parts[i].request = part;
        for (size_t j = 0; j < part->commit.saved.count; j++)
            call->bytes += part->commit.saved.blobs[j].size;
    }
    qsort(call->parts, call->part_count, sizeof *call->parts, sql_compare_parts);
    return true;
}

/* Counts the calls that make the next batch. One that is too large for a batch goes alone. */
static size_t sql_measure_batch(const svl_sql_call *calls, size_t count)
{
    size_t bytes = calls[0].bytes;
    size_t pending = calls[0].stage != SVL_SQL_DONE;
    size_t taken = 1;
    for (; taken < count && pending < SQL_BATCH_CALLS; taken++) {
        bytes += calls[taken].bytes;
        pending += calls[taken].stage != SVL_SQL_DONE;
        if (bytes > SQL_BATCH_BYTES)
            break;
    }
    return taken;
}

/* Calls that write no bytes go first, by kind, so that equal statements follow each other. Calls
 * that need a batch to themselves go last. */
static int sql_rank_of(const svl_sql_call *call)
{
    const int kinds = 32;
    return call->bytes == 0 ? (int)call->request->kind : kinds + (call->bytes > SQL_BATCH_BYTES);
}

/* Within a rank, the call that has waited longest goes first. */
static int sql_compare_calls(const void *left, const void *right)
{
    const svl_sql_call *const a = (const svl_sql_call *)left;
    const svl_sql_call *const b = (const svl_sql_call *)right;
    const int order = sql_rank_of(a) - sql_rank_of(b);
    const double a_waited = a->request->postponed_seconds;
    const double b_waited = b->request->postponed_seconds;
    return order != 0 ? order : (a_waited < b_waited) - (a_waited > b_waited);
}

/* The call has failed, but the next one for these owners need not. */
static void sql_evict(svl_sql *sql, const svl_sql_call *call)
{
    for (size_t i = 0; i < call->part_count && sql->dialect->evict; i++)
        sql->dialect->evict(sql, &call->parts[i].request->address);
}

static void sql_run_calls(svl_sql *sql, svl_sql_call *calls, size_t count)
{
    svl_sql_batch batch = {.sql = sql, .calls = calls, .count = count};
    svl_status status = SVL_OK;
    batch.deadline = svl_clock_steady() + SQL_BUDGET_SECONDS;
    if (calls[0].request->kind == SVL_REQUEST_RENEW && sql->dialect->renew_leases) {
        status = svl_sql_try(&batch, true, svl_sql_renew);
        status = sql->failure.is_general ? status : SVL_OK;
    }
    qsort(calls, count, sizeof *calls, sql_compare_calls);
    for (size_t at = 0, size; at < count && status == SVL_OK; at += size) {
        size = sql_measure_batch(calls + at, count - at);
        /* One large call has its turn however long the small ones took, or it might never. */
        if (at > 0 && calls[at].bytes > SQL_BATCH_BYTES && calls[at - 1].bytes <= SQL_BATCH_BYTES)
            batch.has_advanced = false;
        status = sql_run_batch(&batch, calls + at, size);
    }
    bool has_evicted = false;
    for (svl_sql_call *call = calls; call < calls + count; call++) {
        if (call->stage != SVL_SQL_DONE)
            sql_fail(call, status, &batch.error);
        if (call->was_locked_out && !has_evicted)
            sql_evict(sql, call);
        has_evicted = has_evicted || call->was_locked_out;
    }
}

static void sql_perform(void *self, svl_request *const *requests, size_t count)
{
    svl_sql *const sql = (svl_sql *)self;
    svl_arena arena = svl_arena_with(sql->arena.allocator);
    svl_sql_call *const calls = (svl_sql_call *)svl_arena_zeros(&arena, count, sizeof *calls);
    size_t begun = 0;
    while (calls && begun < count && sql_begin_call(&calls[begun], requests[begun], &arena))
        begun++;
    for (size_t i = begun; i < count; i++)
        svl_error_no_memory(&requests[i]->error);
    if (begun > 0)
        sql_run_calls(sql, calls, begun);
    for (size_t i = 0; i < begun; i++)
        svl_buffer_free(&calls[i].blobs);
    svl_arena_free(&arena);
}

/* ---- Opening ---- */

static void sql_close(void *self)
{
    ((svl_sql *)self)->dialect->close(self);
    svl_object_free(self);
}

void *svl_sql_create(const svl_sql_dialect *dialect, size_t size, const svl_allocator *allocator)
{
    svl_sql *const sql = (svl_sql *)svl_object_create(allocator, size);
    if (sql)
        sql->dialect = dialect;
    return sql;
}

svl_status svl_sql_open(svl_backend *backend, void *self, svl_status status, svl_error *error)
{
    svl_sql_batch batch = {.sql = (svl_sql *)self};
    if (status == SVL_OK) {
        status = svl_sql_try(&batch, false, NULL);
        status = status == SVL_NOT_FOUND ? SVL_OK : svl_pass_error(status, &batch.error, error);
    }
    if (status != SVL_OK) {
        sql_close(self);
        return status;
    }
    const bool is_server = batch.sql->dialect->is_server;
    svl_backend table = svl_plain_calls(self);
    table.close = sql_close;
    table.requests = is_server ? SQL_REQUESTS | SVL_PLAIN_REQUESTS : SQL_REQUESTS;
    table.perform = sql_perform;
    table.ignores_lease_time = !is_server;
    svl_backend_give(backend, table);
    return SVL_OK;
}
