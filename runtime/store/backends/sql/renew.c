/* Spells the list of leases, and marks those that the database says it has renewed. */
#include "store/backends/sql/renew.h"

#include <string.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "store/base/names.h"

static bool renew_append_hex(svl_buffer *list, const void *data, size_t size, char end)
{
    const unsigned char *const bytes = (const unsigned char *)data;
    for (size_t i = 0; i < size; i++) {
        char digits[2];
        svl_byte_spell(digits, bytes[i]);
        if (svl_buffer_append(list, digits, sizeof digits) != SVL_OK)
            return false;
    }
    return svl_buffer_append(list, &end, 1) == SVL_OK;
}

static svl_status renew_take_place(void *context, const svl_sql_value *columns)
{
    const svl_sql_batch *const batch = (const svl_sql_batch *)context;
    if (columns[0].number >= 1 && (uint64_t)columns[0].number <= batch->count)
        batch->calls[columns[0].number - 1].stage = SVL_SQL_DONE;
    return SVL_OK;
}

/* Lists the calls up to the first that is of another kind or length, with a NUL at the end. */
static svl_status renew_spell_list(svl_sql_batch *batch, svl_buffer *list)
{
    for (size_t i = 0; i < batch->count; i++) {
        const svl_request *const request = batch->calls[i].request;
        const svl_address *const address = &request->address;
        if (i > 0 && (request->kind != SVL_REQUEST_RENEW ||
                      request->seconds != batch->calls[0].request->seconds))
            break;
        if (!renew_append_hex(list, address->space, strlen(address->space), ':') ||
            !renew_append_hex(list, address->owner, strlen(address->owner), ':') ||
            !renew_append_hex(list, request->holder->bytes, sizeof request->holder->bytes, ' '))
            return svl_error_no_memory(&batch->error);
    }
    if (list->data)
        list->data[--list->size] = '\0';
    return SVL_OK;
}

svl_status svl_sql_renew(svl_sql_batch *batch)
{
    svl_sql *const sql = batch->sql;
    svl_buffer list = svl_buffer_with(sql->arena.allocator);
    svl_sql_query query = {
        .text = sql->dialect->renew_leases, .row = renew_take_place, .context = batch};
    query.values[1] = svl_sql_number(0);
    svl_status status = renew_spell_list(batch, &list);
    query.values[0] = (svl_sql_value){SVL_SQL_TEXT, list.data, list.size, 0};
    if (status == SVL_OK)
        status = sql->dialect->lease_term(sql, batch->calls[0].request->seconds,
                                          &query.values[1].number, &batch->error);
    if (status == SVL_OK)
        status = sql->dialect->begin(sql, SVL_SQL_PATIENT, &batch->error);
    if (status == SVL_OK)
        status = svl_sql_send(batch, query);
    svl_buffer_free(&list);
    return svl_sql_end(batch, status);
}
