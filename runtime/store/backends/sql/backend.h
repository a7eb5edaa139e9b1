/* The backend that SQLite and PostgreSQL share, and what each supplies to it. */
#ifndef SVL_STORE_BACKENDS_SQL_BACKEND_H
#define SVL_STORE_BACKENDS_SQL_BACKEND_H

#include <savelore/backend.h>

/* The most parameters, and the most columns, that a statement has. */
#define SVL_SQL_MAX_VALUES 6

typedef enum svl_sql_kind {
    SVL_SQL_NULL,
    SVL_SQL_TEXT, /* with a NUL after it */
    SVL_SQL_BYTES,
    SVL_SQL_NUMBER
} svl_sql_kind;

typedef struct svl_sql_value {
    svl_sql_kind kind;
    const void *data;
    size_t size;
    int64_t number;
} svl_sql_value;

typedef struct svl_sql_query {
    const char *text;
    /* For $1, $2 and so on, up to the first that is SVL_SQL_NULL. */
    svl_sql_value values[SVL_SQL_MAX_VALUES];
    /* Optional. Is given each row. Any result but SVL_OK ends the query with that result. */
    svl_status (*row)(void *context, const svl_sql_value *columns);
    void *context;
} svl_sql_query;

#define SVL_SQL_AT_ADDRESS " WHERE space = $1 AND owner = $2 AND copy = $3"

/* Gives exactly one row, in which `s` is the save's head or NULLs. */
#define SVL_SQL_FROM_HEAD                                \
    " FROM (SELECT 1) AS one LEFT JOIN savelore_saves s" \
    " ON s.space = $1 AND s.owner = $2 AND s.copy = $3"

/* The query for what a change depends on, given the tests of whether a lease still lasts and of
 * whether a root's row cannot be read. */
#define SVL_SQL_STATE(lasts, unreadable)                                                        \
    "SELECT s.commit_id, s.saved_at, s.group_name, (SELECT max(version) FROM savelore_format)," \
    " (SELECT holder FROM savelore_leases WHERE space = $1 AND owner = $2 AND " lasts "),"      \
    " (SELECT max(CASE WHEN " unreadable " THEN 1 ELSE 0 END)"                                  \
    " FROM savelore_roots" SVL_SQL_AT_ADDRESS ")" SVL_SQL_FROM_HEAD

/* `error` is never NULL in these calls. */
typedef struct svl_sql_dialect {
    const char *const *create_tables; /* up to a NULL */
    const char *state;                /* an SVL_SQL_STATE */
    const char *take_lease;           /* of space, owner, holder and term */
    const char *hasten; /* optional: lets this transaction end without waiting for the disk */
    bool has_standbys;  /* others may see a commit before it is durable */

    /* Connects unless it is connected. Without `create`, SVL_NOT_FOUND for a missing database. */
    svl_status (*connect)(void *self, bool create, svl_error *error);
    /* How many of Savelore's tables exist. It fails if none do and none should be made. */
    svl_status (*count_tables)(void *self, int64_t *count, svl_error *error);
    svl_status (*run)(void *self, const svl_sql_query *query, svl_error *error);
    /* Starts a transaction, once every other on this owner has ended. NULL is the tables' turn. */
    svl_status (*begin)(void *self, const svl_address *address, svl_error *error);
    /* Commits or rolls back. Either way the transaction is over. */
    svl_status (*end)(void *self, bool commit, svl_error *error);
    /* What take_lease needs to know of how long a lease lasts. Is called outside a transaction. */
    svl_status (*term)(void *self, double seconds, int64_t *term, svl_error *error);
    /* Whether the last failure was the loss of the database, and worth another try. */
    bool (*was_cut_off)(void *self);
    void (*close)(void *self);
} svl_sql_dialect;

/* The first member of a dialect's `self`, which lives in `arena`. */
typedef struct svl_sql {
    svl_arena arena;
    const svl_sql_dialect *dialect;
    bool has_tables;
    bool has_failed_commit; /* since the last lease, and so one that may show and not be durable */
} svl_sql;

/* A query's `row` that stores the first column in the int64_t `context`. */
static inline svl_status svl_sql_take_number(void *context, const svl_sql_value *columns)
{
    *(int64_t *)context = columns[0].number;
    return SVL_OK;
}

/* A cleared `self` of `size` bytes, or NULL. */
SVL_API void *svl_sql_create(const svl_sql_dialect *dialect, size_t size,
                             const svl_allocator *allocator);

/* Ends a driver's `open`, which has got as far as `status`. It checks the database, creating
 * nothing, and fills `backend`. After any failure `self` is closed and freed. */
SVL_API svl_status svl_sql_open(svl_backend *backend, void *self, svl_status status,
                                svl_error *error);

#endif
