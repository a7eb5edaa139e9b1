/* Sends queries in libpq's pipeline mode. A round trip has one Sync, at its end, and no prepared
 * statement outlasts it. So a pooler sees nothing that it would not see from single queries. */
#include "store/backends/sql/postgres_pipeline.h"

#include <savelore/internal/tables.h>
#include <string.h>

#include "core/base/error.h"
#include "os/inline/clock.h"
#include "os/inline/socket.h"
#include "store/backends/sql/postgres_server.h"

/* The ids of PostgreSQL's types, which are the same on every server. */
enum {
    POSTGRES_BYTEA = 17,
    POSTGRES_INT8 = 20,
    POSTGRES_INT4 = 23,
    POSTGRES_TEXT = 25
};

#define POSTGRES_LONGEST_POLL 100 /* milliseconds */
#define POSTGRES_MOST_UNSENT ((size_t)1 << 20)
#define POSTGRES_QUERIES_PER_FLUSH 16

/* A query that was sent. */
typedef struct postgres_sent {
    svl_status (*row)(void *context, const svl_sql_value *columns);
    void *context;
    struct svl_sql_call *sender;
    PGresult *result;
} postgres_sent;

static postgres_sent *postgres_sent_at(const svl_postgres_pipeline *pipeline, size_t index)
{
    return index < pipeline->sent.size / sizeof(postgres_sent)
               ? (postgres_sent *)(void *)pipeline->sent.data + index
               : NULL;
}

static void postgres_forget_sent(svl_postgres_pipeline *pipeline)
{
    for (size_t i = 0; postgres_sent_at(pipeline, i); i++)
        PQclear(postgres_sent_at(pipeline, i)->result);
    svl_buffer_free(&pipeline->sent);
    pipeline->parsed = NULL;
    pipeline->unsent_bytes = 0;
}

void svl_postgres_pipeline_close(svl_postgres_pipeline *pipeline)
{
    postgres_forget_sent(pipeline);
    PQfinish(pipeline->connection);
    pipeline->connection = NULL;
}

svl_status svl_postgres_pipeline_cut_off(svl_postgres_pipeline *pipeline, const char *message,
                                         svl_error *error)
{
    svl_postgres_report(error, SVL_IO, message);
    svl_postgres_pipeline_close(pipeline);
    pipeline->was_cut_off = true;
    return SVL_IO;
}

static svl_status postgres_lose(svl_postgres_pipeline *pipeline, svl_error *error)
{
    return svl_postgres_pipeline_cut_off(pipeline, PQerrorMessage(pipeline->connection), error);
}

/* A warning from a trigger has a context, which sets it apart from the server's own. */
static void postgres_take_notice(void *self, const PGresult *notice)
{
    const char *const severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);
    if (severity && strcmp(severity, "WARNING") == 0 &&
        !PQresultErrorField(notice, PG_DIAG_CONTEXT))
        ((svl_postgres_pipeline *)self)->was_warned = true;
}

svl_status svl_postgres_pipeline_start(svl_postgres_pipeline *pipeline, svl_error *error)
{
    PQsetNoticeReceiver(pipeline->connection, postgres_take_notice, pipeline);
    return PQenterPipelineMode(pipeline->connection) ? SVL_OK : postgres_lose(pipeline, error);
}

/* Waits until all is sent and, if it `needs_result`, until one has come.
 * libpq's blocking calls would wait for ever on a server that has gone silent.
 *
 * libpq may read only a part of a TLS or GSSAPI record. The rest then waits in a buffer that poll
 * does not see, and libpq has no call to ask about it. So libpq is told to read whatever poll has
 * said: at once after the socket has run dry, and then after longer and longer waits. */
static svl_status postgres_await(svl_postgres_pipeline *pipeline, bool needs_result,
                                 svl_error *error)
{
    PGconn *const connection = pipeline->connection;
    double heard_at = svl_clock_steady();
    for (int wait = 0;;) {
        const int unsent = PQflush(connection);
        if (unsent == 0 && !(needs_result && PQisBusy(connection)))
            return SVL_OK;
        if (unsent >= 0 && svl_socket_wait(PQsocket(connection), unsent > 0, wait)) {
            heard_at = svl_clock_steady();
            wait = 0;
        } else if (wait > 0 && svl_clock_steady() - heard_at >= pipeline->timeout / 1000.0) {
            return svl_postgres_pipeline_cut_off(pipeline, "the server did not answer in time",
                                                 error);
        } else {
            wait = 2 * wait < POSTGRES_LONGEST_POLL ? 2 * wait + 1 : POSTGRES_LONGEST_POLL;
        }
        if (unsent < 0 || !PQconsumeInput(connection))
            return postgres_lose(pipeline, error);
    }
}

/* ---- Sending ---- */

/* A query's values in libpq's form. */
typedef struct postgres_values {
    int count;
    Oid types[SVL_SQL_MAX_VALUES];
    const char *data[SVL_SQL_MAX_VALUES];
    int sizes[SVL_SQL_MAX_VALUES];
    int binary[SVL_SQL_MAX_VALUES];
    unsigned char numbers[SVL_SQL_MAX_VALUES][8];
} postgres_values;

static void postgres_add_value(postgres_values *values, const svl_sql_value *value)
{
    const int at = values->count++;
    const bool is_number = value->type == SVL_SQL_NUMBER;
    for (int i = 0; i < 8; i++)
        values->numbers[at][i] = (unsigned char)((uint64_t)value->number >> (56 - 8 * i));
    values->types[at] = is_number                     ? POSTGRES_INT8
                        : value->type == SVL_SQL_TEXT ? POSTGRES_TEXT
                                                      : POSTGRES_BYTEA;
    values->data[at] = is_number ? (const char *)values->numbers[at] : (const char *)value->data;
    values->sizes[at] = is_number ? 8 : (int)value->size;
    values->binary[at] = 1;
}

svl_status svl_postgres_pipeline_send(svl_postgres_pipeline *pipeline, const svl_sql_query *query,
                                      svl_error *error)
{
    const postgres_sent sent = {query->row, query->context, query->sender, NULL};
    postgres_values values;
    values.count = 0;
    for (int i = 0; i < SVL_SQL_MAX_VALUES && query->values[i].type; i++) {
        if (query->values[i].size > SVL_MAX_RECORD_BYTES)
            return svl_postgres_report(error, SVL_TOO_LARGE, "a value may hold at most 1 GB");
        postgres_add_value(&values, &query->values[i]);
        pipeline->unsent_bytes += query->values[i].size;
    }
    if (svl_buffer_append(&pipeline->sent, &sent, sizeof sent) != SVL_OK)
        return svl_error_no_memory(error);
    /* The unnamed statement is still the last one, and using it again spares the server most of
     * its work. */
    const int is_sent =
        query->text == pipeline->parsed
            ? PQsendQueryPrepared(pipeline->connection, "", values.count, values.data, values.sizes,
                                  values.binary, 1)
            : PQsendQueryParams(pipeline->connection, query->text, values.count, values.types,
                                values.data, values.sizes, values.binary, 1);
    pipeline->parsed = query->text;
    /* The server holds its replies back, so a long round trip would otherwise look like silence. */
    const bool flushes = pipeline->sent.size / sizeof sent % POSTGRES_QUERIES_PER_FLUSH == 0;
    if (!is_sent || (flushes && !PQsendFlushRequest(pipeline->connection)))
        return postgres_lose(pipeline, error);
    /* libpq keeps a copy of all that the server has not yet taken. */
    if (pipeline->unsent_bytes < POSTGRES_MOST_UNSENT)
        return SVL_OK;
    pipeline->unsent_bytes = 0;
    return postgres_await(pipeline, false, error);
}

/* ---- Receiving ---- */

static svl_status postgres_take_error(svl_postgres_pipeline *pipeline, const PGresult *result,
                                      svl_error *error)
{
    const char *const code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!message)
        message = PQerrorMessage(pipeline->connection);
    /* 25006 is "read only": after a failover, a new connection may find the new primary. 42P01 is
     * "no such table": a new connection looks for the tables, and can say where they are. */
    if (PQstatus(pipeline->connection) != CONNECTION_OK || !code || strcmp(code, "25006") == 0 ||
        strcmp(code, "42P01") == 0)
        return svl_postgres_pipeline_cut_off(pipeline, message, error);
    /* These are a full disk, the class of missing rights, and that of the server's own I/O. */
    pipeline->failure.is_lock_timeout = strcmp(code, "55P03") == 0;
    pipeline->failure.is_general =
        strcmp(code, "53100") == 0 || strncmp(code, "42", 2) == 0 || strncmp(code, "58", 2) == 0;
    return svl_postgres_report(error, SVL_IO, message);
}

/* Takes results until the server is ready again. libpq gives a NULL after each query's. */
static svl_status postgres_collect(svl_postgres_pipeline *pipeline, svl_error *error)
{
    svl_status status = SVL_OK;
    for (size_t index = 0; pipeline->connection;) {
        if (postgres_await(pipeline, true, error) != SVL_OK)
            return SVL_IO;
        PGresult *const result = PQgetResult(pipeline->connection);
        const ExecStatusType outcome = PQresultStatus(result);
        postgres_sent *const sent = postgres_sent_at(pipeline, index);
        if (!result && PQstatus(pipeline->connection) != CONNECTION_OK)
            return postgres_lose(pipeline, error);
        index += !result;
        if (outcome == PGRES_TUPLES_OK && sent && sent->row && !sent->result) {
            sent->result = result;
            continue;
        }
        if (result && outcome == PGRES_FATAL_ERROR) {
            pipeline->failure.culprit = sent ? sent->sender : NULL;
            status = postgres_take_error(pipeline, result, error);
        }
        PQclear(result);
        if (outcome == PGRES_PIPELINE_SYNC)
            break;
    }
    return status;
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
    return svl_sql_number((int64_t)number);
}

static svl_status postgres_give_rows(const postgres_sent *sent)
{
    svl_status status = SVL_OK;
    for (int row = 0; status == SVL_OK && row < PQntuples(sent->result); row++) {
        svl_sql_value columns[SVL_SQL_MAX_VALUES] = {{SVL_SQL_NULL, NULL, 0, 0}};
        for (int i = 0; i < PQnfields(sent->result); i++)
            columns[i] = postgres_column(sent->result, row, i);
        status = sent->row(sent->context, columns);
    }
    return status;
}

svl_status svl_postgres_pipeline_wait(svl_postgres_pipeline *pipeline, svl_error *error)
{
    pipeline->was_warned = false;
    pipeline->failure = (svl_sql_failure){false, false, NULL};
    if (pipeline->sent.size == 0)
        return SVL_OK;
    svl_status status = PQpipelineSync(pipeline->connection) ? postgres_collect(pipeline, error)
                                                             : postgres_lose(pipeline, error);
    for (size_t i = 0; status == SVL_OK && postgres_sent_at(pipeline, i); i++)
        status = postgres_give_rows(postgres_sent_at(pipeline, i));
    postgres_forget_sent(pipeline);
    return status;
}
