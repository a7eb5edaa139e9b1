/* The calls of a SQL backend that change it, and its table. A change is a transaction that waits
 * for the owner's earlier ones, checks the lease and the stored commit id, and writes. */
#include "store/backends/sql/backend.h"

#include "store/backends/sql/call.h"
#include "store/backends/sql/read.h"
#include "store/base/built_in.h"
#include "store/base/names.h"
#include "store/base/objects.h"
#include "store/base/status.h"

#define SQL_WRITE_HEAD                                                                 \
    "INSERT INTO savelore_saves (space, owner, copy, commit_id, saved_at, group_name)" \
    " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (space, owner, copy) DO UPDATE SET"  \
    " commit_id = excluded.commit_id, saved_at = excluded.saved_at,"                   \
    " group_name = excluded.group_name"

#define SQL_WRITE_ROOT                                                                        \
    "INSERT INTO savelore_roots (space, owner, copy, root, data) VALUES ($1, $2, $3, $4, $5)" \
    " ON CONFLICT (space, owner, copy, root) DO UPDATE SET data = excluded.data"

#define SQL_DELETE_ROOTS "DELETE FROM savelore_roots" SVL_SQL_AT_ADDRESS

#define SQL_FIND_SLICE                                                          \
    "SELECT max(root) FROM (SELECT root FROM savelore_roots" SVL_SQL_AT_ADDRESS \
    " AND root > $4 AND root < '" SVL_ENTRIES_BEFORE "' ORDER BY root LIMIT 64) AS slice"

#define SQL_COPY_SLICE                                                      \
    "INSERT INTO savelore_roots (space, owner, copy, root, data)"           \
    " SELECT $6, $7, $8, root, data FROM savelore_roots" SVL_SQL_AT_ADDRESS \
    " AND root > $4 AND root <= $5"

/* ---- Changing ---- */

/* What the dialect's `state` query finds for the call's address and owner. */
typedef struct sql_state {
    int64_t format;
    svl_id id;
    svl_id holder;
    bool exists;
    bool lacks_id; /* the save exists, but its commit id is unreadable */
    bool damaged;  /* `read` would return SVL_DAMAGED */
    bool leased;
} sql_state;

static svl_sql_value sql_id(const svl_id *id)
{
    return (svl_sql_value){SVL_SQL_BYTES, id->bytes, sizeof id->bytes, 0};
}

static svl_status sql_take_state(void *context, const svl_sql_value *columns)
{
    sql_state *const state = (sql_state *)context;
    svl_head head;
    state->exists = columns[0].type || columns[1].type || columns[2].type || columns[5].type;
    state->lacks_id = state->exists && !svl_sql_take_id(&columns[0], &state->id);
    state->damaged =
        state->exists && (!svl_sql_take_head(columns, &head) || columns[5].number != 0);
    state->format = columns[3].number;
    state->leased = svl_sql_take_id(&columns[4], &state->holder);
    return SVL_OK;
}

/* Starts the transaction and reads the state. Call svl_sql_end afterwards, even if this fails. */
static svl_status sql_begin(svl_sql_call *call, sql_state *state)
{
    svl_sql_query query = svl_sql_at(call, call->sql->dialect->state);
    *state = (sql_state){.format = 0};
    query.row = sql_take_state;
    query.context = state;
    svl_status status = call->sql->dialect->begin(call->sql, call->address, &call->error);
    if (status == SVL_OK)
        status = svl_sql_run(call, query);
    return status == SVL_OK ? svl_sql_check_format(call, state->format) : status;
}

static svl_status sql_check_lease(svl_sql_call *call, const sql_state *state)
{
    if (!call->holder || !state->leased || svl_id_equal(&state->holder, call->holder))
        return SVL_OK;
    return svl_error_set(&call->error, SVL_BUSY, "a running game holds the lease on '%.400s'",
                         call->address->owner);
}

static svl_status sql_write_root(svl_sql_call *call, const svl_blob *blob)
{
    svl_sql_query query = svl_sql_at(call, SQL_DELETE_ROOTS " AND root = $4");
    query.values[3] = svl_sql_text(blob->root);
    if (blob->data) {
        query.text = SQL_WRITE_ROOT;
        query.values[4] = (svl_sql_value){SVL_SQL_BYTES, blob->data, blob->size, 0};
    }
    return svl_sql_run(call, query);
}

/* A transaction may find its work already done, by a commit that no standby has received yet. The
 * database waits for the standbys only if a commit wrote something, and they then have all earlier
 * commits too. So this adds and removes a root named "", which no real root can be. */
static svl_status sql_await_standbys(svl_sql_call *call)
{
    const svl_blob added = {"", "", 0};
    const svl_blob removed = {"", NULL, 0};
    if (!call->sql->dialect->has_standbys)
        return SVL_OK;
    const svl_status status = sql_write_root(call, &added);
    return status == SVL_OK ? sql_write_root(call, &removed) : status;
}

/* Renames one of the owner's saves, if it exists. */
static svl_status sql_rename(svl_sql_call *call, const char *from, const char *to)
{
    svl_sql_query query =
        svl_sql_at(call, "UPDATE savelore_saves SET copy = $4" SVL_SQL_AT_ADDRESS);
    query.values[2] = svl_sql_text(from);
    query.values[3] = svl_sql_text(to);
    const svl_status status = svl_sql_run(call, query);
    query.text = "UPDATE savelore_roots SET copy = $4" SVL_SQL_AT_ADDRESS;
    return status == SVL_OK ? svl_sql_run(call, query) : status;
}

/* Sets the call's damaged save aside, under the names that savelore/backend.h gives. */
static svl_status sql_keep_damaged(svl_sql_call *call)
{
    svl_name_text name;
    svl_copy_spell(name, SVL_COPY_DAMAGED, &call->commit->saved.head.id);
    if (call->address->copy[0])
        return sql_rename(call, call->address->copy, name);
    const svl_status status = sql_rename(call, SVL_COPY_DAMAGED, name);
    return status == SVL_OK ? sql_rename(call, "", SVL_COPY_DAMAGED) : status;
}

static svl_status sql_check_commit(svl_sql_call *call, const sql_state *state)
{
    const svl_id *const expected = call->commit->expected;
    const svl_status status = sql_check_lease(call, state);
    if (status != SVL_OK || !expected)
        return status;
    if (state->lacks_id)
        return svl_error_set(&call->error, SVL_DAMAGED, "the save's commit id is damaged");
    if (!svl_id_equal(expected, &state->id))
        return svl_error_set(&call->error, SVL_CONFLICT,
                             "the save of '%.400s' has changed since it was loaded",
                             call->address->owner);
    return SVL_OK;
}

/* Another owner's save may change during this transaction, so this comes after the copying. */
static svl_status sql_check_source(svl_sql_call *call)
{
    sql_state state = {.format = 0};
    svl_sql_query query = svl_sql_at_address(&call->request->source, call->sql->dialect->state);
    query.row = sql_take_state;
    query.context = &state;
    const svl_status status = svl_sql_run(call, query);
    if (status != SVL_OK || (state.exists && svl_id_equal(&state.id, &call->request->source_id)))
        return status;
    return svl_error_set(&call->error, SVL_CONFLICT, "the save that holds the entries has changed");
}

/* The entries that one statement copies: those after `after`, up to and with `last`. */
typedef struct sql_slice {
    svl_arena arena;
    const char *after;
    const char *last; /* NULL if there are no more */
    svl_error *error;
} sql_slice;

static svl_status sql_take_last(void *context, const svl_sql_value *columns)
{
    sql_slice *const slice = (sql_slice *)context;
    slice->last = NULL;
    if (columns[0].type != SVL_SQL_TEXT)
        return SVL_OK;
    slice->last = svl_arena_text(&slice->arena, (const char *)columns[0].data);
    return slice->last ? SVL_OK : svl_error_no_memory(slice->error);
}

/* Copies the source's entries a slice at a time. One statement for a large world would outlast
 * PostgreSQL's wait for a reply, and make SQLite write it all to a temporary file first. */
static svl_status sql_copy_entries(svl_sql_call *call)
{
    sql_slice slice = {svl_arena_with(call->sql->arena.allocator), SVL_ENTRIES_AFTER, NULL,
                       &call->error};
    svl_status status = SVL_OK;
    for (; status == SVL_OK && slice.after; slice.after = slice.last) {
        svl_sql_query query = svl_sql_at_address(&call->request->source, SQL_FIND_SLICE);
        query.values[3] = svl_sql_text(slice.after);
        query.row = sql_take_last;
        query.context = &slice;
        status = svl_sql_run(call, query);
        if (status != SVL_OK || !slice.last)
            break;
        query.text = SQL_COPY_SLICE;
        query.values[4] = svl_sql_text(slice.last);
        query.values[5] = svl_sql_text(call->address->space);
        query.values[6] = svl_sql_text(call->address->owner);
        query.values[7] = svl_sql_text(call->address->copy);
        status = svl_sql_run(call, query);
    }
    svl_arena_free(&slice.arena);
    return status == SVL_OK ? sql_check_source(call) : status;
}

static svl_status sql_write_save(svl_sql_call *call, const sql_state *state)
{
    const svl_commit *const commit = call->commit;
    svl_status status = !commit->expected && state->damaged ? sql_keep_damaged(call) : SVL_OK;
    svl_sql_query query = svl_sql_at(call, SQL_WRITE_HEAD);
    query.values[3] = sql_id(&commit->saved.head.id);
    query.values[4] = svl_sql_number(commit->saved.head.saved_at);
    query.values[5] = svl_sql_text(commit->saved.head.group);
    if (status == SVL_OK)
        status = svl_sql_run(call, query);
    if (status == SVL_OK && commit->whole)
        status = svl_sql_run(call, svl_sql_at(call, SQL_DELETE_ROOTS));
    if (status == SVL_OK && call->request)
        status = sql_copy_entries(call);
    for (size_t i = 0; i < commit->saved.count && status == SVL_OK; i++)
        status = sql_write_root(call, &commit->saved.blobs[i]);
    return status;
}

/* A try that was cut off has ended by the time its retry begins, so the stored id tells whether
 * only the reply was lost. The store takes a conflict with a commit's own id for success, so that
 * answer too is given only once the commit is durable. */
static svl_status sql_do_write(svl_sql_call *call)
{
    sql_state state;
    svl_status status = sql_begin(call, &state);
    if (status != SVL_OK)
        return svl_sql_end(call, status);
    const bool is_stored =
        state.exists && !state.damaged && svl_id_equal(&state.id, &call->commit->saved.head.id);
    if (is_stored && call->is_retry)
        return svl_sql_end(call, sql_await_standbys(call));
    status = sql_check_commit(call, &state);
    if (is_stored && status == SVL_CONFLICT) {
        status = svl_sql_end(call, sql_await_standbys(call));
        return status == SVL_OK ? SVL_CONFLICT : status;
    }
    return svl_sql_end(call, status == SVL_OK ? sql_write_save(call, &state) : status);
}

static svl_status sql_write(void *self, const svl_address *address, const svl_commit *commit,
                            svl_error *error)
{
    svl_sql_call call = {
        .sql = (svl_sql *)self, .address = address, .holder = commit->holder, .commit = commit};
    return svl_pass_error(svl_sql_perform(&call, true, sql_do_write), &call.error, error);
}

static svl_status sql_do_erase(svl_sql_call *call)
{
    sql_state state;
    svl_status status = sql_begin(call, &state);
    if (status == SVL_OK)
        status = sql_check_lease(call, &state);
    if (status == SVL_OK && !state.exists)
        return svl_sql_end(call, sql_await_standbys(call));
    if (status == SVL_OK)
        status = svl_sql_run(call, svl_sql_at(call, SQL_DELETE_ROOTS));
    if (status == SVL_OK)
        status =
            svl_sql_run(call, svl_sql_at(call, "DELETE FROM savelore_saves" SVL_SQL_AT_ADDRESS));
    return svl_sql_end(call, status);
}

static svl_status sql_erase(void *self, const svl_address *address, const svl_id *holder,
                            svl_error *error)
{
    svl_sql_call call = {.sql = (svl_sql *)self, .address = address, .holder = holder};
    return svl_sql_perform_if_any(&call, sql_do_erase, error);
}

/* Renewals and releases do not wait for the disk, since a game server makes thousands of them. If a
 * crash undoes one, the lease merely ends when it would have ended before. */
static svl_status sql_skip_sync(svl_sql_call *call)
{
    const char *const text = call->sql->dialect->skip_sync;
    return text ? svl_sql_run(call, (svl_sql_query){.text = text}) : SVL_OK;
}

/* SVL_BUSY from `lease` must mean another holder, so a locked database becomes SVL_IO. After a
 * failed COMMIT even a renewal waits for the disk, since the lease, or the save that is loaded
 * next, may be visible without being durable. */
static svl_status sql_do_lease(svl_sql_call *call)
{
    const svl_sql_dialect *const dialect = call->sql->dialect;
    svl_sql_query query = svl_sql_at(call, dialect->take_lease);
    query.values[2] = sql_id(call->holder);
    query.values[3] = svl_sql_number(0);
    sql_state state;
    bool refused = false;
    svl_status status =
        dialect->lease_term(call->sql, call->seconds, &query.values[3].number, &call->error);
    if (status == SVL_OK)
        status = sql_begin(call, &state);
    if (status == SVL_OK) {
        refused = sql_check_lease(call, &state) != SVL_OK;
        status = refused ? SVL_BUSY : svl_sql_run(call, query);
    }
    if (status == SVL_OK && state.leased && !call->sql->has_failed_commit)
        status = sql_skip_sync(call);
    status = svl_sql_end(call, status);
    if (status == SVL_OK)
        call->sql->has_failed_commit = false;
    if (status == SVL_BUSY && !refused)
        status = call->error.status = SVL_IO;
    return status;
}

static svl_status sql_lease(void *self, const svl_address *address, const svl_id *holder,
                            double seconds, svl_error *error)
{
    const svl_address owner = {address->space, address->owner, ""};
    svl_sql_call call = {
        .sql = (svl_sql *)self, .address = &owner, .holder = holder, .seconds = seconds};
    return svl_pass_error(svl_sql_perform(&call, true, sql_do_lease), &call.error, error);
}

static svl_status sql_do_release(svl_sql_call *call)
{
    svl_sql_query query = svl_sql_at(
        call, "DELETE FROM savelore_leases WHERE space = $1 AND owner = $2 AND holder = $3");
    query.values[2] = sql_id(call->holder);
    svl_status status = call->sql->dialect->begin(call->sql, call->address, &call->error);
    if (status == SVL_OK)
        status = svl_sql_run(call, query);
    if (status == SVL_OK)
        status = sql_skip_sync(call);
    return svl_sql_end(call, status);
}

static svl_status sql_release(void *self, const svl_address *address, const svl_id *holder,
                              svl_error *error)
{
    const svl_address owner = {address->space, address->owner, ""};
    svl_sql_call call = {.sql = (svl_sql *)self, .address = &owner, .holder = holder};
    return svl_sql_perform_if_any(&call, sql_do_release, error);
}

/* ---- Requests ---- */

#define SQL_REQUESTS                                                 \
    (1U << SVL_REQUEST_READ_ROOTS | 1U << SVL_REQUEST_READ_ENTRIES | \
     1U << SVL_REQUEST_LIST_ENTRIES | 1U << SVL_REQUEST_WRITE_WITH_ENTRIES)

static svl_status sql_write_with_entries(void *self, svl_request *request)
{
    svl_sql_call call = {.sql = (svl_sql *)self,
                         .address = &request->address,
                         .holder = request->commit.holder,
                         .request = request,
                         .commit = &request->commit};
    return svl_pass_error(svl_sql_perform(&call, true, sql_do_write), &call.error, &request->error);
}

static void sql_perform(void *self, svl_request *const *requests, size_t count, svl_arena *arena)
{
    for (size_t i = 0; i < count; i++) {
        svl_request *const request = requests[i];
        request->error.status = request->kind == SVL_REQUEST_WRITE_WITH_ENTRIES
                                    ? sql_write_with_entries(self, request)
                                    : svl_sql_read_part(self, request, arena);
    }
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
    svl_sql_call call = {.sql = (svl_sql *)self};
    if (status == SVL_OK)
        status = svl_sql_perform_if_any(&call, NULL, error);
    if (status == SVL_OK)
        svl_backend_give(backend, (svl_backend){self, svl_sql_read, sql_write, sql_erase,
                                                svl_sql_list, sql_lease, sql_release, sql_close,
                                                SQL_REQUESTS, sql_perform});
    else
        sql_close(self);
    return status;
}
