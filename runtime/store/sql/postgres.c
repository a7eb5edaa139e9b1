/* The PostgreSQL dialect. Changes to one owner take turns by an advisory lock that ends with the
 * transaction, and COMMIT is sent only once that lock is held. So a commit that was cut off can
 * never land after the owner's next transaction has begun. Nothing is kept in the session, which
 * lets a pooler stand in between. */
#include <libpq-fe.h>
#include <limits.h>
#include <savelore/internal/sql.h>
#include <savelore/internal/tables.h>
#include <savelore/postgres.h>
#include <stdlib.h>
#include <time.h>

#include "../basics.h"

#ifdef _WIN32
#include <winsock2.h>
#else
#include <errno.h>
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

typedef struct postgres_database {
    svl_sql sql;
    const char *url;
    PGconn *connection;
    int timeout; /* in milliseconds */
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

static bool postgres_poll(const postgres_database *database, bool sending)
{
    struct pollfd watched = {0, (short)(sending ? POLLIN | POLLOUT : POLLIN), 0};
#ifdef _WIN32
    watched.fd = (SOCKET)PQsocket(database->connection);
    return WSAPoll(&watched, 1, database->timeout) > 0;
#else
    /* A steady stream of signals, as from a profiler, must not make the wait endless. */
    watched.fd = PQsocket(database->connection);
    for (const time_t start = time(NULL);
         difftime(time(NULL), start) * 1000 <= database->timeout;) {
        const int ready = poll(&watched, 1, database->timeout);
        if (ready >= 0 || errno != EINTR)
            return ready > 0;
    }
    return false;
#endif
}

/* libpq's blocking calls would wait for ever on a server that has gone silent. */
static svl_status postgres_await(postgres_database *database, svl_error *error)
{
    PGconn *const connection = database->connection;
    for (;;) {
        const int unsent = PQflush(connection);
        if (unsent == 0 && !PQisBusy(connection))
            return SVL_OK;
        if (unsent >= 0 && !postgres_poll(database, unsent > 0))
            return postgres_cut_off(database, "the server did not answer in time", error);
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
    /* 25006 is "read only": after a failover, a new connection may find the new primary. */
    if (PQstatus(database->connection) != CONNECTION_OK || !code || strcmp(code, "25006") == 0)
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
        svl_sql_value columns[SVL_SQL_MAX_VALUES];
        for (int i = 0; i < PQnfields(result); i++)
            columns[i] = postgres_column(result, row, i);
        status = query->row(query->context, columns);
    }
    PQclear(result);
    return status;
}

/* ---- Transactions ---- */

/* A server that stalls inside a transaction loses it before another gives up waiting for its turn,
 * which is before the client gives up on the reply. Each statement must see what was committed
 * during that wait, whatever the database's default isolation. */
static svl_status postgres_take_turn(postgres_database *database, svl_error *error)
{
    const svl_sql_query begin = {.text = "BEGIN ISOLATION LEVEL READ COMMITTED"};
    const svl_sql_query lock = {
        .text = "SELECT pg_advisory_xact_lock($1) WHERE"
                " set_config('idle_in_transaction_session_timeout', ($2 / 2)::text, true) <> ''"
                " AND set_config('lock_timeout', ($2 * 3 / 4)::text, true) <> ''"
                " AND set_config('synchronous_commit',"
                " replace(current_setting('synchronous_commit'), 'off', 'on'), true) <> ''",
        .values = {{SVL_SQL_NUMBER, NULL, 0, database->turn},
                   {SVL_SQL_NUMBER, NULL, 0, database->timeout}},
    };
    const svl_status status = postgres_run(database, &begin, error);
    return status == SVL_OK ? postgres_run(database, &lock, error) : status;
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

static svl_status postgres_end(void *self, bool commit, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    if (!database->connection || PQtransactionStatus(database->connection) == PQTRANS_IDLE)
        return SVL_OK;
    const svl_sql_query end = {.text = commit ? "COMMIT" : "ROLLBACK"};
    const svl_status status = postgres_run(database, &end, error);
    database->in_doubt |= commit && !database->connection;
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

static void postgres_ignore_notice(void *user, const char *message)
{
    (void)user, (void)message;
}

static int postgres_timeout_of(PGconn *connection)
{
    long seconds = strtol(POSTGRES_DEFAULT_TIMEOUT, NULL, 10);
    PQconninfoOption *const options = PQconninfo(connection);
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (strcmp(option->keyword, "connect_timeout") == 0 && option->val)
            seconds = strtol(option->val, NULL, 10);
    PQconninfoFree(options);
    /* As for libpq, 0 is no limit and the least is 2. */
    return seconds <= 0 || seconds > INT_MAX / 1000 ? INT_MAX
                                                    : (int)(seconds < 2 ? 2 : seconds) * 1000;
}

/* After an attempt that timed out, calls fail at once for as long again. Otherwise a server with a
 * thousand players to save would wait a thousand times. */
static svl_status postgres_dial(postgres_database *database, svl_error *error)
{
    /* What the URL says overrides the keywords before it. */
    static const char *const keywords[] = {"connect_timeout", "fallback_application_name", "dbname",
                                           "client_encoding", NULL};
    const char *const values[] = {POSTGRES_DEFAULT_TIMEOUT, "savelore", database->url, "UTF8",
                                  NULL};
    const time_t start = time(NULL);
    const double rested = difftime(start, database->failed_at);
    if (database->failed_after > 1 && rested >= 0 && rested < database->failed_after)
        return postgres_report(error, SVL_IO, "the last attempt to connect timed out");
    database->connection = PQconnectdbParams(keywords, values, 1);
    if (!database->connection)
        return svl_out_of_memory(error);
    if (PQstatus(database->connection) != CONNECTION_OK ||
        PQsetnonblocking(database->connection, 1) != 0) {
        postgres_report(error, SVL_IO, PQerrorMessage(database->connection));
        postgres_close(database);
        database->failed_at = time(NULL);
        database->failed_after = difftime(database->failed_at, start);
        return SVL_IO;
    }
    PQsetNoticeProcessor(database->connection, postgres_ignore_notice, NULL);
    database->timeout = postgres_timeout_of(database->connection);
    return SVL_OK;
}

/* Waiting for the turn of a commit that is in doubt makes every later read final about it. */
static svl_status postgres_connect(void *self, bool create, svl_error *error)
{
    (void)create;
    postgres_database *const database = (postgres_database *)self;
    database->cut_off = false;
    svl_status status = database->connection ? SVL_OK : postgres_dial(database, error);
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
    .count_tables = "SELECT count(*) FROM pg_class WHERE pg_table_is_visible(oid)"
                    " AND relname IN ('savelore_format', 'savelore_saves', 'savelore_roots')",
    .create_tables = postgres_tables,
    /* now() would be the time before the wait for the owner's turn. */
    .state = SVL_SQL_STATE("ends_at > clock_timestamp()"),
    .take_lease = "INSERT INTO savelore_leases (space, owner, holder, ends_at)"
                  " VALUES ($1, $2, $3, clock_timestamp() + $4 * interval '1 microsecond')"
                  " ON CONFLICT (space, owner) DO UPDATE"
                  " SET holder = excluded.holder, ends_at = excluded.ends_at",
    .hasten = "SET LOCAL synchronous_commit = off",
    .connect = postgres_connect,
    .run = postgres_run,
    .begin = postgres_begin,
    .end = postgres_end,
    .term = postgres_term,
    .was_cut_off = postgres_was_cut_off,
    .close = postgres_close,
};

/* libpq quotes a URL that it cannot parse. It also takes the pieces of a password with a bare @ or
 * / in it for a host, a port or a database, which its messages then name. */
static svl_status postgres_check_url(const char *url, svl_error *error)
{
    const char *const slashes = strstr(url, "://");
    const char *const rest = slashes ? slashes + 3 : url;
    const char *host = rest + strcspn(rest, "@/");
    host += *host == '@';
    PQconninfoOption *const options = PQconninfoParse(url, NULL);
    const bool sound = options && slashes && host[strcspn(host, "@?")] != '@';
    PQconninfoFree(options);
    return sound
               ? SVL_OK
               : svl_error_set(error, SVL_INVALID,
                               "the PostgreSQL URL is malformed or has an unknown parameter: write "
                               "postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE, with "
                               "%%40 for @, %%2F for / and %%25 for %% inside a part");
}

static svl_status postgres_open(svl_backend *backend, const char *location,
                                const svl_allocator *allocator, svl_error *error)
{
    const svl_status status = postgres_check_url(location, error);
    if (status != SVL_OK)
        return status;
    postgres_database *const database =
        (postgres_database *)svl_sql_create(&postgres_dialect, sizeof *database, allocator);
    if (!database)
        return svl_out_of_memory(error);
    char *const url = (char *)svl_arena_allocate(&database->sql.arena, strlen(location) + 1);
    database->url = url ? (char *)memcpy(url, location, strlen(location) + 1) : NULL;
    return svl_sql_open(backend, database, url ? SVL_OK : svl_out_of_memory(error), error);
}

const svl_driver *svl_postgres_driver(void)
{
    static const svl_driver driver = {{"postgresql", "postgres"}, postgres_open};
    return &driver;
}
