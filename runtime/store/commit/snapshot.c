/* Converts between a snapshot and a save as the backend has it. */
#include "store/commit/snapshot.h"

#include "core/base/json_start.h"
#include "store/commit/aside.h"

svl_snapshot *svl_snapshot_create(const svl_store_context *context)
{
    const svl_allocator allocator = context->raw_store.allocator;
    svl_snapshot *const snapshot = (svl_snapshot *)svl_object_create(&allocator, sizeof *snapshot);
    if (!snapshot)
        return NULL;
    snapshot->unknown.arena.allocator = allocator;
    snapshot->roots = (svl_snapshot_root *)svl_arena_zeros(&snapshot->arena, context->schema.count,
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
    svl_arena_free(&snapshot->unknown.arena);
    svl_object_free(snapshot);
}

static svl_status snapshot_take_known(svl_snapshot_root *root, const svl_descriptor *descriptor,
                                      const svl_store_context *context, const svl_blob *blob,
                                      svl_error *error)
{
    const svl_format *const format = svl_store_context_format_of(context, blob);
    if (svl_buffer_append(format ? &root->text : &root->record, blob->data, blob->size) != SVL_OK)
        return svl_error_no_memory(error);
    const svl_status status =
        format ? format->to_record(descriptor, blob->data, blob->size, &root->record, error)
               : svl_record_verify(blob->data, blob->size, error);
    /* Games get one status for all damage. JSON in a store that lacks that format is not damage. */
    const bool is_json = svl_json_start_of(blob->data, blob->size) == SVL_START_BRACE;
    if (status == SVL_TRUNCATED || (status == SVL_NOT_A_RECORD && !is_json))
        return error ? svl_error_set(error, SVL_DAMAGED, "%s", error->message) : SVL_DAMAGED;
    return status;
}

/* A damaged unknown root fails the load, or it would go on to replace a good backup. */
static svl_status snapshot_take_unknown(svl_unknown_roots *unknown,
                                        const svl_store_context *context, const svl_blob *blob,
                                        svl_error *error)
{
    svl_blob *const kept = &unknown->blobs[unknown->count++];
    kept->root = svl_arena_text(&unknown->arena, blob->root);
    kept->data = svl_arena_bytes(&unknown->arena, blob->data, blob->size);
    kept->size = blob->size;
    return kept->root && kept->data ? svl_store_context_check(context, blob, error)
                                    : svl_error_no_memory(error);
}

static svl_status snapshot_take(svl_snapshot *snapshot, const svl_store_context *context,
                                const svl_saved *saved, bool is_global, svl_error *error)
{
    svl_unknown_roots *const unknown = &snapshot->unknown;
    svl_status status = SVL_OK;
    snapshot->id = saved->head.id;
    snapshot->saved_at = saved->head.saved_at;
    svl_name_copy(snapshot->group, saved->head.group);
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++) {
        const svl_blob *const blob = &saved->blobs[i];
        const size_t index = svl_store_context_find(context, blob->root);
        if (svl_store_context_saves(context, index, is_global)) {
            status =
                snapshot_take_known(&snapshot->roots[index],
                                    context->schema.roots[index].descriptor, context, blob, error);
            svl_error_in_root(error, status, blob->root);
            continue;
        }
        if (!unknown->blobs)
            unknown->blobs =
                (svl_blob *)svl_arena_zeros(&unknown->arena, saved->count, sizeof *unknown->blobs);
        status = unknown->blobs ? snapshot_take_unknown(unknown, context, blob, error)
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
        svl_snapshot_root *const root = &draft->roots[i];
        root->text.size = 0;
        if (!context->format || !root->is_included || root->record.size == 0)
            continue;
        const svl_status status =
            context->format->from_record(root->record.data, root->record.size, &root->text, error);
        if (status != SVL_OK)
            return svl_error_in_root(error, status, context->schema.roots[i].name);
    }
    return SVL_OK;
}

svl_blob svl_snapshot_blob(const svl_snapshot *snapshot, const svl_store_context *context,
                           size_t index)
{
    const svl_snapshot_root *const root = &snapshot->roots[index];
    const svl_buffer *const bytes = root->text.size > 0 ? &root->text : &root->record;
    return (svl_blob){context->schema.roots[index].name, bytes->size > 0 ? bytes->data : NULL,
                      bytes->size};
}

svl_status svl_snapshot_gather(const svl_snapshot *base, const svl_snapshot *draft,
                               const svl_unknown_roots *unknown, const svl_store_context *context,
                               svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_blob *const blobs =
        (svl_blob *)svl_arena_zeros(arena, base->count + unknown->count, sizeof *blobs);
    if (!blobs)
        return svl_error_no_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < base->count; i++) {
        blobs[count] =
            svl_snapshot_blob(draft && draft->roots[i].is_included ? draft : base, context, i);
        count += blobs[count].data != NULL;
    }
    for (size_t i = 0; i < unknown->count; i++)
        blobs[count++] = unknown->blobs[i];
    *saved =
        (svl_saved){{base->id, base->saved_at, draft ? draft->group : base->group}, blobs, count};
    return SVL_OK;
}
