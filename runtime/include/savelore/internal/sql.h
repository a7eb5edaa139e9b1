/* Not for games: the backend that SQLite and PostgreSQL share, and what each supplies to it. */
#ifndef SAVELORE_INTERNAL_SQL_H
#define SAVELORE_INTERNAL_SQL_H

#include "../backend.h"

#ifdef __cplusplus
extern "C" {
#endif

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

/* The query for what a change depends on, given the test of whether a lease still lasts. */
#define SVL_SQL_STATE(lasts)                                                                 \
    "SELECT (SELECT max(version) FROM savelore_format),"                                     \
    " (SELECT commit_id FROM savelore_saves WHERE space = $1 AND owner = $2 AND copy = $3)," \
    " (SELECT holder FROM savelore_leases WHERE space = $1 AND owner = $2 AND " lasts ")"

/* `error` is never NULL in these calls. */
typedef struct svl_sql_dialect {
    const char *count_tables;         /* how many of Savelore's exist */
    const char *const *create_tables; /* up to a NULL */
    const char *state;                /* an SVL_SQL_STATE */
    const char *take_lease;           /* of space, owner, holder and term */
    const char *hasten; /* optional: lets this transaction end without waiting for the disk */

    /* Connects unless it is connected. Without `create`, SVL_NOT_FOUND for a missing database. */
    svl_status (*connect)(void *self, bool create, svl_error *error);
    svl_status (*run)(void *self, const svl_sql_query *query, svl_error *error);
    /* Starts a transaction, once every other on this owner has ended. NULL is the tables' turn. */
    svl_status (*begin)(void *self, const svl_address *address, svl_error *error);
    /* Commits or rolls back. Either way the transaction is over. */
    svl_status (*end)(void *self, bool commit, svl_error *error);
    /* What take_lease needs to know of how long a lease lasts. Is called outside a transaction. */
    svl_status (*term)(void *self, double seconds, int64_t *term, svl_error *error);
    /* Optional. Whether the last failure was the loss of a connection, and worth another try. */
    bool (*was_cut_off)(void *self);
    void (*close)(void *self);
} svl_sql_dialect;

/* The first member of a dialect's `self`, which lives in `arena`. */
typedef struct svl_sql {
    svl_arena arena;
    const svl_sql_dialect *dialect;
    bool has_tables;
} svl_sql;

/* A cleared `self` of `size` bytes, or NULL. */
SVL_API void *svl_sql_create(const svl_sql_dialect *dialect, size_t size,
                             const svl_allocator *allocator);

/* Ends a driver's `open`, which has got as far as `status`. It checks the database, creating
 * nothing, and fills `backend`. After any failure `self` is closed and freed. */
SVL_API svl_status svl_sql_open(svl_backend *backend, void *self, svl_status status,
                                svl_error *error);

#ifdef __cplusplus
}
#endif

#endif
