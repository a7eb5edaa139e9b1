/* What every request to a SQL backend needs: a connection, the tables, and a way to send queries.
 * Requests are carried out in batches, which share their round trips and one transaction. */
#ifndef SVL_STORE_BACKENDS_SQL_CALL_H
#define SVL_STORE_BACKENDS_SQL_CALL_H

#include "store/backends/sql/backend.h"

typedef enum svl_sql_stage {
    SVL_SQL_PENDING,
    SVL_SQL_ACCEPTED, /* its checks have passed, and it waits for the commit */
    SVL_SQL_REPEATED, /* an earlier commit did its work, and it waits for that to be durable */
    SVL_SQL_DONE
} svl_sql_stage;

/* One request, while it is being carried out. */
typedef struct svl_sql_call {
    svl_request *request;
    svl_sql_stage stage;

    /* A change has a part for each owner, and a read has none. */
    struct svl_sql_part *parts;
    size_t part_count;
    size_t bytes;        /* that it writes */
    bool was_locked_out; /* it has failed, since another connection kept a lock for too long */

    svl_head head; /* its group is NULL until a row is read */
    svl_buffer blobs;
} svl_sql_call;

typedef struct svl_sql_batch {
    svl_sql *sql;
    svl_sql_call *calls; /* those that are done are passed over */
    size_t count;
    svl_sql_call *sender; /* of the queries that are being sent, or NULL */
    double deadline;      /* by the steady clock: see sql_has_work */
    bool has_advanced;    /* a transaction has been committed, or a call has failed for good */
    size_t lock_timeouts;
    bool is_retry;   /* an earlier try was cut off, and may have taken effect */
    svl_error error; /* a failure of the whole batch */
} svl_sql_batch;

typedef svl_status svl_sql_body(svl_sql_batch *batch);

/* Connects and runs `body`, which may be NULL, with one retry if the database is cut off. If there
 * is no store yet, it creates one or returns SVL_NOT_FOUND, as `create` says. */
svl_status svl_sql_try(svl_sql_batch *batch, bool create, svl_sql_body *body);

svl_sql_value svl_sql_text(const char *text);
/* Returns a query whose parameters $1, $2 and $3 are an address. */
svl_sql_query svl_sql_at(const svl_address *address, const char *text);
svl_status svl_sql_send(svl_sql_batch *batch, svl_sql_query query);
/* Ends the transaction, with a commit if `status` is SVL_OK and otherwise with a rollback. */
svl_status svl_sql_end(svl_sql_batch *batch, svl_status status);
svl_status svl_sql_check_format(svl_sql_batch *batch, int64_t format);

#endif
