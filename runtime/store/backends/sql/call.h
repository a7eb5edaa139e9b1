/* What every call on a SQL backend does: connect, check or create the tables, and run queries. */
#ifndef SVL_STORE_BACKENDS_SQL_CALL_H
#define SVL_STORE_BACKENDS_SQL_CALL_H

#include "store/backends/sql/backend.h"

/* One call on the backend, with whichever arguments it has. */
typedef struct svl_sql_call {
    svl_sql *sql;
    const svl_address *address;
    const svl_id *holder;
    svl_error error; /* the caller sees it only if the call fails */
    bool is_retry;   /* an earlier try was cut off, and may have taken effect */

    const svl_request *request; /* NULL in a plain call */
    const svl_commit *commit;
    double seconds;

    const char *root;
    svl_arena *arena;
    svl_head head; /* its group is NULL until a row is read */
    svl_buffer blobs;

    svl_visitor *visit;
    void *user;
    bool was_stopped; /* by the visitor */
} svl_sql_call;

typedef svl_status svl_sql_body(svl_sql_call *call);

/* Connects and runs `body`, which may be NULL, with one retry if the database is cut off. If there
 * is no store yet, it creates one or returns SVL_NOT_FOUND, as `create` says. */
svl_status svl_sql_perform(svl_sql_call *call, bool create, svl_sql_body *body);

/* Performs a call that succeeds, with nothing to do, if there is no store yet. */
svl_status svl_sql_perform_if_any(svl_sql_call *call, svl_sql_body *body, svl_error *error);

svl_sql_value svl_sql_text(const char *text);
/* Returns a query whose parameters $1, $2 and $3 are the call's address, or another. */
svl_sql_query svl_sql_at_address(const svl_address *at, const char *text);
svl_sql_query svl_sql_at(const svl_sql_call *call, const char *text);
svl_status svl_sql_run(svl_sql_call *call, svl_sql_query query);
/* Ends the transaction, with a commit if `status` is SVL_OK and otherwise with a rollback. */
svl_status svl_sql_end(svl_sql_call *call, svl_status status);
svl_status svl_sql_check_format(svl_sql_call *call, int64_t format);

#endif
