/* The PostgreSQL dialect. Each change to an owner holds that owner's advisory lock until its
 * transaction ends, and COMMIT is sent only once the lock is held. So a commit that was cut off can
 * never land after the owner's next transaction has begun. Nothing is kept in the session, so a
 * connection pooler can stand between the game and the server. */
#include <savelore/internal/tables.h>
#include <savelore/postgres.h>
#include <string.h>

#include "core/base/error.h"
#include "os/inline/clock.h"
#include "store/backends/sql/postgres_pipeline.h"
#include "store/backends/sql/postgres_schema.h"
#include "store/backends/sql/postgres_server.h"

/* The key of an advisory lock is "SVL", one of these, and a hash. */
typedef enum postgres_lock_kind {
    POSTGRES_LOCK_TABLES = 0,
    POSTGRES_LOCK_OWNER = 1,
    POSTGRES_LOCK_CONNECTION = 2
} postgres_lock_kind;

#define POSTGRES_BRIEF_WAIT 100 /* milliseconds */

typedef struct postgres_database {
    svl_sql sql;
    svl_postgres_server server;
    svl_postgres_schema schema;
    svl_postgres_pipeline pipeline;
    int64_t own_key;      /* of a lock that each of this connection's transactions holds */
    int64_t key_in_doubt; /* or 0; that of one whose COMMIT got no reply, and may be on its way */
    const char *problem;  /* what postgres_check_server found wrong, or NULL */
} postgres_database;

static void postgres_close(void *self)
{
    svl_postgres_pipeline_close(&((postgres_database *)self)->pipeline);
}

static bool postgres_was_cut_off(void *self)
{
    return ((postgres_database *)self)->pipeline.was_cut_off;
}

static svl_status postgres_send(void *self, const svl_sql_query *query, svl_error *error)
{
    return svl_postgres_pipeline_send(&((postgres_database *)self)->pipeline, query, error);
}

static svl_status postgres_wait(void *self, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    database->problem = NULL;
    const svl_status status = svl_postgres_pipeline_wait(&database->pipeline, error);
    if (status != SVL_OK)
        database->sql.failure = database->pipeline.failure;
    return database->problem
               ? svl_postgres_pipeline_cut_off(&database->pipeline, database->problem, error)
               : status;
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
    return database->problem ? SVL_IO : SVL_OK;
}

/* The timeouts are staggered: a game that stalls in a
 * transaction loses it before another game gives up waiting for the lock, and that happens before
 * the client gives up on the reply. Each statement must see what was committed during the wait,
 * whatever the database's default isolation.
 *
 * Whatever the other defaults, COMMIT waits for the disk and for any synchronous standby, and the
 * server warns us if that wait is cut short. With row_security off, a policy that has appeared
 * since the tables were checked causes an error instead of hiding rows. */
static svl_status postgres_begin(void *self, svl_sql_haste haste, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    const int64_t timeout = database->server.timeout;
    const int64_t lock_timeout = haste == SVL_SQL_PATIENT ? timeout * 3 / 4 : POSTGRES_BRIEF_WAIT;
    const svl_sql_query begin = {.text = "BEGIN ISOLATION LEVEL READ COMMITTED"};
    const svl_sql_query settings = {
        .text = "SELECT pg_try_advisory_xact_lock($1),"
                " current_setting('transaction_read_only')::bool::int,"
                " (SELECT nspname::text FROM pg_namespace WHERE oid ="
                " (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('savelore_saves')))"
                " WHERE"
                " set_config('idle_in_transaction_session_timeout', ($2 / 2)::text, true) <> ''"
                " AND set_config('lock_timeout', $4::text, true) <> ''"
                " AND set_config('statement_timeout', CASE current_setting('statement_timeout')"
                " WHEN '0' THEN $5::text ELSE current_setting('statement_timeout') END, true) <> ''"
                " AND set_config('synchronous_commit',"
                " CASE WHEN current_setting('synchronous_commit') IN ('off', 'local') THEN 'on'"
                " ELSE current_setting('synchronous_commit') END, true) <> ''"
                " AND set_config('client_min_messages', 'warning', true) <> ''"
                " AND set_config('row_security', $3::text, true) <> ''",
        .values = {svl_sql_number(database->own_key), svl_sql_number(timeout),
                   svl_sql_number(database->schema.has_row_security), svl_sql_number(lock_timeout),
                   svl_sql_number(haste == SVL_SQL_SHARED ? timeout / 2 : 0)},
        .row = postgres_check_server,
        .context = database,
    };
    const svl_status status = postgres_send(database, &begin, error);
    return status == SVL_OK ? postgres_send(database, &settings, error) : status;
}

static int64_t postgres_key(postgres_lock_kind kind, uint32_t hash)
{
    return (int64_t)0x53564C << 40 | (int64_t)kind << 32 | hash;
}

static svl_status postgres_send_lock(void *self, int64_t key, int64_t *is_locked, svl_error *error)
{
    svl_sql_query query = {.text = "SELECT pg_advisory_xact_lock($1)",
                           .values = {svl_sql_number(key)}};
    if (is_locked) {
        query.text = "SELECT pg_try_advisory_xact_lock($1)::int";
        query.row = svl_sql_take_number;
        query.context = is_locked;
    }
    return postgres_send(self, &query, error);
}

static int64_t postgres_key_of(const svl_address *address)
{
    if (!address)
        return postgres_key(POSTGRES_LOCK_TABLES, 0);
    const uint32_t space = svl_crc32c(0, address->space, strlen(address->space) + 1);
    return postgres_key(POSTGRES_LOCK_OWNER,
                        svl_crc32c(space, address->owner, strlen(address->owner)));
}

static svl_status postgres_lock(void *self, const svl_address *address, int64_t *is_locked,
                                svl_error *error)
{
    return postgres_send_lock(self, postgres_key_of(address), is_locked, error);
}

/* The server's timeout for an idle transaction does not run in the middle of a round trip. So a
 * game that froze while it was sending one would keep its owners from every other, for good. */
static void postgres_evict(void *self, const svl_address *address)
{
    postgres_database *const database = (postgres_database *)self;
    const svl_sql_query query = {
        .text = "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)"
                " WHERE locktype = 'advisory' AND granted AND objsubid = 1"
                " AND (classid::int8 << 32 | objid::int8) = $1 AND datname = current_database()"
                " AND state = 'active' AND wait_event = 'ClientRead'"
                " AND query_start < clock_timestamp() - $2 / 2 * interval '1 millisecond'",
        .values = {svl_sql_number(postgres_key_of(address)),
                   svl_sql_number(database->server.timeout)}};
    svl_error ignored;
    if (database->pipeline.connection)
        svl_sql_run(&database->sql, &query, &ignored);
}

/* The server skips what follows a failed query until its round trip ends, so this needs its own. */
static void postgres_roll_back(postgres_database *database)
{
    const svl_sql_query roll_back = {.text = "ROLLBACK"};
    svl_postgres_pipeline *const pipeline = &database->pipeline;
    svl_error ignored;
    postgres_wait(database, &ignored);
    if (pipeline->connection && PQtransactionStatus(pipeline->connection) != PQTRANS_IDLE &&
        svl_sql_run(&database->sql, &roll_back, &ignored) != SVL_OK)
        postgres_close(database);
}

/* If its wait for a standby is cancelled, COMMIT succeeds with a warning. That warning has no code
 * of its own and may be in any language, so any warning from the server itself counts. */
static svl_status postgres_end(void *self, bool commit, svl_error *error)
{
    postgres_database *const database = (postgres_database *)self;
    const svl_sql_query query = {.text = "COMMIT"};
    const svl_status status = commit ? svl_sql_run(&database->sql, &query, error) : SVL_OK;
    if (commit && !database->pipeline.connection)
        database->key_in_doubt = database->own_key;
    if (!commit || status != SVL_OK) {
        postgres_roll_back(database);
        return status;
    }
    if (!database->pipeline.was_warned)
        return SVL_OK;
    database->sql.failure.is_general = true;
    return svl_postgres_report(error, SVL_IO,
                               "the wait for the synchronous standby was cancelled, so a failover "
                               "may undo the commit");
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

/* A new connection may have another search_path, or reach another server. */
static svl_status postgres_reconnect(postgres_database *database, svl_error *error)
{
    svl_postgres_pipeline *const pipeline = &database->pipeline;
    svl_status status = svl_postgres_connect(&database->server, &pipeline->connection, error);
    const double now = svl_clock_steady();
    database->own_key = postgres_key(POSTGRES_LOCK_CONNECTION,
                                     svl_crc32c((uint32_t)(uintptr_t)database, &now, sizeof now));
    pipeline->timeout = database->server.timeout;
    database->sql.patience = pipeline->timeout * 0.75 / 1000;
    if (status == SVL_OK)
        status = svl_postgres_pipeline_start(pipeline, error);
    if (status == SVL_OK && database->sql.has_tables)
        status = svl_postgres_find_schema(&database->sql, &database->schema, error);
    if (status != SVL_OK)
        postgres_close(database);
    return status;
}

/* If a commit is in doubt, this waits for its lock. The commit has then landed or never will, so
 * later reads tell the truth about it. It waits only once, since a transaction that is stuck holds
 * the locks of its own owners, and must not keep the game from all the others. */
static svl_status postgres_connect(void *self, bool create, svl_error *error)
{
    (void)create;
    postgres_database *const database = (postgres_database *)self;
    database->pipeline.was_cut_off = false;
    svl_status status =
        database->pipeline.connection ? SVL_OK : postgres_reconnect(database, error);
    if (status != SVL_OK || !database->key_in_doubt)
        return status;
    status = postgres_begin(database, SVL_SQL_PATIENT, error);
    if (status == SVL_OK)
        status = postgres_send_lock(database, database->key_in_doubt, NULL, error);
    if (status == SVL_OK)
        status = postgres_wait(database, error);
    postgres_roll_back(database);
    if (!database->pipeline.connection && status == SVL_OK)
        return svl_postgres_pipeline_cut_off(&database->pipeline, "the connection was lost", error);
    if (database->pipeline.connection)
        database->key_in_doubt = 0;
    return status;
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

/* This takes no owner's lock, since thousands would not fit the server's table of locks. Another
 * game takes only a lease that has ended, so one that has a tenth of its term left is safe to
 * renew. The LATERAL and the ON CONFLICT each use the index, whatever the table's statistics say.
 * The commit waits for the disk, but not for a standby. */
static const char postgres_renew_leases[] =
    "WITH held AS (SELECT place, found.* FROM"
    " unnest(string_to_array($1, ' ')) WITH ORDINALITY AS items (item, place),"
    " LATERAL (SELECT space, owner, holder FROM savelore_leases"
    "  WHERE space = convert_from(decode(split_part(item, ':', 1), 'hex'), 'UTF8')"
    "  AND owner = convert_from(decode(split_part(item, ':', 2), 'hex'), 'UTF8')"
    "  AND holder = decode(split_part(item, ':', 3), 'hex')"
    "  AND ends_at > clock_timestamp() + $2 / 10 * interval '1 microsecond'"
    "  FOR UPDATE SKIP LOCKED) AS found"
    " WHERE (SELECT set_config('synchronous_commit', 'local', true)) <> ''),"
    " renewed AS (INSERT INTO savelore_leases (space, owner, holder, ends_at)"
    "  SELECT space, owner, holder, clock_timestamp() + $2 * interval '1 microsecond' FROM held"
    "  ON CONFLICT (space, owner) DO UPDATE SET ends_at = excluded.ends_at)"
    " SELECT place FROM held";

static const svl_sql_dialect postgres_dialect = {
    .create_tables = postgres_tables,
    /* now() would give the time before the wait for the owner's lock. */
    .state = SVL_SQL_STATE("ends_at > clock_timestamp()", "data IS NULL"),
    .take_lease = "INSERT INTO savelore_leases (space, owner, holder, ends_at)"
                  " VALUES ($1, $2, $3, clock_timestamp() + $4 * interval '1 microsecond')"
                  " ON CONFLICT (space, owner) DO UPDATE"
                  " SET holder = excluded.holder, ends_at = excluded.ends_at",
    .renew_leases = postgres_renew_leases,
    .skip_sync = "SET LOCAL synchronous_commit = off",
    .is_server = true,
    .connect = postgres_connect,
    .count_tables = postgres_count_tables,
    .send = postgres_send,
    .wait = postgres_wait,
    .begin = postgres_begin,
    .lock = postgres_lock,
    .evict = postgres_evict,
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
    database->pipeline.sent.allocator = database->sql.arena.allocator;
    const svl_status status =
        svl_postgres_take_url(&database->server, location, &database->sql.arena, error);
    return svl_sql_open(backend, database, status, error);
}

const svl_driver *svl_postgres_driver(void)
{
    static const svl_driver driver = {{"postgresql", "postgres"}, postgres_open};
    return &driver;
}
