/* Between a snapshot and the roots of a backend's save. */
#include "store/commit/snapshot.h"

#include "store/commit/aside.h"

svl_snapshot *svl_snapshot_create(const svl_store_context *context)
{
    const svl_allocator allocator = context->raw_store.allocator;
    svl_snapshot *const snapshot = (svl_snapshot *)svl_object_create(allocator, sizeof *snapshot);
    if (!snapshot)
        return NULL;
    snapshot->foreign.arena.allocator = allocator;
    snapshot->roots = (svl_encoded *)svl_arena_zeros(&snapshot->arena, context->schema.count,
                                                     sizeof *snapshot->roots);
    if (!snapshot->roots) {
        svl_object_free(snapshot);
        return NULL;
    }
    snapshot->count = context->schema.count;
    for (size_t i = 0; i < snapshot->count; i++)
        snapshot->roots[i].record = snapshot->roots[i].text = svl_buffer_with(allocator);
    return snapshot;
}

void svl_snapshot_free(svl_snapshot *snapshot)
{
    if (!snapshot)
        return;
    for (size_t i = 0; i < snapshot->count; i++) {
        svl_buffer_free(&snapshot->roots[i].record);
        svl_buffer_free(&snapshot->roots[i].text);
    }
    svl_arena_free(&snapshot->foreign.arena);
    svl_object_free(snapshot);
}

static svl_status snapshot_take_own(svl_encoded *root, const svl_descriptor *descriptor,
                                    const svl_store_context *context, const svl_blob *blob,
                                    svl_error *error)
{
    const svl_format *const format = svl_store_context_format_of(context, blob);
    if (svl_buffer_append(format ? &root->text : &root->record, blob->data, blob->size) != SVL_OK)
        return svl_error_no_memory(error);
    const svl_status status =
        format ? format->to_record(descriptor, blob->data, blob->size, &root->record, error)
               : svl_record_verify(blob->data, blob->size, error);
    /* Games get one status for all damage. JSON in a store without that format is none. */
    const bool is_json = blob->size > 0 && *(const char *)blob->data == '{';
    if (status == SVL_TRUNCATED || (status == SVL_NOT_A_RECORD && !is_json))
        return error ? svl_error_set(error, SVL_DAMAGED, "%s", error->message) : SVL_DAMAGED;
    return status;
}

/* One that is damaged fails the load, or it would go on to replace a good backup. */
static svl_status snapshot_take_foreign(svl_foreign *foreign, const svl_store_context *context,
                                        const svl_blob *blob, svl_error *error)
{
    svl_blob *const kept = &foreign->blobs[foreign->count++];
    kept->root = svl_arena_text(&foreign->arena, blob->root);
    kept->data = svl_arena_bytes(&foreign->arena, blob->data, blob->size);
    kept->size = blob->size;
    return kept->root && kept->data ? svl_store_context_check(context, blob, error)
                                    : svl_error_no_memory(error);
}

static svl_status snapshot_take(svl_snapshot *snapshot, const svl_store_context *context,
                                const svl_saved *saved, bool is_global, svl_error *error)
{
    svl_foreign *const foreign = &snapshot->foreign;
    svl_status status = SVL_OK;
    snapshot->id = saved->head.id;
    snapshot->saved_at = saved->head.saved_at;
    svl_name_copy(snapshot->group, saved->head.group);
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++) {
        const svl_blob *const blob = &saved->blobs[i];
        const size_t index = svl_store_context_find(context, blob->root);
        if (svl_store_context_stores(context, index, is_global)) {
            status =
                snapshot_take_own(&snapshot->roots[index], context->schema.roots[index].descriptor,
                                  context, blob, error);
            svl_blame_root(error, status, blob->root);
            continue;
        }
        if (!foreign->blobs)
            foreign->blobs =
                (svl_blob *)svl_arena_zeros(&foreign->arena, saved->count, sizeof *foreign->blobs);
        status = foreign->blobs ? snapshot_take_foreign(foreign, context, blob, error)
                                : svl_error_no_memory(error);
    }
    /* Only the backend may say that there is no save. */
    return status == SVL_NOT_FOUND ? SVL_FAILED : status;
}

svl_status svl_snapshot_read(svl_snapshot *snapshot, svl_store_context *context, const char *owner,
                             const char *copy, const char *only, svl_error *error)
{
    svl_arena arena = svl_arena_with(context->raw_store.allocator);
    svl_saved saved;
    svl_status status =
        svl_aside_read(&context->raw_store, owner, copy, only, &saved, &arena, error);
    if (status == SVL_OK)
        status = snapshot_take(snapshot, context, &saved, owner[0] == '\0', error);
    svl_arena_free(&arena);
    return status;
}

svl_status svl_snapshot_format(svl_snapshot *draft, const svl_store_context *context,
                               svl_error *error)
{
    for (size_t i = 0; i < draft->count; i++) {
        svl_encoded *const root = &draft->roots[i];
        root->text.size = 0;
        if (!context->format || !root->is_given || root->record.size == 0)
            continue;
        const svl_status status =
            context->format->from_record(root->record.data, root->record.size, &root->text, error);
        if (status != SVL_OK)
            return svl_blame_root(error, status, context->schema.roots[i].name);
    }
    return SVL_OK;
}

svl_blob svl_snapshot_blob(const svl_snapshot *snapshot, const svl_store_context *context,
                           size_t index)
{
    const svl_encoded *const root = &snapshot->roots[index];
    const svl_buffer *const bytes = root->text.size > 0 ? &root->text : &root->record;
    const svl_blob blob = {context->schema.roots[index].name, bytes->size > 0 ? bytes->data : NULL,
                           bytes->size};
    return blob;
}

svl_status svl_snapshot_gather(const svl_snapshot *base, const svl_snapshot *draft,
                               const svl_foreign *foreign, const svl_store_context *context,
                               svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_blob *const blobs =
        (svl_blob *)svl_arena_zeros(arena, base->count + foreign->count, sizeof *blobs);
    if (!blobs)
        return svl_error_no_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < base->count; i++) {
        blobs[count] =
            svl_snapshot_blob(draft && draft->roots[i].is_given ? draft : base, context, i);
        count += blobs[count].data != NULL;
    }
    for (size_t i = 0; i < foreign->count; i++)
        blobs[count++] = foreign->blobs[i];
    const svl_saved gathered = {
        {base->id, base->saved_at, draft ? draft->group : base->group}, blobs, count};
    *saved = gathered;
    return SVL_OK;
}
