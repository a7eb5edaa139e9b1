/* Each step is taken for all the owners before the next, since a database need not parse a
 * statement again that is the same as the one before. */
#include "store/backends/sql/write.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "store/backends/sql/check.h"
#include "store/base/names.h"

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

static svl_sql_value sql_id(const svl_id *id)
{
    return (svl_sql_value){SVL_SQL_BYTES, id->bytes, sizeof id->bytes, 0};
}

static svl_status sql_write_root(svl_sql_batch *batch, const svl_address *address,
                                 const svl_blob *blob)
{
    svl_sql_query query = svl_sql_at(address, SQL_DELETE_ROOTS " AND root = $4");
    query.values[3] = svl_sql_text(blob->root);
    if (blob->data) {
        query.text = SQL_WRITE_ROOT;
        query.values[4] = (svl_sql_value){SVL_SQL_BYTES, blob->data, blob->size, 0};
    }
    return svl_sql_send(batch, query);
}

/* A transaction may find its work already done, by a commit that no standby has received yet. The
 * database waits for the standbys only if a commit wrote something, and they then have all earlier
 * commits too. So this adds and removes a root named "", which no real root can be. */
static svl_status sql_await_standbys(svl_sql_batch *batch, svl_sql_part *part)
{
    const svl_blob added = {"", "", 0};
    const svl_blob removed = {"", NULL, 0};
    if (!batch->sql->dialect->is_server)
        return SVL_OK;
    const svl_status status = sql_write_root(batch, &part->request->address, &added);
    return status == SVL_OK ? sql_write_root(batch, &part->request->address, &removed) : status;
}

/* Renames one of the owner's saves, if it exists. */
static svl_status sql_rename(svl_sql_batch *batch, const svl_address *owner, const char *from,
                             const char *to)
{
    svl_sql_query query =
        svl_sql_at(owner, "UPDATE savelore_saves SET copy = $4" SVL_SQL_AT_ADDRESS);
    query.values[2] = svl_sql_text(from);
    query.values[3] = svl_sql_text(to);
    const svl_status status = svl_sql_send(batch, query);
    query.text = "UPDATE savelore_roots SET copy = $4" SVL_SQL_AT_ADDRESS;
    return status == SVL_OK ? svl_sql_send(batch, query) : status;
}

/* Sets a damaged save that is to be replaced aside, under the names in savelore/backend.h. */
static svl_status sql_keep_damaged(svl_sql_batch *batch, svl_sql_part *part)
{
    const svl_request *const request = part->request;
    const svl_address *const address = &request->address;
    if (!svl_request_has_commit(request) || request->commit.expected || !part->state.damaged)
        return SVL_OK;
    svl_name_text name;
    svl_copy_spell(name, SVL_COPY_DAMAGED, &request->commit.saved.head.id);
    if (address->copy[0])
        return sql_rename(batch, address, address->copy, name);
    const svl_status status = sql_rename(batch, address, SVL_COPY_DAMAGED, name);
    return status == SVL_OK ? sql_rename(batch, address, "", SVL_COPY_DAMAGED) : status;
}

static svl_status sql_write_head(svl_sql_batch *batch, svl_sql_part *part)
{
    const svl_request *const request = part->request;
    const svl_head *const head = &request->commit.saved.head;
    if (request->kind == SVL_REQUEST_ERASE)
        return svl_sql_send(
            batch, svl_sql_at(&request->address, "DELETE FROM savelore_saves" SVL_SQL_AT_ADDRESS));
    if (!svl_request_has_commit(request))
        return SVL_OK;
    svl_sql_query query = svl_sql_at(&request->address, SQL_WRITE_HEAD);
    query.values[3] = sql_id(&head->id);
    query.values[4] = svl_sql_number(head->saved_at);
    query.values[5] = svl_sql_text(head->group);
    return svl_sql_send(batch, query);
}

static svl_status sql_delete_roots(svl_sql_batch *batch, svl_sql_part *part)
{
    const svl_request *const request = part->request;
    if (request->kind != SVL_REQUEST_ERASE && !request->commit.whole)
        return SVL_OK;
    return svl_sql_send(batch, svl_sql_at(&request->address, SQL_DELETE_ROOTS));
}

/* Another owner's save may change during this transaction, so this comes after the copying. */
static svl_status sql_check_source(svl_sql_batch *batch, const svl_request *request)
{
    svl_sql_state state;
    const svl_sql_query query = svl_sql_state_query(batch->sql, &request->source, &state);
    const svl_status status = svl_sql_run(batch->sql, &query, &batch->error);
    if (status != SVL_OK || (state.exists && svl_id_equal(&state.id, &request->source_id)))
        return status;
    return svl_error_set(&batch->error, SVL_CONFLICT,
                         "the save that holds the entries has changed");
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
static svl_status sql_copy_entries(svl_sql_batch *batch, svl_sql_part *part)
{
    const svl_request *const request = part->request;
    if (request->kind != SVL_REQUEST_WRITE_WITH_ENTRIES)
        return SVL_OK;
    sql_slice slice = {svl_arena_with(batch->sql->arena.allocator), SVL_ENTRIES_AFTER, NULL,
                       &batch->error};
    svl_status status = SVL_OK;
    for (; status == SVL_OK && slice.after; slice.after = slice.last) {
        svl_sql_query query = svl_sql_at(&request->source, SQL_FIND_SLICE);
        query.values[3] = svl_sql_text(slice.after);
        query.row = sql_take_last;
        query.context = &slice;
        status = svl_sql_run(batch->sql, &query, &batch->error);
        if (status != SVL_OK || !slice.last)
            break;
        query.text = SQL_COPY_SLICE;
        query.values[4] = svl_sql_text(slice.last);
        query.values[5] = svl_sql_text(request->address.space);
        query.values[6] = svl_sql_text(request->address.owner);
        query.values[7] = svl_sql_text(request->address.copy);
        status = svl_sql_send(batch, query);
    }
    svl_arena_free(&slice.arena);
    return status == SVL_OK ? sql_check_source(batch, request) : status;
}

static svl_status sql_write_roots(svl_sql_batch *batch, svl_sql_part *part)
{
    const svl_saved *const saved = &part->request->commit.saved;
    svl_status status = SVL_OK;
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++)
        status = sql_write_root(batch, &part->request->address, &saved->blobs[i]);
    return status;
}

static svl_sql_query sql_lease_query(const svl_request *request, const char *text)
{
    return (svl_sql_query){.text = text,
                           .values = {svl_sql_text(request->address.space),
                                      svl_sql_text(request->address.owner),
                                      sql_id(request->holder)}};
}

static svl_status sql_take_lease(svl_sql_batch *batch, svl_sql_part *part)
{
    if (!svl_request_is_lease(part->request))
        return SVL_OK;
    svl_sql_query query = sql_lease_query(part->request, batch->sql->dialect->take_lease);
    query.values[3] = svl_sql_number(part->term);
    return svl_sql_send(batch, query);
}

static svl_status sql_release(svl_sql_batch *batch, svl_sql_part *part)
{
    if (part->request->kind != SVL_REQUEST_RELEASE)
        return SVL_OK;
    return svl_sql_send(batch, sql_lease_query(part->request,
                                               "DELETE FROM savelore_leases"
                                               " WHERE space = $1 AND owner = $2 AND holder = $3"));
}

/* Renewals and releases do not wait for the disk. If a crash undoes one, the lease merely ends when
 * it would have ended before. After a failed COMMIT even a renewal waits, since the lease, or the
 * save that is loaded next, may be visible without being durable. */
static bool sql_needs_sync(const svl_sql *sql, const svl_sql_call *call)
{
    if (svl_request_is_lease(call->request))
        return !call->parts[0].state.leased || sql->has_failed_commit;
    return call->request->kind != SVL_REQUEST_RELEASE;
}

svl_status svl_sql_commit(svl_sql_batch *batch)
{
    static svl_sql_step *const steps[] = {sql_keep_damaged, sql_write_head,  sql_delete_roots,
                                          sql_copy_entries, sql_write_roots, sql_take_lease,
                                          sql_release};
    svl_sql *const sql = batch->sql;
    bool needs_sync = false;
    bool has_lease = false;
    for (const svl_sql_call *call = batch->calls; call < batch->calls + batch->count; call++) {
        needs_sync = needs_sync || (call->stage != SVL_SQL_DONE && sql_needs_sync(sql, call));
        has_lease =
            has_lease || (call->stage != SVL_SQL_DONE && svl_request_is_lease(call->request));
    }
    svl_status status = svl_sql_for_parts(batch, SVL_SQL_REPEATED, sql_await_standbys);
    for (size_t i = 0; i < sizeof steps / sizeof *steps && status == SVL_OK; i++)
        status = svl_sql_for_parts(batch, SVL_SQL_ACCEPTED, steps[i]);
    if (status == SVL_OK && !needs_sync && sql->dialect->skip_sync)
        status = svl_sql_send(batch, (svl_sql_query){.text = sql->dialect->skip_sync});
    status = svl_sql_end(batch, status);
    if (status == SVL_OK && has_lease)
        sql->has_failed_commit = false;
    return status;
}
