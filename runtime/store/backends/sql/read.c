/* Reads and lists saves. A read is one statement, and so sees one commit. */
#include "store/backends/sql/read.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "store/base/names.h"

/* Gives a row for each root that the condition `roots` lets through, or else one row with no root.
 * It gives no row only if the address has neither a head nor any root. */
#define SQL_READ(roots)                                                                  \
    "SELECT s.commit_id, s.saved_at, s.group_name, r.root, r.data" SVL_SQL_FROM_HEAD     \
    " LEFT JOIN savelore_roots r ON r.space = $1 AND r.owner = $2 AND r.copy = $3" roots \
    " WHERE s.copy IS NOT NULL OR EXISTS (SELECT 1 FROM savelore_roots" SVL_SQL_AT_ADDRESS ")"

/* Two ranges of the index leave out the entries, which a filter would have to step through. */
#define SQL_READ_ROOTS                                 \
    SQL_READ(" AND r.root <= '" SVL_ENTRIES_AFTER "'") \
    " UNION ALL " SQL_READ(" AND r.root >= '" SVL_ENTRIES_BEFORE "'")

/* Gives the head by itself, and then a row for each entry of a range, with `data` as its bytes. */
#define SQL_READ_ENTRIES(data)                                                               \
    SQL_READ(" AND r.root = ''")                                                             \
    " UNION ALL SELECT * FROM"                                                               \
    " (SELECT s.commit_id, s.saved_at, s.group_name, r.root, " data " FROM savelore_roots r" \
    " LEFT JOIN savelore_saves s ON s.space = $1 AND s.owner = $2 AND s.copy = $3"           \
    " WHERE r.space = $1 AND r.owner = $2 AND r.copy = $3 AND r.root > $4 AND r.root < $5"   \
    " ORDER BY r.root LIMIT $6) AS entries"

#define SQL_LIST_HEADS(which) \
    "SELECT commit_id, saved_at, group_name, space, owner, copy FROM savelore_saves WHERE " which

/* Each list gives the saves that have heads, and then, with NULLs for a head, those that have only
 * roots. This one has the saves of every namespace that match `which`. */
#define SQL_LIST_ACROSS(which)                                                                  \
    SQL_LIST_HEADS(which)                                                                       \
    " UNION ALL SELECT NULL, NULL, NULL, space, owner, copy FROM savelore_roots r WHERE " which \
    " AND NOT EXISTS (SELECT 1 FROM savelore_saves s"                                           \
    " WHERE s.space = r.space AND s.owner = r.owner AND s.copy = r.copy)"                       \
    " GROUP BY space, owner, copy"

#define SQL_LIST_ALL SQL_LIST_ACROSS("copy = ''")

/* This one has all of one owner's saves. The `list` of other backends cannot be asked for that, but
 * erasing a player needs it, to find a namespace that has only copies left. */
#define SQL_LIST_EVERYWHERE SQL_LIST_ACROSS("owner = $1")

/* This one has the saves that match `which`, and differ in `column` among the rows `within`. It
 * seeks from one value of that column to the next, so that it takes no longer for a save with many
 * entries. `address` is a save's three columns, with `name` for that one. */
#define SQL_LIST_WITHIN(within, column, which, address)                                          \
    "WITH RECURSIVE seen (name) AS (SELECT min(" column ") FROM savelore_roots WHERE " within    \
    " UNION ALL SELECT (SELECT min(" column ") FROM savelore_roots WHERE " within " AND " column \
    " > name) FROM seen WHERE name IS NOT NULL) " SQL_LIST_HEADS(                                \
        which) " UNION ALL SELECT NULL, NULL, NULL, " address " FROM seen"                       \
               " WHERE NOT EXISTS (SELECT 1 FROM savelore_saves WHERE " which " AND " column     \
               " = name)"                                                                        \
               " AND (SELECT 1 FROM savelore_roots WHERE " which " AND " column                  \
               " = name LIMIT 1) = 1"

bool svl_sql_take_id(const svl_sql_value *column, svl_id *id)
{
    if (column->size != sizeof id->bytes)
        return false;
    memcpy(id->bytes, column->data, sizeof id->bytes);
    return true;
}

/* The types are checked because SQLite lets a person put any type in any column. */
bool svl_sql_take_head(const svl_sql_value *columns, svl_head *head)
{
    head->saved_at = columns[1].number;
    head->group = (const char *)columns[2].data;
    return svl_sql_take_id(&columns[0], &head->id) && columns[1].type == SVL_SQL_NUMBER &&
           columns[2].type == SVL_SQL_TEXT;
}

static svl_status sql_take_root(svl_sql_call *call, const svl_sql_value *columns)
{
    svl_request *const request = call->request;
    svl_arena *const arena = request->arena;
    const bool has_root = columns[3].type != SVL_SQL_NULL;
    /* One root of a damaged save that was set aside can be read even if the head is lost. */
    const bool salvages =
        request->root && request->root[0] && svl_copy_is_damaged(request->address.copy);
    svl_head head;
    const bool has_head = svl_sql_take_head(columns, &head);
    if (!has_head)
        head = (svl_head){svl_no_id(), 0, ""};
    if ((!has_head && !salvages) ||
        (has_root && (columns[3].type != SVL_SQL_TEXT || !columns[4].data)))
        return svl_error_set(&request->error, SVL_DAMAGED, "the save's rows are damaged");
    if (!call->head.group) {
        call->head = (svl_head){head.id, head.saved_at, svl_arena_text(arena, head.group)};
        if (!call->head.group)
            return svl_error_no_memory(&request->error);
    }
    if (!has_root)
        return SVL_OK;
    const svl_blob blob = {svl_arena_text(arena, (const char *)columns[3].data),
                           svl_arena_bytes(arena, columns[4].data, columns[4].size),
                           columns[4].size};
    if (!blob.root || !blob.data || svl_buffer_append(&call->blobs, &blob, sizeof blob) != SVL_OK)
        return svl_error_no_memory(&request->error);
    return SVL_OK;
}

static svl_status sql_visit(svl_request *request, const svl_sql_value *columns)
{
    for (size_t i = 3; i < 6; i++)
        if (columns[i].type != SVL_SQL_TEXT)
            return svl_error_set(&request->error, SVL_DAMAGED, "a save's address is not text");
    const svl_address address = {(const char *)columns[3].data, (const char *)columns[4].data,
                                 (const char *)columns[5].data};
    svl_head head;
    return request->visit(request->user, &address,
                          svl_sql_take_head(columns, &head) ? &head : NULL);
}

/* A failure is this request's alone, so it must not end the batch. */
static svl_status sql_take_row(void *context, const svl_sql_value *columns)
{
    svl_sql_call *const call = (svl_sql_call *)context;
    svl_request *const request = call->request;
    if (request->error.status == SVL_OK)
        request->error.status = request->kind == SVL_REQUEST_LIST ? sql_visit(request, columns)
                                                                  : sql_take_root(call, columns);
    return SVL_OK;
}

static svl_sql_value sql_limit(const svl_request *request)
{
    return svl_sql_number(request->limit < INT32_MAX ? (int64_t)request->limit : INT32_MAX);
}

static svl_sql_query sql_read_query(const svl_request *request)
{
    svl_sql_query query = svl_sql_at(&request->address, SQL_READ(""));
    if (request->root) {
        query.text = SQL_READ(" AND r.root = $4");
        query.values[3] = svl_sql_text(request->root);
    } else if (request->kind == SVL_REQUEST_READ_ROOTS) {
        query.text = SQL_READ_ROOTS;
    } else if (request->kind != SVL_REQUEST_READ) {
        query.text = request->kind == SVL_REQUEST_READ_ENTRIES
                         ? SQL_READ_ENTRIES("r.data")
                         : SQL_READ_ENTRIES("substr(s.commit_id, 1, 0)");
        query.values[3] = svl_sql_text(request->after);
        query.values[4] = svl_sql_text(request->before);
        query.values[5] = sql_limit(request);
    }
    return query;
}

static svl_sql_query sql_list_query(const svl_request *request)
{
    const svl_address *const address = &request->address;
    svl_sql_query query = {.text = SQL_LIST_ALL};
    if (!address->space && address->owner)
        query =
            (svl_sql_query){.text = SQL_LIST_EVERYWHERE, .values = {svl_sql_text(address->owner)}};
    if (!address->space)
        return query;
    query.values[0] = svl_sql_text(address->space);
    query.values[1] = address->owner ? svl_sql_text(address->owner) : sql_limit(request);
    query.text = address->owner ? SQL_LIST_WITHIN("space = $1 AND owner = $2", "copy",
                                                  "space = $1 AND owner = $2", "$1, $2, name")
                                : SQL_LIST_WITHIN("space = $1", "owner", "space = $1 AND copy = ''",
                                                  "$1, name, ''") " LIMIT $2";
    return query;
}

svl_status svl_sql_send_read(svl_sql_batch *batch, svl_sql_call *call)
{
    svl_sql_query query = call->request->kind == SVL_REQUEST_LIST ? sql_list_query(call->request)
                                                                  : sql_read_query(call->request);
    query.row = sql_take_row;
    query.context = call;
    call->head.group = NULL;
    call->blobs.size = 0;
    query.sender = call;
    return batch->sql->dialect->send(batch->sql, &query, &batch->error);
}

void svl_sql_finish_read(svl_sql_call *call)
{
    svl_request *const request = call->request;
    svl_saved read = {call->head, (const svl_blob *)(const void *)call->blobs.data,
                      call->blobs.size / sizeof(svl_blob)};
    call->stage = SVL_SQL_DONE;
    if (request->kind == SVL_REQUEST_LIST || request->error.status != SVL_OK)
        return;
    if (!call->head.group)
        svl_error_set(&request->error, SVL_NOT_FOUND, "there is no such save");
    /* This sorts the blobs, and moves their list to the arena. */
    else if (!svl_saved_overlay(&read, NULL, request->arena))
        svl_error_no_memory(&request->error);
    else
        request->saved = read;
}
