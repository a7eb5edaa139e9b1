/* A connection to PostgreSQL, on which any number of queries share one round trip. */
#ifndef SVL_STORE_BACKENDS_SQL_POSTGRES_PIPELINE_H
#define SVL_STORE_BACKENDS_SQL_POSTGRES_PIPELINE_H

#include <libpq-fe.h>

#include "store/backends/sql/backend.h"

typedef struct svl_postgres_pipeline {
    PGconn *connection; /* NULL if there is none */
    int timeout;        /* for each wait, in milliseconds */
    svl_buffer sent;    /* the queries since the last round trip */
    const char *parsed; /* the text of the last of those */
    size_t unsent_bytes;

    bool was_cut_off;        /* the connection was given up; whoever makes a new one clears this */
    bool was_warned;         /* the server itself sent a warning during the last round trip */
    svl_sql_failure failure; /* of the last round trip */
} svl_postgres_pipeline;

/* Readies the new `connection`. */
svl_status svl_postgres_pipeline_start(svl_postgres_pipeline *pipeline, svl_error *error);
void svl_postgres_pipeline_close(svl_postgres_pipeline *pipeline);

/* Closes the connection, and fails with SVL_IO and the message. */
svl_status svl_postgres_pipeline_cut_off(svl_postgres_pipeline *pipeline, const char *message,
                                         svl_error *error);

/* These are a dialect's `send` and `wait`. No query gives its rows unless all have succeeded. */
svl_status svl_postgres_pipeline_send(svl_postgres_pipeline *pipeline, const svl_sql_query *query,
                                      svl_error *error);
svl_status svl_postgres_pipeline_wait(svl_postgres_pipeline *pipeline, svl_error *error);

#endif
