/* The backend over a SQL database. A read is one statement, and so sees one commit. A change is a
 * transaction that waits for its owner's turn, checks the lease and the stored id, and writes. */
#include "store/backends/sql/backend.h"

#include "store/backends/sql/statements.h"
#include "store/base/basics.h"

enum {
    SQL_FORMAT = 1
};

/* One call on the backend, with whichever arguments it has. */
typedef struct sql_call {
    svl_sql *sql;
    const svl_address *address;
    const svl_id *holder;
    svl_error error; /* the caller sees it only if the call fails */
    bool again;      /* an earlier try was cut off, and may have taken effect */

    const svl_commit *commit;
    double seconds;

    const char *root;
    svl_arena *arena;
    svl_head head; /* its group is NULL until a row is read */
    svl_buffer blobs;

    svl_visitor *visit;
    void *user;
    bool stopped; /* by the visitor */
} sql_call;

/* What is stored of the call's address and owner. */
typedef struct sql_state {
    int64_t format;
    svl_id id;
    svl_id holder;
    bool exists;
    bool lacks_id; /* it exists, but its id cannot be told */
    bool damaged;  /* `read` would say so */
    bool leased;
} sql_state;

static svl_sql_value sql_text(const char *text)
{
    return (svl_sql_value){SVL_SQL_TEXT, text, strlen(text), 0};
}

static svl_sql_value sql_bytes(const void *data, size_t size)
{
    return (svl_sql_value){SVL_SQL_BYTES, data, size, 0};
}

static svl_sql_value sql_id(const svl_id *id)
{
    return sql_bytes(id->bytes, sizeof id->bytes);
}

static svl_sql_value sql_number(int64_t number)
{
    return (svl_sql_value){SVL_SQL_NUMBER, NULL, 0, number};
}

/* A query whose first three parameters are the call's address. */
static svl_sql_query sql_at(const sql_call *call, const char *text)
{
    const svl_address *const at = call->address;
    return (svl_sql_query){
        text, {sql_text(at->space), sql_text(at->owner), sql_text(at->copy)}, NULL, NULL};
}

static svl_status sql_run(sql_call *call, svl_sql_query query)
{
    return call->sql->dialect->run(call->sql, &query, &call->error);
}

/* Commits if the transaction has got as far as SVL_OK. */
static svl_status sql_end(sql_call *call, svl_status status)
{
    if (status != SVL_OK) {
        svl_error unheard;
        call->sql->dialect->end(call->sql, false, &unheard);
        return status;
    }
    status = call->sql->dialect->end(call->sql, true, &call->error);
    call->sql->has_failed_commit |= status != SVL_OK;
    return status;
}

/* ---- The tables ---- */

static svl_status sql_check_format(sql_call *call, int64_t format)
{
    if (format > SQL_FORMAT)
        return svl_error_set(&call->error, SVL_NEWER,
                             "the database was written by a newer version (format %ld)",
                             (long)format);
    if (format < SQL_FORMAT)
        return svl_error_set(&call->error, SVL_IO, "the table savelore_format has no version");
    return SVL_OK;
}

/* Servers that start together take turns, and all but the first find the tables made. */
static svl_status sql_create_tables(sql_call *call)
{
    const svl_sql_dialect *const dialect = call->sql->dialect;
    int64_t tables = 0;
    svl_status status = dialect->begin(call->sql, NULL, &call->error);
    if (status == SVL_OK)
        status = dialect->count_tables(call->sql, &tables, &call->error);
    for (size_t i = 0; status == SVL_OK && tables == 0 && dialect->create_tables[i]; i++)
        status = sql_run(call, (svl_sql_query){.text = dialect->create_tables[i]});
    if (status == SVL_OK && tables == 0)
        status = sql_run(call, (svl_sql_query){.text = "INSERT INTO savelore_format VALUES ($1)",
                                               .values = {sql_number(SQL_FORMAT)}});
    return sql_end(call, status);
}

/* SVL_NOT_FOUND if there is no store yet. Tables that vanish later are an error, not a new one. */
static svl_status sql_prepare(sql_call *call, bool create)
{
    svl_sql *const sql = call->sql;
    svl_status status = sql->dialect->connect(sql, create, &call->error);
    if (status != SVL_OK || sql->has_tables)
        return status;
    int64_t tables = 0;
    int64_t format = 0;
    status = sql->dialect->count_tables(sql, &tables, &call->error);
    if (status == SVL_OK && tables == 0)
        status = create ? sql_create_tables(call) : SVL_NOT_FOUND;
    if (status == SVL_OK)
        status = sql_run(call, (svl_sql_query){.text = "SELECT max(version) FROM savelore_format",
                                               .row = svl_sql_take_number,
                                               .context = &format});
    if (status == SVL_OK)
        status = sql_check_format(call, format);
    sql->has_tables = status == SVL_OK;
    return status;
}

/* A connection that a restart ended while it was idle is found dead only by using it, so a call
 * that is cut off gets one more try. */
static svl_status sql_perform(sql_call *call, bool create, svl_status (*body)(sql_call *call))
{
    const svl_sql_dialect *const dialect = call->sql->dialect;
    for (;; call->again = true) {
        svl_status status = sql_prepare(call, create);
        if (status == SVL_OK && body)
            status = body(call);
        if (status != SVL_IO || call->again || call->stopped || !dialect->was_cut_off(call->sql))
            return status;
    }
}

/* For the calls that have nothing to do where there is no store. */
static svl_status sql_perform_if_any(sql_call *call, svl_status (*body)(sql_call *call),
                                     svl_error *error)
{
    const svl_status status = sql_perform(call, false, body);
    if (call->stopped)
        return status;
    return status == SVL_NOT_FOUND ? SVL_OK : svl_pass_error(status, &call->error, error);
}

/* ---- Reading ---- */

static bool sql_take_id(const svl_sql_value *column, svl_id *id)
{
    if (column->size != sizeof id->bytes)
        return false;
    memcpy(id->bytes, column->data, sizeof id->bytes);
    return true;
}

/* SQLite lets any column hold any type, so what a hand has edited is checked. */
static bool sql_take_head(const svl_sql_value *columns, svl_head *head)
{
    head->saved_at = columns[1].number;
    head->group = (const char *)columns[2].data;
    return sql_take_id(&columns[0], &head->id) && columns[1].kind == SVL_SQL_NUMBER &&
           columns[2].kind == SVL_SQL_TEXT;
}

/* Whether the call reads one root of a damaged save that was kept, which needs no head. */
static bool sql_salvages(const sql_call *call)
{
    return call->root && call->root[0] && svl_copy_is_damaged(call->address->copy);
}

static svl_status sql_take_root(void *context, const svl_sql_value *columns)
{
    sql_call *const call = (sql_call *)context;
    const bool has_root = columns[3].kind != SVL_SQL_NULL;
    svl_head head;
    const bool has_head = sql_take_head(columns, &head);
    if (!has_head)
        head = (svl_head){svl_no_id(), 0, ""};
    if ((!has_head && !sql_salvages(call)) ||
        (has_root && (columns[3].kind != SVL_SQL_TEXT || !columns[4].data)))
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

static svl_status sql_do_read(sql_call *call)
{
    svl_sql_query query = sql_at(call, call->root ? SQL_READ(" AND r.root = $4") : SQL_READ(""));
    if (call->root)
        query.values[3] = sql_text(call->root);
    query.row = sql_take_root;
    query.context = call;
    const svl_status status = sql_run(call, query);
    return status == SVL_OK && !call->head.group ? SVL_NOT_FOUND : status;
}

static svl_status sql_read(void *self, const svl_address *address, const char *root,
                           svl_saved *saved, svl_arena *arena, svl_error *error)
{
    sql_call call = {.sql = (svl_sql *)self, .address = address, .root = root, .arena = arena};
    call.blobs.allocator = call.sql->arena.allocator;
    svl_status status = sql_perform(&call, false, sql_do_read);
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
    sql_call *const call = (sql_call *)context;
    for (size_t i = 3; i < 6; i++)
        if (columns[i].kind != SVL_SQL_TEXT)
            return svl_error_set(&call->error, SVL_DAMAGED, "a save's address is not text");
    const svl_address address = {(const char *)columns[3].data, (const char *)columns[4].data,
                                 (const char *)columns[5].data};
    svl_head head;
    const svl_status status =
        call->visit(call->user, &address, sql_take_head(columns, &head) ? &head : NULL);
    call->stopped = status != SVL_OK;
    return status;
}

static svl_status sql_do_list(sql_call *call)
{
    svl_sql_query query = {.text = SQL_LIST("copy = ''"), .row = sql_visit, .context = call};
    if (call->address->space) {
        query.text = SQL_LIST("space = $1 AND copy = ''");
        query.values[0] = sql_text(call->address->space);
    }
    if (call->address->space && call->address->owner) {
        query.text = SQL_LIST("space = $1 AND owner = $2");
        query.values[1] = sql_text(call->address->owner);
    }
    return sql_run(call, query);
}

static svl_status sql_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                           void *user, svl_error *error)
{
    const svl_address address = {space, owner, NULL};
    sql_call call = {.sql = (svl_sql *)self, .address = &address, .visit = visit, .user = user};
    return sql_perform_if_any(&call, sql_do_list, error);
}

/* ---- Changing ---- */

static svl_status sql_take_state(void *context, const svl_sql_value *columns)
{
    sql_state *const state = (sql_state *)context;
    svl_head head;
    state->exists = columns[0].kind || columns[1].kind || columns[2].kind || columns[5].kind;
    state->lacks_id = state->exists && !sql_take_id(&columns[0], &state->id);
    state->damaged = state->exists && (!sql_take_head(columns, &head) || columns[5].number != 0);
    state->format = columns[3].number;
    state->leased = sql_take_id(&columns[4], &state->holder);
    return SVL_OK;
}

/* Whatever it returns, sql_end follows. */
static svl_status sql_begin(sql_call *call, sql_state *state)
{
    svl_sql_query query = sql_at(call, call->sql->dialect->state);
    *state = (sql_state){.format = 0};
    query.row = sql_take_state;
    query.context = state;
    svl_status status = call->sql->dialect->begin(call->sql, call->address, &call->error);
    if (status == SVL_OK)
        status = sql_run(call, query);
    return status == SVL_OK ? sql_check_format(call, state->format) : status;
}

static svl_status sql_check_lease(sql_call *call, const sql_state *state)
{
    if (!call->holder || !state->leased || svl_id_equal(&state->holder, call->holder))
        return SVL_OK;
    return svl_error_set(&call->error, SVL_BUSY, "a running game holds the lease on '%.400s'",
                         call->address->owner);
}

static svl_status sql_write_root(sql_call *call, const svl_blob *blob)
{
    svl_sql_query query =
        sql_at(call, "DELETE FROM savelore_roots" SVL_SQL_AT_ADDRESS " AND root = $4");
    query.values[3] = sql_text(blob->root);
    if (blob->data) {
        query.text = SQL_WRITE_ROOT;
        query.values[4] = sql_bytes(blob->data, blob->size);
    }
    return sql_run(call, query);
}

/* For a transaction that finds its work done, perhaps by a commit that no standby has yet. Only a
 * commit that wrote something waits for the standbys, and they then have all earlier ones too. So
 * this adds and removes a root, under the one name that no root has. */
static svl_status sql_await_standbys(sql_call *call)
{
    const svl_blob added = {"", "", 0};
    const svl_blob removed = {"", NULL, 0};
    if (!call->sql->dialect->has_standbys)
        return SVL_OK;
    const svl_status status = sql_write_root(call, &added);
    return status == SVL_OK ? sql_write_root(call, &removed) : status;
}

/* Renames one of the owner's saves, if it exists. */
static svl_status sql_rename(sql_call *call, const char *from, const char *to)
{
    svl_sql_query query = sql_at(call, "UPDATE savelore_saves SET copy = $4" SVL_SQL_AT_ADDRESS);
    query.values[2] = sql_text(from);
    query.values[3] = sql_text(to);
    const svl_status status = sql_run(call, query);
    query.text = "UPDATE savelore_roots SET copy = $4" SVL_SQL_AT_ADDRESS;
    return status == SVL_OK ? sql_run(call, query) : status;
}

/* Moves the damaged save at the call's address out of the commit's way. */
static svl_status sql_keep_damaged(sql_call *call)
{
    svl_name_text name;
    svl_copy_spell(name, SVL_COPY_DAMAGED, &call->commit->saved.head.id);
    if (call->address->copy[0])
        return sql_rename(call, call->address->copy, name);
    const svl_status status = sql_rename(call, SVL_COPY_DAMAGED, name);
    return status == SVL_OK ? sql_rename(call, "", SVL_COPY_DAMAGED) : status;
}

static svl_status sql_check_commit(sql_call *call, const sql_state *state)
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

static svl_status sql_write_save(sql_call *call, const sql_state *state)
{
    const svl_commit *const commit = call->commit;
    svl_status status = !commit->expected && state->damaged ? sql_keep_damaged(call) : SVL_OK;
    svl_sql_query query = sql_at(call, SQL_WRITE_HEAD);
    query.values[3] = sql_id(&commit->saved.head.id);
    query.values[4] = sql_number(commit->saved.head.saved_at);
    query.values[5] = sql_text(commit->saved.head.group);
    if (status == SVL_OK)
        status = sql_run(call, query);
    if (status == SVL_OK && commit->whole)
        status = sql_run(call, sql_at(call, "DELETE FROM savelore_roots" SVL_SQL_AT_ADDRESS));
    for (size_t i = 0; i < commit->saved.count && status == SVL_OK; i++)
        status = sql_write_root(call, &commit->saved.blobs[i]);
    return status;
}

/* The try that was cut off has ended by the time this one gets its turn, so the stored id tells
 * whether only its reply was lost. The store takes a conflict with a commit's own id for success,
 * so that answer too is given only once the commit is durable. */
static svl_status sql_do_write(sql_call *call)
{
    sql_state state;
    svl_status status = sql_begin(call, &state);
    if (status != SVL_OK)
        return sql_end(call, status);
    const bool is_stored =
        state.exists && !state.damaged && svl_id_equal(&state.id, &call->commit->saved.head.id);
    if (is_stored && call->again)
        return sql_end(call, sql_await_standbys(call));
    status = sql_check_commit(call, &state);
    if (is_stored && status == SVL_CONFLICT) {
        status = sql_end(call, sql_await_standbys(call));
        return status == SVL_OK ? SVL_CONFLICT : status;
    }
    return sql_end(call, status == SVL_OK ? sql_write_save(call, &state) : status);
}

static svl_status sql_write(void *self, const svl_address *address, const svl_commit *commit,
                            svl_error *error)
{
    sql_call call = {
        .sql = (svl_sql *)self, .address = address, .holder = commit->holder, .commit = commit};
    return svl_pass_error(sql_perform(&call, true, sql_do_write), &call.error, error);
}

static svl_status sql_do_erase(sql_call *call)
{
    sql_state state;
    svl_status status = sql_begin(call, &state);
    if (status == SVL_OK)
        status = sql_check_lease(call, &state);
    if (status == SVL_OK && !state.exists)
        return sql_end(call, sql_await_standbys(call));
    if (status == SVL_OK)
        status = sql_run(call, sql_at(call, "DELETE FROM savelore_roots" SVL_SQL_AT_ADDRESS));
    if (status == SVL_OK)
        status = sql_run(call, sql_at(call, "DELETE FROM savelore_saves" SVL_SQL_AT_ADDRESS));
    return sql_end(call, status);
}

static svl_status sql_erase(void *self, const svl_address *address, const svl_id *holder,
                            svl_error *error)
{
    sql_call call = {.sql = (svl_sql *)self, .address = address, .holder = holder};
    return sql_perform_if_any(&call, sql_do_erase, error);
}

/* For a renewal or a release, of which a server makes thousands. If a crash undoes one, the lease
 * merely ends when it would have before. */
static svl_status sql_hasten(sql_call *call)
{
    const char *const text = call->sql->dialect->hasten;
    return text ? sql_run(call, (svl_sql_query){.text = text}) : SVL_OK;
}

/* From `lease`, SVL_BUSY must mean another holder, and not a database that is locked. After a
 * failed commit even a renewal waits, since the lease or the save that is loaded next may be one
 * that shows and is not durable. */
static svl_status sql_do_lease(sql_call *call)
{
    svl_sql_query query = sql_at(call, call->sql->dialect->take_lease);
    query.values[2] = sql_id(call->holder);
    query.values[3] = sql_number(0);
    sql_state state;
    bool refused = false;
    svl_status status =
        call->sql->dialect->term(call->sql, call->seconds, &query.values[3].number, &call->error);
    if (status == SVL_OK)
        status = sql_begin(call, &state);
    if (status == SVL_OK) {
        refused = sql_check_lease(call, &state) != SVL_OK;
        status = refused ? SVL_BUSY : sql_run(call, query);
    }
    if (status == SVL_OK && state.leased && !call->sql->has_failed_commit)
        status = sql_hasten(call);
    status = sql_end(call, status);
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
    sql_call call = {
        .sql = (svl_sql *)self, .address = &owner, .holder = holder, .seconds = seconds};
    return svl_pass_error(sql_perform(&call, true, sql_do_lease), &call.error, error);
}

static svl_status sql_do_release(sql_call *call)
{
    svl_sql_query query =
        sql_at(call, "DELETE FROM savelore_leases WHERE space = $1 AND owner = $2 AND holder = $3");
    query.values[2] = sql_id(call->holder);
    svl_status status = call->sql->dialect->begin(call->sql, call->address, &call->error);
    if (status == SVL_OK)
        status = sql_run(call, query);
    if (status == SVL_OK)
        status = sql_hasten(call);
    return sql_end(call, status);
}

static svl_status sql_release(void *self, const svl_address *address, const svl_id *holder,
                              svl_error *error)
{
    const svl_address owner = {address->space, address->owner, ""};
    sql_call call = {.sql = (svl_sql *)self, .address = &owner, .holder = holder};
    return sql_perform_if_any(&call, sql_do_release, error);
}

/* ---- Opening ---- */

static void sql_close(void *self)
{
    ((svl_sql *)self)->dialect->close(self);
    svl_object_free(self);
}

void *svl_sql_create(const svl_sql_dialect *dialect, size_t size, const svl_allocator *allocator)
{
    svl_sql *const sql = (svl_sql *)svl_object_create(
        allocator ? *allocator : (svl_allocator){NULL, NULL, NULL}, size);
    if (sql)
        sql->dialect = dialect;
    return sql;
}

svl_status svl_sql_open(svl_backend *backend, void *self, svl_status status, svl_error *error)
{
    sql_call call = {.sql = (svl_sql *)self};
    if (status == SVL_OK)
        status = sql_perform_if_any(&call, NULL, error);
    if (status == SVL_OK)
        *backend = (svl_backend){self,     sql_read,  sql_write,   sql_erase,
                                 sql_list, sql_lease, sql_release, sql_close};
    else
        sql_close(self);
    return status;
}
