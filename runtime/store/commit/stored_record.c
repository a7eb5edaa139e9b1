/* Converts between a binary record and its stored format. */
#include "store/commit/stored_record.h"

#include <savelore/internal/generated.h>

#include "core/base/hash.h"
#include "core/base/json_start.h"
#include "store/base/marker.h"

svl_stored_record svl_stored_record_empty(svl_allocator allocator)
{
    return (svl_stored_record){
        svl_buffer_with(allocator), svl_buffer_with(allocator), false, {0, 0, 0}};
}

void svl_stored_record_free(svl_stored_record *stored)
{
    svl_buffer_free(&stored->record);
    svl_buffer_free(&stored->text);
}

svl_status svl_stored_record_take(svl_stored_record *stored, const svl_store_context *context,
                                  size_t index, const svl_blob *blob, svl_error *error)
{
    const svl_root *const root = &context->schema.roots[index];
    const svl_format *const format = svl_store_context_format_of(context, blob);
    if (svl_buffer_append(format ? &stored->text : &stored->record, blob->data, blob->size) !=
        SVL_OK)
        return svl_error_no_memory(error);
    svl_marker marker;
    if (root->flags & SVL_ROOT_PAGED && svl_marker_recognize(blob))
        return svl_marker_read(&marker, blob, error);
    const svl_status status =
        format ? format->to_record(root->descriptor, blob->data, blob->size, &stored->record, error)
               : svl_record_verify(blob->data, blob->size, error);
    /* Games get one status for all damage. JSON in a store that lacks that format is not damage. */
    const bool is_json = svl_json_start_of(blob->data, blob->size) == SVL_START_BRACE;
    if (status == SVL_TRUNCATED || (status == SVL_NOT_A_RECORD && !is_json))
        return error ? svl_error_set(error, SVL_DAMAGED, "%s", error->message) : SVL_DAMAGED;
    /* Only the backend may say that something is not there. */
    return status == SVL_NOT_FOUND ? SVL_FAILED : status;
}

svl_status svl_stored_record_format(svl_stored_record *stored, const svl_store_context *context,
                                    svl_error *error)
{
    const svl_blob plain = {"", stored->record.data, stored->record.size};
    stored->text.size = 0;
    if (!context->format || plain.size == 0 || svl_marker_recognize(&plain))
        return SVL_OK;
    return context->format->from_record(plain.data, plain.size, &stored->text, error);
}

svl_blob svl_stored_record_blob(const svl_stored_record *stored, const char *name)
{
    const svl_buffer *const bytes = stored->text.size > 0 ? &stored->text : &stored->record;
    return (svl_blob){name, bytes->size > 0 ? bytes->data : NULL, bytes->size};
}

/* A record ends in its own checksum. */
static svl_digest stored_record_digest(const svl_stored_record *stored, const svl_buffer *record)
{
    if (record->size == 0)
        return (svl_digest){0, 0, 0};
    return (svl_digest){record->size,
                        svl_hash_bytes(svl_hash_seed(stored), record->data, record->size),
                        svl_get_u32(record->data + record->size - 4)};
}

void svl_stored_record_lend(svl_stored_record *stored, svl_buffer *to)
{
    stored->lent = stored_record_digest(stored, &stored->record);
    svl_buffer_free(to);
    *to = stored->record;
    to->size = 0;
    stored->record = svl_buffer_with(to->allocator);
}

bool svl_stored_record_match(svl_stored_record *stored, svl_stored_record *draft)
{
    const size_t size = draft->record.size;
    if (stored->lent.size == 0)
        return size == stored->record.size &&
               (size == 0 || memcmp(stored->record.data, draft->record.data, size) == 0);
    const svl_digest now = stored_record_digest(stored, &draft->record);
    if (now.size != stored->lent.size || now.hash != stored->lent.hash ||
        now.checksum != stored->lent.checksum) {
        svl_buffer_free(&stored->text);
        return false;
    }
    stored->record = draft->record;
    stored->lent.size = 0;
    draft->record = svl_buffer_with(stored->record.allocator);
    return true;
}
