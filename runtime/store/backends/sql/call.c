/* Connects, checks the tables and their format number, and retries a call that was cut off. */
#include "store/backends/sql/call.h"

#include <string.h>

#include "store/base/status.h"

#define SQL_FORMAT 1

svl_sql_value svl_sql_text(const char *text)
{
    return (svl_sql_value){SVL_SQL_TEXT, text, strlen(text), 0};
}

svl_sql_query svl_sql_at(const svl_sql_call *call, const char *text)
{
    return svl_sql_at_address(call->address, text);
}

svl_sql_query svl_sql_at_address(const svl_address *at, const char *text)
{
    return (svl_sql_query){
        .text = text,
        .values = {svl_sql_text(at->space), svl_sql_text(at->owner), svl_sql_text(at->copy)}};
}

svl_status svl_sql_run(svl_sql_call *call, svl_sql_query query)
{
    return call->sql->dialect->run(call->sql, &query, &call->error);
}

svl_status svl_sql_end(svl_sql_call *call, svl_status status)
{
    if (status != SVL_OK) {
        svl_error ignored;
        call->sql->dialect->end(call->sql, false, &ignored);
        return status;
    }
    status = call->sql->dialect->end(call->sql, true, &call->error);
    call->sql->has_failed_commit |= status != SVL_OK;
    return status;
}

svl_status svl_sql_check_format(svl_sql_call *call, int64_t format)
{
    if (format > SQL_FORMAT)
        return svl_error_set(&call->error, SVL_NEWER,
                             "the database was written by a newer version (format %ld)",
                             (long)format);
    if (format < SQL_FORMAT)
        return svl_error_set(&call->error, SVL_IO, "the table savelore_format has no version");
    return SVL_OK;
}

/* If servers start together, each waits for the one before, and only the first makes the tables. */
static svl_status sql_create_tables(svl_sql_call *call)
{
    const svl_sql_dialect *const dialect = call->sql->dialect;
    const svl_sql_query mark_format = {.text = "INSERT INTO savelore_format VALUES ($1)",
                                       .values = {svl_sql_number(SQL_FORMAT)}};
    int64_t tables = 0;
    svl_status status = dialect->begin(call->sql, NULL, &call->error);
    if (status == SVL_OK)
        status = dialect->count_tables(call->sql, &tables, &call->error);
    for (size_t i = 0; status == SVL_OK && tables == 0 && dialect->create_tables[i]; i++)
        status = svl_sql_run(call, (svl_sql_query){.text = dialect->create_tables[i]});
    if (status == SVL_OK && tables == 0)
        status = svl_sql_run(call, mark_format);
    return svl_sql_end(call, status);
}

/* Connects and checks the tables. Returns SVL_NOT_FOUND if there is no store yet. Tables that
 * vanish later cause an error, and are not taken for a new store. */
static svl_status sql_prepare(svl_sql_call *call, bool create)
{
    svl_sql *const sql = call->sql;
    svl_status status = sql->dialect->connect(sql, create, &call->error);
    if (status != SVL_OK || sql->has_tables)
        return status;
    int64_t tables = 0;
    int64_t format = 0;
    status = sql->dialect->count_tables(sql, &tables, &call->error);
    if (status == SVL_OK && tables == 0)
        status = create ? sql_create_tables(call) : SVL_NOT_FOUND;
    if (status == SVL_OK)
        status =
            svl_sql_run(call, (svl_sql_query){.text = "SELECT max(version) FROM savelore_format",
                                              .row = svl_sql_take_number,
                                              .context = &format});
    if (status == SVL_OK)
        status = svl_sql_check_format(call, format);
    sql->has_tables = status == SVL_OK;
    return status;
}

/* If the server restarts while the connection is idle, only the next use of the connection shows
 * that. So a call that is cut off gets one more try. */
svl_status svl_sql_perform(svl_sql_call *call, bool create, svl_sql_body *body)
{
    const svl_sql_dialect *const dialect = call->sql->dialect;
    for (;; call->is_retry = true) {
        svl_status status = sql_prepare(call, create);
        if (status == SVL_OK && body)
            status = body(call);
        if (status != SVL_IO || call->is_retry || call->was_stopped ||
            !dialect->was_cut_off(call->sql))
            return status;
    }
}

svl_status svl_sql_perform_if_any(svl_sql_call *call, svl_sql_body *body, svl_error *error)
{
    const svl_status status = svl_sql_perform(call, false, body);
    if (call->was_stopped)
        return status;
    return status == SVL_NOT_FOUND ? SVL_OK : svl_pass_error(status, &call->error, error);
}
