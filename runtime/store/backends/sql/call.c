/* Connects, checks the tables and their format number, and retries a batch that was cut off. */
#include "store/backends/sql/call.h"

#include <string.h>

#define SQL_FORMAT 1

svl_sql_value svl_sql_text(const char *text)
{
    return (svl_sql_value){SVL_SQL_TEXT, text, strlen(text), 0};
}

svl_sql_query svl_sql_at(const svl_address *address, const char *text)
{
    return (svl_sql_query){.text = text,
                           .values = {svl_sql_text(address->space), svl_sql_text(address->owner),
                                      svl_sql_text(address->copy)}};
}

svl_status svl_sql_send(svl_sql_batch *batch, svl_sql_query query)
{
    query.sender = batch->sender;
    return batch->sql->dialect->send(batch->sql, &query, &batch->error);
}

svl_status svl_sql_end(svl_sql_batch *batch, svl_status status)
{
    svl_sql *const sql = batch->sql;
    if (status != SVL_OK) {
        svl_error ignored;
        sql->dialect->end(sql, false, &ignored);
        return status;
    }
    status = sql->dialect->end(sql, true, &batch->error);
    sql->has_failed_commit |= status != SVL_OK;
    return status;
}

svl_status svl_sql_check_format(svl_sql_batch *batch, int64_t format)
{
    if (format == SQL_FORMAT)
        return SVL_OK;
    batch->sql->failure.is_general = true;
    if (format > SQL_FORMAT)
        return svl_error_set(&batch->error, SVL_NEWER,
                             "the database was written by a newer version (format %ld)",
                             (long)format);
    return svl_error_set(&batch->error, SVL_IO, "the table savelore_format has no version");
}

/* If servers start together, each waits for the one before, and only the first makes the tables. */
static svl_status sql_create_tables(svl_sql_batch *batch)
{
    const svl_sql_dialect *const dialect = batch->sql->dialect;
    const svl_sql_query mark_format = {.text = "INSERT INTO savelore_format VALUES ($1)",
                                       .values = {svl_sql_number(SQL_FORMAT)}};
    int64_t tables = 0;
    svl_status status = dialect->begin(batch->sql, SVL_SQL_PATIENT, &batch->error);
    if (status == SVL_OK && dialect->lock)
        status = dialect->lock(batch->sql, NULL, NULL, &batch->error);
    if (status == SVL_OK)
        status = dialect->count_tables(batch->sql, &tables, &batch->error);
    for (size_t i = 0; status == SVL_OK && tables == 0 && dialect->create_tables[i]; i++)
        status = svl_sql_send(batch, (svl_sql_query){.text = dialect->create_tables[i]});
    if (status == SVL_OK && tables == 0)
        status = svl_sql_send(batch, mark_format);
    return svl_sql_end(batch, status);
}

/* Connects and checks the tables. Returns SVL_NOT_FOUND if there is no store yet. Tables that
 * vanish later cause an error, and are not taken for a new store. */
static svl_status sql_prepare(svl_sql_batch *batch, bool create)
{
    svl_sql *const sql = batch->sql;
    svl_status status = sql->dialect->connect(sql, create, &batch->error);
    if (status != SVL_OK || sql->has_tables)
        return status;
    int64_t tables = 0;
    int64_t format = 0;
    const svl_sql_query read_format = {.text = "SELECT max(version) FROM savelore_format",
                                       .row = svl_sql_take_number,
                                       .context = &format};
    status = sql->dialect->count_tables(sql, &tables, &batch->error);
    if (status == SVL_OK && tables == 0)
        status = create ? sql_create_tables(batch) : SVL_NOT_FOUND;
    if (status == SVL_OK)
        status = svl_sql_run(sql, &read_format, &batch->error);
    if (status == SVL_OK)
        status = svl_sql_check_format(batch, format);
    sql->has_tables = status == SVL_OK;
    return status;
}

/* If the server restarts while the connection is idle, only the next use of the connection shows
 * that. So a batch that is cut off gets one more try. */
svl_status svl_sql_try(svl_sql_batch *batch, bool create, svl_sql_body *body)
{
    svl_sql *const sql = batch->sql;
    for (bool is_last = false;; is_last = batch->is_retry = true) {
        svl_status status = sql_prepare(batch, create);
        sql->failure = (svl_sql_failure){status != SVL_OK || !sql->dialect->is_server, false, NULL};
        if (status == SVL_OK && body)
            status = body(batch);
        if (status != SVL_IO || !sql->dialect->was_cut_off(sql))
            return status;
        sql->failure.is_general = true;
        if (is_last)
            return status;
    }
}
