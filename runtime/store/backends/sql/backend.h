/* The backend for SQL databases that take `$1` and ON CONFLICT. Each supplies an svl_sql_dialect,
 * and a driver whose `open` calls svl_sql_create and svl_sql_open. See sqlite.c for a model. */
#ifndef SVL_STORE_BACKENDS_SQL_BACKEND_H
#define SVL_STORE_BACKENDS_SQL_BACKEND_H

#include "store/base/saved.h"

/* The most parameters, and the most columns, that a statement has. */
#define SVL_SQL_MAX_VALUES 8

typedef enum svl_sql_type {
    SVL_SQL_NULL,
    SVL_SQL_TEXT, /* with a NUL after it */
    SVL_SQL_BYTES,
    SVL_SQL_NUMBER
} svl_sql_type;

typedef struct svl_sql_value {
    svl_sql_type type;
    const void *data;
    size_t size;
    int64_t number;
} svl_sql_value;

static inline svl_sql_value svl_sql_number(int64_t number)
{
    return (svl_sql_value){SVL_SQL_NUMBER, NULL, 0, number};
}

typedef struct svl_sql_query {
    const char *text;
    /* The values of $1, $2 and so on, up to the first that is SVL_SQL_NULL. */
    svl_sql_value values[SVL_SQL_MAX_VALUES];
    /* Optional. Runs for each row. Any result but SVL_OK ends the query, which returns it. */
    svl_status (*row)(void *context, const svl_sql_value *columns);
    void *context;
    struct svl_sql_call *sender; /* whose fault it is if the query fails, or NULL */
} svl_sql_query;

#define SVL_SQL_AT_ADDRESS " WHERE space = $1 AND owner = $2 AND copy = $3"

/* This clause gives exactly one row, in which `s` is the head of the save, or all NULLs. */
#define SVL_SQL_FROM_HEAD                                \
    " FROM (SELECT 1) AS one LEFT JOIN savelore_saves s" \
    " ON s.space = $1 AND s.owner = $2 AND s.copy = $3"

#define SVL_SQL_TEST_ROOTS(unreadable, which) \
    "SELECT CASE WHEN " unreadable            \
    " THEN 1 ELSE 0 END AS damaged FROM savelore_roots" SVL_SQL_AT_ADDRESS " AND root " which

/* The query for all that a change must check first. `lasts` is the dialect's test that a lease has
 * not ended, and `unreadable` is its test that a root's row is damaged. The last column is NULL if
 * the save has no rows of roots. It does not go through the entries, which may be very many. */
#define SVL_SQL_STATE(lasts, unreadable)                                                         \
    "SELECT s.commit_id, s.saved_at, s.group_name, (SELECT max(version) FROM savelore_format),"  \
    " (SELECT holder FROM savelore_leases WHERE space = $1 AND owner = $2 AND " lasts "),"       \
    " (SELECT max(damaged) FROM (" SVL_SQL_TEST_ROOTS(                                           \
        unreadable,                                                                              \
        "<= '" SVL_ENTRIES_AFTER                                                                 \
        "'") " UNION ALL " SVL_SQL_TEST_ROOTS(unreadable,                                        \
                                              ">= '" SVL_ENTRIES_BEFORE                          \
                                              "'") " UNION ALL SELECT 0 WHERE EXISTS (SELECT 1 " \
                                                   "FROM savelore_roots" SVL_SQL_AT_ADDRESS "))" \
                                                   " AS tested)" SVL_SQL_FROM_HEAD

/* How long a transaction's statements may take. */
typedef enum svl_sql_haste {
    SVL_SQL_PATIENT,
    SVL_SQL_WAITS_BRIEFLY, /* for a lock, since other work is waiting for the connection */
    SVL_SQL_SHARED         /* nor may one be slow, since other owners are in the transaction */
} svl_sql_haste;

/* Why a batch has failed, as far as that is known. */
typedef struct svl_sql_failure {
    bool is_general;              /* it is no one owner's fault, as a full disk is not */
    bool is_lock_timeout;         /* it may pass by itself */
    struct svl_sql_call *culprit; /* the sender of the query that failed */
} svl_sql_failure;

/* What differs between databases. `self` is the dialect's own struct, and `error` is never NULL. */
typedef struct svl_sql_dialect {
    const char *const *create_tables; /* statements, up to a NULL */
    const char *state;                /* a query made with SVL_SQL_STATE */
    const char *take_lease; /* a statement whose parameters are space, owner, holder and term */
    /* Optional: a query that renews many leases with no owner's lock. $1 has SPACE:OWNER:HOLDER for
     * each, in hex and with blanks between, and $2 is the term. It gives the place in that list,
     * from 1, of each lease that it could safely renew. */
    const char *renew_leases;
    const char *skip_sync; /* optional: lets this transaction end without waiting for the disk */
    /* It is a server: a statement costs a round trip, a lease ends by a clock, and other clients
     * may see a commit before a standby has it. */
    bool is_server;

    /* Connects if need be. Without `create`, a missing database gives SVL_NOT_FOUND. */
    svl_status (*connect)(void *self, bool create, svl_error *error);
    /* Counts Savelore's tables. It fails if there are none and making them would be a mistake. */
    svl_status (*count_tables)(void *self, int64_t *count, svl_error *error);

    /* Sends a query, which may not run or give its rows until `wait` or `end`. Its values need not
     * outlast this call. After a failure, none that was sent later has run. */
    svl_status (*send)(void *self, const svl_sql_query *query, svl_error *error);
    /* Optional, if `send` always runs its query at once. */
    svl_status (*wait)(void *self, svl_error *error);

    /* Sends the start of a transaction. */
    svl_status (*begin)(void *self, svl_sql_haste haste, svl_error *error);
    /* Optional, if `begin` shuts all others out. Sends a query that shuts them out of one owner
     * until this transaction ends. It waits for its turn, or else sets `*is_locked` to whether it
     * had it at once. A NULL address stands for creating the tables. */
    svl_status (*lock)(void *self, const svl_address *address, int64_t *is_locked,
                       svl_error *error);
    /* Optional. Ends the transaction that has an owner's lock, if its client has stalled. */
    void (*evict)(void *self, const svl_address *address);
    /* Commits or rolls back, and waits. Either way the transaction is over. */
    svl_status (*end)(void *self, bool commit, svl_error *error);

    /* Gives the number that tells take_lease when a lease ends. It runs outside a transaction. */
    svl_status (*lease_term)(void *self, double seconds, int64_t *term, svl_error *error);
    /* Whether the last failure was the loss of the database, and so is worth another try. */
    bool (*was_cut_off)(void *self);
    void (*close)(void *self);
} svl_sql_dialect;

/* The first member of a dialect's own struct, which is allocated in `arena`. */
typedef struct svl_sql {
    svl_arena arena;
    svl_backend table; /* see store/base/built_in.h */
    const svl_sql_dialect *dialect;
    bool has_tables;
    bool has_failed_commit;  /* a COMMIT since the last lease may be visible but not durable */
    svl_sql_failure failure; /* of the last try */
    double patience;         /* the seconds for which a request may wait for an owner's lock */
} svl_sql;

static inline svl_status svl_sql_wait(svl_sql *sql, svl_error *error)
{
    return sql->dialect->wait ? sql->dialect->wait(sql, error) : SVL_OK;
}

/* Sends a query, and waits for it and all before it. */
static inline svl_status svl_sql_run(svl_sql *sql, const svl_sql_query *query, svl_error *error)
{
    const svl_status status = sql->dialect->send(sql, query, error);
    return status == SVL_OK ? svl_sql_wait(sql, error) : status;
}

/* A `row` callback that stores the first column in the int64_t at `context`. */
static inline svl_status svl_sql_take_number(void *context, const svl_sql_value *columns)
{
    *(int64_t *)context = columns[0].number;
    return SVL_OK;
}

/* Allocates a dialect's struct of `size` bytes, cleared. Returns NULL for lack of memory. */
SVL_API void *svl_sql_create(const svl_sql_dialect *dialect, size_t size,
                             const svl_allocator *allocator);

/* Finishes a driver's `open`, whose result so far is `status`. It checks the database without
 * creating anything, and fills `backend`. After any failure, `self` is closed and freed. */
SVL_API svl_status svl_sql_open(svl_backend *backend, void *self, svl_status status,
                                svl_error *error);

#endif
