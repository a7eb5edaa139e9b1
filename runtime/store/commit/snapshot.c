/* Converts between a snapshot and a save as the backend has it. */
#include "store/commit/snapshot.h"

#include "store/base/marker.h"
#include "store/base/saved.h"
#include "store/commit/aside.h"

svl_snapshot *svl_snapshot_create(const svl_store_context *context)
{
    const svl_allocator allocator = context->raw_store.allocator;
    svl_snapshot *const snapshot = (svl_snapshot *)svl_object_create(&allocator, sizeof *snapshot);
    if (!snapshot)
        return NULL;
    snapshot->unknown.arena.allocator = allocator;
    snapshot->roots = (svl_stored_record *)svl_arena_zeros(&snapshot->arena, context->schema.count,
                                                           sizeof *snapshot->roots);
    if (!snapshot->roots) {
        svl_object_free(snapshot);
        return NULL;
    }
    snapshot->count = context->schema.count;
    for (size_t i = 0; i < snapshot->count; i++)
        snapshot->roots[i] = svl_stored_record_empty(allocator);
    return snapshot;
}

void svl_snapshot_free(svl_snapshot *snapshot)
{
    if (!snapshot)
        return;
    for (size_t i = 0; i < snapshot->count; i++)
        svl_stored_record_free(&snapshot->roots[i]);
    svl_entries_free(snapshot->entries);
    svl_arena_free(&snapshot->unknown.arena);
    svl_object_free(snapshot);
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
    return kept->root && kept->data ? svl_raw_store_check_blob(&context->raw_store, blob, error)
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
    if (svl_saved_has_markers(saved) &&
        !(snapshot->entries = svl_entries_create(context, is_global)))
        return svl_error_no_memory(error);
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++) {
        const svl_blob *const blob = &saved->blobs[i];
        if (snapshot->entries && svl_is_entry(blob->root)) {
            status = svl_entries_take(snapshot->entries, blob, error);
            continue;
        }
        const size_t index = svl_store_context_find(context, blob->root);
        if (svl_store_context_saves(context, index, is_global) && !svl_is_entry(blob->root)) {
            status = svl_stored_record_take(&snapshot->roots[index], context, index, blob, error);
            svl_error_in_root(error, status, blob->root);
            continue;
        }
        if (!unknown->blobs)
            unknown->blobs =
                (svl_blob *)svl_arena_zeros(&unknown->arena, saved->count, sizeof *unknown->blobs);
        status = unknown->blobs ? snapshot_take_unknown(unknown, context, blob, error)
                                : svl_error_no_memory(error);
    }
    return status == SVL_OK && snapshot->entries
               ? svl_entries_take_markers(snapshot->entries, snapshot->roots, error)
               : status;
}

svl_status svl_snapshot_read(svl_snapshot *snapshot, svl_store_context *context, const char *owner,
                             const char *copy, const char *only, svl_error *error)
{
    svl_arena arena = svl_arena_with(context->raw_store.allocator);
    const svl_raw_store *const raw_store = &context->raw_store;
    const char *const name = svl_aside_find(raw_store, owner, copy, &arena);
    svl_whole_save save;
    save.source.backend = NULL;
    svl_status status =
        only ? svl_raw_store_read(raw_store, owner, name, only, &save.saved, &arena, error)
             : svl_whole_save_read(raw_store, owner, name, &save, &arena, error);
    if (status == SVL_OK)
        status = snapshot_take(snapshot, context, &save.saved, owner[0] == '\0', error);
    if (status == SVL_OK && save.source.backend)
        status = svl_entry_source_visit(&save.source, arena.allocator, svl_entries_take,
                                        snapshot->entries, error);
    svl_arena_free(&arena);
    return status;
}

/* Without this, a root whose marker is gone would pass for an empty one. */
static svl_status snapshot_check_empty(const svl_store_context *context, const char *owner,
                                       const char *root, svl_arena *arena, svl_error *error)
{
    const svl_address address = {context->raw_store.space, owner, ""};
    svl_request request;
    if (!svl_request_to_list(&request, &address, root, arena))
        return svl_error_no_memory(error);
    request.limit = 1;
    const svl_status status = svl_raw_store_perform(&context->raw_store, &request, arena, error);
    if (status != SVL_OK || request.saved.count == 0)
        return status == SVL_NOT_FOUND ? SVL_OK : status;
    svl_error_set(error, SVL_DAMAGED, "the save has its entries, but has lost its marker");
    return svl_error_in_root(error, SVL_DAMAGED, root);
}

svl_status svl_snapshot_read_current(svl_snapshot *snapshot, svl_store_context *context,
                                     const char *owner, svl_error *error)
{
    svl_arena arena = svl_arena_with(context->raw_store.allocator);
    svl_saved saved;
    svl_status status =
        svl_raw_store_read_roots(&context->raw_store, owner, "", &saved, &arena, error);
    if (status == SVL_OK)
        status = snapshot_take(snapshot, context, &saved, owner[0] == '\0', error);
    for (size_t i = 0; i < snapshot->count && status == SVL_OK; i++)
        if (svl_store_context_pages(context, i, owner[0] == '\0') &&
            snapshot->roots[i].record.size == 0)
            status =
                snapshot_check_empty(context, owner, context->schema.roots[i].name, &arena, error);
    svl_arena_free(&arena);
    if (snapshot->entries) {
        snapshot->entries->is_whole = false;
        snapshot->entries->owner = owner;
        snapshot->entries->id = snapshot->id;
    }
    return status;
}

svl_status svl_snapshot_format(svl_snapshot *draft, const svl_store_context *context,
                               svl_error *error)
{
    for (size_t i = 0; i < draft->count; i++) {
        svl_stored_record *const root = &draft->roots[i];
        const svl_status status =
            root->is_included ? svl_stored_record_format(root, context, error) : SVL_OK;
        if (status != SVL_OK)
            return svl_error_in_root(error, status, context->schema.roots[i].name);
    }
    return SVL_OK;
}

svl_blob svl_snapshot_blob(const svl_snapshot *snapshot, const svl_store_context *context,
                           size_t index)
{
    return svl_stored_record_blob(&snapshot->roots[index], context->schema.roots[index].name);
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
