/* The SQLite dialect. All who use the database share a machine, so a lease lasts as long as its
 * process. Each process holds a numbered lock file, and writes that number into its leases.
 *
 * SQLite goes on using files that were deleted or replaced while it had them open. So each call
 * checks that the path still leads to them, and otherwise connects to whatever is there now. */
#include <savelore/sqlite.h>
#include <sqlite3.h>
#include <string.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "os/file_system.h"
#include "os/inline/file_state.h"
#include "store/backends/sql/backend.h"

enum {
    LITE_WAIT_MILLISECONDS = 5000,
    LITE_PAUSE_MILLISECONDS = 10
};

/* A file that this backend holds open, and the state that it was last seen in. */
typedef struct lite_file {
    char *path;
    svl_file_state was;
    svl_file handle; /* only of a lock file, since SQLite opens the rest */
} lite_file;

typedef struct lite_database {
    svl_sql sql;
    const char *path;
    sqlite3 *connection;
    bool writable;
    int64_t process; /* the number of this backend's lock file, once `lock.path` is set */
    lite_file lock;
    svl_file_state file_was; /* of the database, under its name with links resolved */
    lite_file log;           /* the write-ahead log */
    lite_file index;         /* the log's index */
} lite_database;

static svl_status lite_failure(const lite_database *database, int code, svl_error *error)
{
    const svl_status status = code == SQLITE_NOMEM     ? SVL_NO_MEMORY
                              : code == SQLITE_BUSY    ? SVL_BUSY
                              : code == SQLITE_CORRUPT ? SVL_DAMAGED
                              : code == SQLITE_TOOBIG  ? SVL_TOO_LARGE
                                                       : SVL_IO;
    const bool is_latest = sqlite3_errcode(database->connection) == code;
    svl_error_set(error, status, "%.300s: %s", database->path,
                  is_latest ? sqlite3_errmsg(database->connection) : sqlite3_errstr(code));
    return status;
}

static svl_status lite_execute(const lite_database *database, const char *text, svl_error *error)
{
    const int code = sqlite3_exec(database->connection, text, NULL, NULL, NULL);
    return code == SQLITE_OK ? SVL_OK : lite_failure(database, code, error);
}

/* ---- Statements ---- */

/* SQLite treats $1 as a name, and numbers the names in the order that they appear. */
static int lite_bind(sqlite3_stmt *statement, const svl_sql_value *values)
{
    int code = SQLITE_OK;
    for (int i = 0; i < SVL_SQL_MAX_VALUES && values[i].type && code == SQLITE_OK; i++) {
        const char name[] = {'$', (char)('1' + i), '\0'};
        const int index = sqlite3_bind_parameter_index(statement, name);
        if (values[i].type == SVL_SQL_NUMBER)
            code = sqlite3_bind_int64(statement, index, values[i].number);
        else if (values[i].type == SVL_SQL_TEXT)
            code = sqlite3_bind_text(statement, index, (const char *)values[i].data, -1,
                                     SQLITE_STATIC);
        else
            code = sqlite3_bind_blob64(statement, index, values[i].data, values[i].size,
                                       SQLITE_STATIC);
    }
    return code;
}

/* Returns false for lack of memory. */
static bool lite_column(sqlite3_stmt *statement, int index, svl_sql_value *value)
{
    const int type = sqlite3_column_type(statement, index);
    *value = (svl_sql_value){SVL_SQL_NULL, NULL, 0, 0};
    if (type == SQLITE_INTEGER) {
        *value = svl_sql_number(sqlite3_column_int64(statement, index));
    } else if (type != SQLITE_NULL) {
        value->type = type == SQLITE_BLOB ? SVL_SQL_BYTES : SVL_SQL_TEXT;
        value->data = type == SQLITE_BLOB ? sqlite3_column_blob(statement, index)
                                          : (const void *)sqlite3_column_text(statement, index);
        /* SQLite also returns NULL for an empty blob. */
        if (!value->data && sqlite3_errcode(sqlite3_db_handle(statement)) == SQLITE_NOMEM)
            return false;
        value->size = (size_t)sqlite3_column_bytes(statement, index);
        value->data = value->data ? value->data : "";
    }
    return true;
}

static svl_status lite_give_row(sqlite3_stmt *statement, const svl_sql_query *query,
                                svl_error *error)
{
    svl_sql_value columns[SVL_SQL_MAX_VALUES];
    for (int i = 0; i < sqlite3_column_count(statement); i++)
        if (!lite_column(statement, i, &columns[i]))
            return svl_error_no_memory(error);
    return query->row(query->context, columns);
}

static svl_status lite_run(void *self, const svl_sql_query *query, svl_error *error)
{
    const lite_database *const database = (const lite_database *)self;
    sqlite3_stmt *statement = NULL;
    svl_status status = SVL_OK;
    int code = sqlite3_prepare_v2(database->connection, query->text, -1, &statement, NULL);
    if (code == SQLITE_OK)
        code = lite_bind(statement, query->values);
    while (status == SVL_OK && (code == SQLITE_OK || code == SQLITE_ROW)) {
        code = sqlite3_step(statement);
        if (code == SQLITE_ROW && query->row)
            status = lite_give_row(statement, query, error);
    }
    if (status == SVL_OK && code != SQLITE_DONE)
        status = lite_failure(database, code, error);
    sqlite3_finalize(statement);
    return status;
}

static svl_status lite_count_tables(void *self, int64_t *count, svl_error *error)
{
    *count = 0;
    const svl_sql_query query = {
        .text = "SELECT count(*) FROM sqlite_master"
                " WHERE name IN ('savelore_format', 'savelore_saves', 'savelore_roots')",
        .row = svl_sql_take_number,
        .context = count};
    return lite_run(self, &query, error);
}

/* ---- The connection's files ---- */

/* The file must have been open since `before`, or another could have been given its inode. */
static bool lite_is_still_at(const svl_file_state *before, const char *path)
{
    const svl_file_state now = svl_file_state_of(path);
    return now.exists == before->exists && now.device == before->device &&
           now.inode == before->inode;
}

static const char *lite_file_path(const lite_database *database)
{
    return sqlite3_db_filename(database->connection, "main");
}

/* SQLite is asked too, in case the file that it opened was replaced before we noted its state. */
static bool lite_file_has_moved(const lite_database *database)
{
    int has_moved = 0;
    sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved || !lite_is_still_at(&database->file_was, lite_file_path(database));
}

/* Whether the next start would open another database, or none. */
static bool lite_is_replaced(const lite_database *database)
{
    return lite_file_has_moved(database) || !lite_is_still_at(&database->file_was, database->path);
}

static bool lite_has_its_log(const lite_database *database)
{
    return lite_is_still_at(&database->log.was, database->log.path) &&
           lite_is_still_at(&database->index.was, database->index.path);
}

static bool lite_was_cut_off(void *self)
{
    const lite_database *const database = (const lite_database *)self;
    return database->connection && (lite_is_replaced(database) || !lite_has_its_log(database));
}

static svl_status lite_check_files(lite_database *database, svl_error *error)
{
    if (!lite_was_cut_off(database))
        return SVL_OK;
    return svl_error_set(error, SVL_IO, "%.300s was moved, deleted or replaced during a change",
                         database->path);
}

/* Moves the log's commits into the database file and empties the log. The file alone then holds
 * every save, and SQLite has no old log to apply to a file that is put in its place. This fails if
 * another connection is reading the log, and the next commit then tries again. */
static void lite_empty_log(const lite_database *database)
{
    sqlite3_busy_timeout(database->connection, LITE_PAUSE_MILLISECONDS);
    sqlite3_wal_checkpoint_v2(database->connection, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(database->connection, LITE_WAIT_MILLISECONDS);
}

static void lite_remove(const lite_file *file)
{
    const svl_system *const system = svl_system_native();
    if (file->was.exists && lite_is_still_at(&file->was, file->path))
        system->remove(system->user, file->path, NULL);
}

/* Prepares to close a connection whose files are not all in place. */
static void lite_abandon_log(const lite_database *database)
{
    const bool has_moved = lite_file_has_moved(database);
    /* Closing would checkpoint, and then delete whatever has the log's name. */
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, (int *)NULL);
    /* The log and index of the old database would damage the new one. */
    if (has_moved) {
        lite_remove(&database->log);
        lite_remove(&database->index);
    }
    /* The log is still open, so its commits can be rescued, unless the file has a new log. This
     * comes last so that a process that has begun to use the log with the new database sees it go
     * first. */
    if (has_moved || !svl_file_state_of(database->log.path).exists)
        lite_empty_log(database);
}

/* ---- Transactions ---- */

static svl_status lite_begin(void *self, svl_sql_haste haste, svl_error *error)
{
    (void)haste;
    return lite_execute((lite_database *)self, "BEGIN IMMEDIATE", error);
}

static svl_status lite_commit(lite_database *database, svl_error *error)
{
    svl_status status = lite_check_files(database, error);
    if (status == SVL_OK)
        status = lite_execute(database, "COMMIT", error);
    if (status == SVL_OK)
        status = lite_check_files(database, error);
    if (status != SVL_OK || svl_file_state_of(database->log.path).size == 0)
        return status;
    lite_empty_log(database);
    const svl_file_state written = svl_file_state_of(lite_file_path(database));
    database->file_was.size = written.size;
    database->file_was.written_at = written.written_at;
    return lite_check_files(database, error);
}

/* Some failures roll back by themselves, and a failed COMMIT may leave the transaction open. */
static svl_status lite_end(void *self, bool commit, svl_error *error)
{
    lite_database *const database = (lite_database *)self;
    const svl_status status = commit ? lite_commit(database, error) : SVL_OK;
    if (!sqlite3_get_autocommit(database->connection))
        sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
    return status;
}

/* ---- Leases ---- */

/* Takes the lock file of a process number. SQLite's own name for the database has links resolved,
 * so every process comes to the same file. */
static svl_status lite_lock(sqlite3 *connection, int64_t process, lite_file *lock, svl_error *error)
{
    const svl_system *const system = svl_system_native();
    char *const path = sqlite3_mprintf("%s-lock%lld", sqlite3_db_filename(connection, "main"),
                                       (sqlite3_int64)process);
    const svl_status status =
        path ? system->lock(system->user, path, &lock->handle, error) : svl_error_no_memory(error);
    if (status == SVL_OK)
        lock->path = path;
    else
        sqlite3_free(path);
    return status;
}

/* Giving up this process's own lock ends its leases, until each is renewed. */
static void lite_unlock(lite_file *lock)
{
    const svl_system *const system = svl_system_native();
    if (lock->path)
        system->unlock(system->user, lock->path, lock->handle);
    sqlite3_free(lock->path);
    lock->path = NULL;
}

/* The SQL function savelore_is_running(process). */
static void lite_is_running(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    lite_file lock = {NULL, {false, 0, 0, 0, 0}, 0};
    svl_error error;
    const svl_status status = lite_lock(sqlite3_context_db_handle(context),
                                        sqlite3_value_int64(arguments[0]), &lock, &error);
    lite_unlock(&lock);
    if (status == SVL_OK || status == SVL_BUSY)
        sqlite3_result_int(context, status == SVL_BUSY);
    else
        sqlite3_result_error(context, error.message, -1);
}

/* A lease's term is this process's number. On first use this takes the first free number, and
 * deletes the leases of the process that had it before. */
static svl_status lite_lease_term(void *self, double seconds, int64_t *term, svl_error *error)
{
    (void)seconds;
    lite_database *const database = (lite_database *)self;
    svl_status status = SVL_OK;
    if (!database->lock.path) {
        database->process = 0;
        do
            status = lite_lock(database->connection, ++database->process, &database->lock, error);
        while (status == SVL_BUSY);
        const svl_sql_query sweep = {.text = "DELETE FROM savelore_leases WHERE process = $1",
                                     .values = {svl_sql_number(database->process)}};
        if (status == SVL_OK) {
            database->lock.was = svl_file_state_of(database->lock.path);
            status = lite_run(database, &sweep, error);
        }
        if (status != SVL_OK)
            lite_unlock(&database->lock);
    }
    *term = database->process;
    if (status == SVL_NOT_FOUND)
        status = error->status = SVL_IO;
    return status;
}

/* ---- The connection ---- */

static void lite_disconnect(lite_database *database)
{
    if (database->index.path && (lite_file_has_moved(database) || !lite_has_its_log(database)))
        lite_abandon_log(database);
    sqlite3_close(database->connection);
    sqlite3_free(database->log.path);
    sqlite3_free(database->index.path);
    database->connection = NULL;
    database->log.path = database->index.path = NULL;
    database->writable = false;
}

static void lite_close(void *self)
{
    lite_disconnect((lite_database *)self);
    lite_unlock(&((lite_database *)self)->lock);
}

static bool lite_was_written(const lite_database *database)
{
    const svl_file_state now = svl_file_state_of(database->path);
    return now.size != database->file_was.size || now.written_at != database->file_was.written_at;
}

/* Closes whichever of the open files are no longer at their paths. */
static void lite_follow_files(lite_database *database)
{
    if (lite_is_replaced(database)) {
        lite_close(database);
        database->sql.has_tables = false;
        return;
    }
    if (database->lock.path && !lite_is_still_at(&database->lock.was, database->lock.path))
        lite_unlock(&database->lock);
    /* A copy over the file changes its size or time, as does another process's commit. A copy of
     * the same size in the same second does not, so no page stays cached between calls. */
    if (!lite_has_its_log(database) || lite_was_written(database)) {
        lite_disconnect(database);
        database->sql.has_tables = false;
    } else {
        sqlite3_db_release_memory(database->connection);
    }
}

/* Notes the state of each file. It reads first, since SQLite opens the log only on a read. */
static svl_status lite_note_files(lite_database *database, svl_error *error)
{
    const char *const path = lite_file_path(database);
    const svl_status status = lite_execute(database, "PRAGMA schema_version", error);
    if (status != SVL_OK)
        return status;
    if (!database->log.path)
        database->log.path = sqlite3_mprintf("%s-wal", path);
    if (database->log.path && !database->index.path)
        database->index.path = sqlite3_mprintf("%s-shm", path);
    if (!database->log.path || !database->index.path)
        return svl_error_no_memory(error);
    database->file_was = svl_file_state_of(path);
    database->log.was = svl_file_state_of(database->log.path);
    database->index.was = svl_file_state_of(database->index.path);
    return SVL_OK;
}

static svl_status lite_create_file(const lite_database *database, svl_error *error)
{
    svl_arena arena = svl_arena_with(database->sql.arena.allocator);
    svl_status status = svl_path_make_parents(svl_system_native(), database->path, &arena, error);
    svl_arena_free(&arena);
    /* If SQLite made the file, this user would own it, and not the folder's owner. SQLite gives the
     * log and its index the same owner and mode as this file. */
    if (status == SVL_OK)
        svl_path_create(database->path);
    if (status == SVL_NOT_FOUND)
        status = error->status = SVL_IO;
    return status;
}

static svl_status lite_open_file(lite_database *database, bool create, svl_error *error)
{
    svl_status status =
        create ? lite_create_file(database, error) : svl_path_find(database->path, error);
    if (status != SVL_OK)
        return status;
    int code = sqlite3_open_v2(database->path, &database->connection,
                               SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), NULL);
    if (code == SQLITE_OK)
        code = sqlite3_busy_timeout(database->connection, LITE_WAIT_MILLISECONDS);
    if (code == SQLITE_OK)
        code = sqlite3_create_function(database->connection, "savelore_is_running", 1,
                                       SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL, lite_is_running, NULL,
                                       NULL);
    status = code == SQLITE_OK
                 ? lite_execute(database, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON", error)
                 : lite_failure(database, code, error);
    return status == SVL_OK ? lite_note_files(database, error) : status;
}

static svl_status lite_connect(void *self, bool create, svl_error *error)
{
    lite_database *const database = (lite_database *)self;
    if (database->connection)
        lite_follow_files(database);
    svl_status status = database->connection ? SVL_OK : lite_open_file(database, create, error);
    if (status != SVL_OK)
        lite_close(database);
    if (status != SVL_OK || !create || database->writable)
        return status;
    /* If two connections change the journal mode at once, SQLite refuses one without waiting. */
    int tries = 0;
    do {
        sqlite3_busy_timeout(database->connection, LITE_PAUSE_MILLISECONDS);
        status = lite_execute(database, "PRAGMA journal_mode = WAL", error);
    } while (status == SVL_BUSY && ++tries < LITE_WAIT_MILLISECONDS / LITE_PAUSE_MILLISECONDS / 2 &&
             sqlite3_sleep(LITE_PAUSE_MILLISECONDS));
    sqlite3_busy_timeout(database->connection, LITE_WAIT_MILLISECONDS);
    /* With a write-ahead log EXTRA is the same as FULL, and it is durable without one too. It is
     * set only now, as it makes the change above fail in a folder that cannot be synced. The log's
     * first sync covers the folder. */
    if (status == SVL_OK)
        status = lite_execute(database, "PRAGMA synchronous = EXTRA", error);
    if (status == SVL_OK)
        status = lite_note_files(database, error);
    database->writable = status == SVL_OK;
    return status;
}

static const char *const lite_tables[] = {
    "CREATE TABLE savelore_format (version INTEGER NOT NULL)",
    "CREATE TABLE savelore_saves (space TEXT NOT NULL, owner TEXT NOT NULL, copy TEXT NOT NULL,"
    " commit_id BLOB NOT NULL, saved_at INTEGER NOT NULL, group_name TEXT NOT NULL,"
    " PRIMARY KEY (space, owner, copy)) WITHOUT ROWID",
    "CREATE TABLE savelore_roots (space TEXT NOT NULL, owner TEXT NOT NULL, copy TEXT NOT NULL,"
    " root TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (space, owner, copy, root))",
    "CREATE TABLE savelore_leases (space TEXT NOT NULL, owner TEXT NOT NULL, holder BLOB NOT NULL,"
    " process INTEGER NOT NULL, PRIMARY KEY (space, owner)) WITHOUT ROWID",
    NULL,
};

static const svl_sql_dialect lite_dialect = {
    .create_tables = lite_tables,
    .state = SVL_SQL_STATE("savelore_is_running(process)",
                           "typeof(root) <> 'text' OR typeof(data) IN ('null', 'integer')"),
    /* A renewal changes no row, and so does not wait for the disk. */
    .take_lease = "INSERT INTO savelore_leases (space, owner, holder, process)"
                  " VALUES ($1, $2, $3, $4) ON CONFLICT (space, owner) DO UPDATE"
                  " SET holder = $3, process = $4 WHERE holder <> $3 OR process <> $4",
    .connect = lite_connect,
    .count_tables = lite_count_tables,
    .send = lite_run,
    .begin = lite_begin,
    .end = lite_end,
    .lease_term = lite_lease_term,
    .was_cut_off = lite_was_cut_off,
    .close = lite_close,
};

static svl_status lite_open(svl_backend *backend, const char *location,
                            const svl_allocator *allocator, svl_error *error)
{
    const char *const path = strncmp(location, "sqlite:", 7) == 0 ? location + 7 : "";
    if (!path[0] || strcmp(path, ":memory:") == 0 || strspn(path, "/") == 2)
        return svl_error_set(error, SVL_INVALID,
                             "a SQLite location is 'sqlite:' and a file, as in 'sqlite:saves.db'");
    lite_database *const database =
        (lite_database *)svl_sql_create(&lite_dialect, sizeof *database, allocator);
    if (!database)
        return svl_error_no_memory(error);
    return svl_sql_open(backend, database,
                        svl_path_absolute(path, &database->path, &database->sql.arena, error),
                        error);
}

const svl_driver *svl_sqlite_driver(void)
{
    static const svl_driver driver = {{"sqlite", NULL}, lite_open};
    return &driver;
}
