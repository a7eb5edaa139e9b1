/* The PostgreSQL dialect. Each change to an owner holds that owner's advisory lock until its
 * transaction ends, and COMMIT is sent only once the lock is held. So a commit that was cut off can
 * never land after the owner's next transaction has begun. Nothing is kept in the session, so a
 * connection pooler can stand between the game and the server. */
#include <savelore/internal/tables.h>
#include <savelore/postgres.h>
#include <string.h>

#include "core/base/error.h"
#include "os/inline/clock.h"
#include "os/inline/socket.h"
#include "store/backends/sql/backend.h"
#include "store/backends/sql/postgres_schema.h"
#include "store/backends/sql/postgres_server.h"

/* The ids of PostgreSQL's types, which are the same on every server. */
enum {
    POSTGRES_BYTEA = 17,
    POSTGRES_INT8 = 20,
    POSTGRES_INT4 = 23,
    POSTGRES_TEXT = 25
};

#define POSTGRES_LONGEST_POLL 100 /* milliseconds */

typedef struct postgres_database {
    svl_sql sql;
    svl_postgres_server server;
    svl_postgres_schema schema;
    PGconn *connection;
    bool was_warned; /* the server itself has sent a warning since the last COMMIT was sent */
    bool cut_off;
    int64_t lock_key;    /* the advisory lock of the latest transaction */
    bool in_doubt;       /* that transaction's COMMIT got no reply, and may still be on its way */
    const char *problem; /* what postgres_check_server found wrong, or NULL */
} postgres_database;

static void postgres_close(void *self)
{
    postgres_database *const database = (postgres_database *)self;
    PQfinish(database->connection);
    database->connection = NULL;
}

static svl_status postgres_cut_off(postgres_database *database, const char *message,
                                   svl_error *error)
{
    svl_postgres_report(error, SVL_IO, message);
    postgres_close(database);
    database->cut_off = true;
    return SVL_IO;
}

static bool postgres_was_cut_off(void *self)
{
    return ((postgres_database *)self)->cut_off;
}

/* ---- Statements ---- */

/* libpq's blocking calls would wait for ever on a server that has gone silent.
 *
 * libpq may read only a part of a TLS or GSSAPI record. The rest then waits in a buffer that poll
 * does not see, and libpq has no call to ask about it. So libpq is told to read whatever poll has
 * said: at once after the socket has run dry, and then after longer and longer waits. */
static svl_status postgres_await(postgres_database *database, svl_error *error)
{
    PGconn *const connection = database->connection;
    double heard_at = svl_clock_steady();
    for (int wait = 0;;) {
        const int unsent = PQflush(connection);
        if (unsent == 0 && !PQisBusy(connection))
            return SVL_OK;
        if (unsent >= 0 && svl_socket_wait(PQsocket(connection), unsent > 0, wait)) {
            heard_at = svl_clock_steady();
            wait = 0;
        } else if (wait > 0 && svl_clock_steady() - heard_at >= database->server.timeout / 1000.0) {
            return postgres_cut_off(database, "the server did not answer in time", error);
        } else {
            wait = 2 * wait < POSTGRES_LONGEST_POLL ? 2 * wait + 1 : POSTGRES_LONGEST_POLL;
        }
        if (unsent < 0 || !PQconsumeInput(connection))
            return postgres_cut_off(database, PQerrorMessage(connection), error);
    }
}

/* Waits until the server is ready for the next statement, and keeps this one's first result. */
static svl_status postgres_collect(postgres_database *database, PGresult **first, svl_error *error)
{
    svl_status status;
    PGresult *result;
    while ((status = postgres_await(database, error)) == SVL_OK &&
           (result = PQgetResult(database->connection))) {
        if (*first)
            PQclear(result);
        else
            *first = result;
    }
    const ExecStatusType outcome = PQresultStatus(*first);
    if (status != SVL_OK || outcome == PGRES_COMMAND_OK || outcome == PGRES_TUPLES_OK)
        return status;
    const char *const code = PQresultErrorField(*first, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(*first, PG_DIAG_MESSAGE_PRIMARY);
    if (!message)
        message = PQerrorMessage(database->connection);
    /* 25006 is "read only": after a failover, a new connection may find the new primary. 42P01 is
     * "no such table": a new connection looks for the tables, and can say where they are. */
    if (PQstatus(database->connection) != CONNECTION_OK || !code || strcmp(code, "25006") == 0 ||
        strcmp(code, "42P01") == 0)
        return postgres_cut_off(database, message, error);
    return svl_postgres_report(error, SVL_IO, message);
}

static svl_status postgres_send(postgres_database *database, const svl_sql_query *query,
                                svl_error *error)
{
    Oid types[SVL_SQL_MAX_VALUES];
    const char *data[SVL_SQL_MAX_VALUES];
    int sizes[SVL_SQL_MAX_VALUES];
    int binary[SVL_SQL_MAX_VALUES];
    unsigned char numbers[SVL_SQL_MAX_VALUES][8];
    int count = 0;
    for (; count < SVL_SQL_MAX_VALUES && query->values[count].type; count++) {
        const svl_sql_value *const value = &query->values[count];
        const bool is_number = value->type == SVL_SQL_NUMBER;
        if (value->size > SVL_MAX_RECORD_BYTES)
            return svl_postgres_report(error, SVL_TOO_LARGE, "a value may hold at most 1 GB");
        for (int i = 0; i < 8; i++)
            numbers[count][i] = (unsigned char)((uint64_t)value->number >> (56 - 8 * i));
        types[count] = is_number                     ? POSTGRES_INT8
                       : value->type == SVL_SQL_TEXT ? POSTGRES_TEXT
                                                     : POSTGRES_BYTEA;
        data[count] = is_number ? (const char *)numbers[count] : (const char *)value->data;
        sizes[count] = is_number ? 8 : (int)value->size;
        binary[count] = 1;
    }
    if (PQsendQueryParams(database->connection, query->text, count, types, data, sizes, binary, 1))
        return SVL_OK;
    return postgres_cut_off(database, PQerrorMessage(database->connection), error);
}

static svl_sql_value postgres_column(const PGresult *result, int row, int index)
{
    const Oid type = PQftype(result, index);
    const unsigned char *const data = (const unsigned char *)PQgetvalue(result, row, index);
    const size_t size = (size_t)PQgetlength(result, row, index);
    if (PQgetisnull(result, row, index))
        return (svl_sql_value){SVL_SQL_NULL, NULL, 0, 0};
    if (type != POSTGRES_INT8 && type != POSTGRES_INT4)
        return (svl_sql_value){type == POSTGRES_TEXT ? SVL_SQL_TEXT : SVL_SQL_BYTES, data, size, 0};
    uint64_t number = data[0] & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | data[i];
    return svl_sql_number((int64_t)number);
}

static svl_status postgres_run(void *self, const svl_sql_query *query, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    PGresult *result = NULL;
    svl_status status = postgres_send(database, query, error);
    if (status == SVL_OK)
        status = postgres_collect(database, &result, error);
    for (int row = 0; status == SVL_OK && query->row && row < PQntuples(result); row++) {
        svl_sql_value columns[SVL_SQL_MAX_VALUES] = {{SVL_SQL_NULL, NULL, 0, 0}};
        for (int i = 0; i < PQnfields(result); i++)
            columns[i] = postgres_column(result, row, i);
        status = query->row(query->context, columns);
    }
    PQclear(result);
    return status;
}

static svl_status postgres_count_tables(void *self, int64_t *count, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    const svl_status status = svl_postgres_find_schema(&database->sql, &database->schema, error);
    *count = database->schema.tables;
    return status;
}

/* ---- Transactions ---- */

/* Notes a problem that a new connection may solve or explain. A standby may lag behind, so it must
 * never be asked to check a lease or a commit id. */
static svl_status postgres_check_server(void *context, const svl_sql_value *columns)
{
    postgres_database *const database = (postgres_database *)context;
    if (columns[1].number != 0)
        database->problem = "the server is read-only, as a standby is";
    else if (columns[2].data && database->sql.has_tables &&
             strcmp((const char *)columns[2].data, database->schema.home) != 0)
        database->problem = "the search_path now leads to another schema's saves";
    return SVL_OK;
}

/* Begins a transaction and waits for its lock. The timeouts are staggered: a game that stalls in a
 * transaction loses it before another game gives up waiting for the lock, and that happens before
 * the client gives up on the reply. Each statement must see what was committed during the wait,
 * whatever the database's default isolation.
 *
 * Whatever the other defaults, COMMIT waits for the disk and for any synchronous standby, and the
 * server warns us if that wait is cut short. With row_security off, a policy that has appeared
 * since the tables were checked causes an error instead of hiding rows. */
static svl_status postgres_lock(postgres_database *database, svl_error *error)
{
    database->problem = NULL;
    const svl_sql_query begin = {.text = "BEGIN ISOLATION LEVEL READ COMMITTED"};
    const svl_sql_query lock = {
        .text = "SELECT pg_advisory_xact_lock($1),"
                " current_setting('transaction_read_only')::bool::int,"
                " (SELECT nspname::text FROM pg_namespace WHERE oid ="
                " (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('savelore_saves')))"
                " WHERE"
                " set_config('idle_in_transaction_session_timeout', ($2 / 2)::text, true) <> ''"
                " AND set_config('lock_timeout', ($2 * 3 / 4)::text, true) <> ''"
                " AND set_config('synchronous_commit',"
                " CASE WHEN current_setting('synchronous_commit') IN ('off', 'local') THEN 'on'"
                " ELSE current_setting('synchronous_commit') END, true) <> ''"
                " AND set_config('client_min_messages', 'warning', true) <> ''"
                " AND set_config('row_security', $3::text, true) <> ''",
        .values = {svl_sql_number(database->lock_key), svl_sql_number(database->server.timeout),
                   svl_sql_number(database->schema.has_row_security)},
        .row = postgres_check_server,
        .context = database,
    };
    svl_status status = postgres_run(database, &begin, error);
    if (status == SVL_OK)
        status = postgres_run(database, &lock, error);
    return database->problem ? postgres_cut_off(database, database->problem, error) : status;
}

/* The lock's key is "SVL" followed by 1 and a hash of the owner, or by 0 to create the tables. */
static svl_status postgres_begin(void *self, const svl_address *address, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    database->lock_key = (int64_t)0x53564C << 40;
    if (address) {
        const uint32_t space = svl_crc32c(0, address->space, strlen(address->space) + 1);
        database->lock_key +=
            ((int64_t)1 << 32) + svl_crc32c(space, address->owner, strlen(address->owner));
    }
    return postgres_lock(database, error);
}

/* If its wait for a standby is cancelled, COMMIT succeeds with a warning. That warning has no code
 * of its own and may be in any language, so any warning from the server itself counts. */
static svl_status postgres_end(void *self, bool commit, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    if (!database->connection || PQtransactionStatus(database->connection) == PQTRANS_IDLE)
        return SVL_OK;
    const svl_sql_query end = {.text = commit ? "COMMIT" : "ROLLBACK"};
    database->was_warned = false;
    const svl_status status = postgres_run(database, &end, error);
    database->in_doubt |= commit && !database->connection;
    if (commit && status == SVL_OK && database->was_warned)
        return svl_postgres_report(error, SVL_IO,
                                   "the wait for the synchronous standby was cancelled, so a "
                                   "failover may undo the commit");
    return status;
}

static svl_status postgres_lease_term(void *self, double seconds, int64_t *term, svl_error *error)
{
    (void)self;
    if (!(seconds > 0))
        return svl_error_set(error, SVL_INVALID, "a lease must last some time");
    *term = (int64_t)((seconds < 1e9 ? seconds : 1e9) * 1e6);
    return SVL_OK;
}

/* ---- The connection ---- */

/* A warning from a trigger has a context, which sets it apart from the server's own. */
static void postgres_take_notice(void *self, const PGresult *notice)
{
    const char *const severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);
    if (severity && strcmp(severity, "WARNING") == 0 &&
        !PQresultErrorField(notice, PG_DIAG_CONTEXT))
        ((postgres_database *)self)->was_warned = true;
}

/* A new connection may have another search_path, or reach another server. */
static svl_status postgres_reconnect(postgres_database *database, svl_error *error)
{
    svl_status status = svl_postgres_connect(&database->server, &database->connection, error);
    if (status == SVL_OK)
        PQsetNoticeReceiver(database->connection, postgres_take_notice, database);
    if (status == SVL_OK && database->sql.has_tables)
        status = svl_postgres_find_schema(&database->sql, &database->schema, error);
    if (status != SVL_OK)
        postgres_close(database);
    return status;
}

/* If a commit is in doubt, this waits for its lock. The commit has then landed or never will, so
 * every later read tells the truth about it. */
static svl_status postgres_connect(void *self, bool create, svl_error *error)
{
    (void)create;
    postgres_database *const database = (postgres_database *)self;
    database->cut_off = false;
    svl_status status = database->connection ? SVL_OK : postgres_reconnect(database, error);
    if (status != SVL_OK || !database->in_doubt)
        return status;
    svl_error ignored;
    status = postgres_lock(database, error);
    if (postgres_end(database, false, status == SVL_OK ? error : &ignored) != SVL_OK ||
        status != SVL_OK)
        return error->status = SVL_IO;
    database->in_doubt = false;
    return SVL_OK;
}

#define POSTGRES_OWNER "space text COLLATE \"C\", owner text COLLATE \"C\""
#define POSTGRES_ADDRESS POSTGRES_OWNER ", copy text COLLATE \"C\""

static const char *const postgres_tables[] = {
    "CREATE TABLE savelore_format (version integer PRIMARY KEY)",
    "CREATE TABLE savelore_saves (" POSTGRES_ADDRESS ", commit_id bytea NOT NULL,"
    " saved_at bigint NOT NULL, group_name text NOT NULL, PRIMARY KEY (space, owner, copy))",
    "CREATE TABLE savelore_roots (" POSTGRES_ADDRESS ", root text COLLATE \"C\","
    " data bytea NOT NULL, PRIMARY KEY (space, owner, copy, root))",
    "CREATE TABLE savelore_leases (" POSTGRES_OWNER ", holder bytea NOT NULL,"
    " ends_at timestamptz NOT NULL, PRIMARY KEY (space, owner))",
    NULL,
};

static const svl_sql_dialect postgres_dialect = {
    .create_tables = postgres_tables,
    /* now() would give the time before the wait for the owner's lock. */
    .state = SVL_SQL_STATE("ends_at > clock_timestamp()", "data IS NULL"),
    .take_lease = "INSERT INTO savelore_leases (space, owner, holder, ends_at)"
                  " VALUES ($1, $2, $3, clock_timestamp() + $4 * interval '1 microsecond')"
                  " ON CONFLICT (space, owner) DO UPDATE"
                  " SET holder = excluded.holder, ends_at = excluded.ends_at",
    .skip_sync = "SET LOCAL synchronous_commit = off",
    .has_standbys = true,
    .connect = postgres_connect,
    .count_tables = postgres_count_tables,
    .run = postgres_run,
    .begin = postgres_begin,
    .end = postgres_end,
    .lease_term = postgres_lease_term,
    .was_cut_off = postgres_was_cut_off,
    .close = postgres_close,
};

static svl_status postgres_open(svl_backend *backend, const char *location,
                                const svl_allocator *allocator, svl_error *error)
{
    postgres_database *const database =
        (postgres_database *)svl_sql_create(&postgres_dialect, sizeof *database, allocator);
    if (!database)
        return svl_error_no_memory(error);
    const svl_status status =
        svl_postgres_take_url(&database->server, location, &database->sql.arena, error);
    return svl_sql_open(backend, database, status, error);
}

const svl_driver *svl_postgres_driver(void)
{
    static const svl_driver driver = {{"postgresql", "postgres"}, postgres_open};
    return &driver;
}
