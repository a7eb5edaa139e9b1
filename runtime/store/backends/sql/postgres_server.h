/* Reaches the server that a PostgreSQL URL names. No message shows any part of the password. */
#ifndef SVL_STORE_BACKENDS_SQL_POSTGRES_SERVER_H
#define SVL_STORE_BACKENDS_SQL_POSTGRES_SERVER_H

#include <libpq-fe.h>
#include <savelore/savelore.h>
#include <time.h>

typedef struct svl_postgres_server {
    const char *url;
    bool chooses_host;   /* the URL or the environment has a target_session_attrs */
    bool hides_cause;    /* libpq's reason for not connecting may show the password */
    int timeout;         /* in milliseconds; it is set on connecting */
    time_t failed_at;    /* when an attempt to connect last failed */
    double failed_after; /* the seconds that the attempt had taken */
} svl_postgres_server;

/* Checks the URL, and fills a cleared `server` with a copy of it in `arena`. */
svl_status svl_postgres_take_url(svl_postgres_server *server, const char *url, svl_arena *arena,
                                 svl_error *error);

/* Makes a non-blocking connection. `*connection` starts as NULL; finish it even if this fails. */
svl_status svl_postgres_connect(svl_postgres_server *server, PGconn **connection, svl_error *error);

/* Fills `error` with one of libpq's messages, joined into one line. Returns `status`. */
svl_status svl_postgres_report(svl_error *error, svl_status status, const char *message);

#endif
