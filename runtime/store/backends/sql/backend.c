/* The calls of a SQL backend. A read is one statement, and so sees one commit. A change is a
 * transaction that waits for the owner's earlier ones, checks the lease and the stored commit id,
 * and writes. */
#include "store/backends/sql/backend.h"

#include "store/backends/sql/call.h"
#include "store/base/built_in.h"
#include "store/base/names.h"
#include "store/base/objects.h"
#include "store/base/status.h"

/* Gives a row for each root that the condition `roots` lets through, or else one row with no root.
 * It gives no row only if the address has neither a head nor any root. */
#define SQL_READ(roots)                                                                  \
    "SELECT s.commit_id, s.saved_at, s.group_name, r.root, r.data" SVL_SQL_FROM_HEAD     \
    " LEFT JOIN savelore_roots r ON r.space = $1 AND r.owner = $2 AND r.copy = $3" roots \
    " WHERE s.copy IS NOT NULL OR EXISTS (SELECT 1 FROM savelore_roots" SVL_SQL_AT_ADDRESS ")"

/* Gives the saves that match `which`. If a save has roots but no head row, its head is NULLs. */
#define SQL_LIST(which)                                                                           \
    "SELECT commit_id, saved_at, group_name, space, owner, copy FROM savelore_saves WHERE " which \
    " UNION ALL SELECT NULL, NULL, NULL, space, owner, copy FROM savelore_roots r WHERE " which   \
    " AND NOT EXISTS (SELECT 1 FROM savelore_saves s"                                             \
    " WHERE s.space = r.space AND s.owner = r.owner AND s.copy = r.copy)"                         \
    " GROUP BY space, owner, copy"

#define SQL_WRITE_HEAD                                                                 \
    "INSERT INTO savelore_saves (space, owner, copy, commit_id, saved_at, group_name)" \
    " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (space, owner, copy) DO UPDATE SET"  \
    " commit_id = excluded.commit_id, saved_at = excluded.saved_at,"                   \
    " group_name = excluded.group_name"

#define SQL_WRITE_ROOT                                                                        \
    "INSERT INTO savelore_roots (space, owner, copy, root, data) VALUES ($1, $2, $3, $4, $5)" \
    " ON CONFLICT (space, owner, copy, root) DO UPDATE SET data = excluded.data"

#define SQL_DELETE_ROOTS "DELETE FROM savelore_roots" SVL_SQL_AT_ADDRESS

/* ---- Reading ---- */

/* Returns false if the column holds no id. */
static bool sql_take_id(const svl_sql_value *column, svl_id *id)
{
    if (column->size != sizeof id->bytes)
        return false;
    memcpy(id->bytes, column->data, sizeof id->bytes);
    return true;
}

/* Reads a head from three columns, and returns false if it is damaged. The types are checked
 * because SQLite lets a person put any type in any column. */
static bool sql_take_head(const svl_sql_value *columns, svl_head *head)
{
    head->saved_at = columns[1].number;
    head->group = (const char *)columns[2].data;
    return sql_take_id(&columns[0], &head->id) && columns[1].type == SVL_SQL_NUMBER &&
           columns[2].type == SVL_SQL_TEXT;
}

static svl_status sql_take_root(void *context, const svl_sql_value *columns)
{
    svl_sql_call *const call = (svl_sql_call *)context;
    const bool has_root = columns[3].type != SVL_SQL_NULL;
    /* One root of a damaged save that was set aside can be read even if the head is lost. */
    const bool salvages = call->root && call->root[0] && svl_copy_is_damaged(call->address->copy);
    svl_head head;
    const bool has_head = sql_take_head(columns, &head);
    if (!has_head)
        head = (svl_head){svl_no_id(), 0, ""};
    if ((!has_head && !salvages) ||
        (has_root && (columns[3].type != SVL_SQL_TEXT || !columns[4].data)))
        return svl_error_set(&call->error, SVL_DAMAGED, "the save's rows are damaged");
    if (!call->head.group) {
        call->head = (svl_head){head.id, head.saved_at, svl_arena_text(call->arena, head.group)};
        if (!call->head.group)
            return svl_error_no_memory(&call->error);
    }
    if (!has_root)
        return SVL_OK;
    const svl_blob blob = {svl_arena_text(call->arena, (const char *)columns[3].data),
                           svl_arena_bytes(call->arena, columns[4].data, columns[4].size),
                           columns[4].size};
    if (!blob.root || !blob.data || svl_buffer_append(&call->blobs, &blob, sizeof blob) != SVL_OK)
        return svl_error_no_memory(&call->error);
    return SVL_OK;
}

static svl_status sql_do_read(svl_sql_call *call)
{
    svl_sql_query query =
        svl_sql_at(call, call->root ? SQL_READ(" AND r.root = $4") : SQL_READ(""));
    if (call->root)
        query.values[3] = svl_sql_text(call->root);
    query.row = sql_take_root;
    query.context = call;
    const svl_status status = svl_sql_run(call, query);
    return status == SVL_OK && !call->head.group ? SVL_NOT_FOUND : status;
}

static svl_status sql_read(void *self, const svl_address *address, const char *root,
                           svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_sql_call call = {.sql = (svl_sql *)self, .address = address, .root = root, .arena = arena};
    call.blobs.allocator = call.sql->arena.allocator;
    svl_status status = svl_sql_perform(&call, false, sql_do_read);
    if (status == SVL_NOT_FOUND)
        svl_error_set(&call.error, status, "there is no such save");
    if (status == SVL_OK) {
        const size_t count = call.blobs.size / sizeof(svl_blob);
        svl_blob *const blobs = (svl_blob *)svl_arena_zeros(arena, count, sizeof *blobs);
        if (blobs && count > 0)
            memcpy(blobs, call.blobs.data, call.blobs.size);
        if (blobs)
            *saved = (svl_saved){call.head, blobs, count};
        else
            status = svl_error_no_memory(&call.error);
    }
    svl_buffer_free(&call.blobs);
    return svl_pass_error(status, &call.error, error);
}

static svl_status sql_visit(void *context, const svl_sql_value *columns)
{
    svl_sql_call *const call = (svl_sql_call *)context;
    for (size_t i = 3; i < 6; i++)
        if (columns[i].type != SVL_SQL_TEXT)
            return svl_error_set(&call->error, SVL_DAMAGED, "a save's address is not text");
    const svl_address address = {(const char *)columns[3].data, (const char *)columns[4].data,
                                 (const char *)columns[5].data};
    svl_head head;
    const svl_status status =
        call->visit(call->user, &address, sql_take_head(columns, &head) ? &head : NULL);
    call->was_stopped = status != SVL_OK;
    return status;
}

static svl_status sql_do_list(svl_sql_call *call)
{
    svl_sql_query query = {.text = SQL_LIST("copy = ''"), .row = sql_visit, .context = call};
    if (call->address->space) {
        query.text = SQL_LIST("space = $1 AND copy = ''");
        query.values[0] = svl_sql_text(call->address->space);
    }
    if (call->address->space && call->address->owner) {
        query.text = SQL_LIST("space = $1 AND owner = $2");
        query.values[1] = svl_sql_text(call->address->owner);
    }
    return svl_sql_run(call, query);
}

static svl_status sql_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                           void *user, svl_error *error)
{
    const svl_address address = {space, owner, NULL};
    svl_sql_call call = {.sql = (svl_sql *)self, .address = &address, .visit = visit, .user = user};
    return svl_sql_perform_if_any(&call, sql_do_list, error);
}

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
    state->lacks_id = state->exists && !sql_take_id(&columns[0], &state->id);
    state->damaged = state->exists && (!sql_take_head(columns, &head) || columns[5].number != 0);
    state->format = columns[3].number;
    state->leased = sql_take_id(&columns[4], &state->holder);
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
        svl_backend_give(backend, (svl_backend){self, sql_read, sql_write, sql_erase, sql_list,
                                                sql_lease, sql_release, sql_close, 0, NULL});
    else
        sql_close(self);
    return status;
}
