/* The PostgreSQL dialect. Changes to one owner take turns by an advisory lock that ends with the
 * transaction, and COMMIT is sent only once that lock is held. So a commit that was cut off can
 * never land after the owner's next transaction has begun. Nothing is kept in the session, which
 * lets a pooler stand in between. */
#include "store/backends/sql/backend.h"
#include <libpq-fe.h>
#include <limits.h>
#include <savelore/internal/tables.h>
#include <savelore/postgres.h>
#include <stdlib.h>
#include <time.h>

#include "store/backends/sql/postgres_schema.h"
#include "store/backends/sql/postgres_url.h"
#include "store/base/basics.h"

#ifdef _WIN32
#include <winsock2.h>
#else
#include <poll.h>
#endif

#define POSTGRES_DEFAULT_TIMEOUT "10"

/* Types by their ids, which every server shares. */
enum {
    POSTGRES_BYTEA = 17,
    POSTGRES_INT8 = 20,
    POSTGRES_INT4 = 23,
    POSTGRES_TEXT = 25
};

enum {
    POSTGRES_LONGEST_POLL = 100 /* milliseconds */
};

typedef struct postgres_database {
    svl_sql sql;
    const char *url;
    bool chooses_host; /* the URL or the environment has a target_session_attrs */
    bool hides_cause;  /* libpq's reason for not connecting may show the password */
    PGconn *connection;
    postgres_schema schema;
    bool was_warned; /* by the server itself, since the last COMMIT was sent */
    int timeout;     /* in milliseconds */
    bool cut_off;
    int64_t turn;  /* the advisory lock of the latest transaction */
    bool in_doubt; /* its COMMIT got no reply, and may still be on its way */
    time_t failed_at;
    double failed_after; /* the seconds that it took to fail to connect */
} postgres_database;

/* libpq's messages run over several lines. */
static svl_status postgres_report(svl_error *error, svl_status status, const char *message)
{
    svl_error_set(error, status, "PostgreSQL: %s", message);
    char *out = error->message;
    for (const char *at = error->message; *at;) {
        const size_t gap = strspn(at, " \t\n");
        if (gap == 0)
            *out++ = *at++;
        else if (*(at += gap))
            *out++ = ' ';
    }
    *out = '\0';
    return status;
}

static void postgres_close(void *self)
{
    postgres_database *const database = (postgres_database *)self;
    PQfinish(database->connection);
    database->connection = NULL;
}

static svl_status postgres_cut_off(postgres_database *database, const char *message,
                                   svl_error *error)
{
    postgres_report(error, SVL_IO, message);
    postgres_close(database);
    database->cut_off = true;
    return SVL_IO;
}

static bool postgres_was_cut_off(void *self)
{
    return ((postgres_database *)self)->cut_off;
}

/* ---- Statements ---- */

static int64_t postgres_milliseconds(void)
{
#ifdef _WIN32
    return (int64_t)GetTickCount64();
#else
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
#endif
}

static bool postgres_poll(PGconn *connection, bool sending, int milliseconds)
{
    struct pollfd watched = {0, (short)(sending ? POLLIN | POLLOUT : POLLIN), 0};
#ifdef _WIN32
    watched.fd = (SOCKET)PQsocket(connection);
    return WSAPoll(&watched, 1, milliseconds) > 0;
#else
    watched.fd = PQsocket(connection);
    return poll(&watched, 1, milliseconds) > 0;
#endif
}

/* libpq's blocking calls would wait for ever on a server that has gone silent.
 *
 * libpq may read only a part of a TLS or GSSAPI record. The rest then waits in a buffer that poll
 * does not see, and libpq has no call that tells. So it is asked to read whatever poll says: at
 * once after the socket has run dry, and then after longer and longer waits. */
static svl_status postgres_await(postgres_database *database, svl_error *error)
{
    PGconn *const connection = database->connection;
    int64_t heard_at = postgres_milliseconds();
    for (int wait = 0;;) {
        const int unsent = PQflush(connection);
        if (unsent == 0 && !PQisBusy(connection))
            return SVL_OK;
        if (unsent >= 0 && postgres_poll(connection, unsent > 0, wait)) {
            heard_at = postgres_milliseconds();
            wait = 0;
        } else if (wait > 0 && postgres_milliseconds() - heard_at >= database->timeout) {
            return postgres_cut_off(database, "the server did not answer in time", error);
        } else {
            wait = 2 * wait < POSTGRES_LONGEST_POLL ? 2 * wait + 1 : POSTGRES_LONGEST_POLL;
        }
        if (unsent < 0 || !PQconsumeInput(connection))
            return postgres_cut_off(database, PQerrorMessage(connection), error);
    }
}

/* The first result, once the server is ready for the next statement. */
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
    return postgres_report(error, SVL_IO, message);
}

static svl_status postgres_send(postgres_database *database, const svl_sql_query *query,
                                svl_error *error)
{
    static const Oid types_of_kinds[] = {0, POSTGRES_TEXT, POSTGRES_BYTEA, POSTGRES_INT8};
    Oid types[SVL_SQL_MAX_VALUES];
    const char *data[SVL_SQL_MAX_VALUES];
    int sizes[SVL_SQL_MAX_VALUES];
    int binary[SVL_SQL_MAX_VALUES];
    unsigned char numbers[SVL_SQL_MAX_VALUES][8];
    int count = 0;
    for (; count < SVL_SQL_MAX_VALUES && query->values[count].kind; count++) {
        const svl_sql_value *const value = &query->values[count];
        const bool is_number = value->kind == SVL_SQL_NUMBER;
        if (value->size > SVL_MAX_RECORD_BYTES)
            return postgres_report(error, SVL_TOO_LARGE, "a value may hold at most 1 GB");
        for (int i = 0; i < 8; i++)
            numbers[count][i] = (unsigned char)((uint64_t)value->number >> (56 - 8 * i));
        types[count] = types_of_kinds[value->kind];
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
    return (svl_sql_value){SVL_SQL_NUMBER, NULL, 0, (int64_t)number};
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
    postgres_schema found = {.tables = 0};
    const svl_sql_query query = {
        .text = postgres_schema_query, .row = postgres_take_schema, .context = &found};
    svl_status status = postgres_run(database, &query, error);
    if (status == SVL_OK)
        status = postgres_check_schema(
            &found, database->sql.has_tables ? database->schema.home : NULL, error);
    if (status == SVL_OK)
        database->schema = found;
    *count = found.tables;
    return status;
}

/* ---- Transactions ---- */

typedef struct postgres_turn {
    const postgres_database *database;
    const char *problem; /* which a new connection may solve or explain; or NULL */
} postgres_turn;

/* A standby may lag, so it must not get as far as judging a lease or a commit id. */
static svl_status postgres_check_turn(void *context, const svl_sql_value *columns)
{
    postgres_turn *const turn = (postgres_turn *)context;
    if (columns[1].number != 0)
        turn->problem = "the server is read-only, as a standby is";
    else if (columns[2].data && turn->database->sql.has_tables &&
             strcmp((const char *)columns[2].data, turn->database->schema.home) != 0)
        turn->problem = "the search_path now leads to another schema's saves";
    return SVL_OK;
}

/* A server that stalls inside a transaction loses it before another gives up waiting for its turn,
 * which is before the client gives up on the reply. Each statement must see what was committed
 * during that wait, whatever the database's default isolation.
 *
 * Whatever the other defaults, COMMIT waits for the disk and for any synchronous standby, and its
 * warning is sent if that wait is cut short. With row_security off, a policy that has appeared
 * since the tables were checked is an error, and hides nothing. */
static svl_status postgres_take_turn(postgres_database *database, svl_error *error)
{
    postgres_turn turn = {database, NULL};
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
        .values = {{SVL_SQL_NUMBER, NULL, 0, database->turn},
                   {SVL_SQL_NUMBER, NULL, 0, database->timeout},
                   {SVL_SQL_NUMBER, NULL, 0, database->schema.has_row_security}},
        .row = postgres_check_turn,
        .context = &turn,
    };
    svl_status status = postgres_run(database, &begin, error);
    if (status == SVL_OK)
        status = postgres_run(database, &lock, error);
    return turn.problem ? postgres_cut_off(database, turn.problem, error) : status;
}

/* The lock's key is "SVL" and then 1 and a hash of the owner, or 0 for the tables. */
static svl_status postgres_begin(void *self, const svl_address *address, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    database->turn = (int64_t)0x53564C << 40;
    if (address) {
        const uint32_t space = svl_crc32c(0, address->space, strlen(address->space) + 1);
        database->turn +=
            ((int64_t)1 << 32) + svl_crc32c(space, address->owner, strlen(address->owner));
    }
    return postgres_take_turn(database, error);
}

/* A COMMIT whose wait for a standby is cancelled succeeds, with a warning. That has no code of its
 * own and may be in any language, so any warning from the server itself counts. */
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
        return postgres_report(error, SVL_IO,
                               "the wait for the synchronous standby was cancelled, so a failover "
                               "may undo the commit");
    return status;
}

static svl_status postgres_term(void *self, double seconds, int64_t *term, svl_error *error)
{
    (void)self;
    if (!(seconds > 0))
        return svl_error_set(error, SVL_INVALID, "a lease must last some time");
    *term = (int64_t)((seconds < 1e9 ? seconds : 1e9) * 1e6);
    return SVL_OK;
}

/* ---- The connection ---- */

/* A warning that a trigger raises has a context. */
static void postgres_take_notice(void *self, const PGresult *notice)
{
    const char *const severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);
    if (severity && strcmp(severity, "WARNING") == 0 &&
        !PQresultErrorField(notice, PG_DIAG_CONTEXT))
        ((postgres_database *)self)->was_warned = true;
}

static int postgres_timeout_of(const PQconninfoOption *options)
{
    const char *const text = postgres_option(options, "connect_timeout");
    const long seconds = strtol(text[0] ? text : POSTGRES_DEFAULT_TIMEOUT, NULL, 10);
    /* As for libpq, 0 is no limit and the least is 2. */
    return seconds <= 0 || seconds > INT_MAX / 1000 ? INT_MAX
                                                    : (int)(seconds < 2 ? 2 : seconds) * 1000;
}

/* Replaces the connection, if it can make a new one. `kind` is a target_session_attrs, or NULL.
 *
 * After an attempt that timed out, calls fail at once for as long again. Otherwise a server with a
 * thousand players to save would wait a thousand times. */
static svl_status postgres_dial(postgres_database *database, const char *kind, svl_error *error)
{
    /* What the URL says overrides the keywords before it. */
    static const char *const keywords[] = {"connect_timeout", "fallback_application_name", "dbname",
                                           "client_encoding", "target_session_attrs",      NULL};
    const char *const values[] = {
        POSTGRES_DEFAULT_TIMEOUT, "savelore", database->url, "UTF8", kind, NULL};
    const time_t start = time(NULL);
    const double rested = difftime(start, database->failed_at);
    if (database->failed_after > 1 && rested >= 0 && rested < database->failed_after)
        return postgres_report(error, SVL_IO, "the last attempt to connect timed out");
    PGconn *const connection = PQconnectdbParams(keywords, values, 1);
    if (!connection)
        return svl_error_no_memory(error);
    if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, 1) != 0) {
        postgres_report(error, SVL_IO,
                        database->hides_cause
                            ? "cannot connect, and the reason is not shown, since the user's name "
                              "has a colon in it and may hold the password"
                            : PQerrorMessage(connection));
        PQfinish(connection);
        database->failed_at = time(NULL);
        database->failed_after = difftime(database->failed_at, start);
        return SVL_IO;
    }
    PQsetNoticeReceiver(connection, postgres_take_notice, database);
    postgres_close(database);
    database->connection = connection;
    return SVL_OK;
}

/* A server before PostgreSQL 14 does not say, and is doubted only if there are other hosts. */
static bool postgres_may_be_read_only(const PGconn *connection, const PQconninfoOption *options)
{
    const char *const is_standby = PQparameterStatus(connection, "in_hot_standby");
    const char *const by_default = PQparameterStatus(connection, "default_transaction_read_only");
    if (!is_standby || !by_default)
        return strchr(postgres_option(options, "host"), ',') ||
               strchr(postgres_option(options, "hostaddr"), ',');
    return strcmp(is_standby, "on") == 0 || strcmp(by_default, "on") == 0;
}

/* libpq takes the first host that answers. If that is read-only and the user has left the choice
 * open, a writable host is looked for. Where there is none, the first still serves for reading. */
static svl_status postgres_choose_host(postgres_database *database, svl_error *error)
{
    const svl_status status = postgres_dial(database, NULL, error);
    if (status != SVL_OK)
        return status;
    PQconninfoOption *const options = PQconninfo(database->connection);
    if (!options)
        return svl_error_no_memory(error);
    database->timeout = postgres_timeout_of(options);
    /* A service file may have set it too. */
    const char *const kind = postgres_option(options, "target_session_attrs");
    svl_error unheard;
    if (!database->chooses_host && (!kind[0] || strcmp(kind, "any") == 0) &&
        postgres_may_be_read_only(database->connection, options))
        postgres_dial(database, "read-write", &unheard);
    PQconninfoFree(options);
    return SVL_OK;
}

/* A new connection may have another search_path, or reach another server. */
static svl_status postgres_reconnect(postgres_database *database, svl_error *error)
{
    int64_t tables;
    svl_status status = postgres_choose_host(database, error);
    if (status == SVL_OK && database->sql.has_tables)
        status = postgres_count_tables(database, &tables, error);
    if (status != SVL_OK)
        postgres_close(database);
    return status;
}

/* Waiting for the turn of a commit that is in doubt makes every later read final about it. */
static svl_status postgres_connect(void *self, bool create, svl_error *error)
{
    (void)create;
    postgres_database *const database = (postgres_database *)self;
    database->cut_off = false;
    svl_status status = database->connection ? SVL_OK : postgres_reconnect(database, error);
    if (status != SVL_OK || !database->in_doubt)
        return status;
    svl_error unheard;
    status = postgres_take_turn(database, error);
    if (postgres_end(database, false, status == SVL_OK ? error : &unheard) != SVL_OK ||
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
    /* now() would be the time before the wait for the owner's turn. */
    .state = SVL_SQL_STATE("ends_at > clock_timestamp()", "data IS NULL"),
    .take_lease = "INSERT INTO savelore_leases (space, owner, holder, ends_at)"
                  " VALUES ($1, $2, $3, clock_timestamp() + $4 * interval '1 microsecond')"
                  " ON CONFLICT (space, owner) DO UPDATE"
                  " SET holder = excluded.holder, ends_at = excluded.ends_at",
    .hasten = "SET LOCAL synchronous_commit = off",
    .has_standbys = true,
    .connect = postgres_connect,
    .count_tables = postgres_count_tables,
    .run = postgres_run,
    .begin = postgres_begin,
    .end = postgres_end,
    .term = postgres_term,
    .was_cut_off = postgres_was_cut_off,
    .close = postgres_close,
};

static svl_status postgres_take_url(postgres_database *database, const char *url, svl_error *error)
{
    PQconninfoOption *const parsed = PQconninfoParse(url, NULL);
    const bool is_sound = postgres_url_is_sound(url, parsed);
    database->hides_cause = postgres_user_may_hold_password(parsed);
    database->chooses_host =
        postgres_option(parsed, "target_session_attrs")[0] || getenv("PGTARGETSESSIONATTRS");
    PQconninfoFree(parsed);
    if (!is_sound)
        return svl_error_set(error, SVL_INVALID,
                             "the PostgreSQL URL is malformed or has an unknown parameter: write "
                             "postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE, with "
                             "%%40 for @, %%2F for / and %%25 for %% inside a part");
    char *const copy = (char *)svl_arena_allocate(&database->sql.arena, strlen(url) + 1);
    if (!copy)
        return svl_error_no_memory(error);
    database->url = (const char *)memcpy(copy, url, strlen(url) + 1);
    return SVL_OK;
}

static svl_status postgres_open(svl_backend *backend, const char *location,
                                const svl_allocator *allocator, svl_error *error)
{
    postgres_database *const database =
        (postgres_database *)svl_sql_create(&postgres_dialect, sizeof *database, allocator);
    if (!database)
        return svl_error_no_memory(error);
    return svl_sql_open(backend, database, postgres_take_url(database, location, error), error);
}

const svl_driver *svl_postgres_driver(void)
{
    static const svl_driver driver = {{"postgresql", "postgres"}, postgres_open};
    return &driver;
}
