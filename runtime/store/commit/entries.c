/* Reads entries through the table, and turns the table's changes into markers and blobs. */
#include "store/commit/entries.h"

#include "os/random.h"
#include "store/base/marker.h"
#include "store/base/saved.h"

svl_entries *svl_entries_create(const svl_store_context *context, bool is_global)
{
    const svl_allocator allocator = context->raw_store.allocator;
    const size_t count = context->schema.count;
    svl_entries *const entries = (svl_entries *)svl_object_create(&allocator, sizeof *entries);
    svl_buffer *const markers =
        entries ? (svl_buffer *)svl_arena_zeros(&entries->arena, 2 * count, sizeof *markers) : NULL;
    if (!markers) {
        svl_object_free(entries);
        return NULL;
    }
    for (size_t i = 0; i < 2 * count; i++)
        markers[i].allocator = allocator;
    entries->context = context;
    entries->is_global = is_global;
    entries->records.memory.allocator = allocator;
    entries->is_whole = true;
    entries->markers = markers;
    entries->next_markers = markers + count;
    return entries;
}

static void entries_drop(svl_entries *entries, svl_entry_record *record)
{
    svl_table_remove(&entries->records, &record->link);
    svl_entry_record_free(record);
}

void svl_entries_free(svl_entries *entries)
{
    if (!entries)
        return;
    svl_entry_messages_free(&entries->inbox);
    while (entries->records.first)
        entries_drop(entries, (svl_entry_record *)entries->records.first);
    svl_table_free(&entries->records);
    for (size_t i = 0; i < entries->context->schema.count; i++) {
        svl_buffer_free(&entries->markers[i]);
        svl_buffer_free(&entries->next_markers[i]);
    }
    svl_object_free(entries);
}

/* ---- The table ---- */

static svl_blob entries_blob(const svl_entry_record *record)
{
    return record->is_lost ? svl_lost_entry(record->link.name)
                           : svl_stored_record_blob(&record->bytes, record->link.name);
}

static void entries_drop_if_unneeded(svl_entries *entries, svl_entry_record *record)
{
    const bool exists = entries_blob(record).data != NULL;
    if (!record->bytes.is_included && !(exists && (record->is_held || entries->is_whole)))
        entries_drop(entries, record);
}

/* Returns the new record, or NULL for lack of memory. */
static svl_entry_record *entries_add(svl_entries *entries, size_t root, const char *name)
{
    svl_entry_record *const record = svl_entry_record_create(entries->arena.allocator, root, name);
    if (record && svl_table_add(&entries->records, &record->link))
        return record;
    svl_entry_record_free(record);
    return NULL;
}

/* A change stays one even if a later message undoes it, since a commit in doubt may hold it. */
static void entries_update(svl_entries *entries, svl_entry_record *record,
                           svl_entry_record *message)
{
    record->is_held = message->is_held;
    if (message->bytes.is_included && (message->bytes.record.size == 0 || message->is_replaced ||
                                       !svl_stored_record_match(&record->bytes, &message->bytes))) {
        const svl_stored_record old = record->bytes;
        record->bytes = message->bytes;
        message->bytes = old;
        record->is_lost = false;
        record->is_migrated = record->is_migrated || message->is_migrated;
        entries->is_prepared = false;
    }
    entries_drop_if_unneeded(entries, record);
}

/* A message that there is no memory for stays in the inbox. */
static svl_status entries_open_inbox(svl_entries *entries, svl_error *error)
{
    while (entries->inbox.first) {
        svl_entry_record *const message = (svl_entry_record *)entries->inbox.first;
        svl_link *const next = message->link.next;
        svl_entry_record *const record =
            (svl_entry_record *)svl_table_find(&entries->records, message->link.name);
        if (record)
            entries_update(entries, record, message);
        if (record || !message->bytes.is_included)
            svl_entry_record_free(message);
        else if (svl_table_add(&entries->records, &message->link))
            entries->is_prepared = false;
        else
            return svl_error_no_memory(error);
        entries->inbox.first = next;
    }
    return SVL_OK;
}

svl_status svl_entries_take(void *user, const svl_blob *blob, svl_error *error)
{
    svl_entries *const entries = (svl_entries *)user;
    const svl_store_context *const context = entries->context;
    const svl_status status = svl_raw_store_check_blob(&context->raw_store, blob, NULL);
    svl_entry_record *const record =
        status == SVL_NO_MEMORY
            ? NULL
            : entries_add(entries, svl_store_context_find(context, blob->root), blob->root);
    if (!record)
        return svl_error_no_memory(error);
    record->is_lost = status != SVL_OK;
    /* It is converted only if the game reads it. */
    return record->is_lost ||
                   svl_buffer_append(&record->bytes.text, blob->data, blob->size) == SVL_OK
               ? SVL_OK
               : svl_error_no_memory(error);
}

static bool entries_copy_bytes(svl_buffer *to, const svl_buffer *from)
{
    to->size = 0;
    return from->size == 0 || svl_buffer_append(to, from->data, from->size) == SVL_OK;
}

svl_status svl_entries_take_markers(svl_entries *entries, const svl_stored_record *roots,
                                    svl_error *error)
{
    for (size_t i = 0; i < entries->context->schema.count; i++) {
        const svl_blob blob = svl_stored_record_blob(&roots[i], "");
        if (svl_marker_recognize(&blob) &&
            !entries_copy_bytes(&entries->markers[i], &roots[i].record))
            return svl_error_no_memory(error);
    }
    return SVL_OK;
}

/* These bytes have been checked, and so are read without failure. */
static svl_marker entries_marker(const svl_entries *entries, size_t root)
{
    const svl_blob blob = {"", entries->markers[root].data, entries->markers[root].size};
    svl_marker marker;
    svl_marker_read(&marker, &blob, NULL);
    return marker;
}

/* ---- Reading ---- */

static bool entries_are_stored(const svl_entries *entries, size_t root)
{
    return !entries->is_whole && entries->markers[root].size > 0;
}

static svl_status entries_report_conflict(svl_error *error)
{
    return svl_error_set(error, SVL_CONFLICT,
                         "something else has changed or deleted the save since it was loaded");
}

/* Checks that what was read from the commit `found` is of this game's save. After another commit,
 * even one of this game's that is in doubt, that is so if the root's marker shows that the commit
 * left alone the entry `name`, or with NULL, every entry that the table lacks. */
static svl_status entries_check_commit(const svl_entries *entries, size_t root, const char *name,
                                       const svl_id *found, svl_arena *arena, svl_error *error)
{
    if (entries->copy[0] || svl_id_equal(found, &entries->id))
        return SVL_OK;
    const svl_store_context *const context = entries->context;
    const svl_id own = entries_marker(entries, root).stamp;
    svl_saved saved;
    svl_marker marker;
    svl_status status = svl_raw_store_read(&context->raw_store, entries->owner, "",
                                           context->schema.roots[root].name, &saved, arena, error);
    if (status == SVL_OK)
        status = svl_marker_read(&marker, saved.count > 0 ? saved.blobs : NULL, error);
    if (status != SVL_OK)
        return status;
    const bool is_same = svl_id_equal(&marker.stamp, &own);
    bool is_own =
        svl_id_equal(&saved.head.id, found) && (is_same || svl_id_equal(&marker.base, &own));
    for (const char *changed = NULL;
         is_own && !is_same && (changed = svl_marker_next(&marker, changed));)
        is_own =
            name ? strcmp(name, changed) != 0 : svl_table_find(&entries->records, changed) != NULL;
    return is_own ? SVL_OK : entries_report_conflict(error);
}

/* Sets `*found` to the new record in the table, if the backend has the entry. */
static svl_status entries_fetch(svl_entries *entries, size_t root, const char *name,
                                svl_entry_record **found, svl_error *error)
{
    svl_arena arena = svl_arena_with(entries->arena.allocator);
    svl_saved saved;
    svl_status status = svl_raw_store_read(&entries->context->raw_store, entries->owner,
                                           entries->copy, name, &saved, &arena, error);
    if (status == SVL_OK)
        status = entries_check_commit(entries, root, name, &saved.head.id, &arena, error);
    if (status == SVL_OK && saved.count > 0 && saved.blobs->size == 0)
        status = svl_error_entry_is_lost(error);
    if (status == SVL_OK && saved.count > 0) {
        *found = entries_add(entries, root, name);
        status = *found ? svl_stored_record_take(&(*found)->bytes, entries->context, root,
                                                 saved.blobs, error)
                        : svl_error_no_memory(error);
        if (status != SVL_OK && *found)
            entries_drop(entries, *found);
    }
    svl_arena_free(&arena);
    return status == SVL_NOT_FOUND ? entries_report_conflict(error) : status;
}

/* Gives a record from svl_entries_take its binary form. */
static svl_status entries_convert(const svl_entries *entries, svl_entry_record *record,
                                  svl_error *error)
{
    svl_stored_record converted = svl_stored_record_empty(entries->arena.allocator);
    const svl_blob blob = entries_blob(record);
    const svl_status status =
        svl_stored_record_take(&converted, entries->context, record->root, &blob, error);
    svl_stored_record_free(status == SVL_OK ? &record->bytes : &converted);
    if (status == SVL_OK)
        record->bytes = converted;
    return status;
}

svl_status svl_entries_read(svl_entries *entries, size_t root, const char *name,
                            const svl_buffer **record, svl_error *error)
{
    *record = NULL;
    svl_status status = entries_open_inbox(entries, error);
    svl_entry_record *found = (svl_entry_record *)svl_table_find(&entries->records, name);
    if (status == SVL_OK && !found && entries_are_stored(entries, root))
        status = entries_fetch(entries, root, name, &found, error);
    if (status != SVL_OK || !found || !entries_blob(found).data)
        return status;
    if (found->is_lost)
        return svl_error_entry_is_lost(error);
    if (found->bytes.record.size == 0 &&
        (status = entries_convert(entries, found, error)) != SVL_OK)
        return status;
    found->is_held = true;
    *record = &found->bytes.record;
    return SVL_OK;
}

void svl_entries_release(svl_entries *entries, const char *name)
{
    svl_entry_record *const record = (svl_entry_record *)svl_table_find(&entries->records, name);
    if (!record)
        return;
    record->is_held = false;
    entries_drop_if_unneeded(entries, record);
}

static svl_status entries_list_stored(const svl_entries *entries, size_t root, svl_saved *names,
                                      svl_arena *arena, svl_error *error)
{
    const svl_raw_store *const raw_store = &entries->context->raw_store;
    const svl_address address = {raw_store->space, entries->owner, entries->copy};
    const char *const name = entries->context->schema.roots[root].name;
    svl_request request;
    if (!svl_request_to_list(&request, &address, name, arena))
        return svl_error_no_memory(error);
    const svl_status status = svl_request_perform(raw_store->backend, &request, arena, error);
    *names = request.saved;
    return status == SVL_OK
               ? entries_check_commit(entries, root, NULL, &names->head.id, arena, error)
               : status;
}

svl_status svl_entries_list(svl_entries *entries, size_t root, svl_saved *names, svl_arena *arena,
                            svl_error *error)
{
    svl_saved stored = {{{{0}}, 0, ""}, NULL, 0};
    *names = stored;
    svl_status status = entries_open_inbox(entries, error);
    if (status == SVL_OK && entries_are_stored(entries, root))
        status = entries_list_stored(entries, root, &stored, arena, error);
    if (status != SVL_OK)
        return status == SVL_NOT_FOUND ? entries_report_conflict(error) : status;
    svl_blob *const blobs = svl_saved_extend(names, entries->records.count, arena);
    for (const svl_link *link = entries->records.first; link && blobs; link = link->next) {
        const svl_entry_record *const record = (const svl_entry_record *)link;
        if (record->root == root)
            blobs[names->count++] = (svl_blob){link->name, entries_blob(record).data, 0};
    }
    return blobs && svl_saved_overlay(names, &stored, arena) ? SVL_OK : svl_error_no_memory(error);
}

static svl_status entries_find_source(const svl_entries *entries, svl_entry_source *source,
                                      svl_arena *arena, svl_error *error)
{
    const svl_raw_store *const raw_store = &entries->context->raw_store;
    svl_saved found;
    svl_status status =
        svl_raw_store_read(raw_store, entries->owner, entries->copy, "", &found, arena, error);
    for (size_t i = 0; i < entries->context->schema.count && status == SVL_OK; i++)
        if (svl_store_context_pages(entries->context, i, entries->is_global))
            status = entries_check_commit(entries, i, NULL, &found.head.id, arena, error);
    if (status == SVL_OK)
        *source = svl_raw_store_source(raw_store, entries->owner, entries->copy, &found.head.id);
    return status == SVL_NOT_FOUND ? entries_report_conflict(error) : status;
}

svl_status svl_entries_complete(const svl_entries *entries, svl_whole_save *save, svl_arena *arena,
                                svl_error *error)
{
    if (!svl_entries_add_to(entries, false, &save->saved, arena))
        return svl_error_no_memory(error);
    svl_status status =
        entries->is_whole ? SVL_OK : entries_find_source(entries, &save->source, arena, error);
    /* Another commit's entries may not all be those that this game's markers stand for. */
    if (status == SVL_OK && save->source.backend && !svl_id_equal(&save->source.id, &entries->id))
        status = svl_saved_restamp(&save->saved, arena, error);
    return status == SVL_OK ? svl_whole_save_check(&entries->context->raw_store, save, error)
                            : status;
}

/* ---- Saving ---- */

/* Converts a root's changes to the store's format, and lists their names. */
static svl_status entries_format(const svl_entries *entries, size_t root, svl_buffer *names,
                                 bool *is_migrated, svl_error *error)
{
    for (svl_link *link = entries->records.first; link; link = link->next) {
        svl_entry_record *const record = (svl_entry_record *)link;
        if (record->root != root || !record->bytes.is_included)
            continue;
        *is_migrated = *is_migrated || record->is_migrated;
        if (svl_buffer_append(names, link->name, strlen(link->name) + 1) != SVL_OK)
            return svl_error_no_memory(error);
        const svl_status status =
            record->bytes.text.size > 0
                ? SVL_OK
                : svl_stored_record_format(&record->bytes, entries->context, error);
        if (status != SVL_OK)
            return svl_error_in_root(error, status, link->name);
    }
    return SVL_OK;
}

/* One copy from before a migration serves for all the entries that the same build migrates later,
 * since those have not changed in between. The marker notes that build's layout. */
static svl_status entries_make_marker(svl_entries *entries, size_t root, svl_error *error)
{
    const uint32_t layout = entries->context->schema.roots[root].descriptor->prefix_crc | 1U;
    const svl_marker old = entries_marker(entries, root);
    svl_buffer names = svl_buffer_with(entries->arena.allocator);
    bool is_migrated = false;
    svl_status status = entries_format(entries, root, &names, &is_migrated, error);
    svl_marker marker = {old.stamp, old.stamp, (const char *)names.data, names.size,
                         is_migrated || old.kept_for == layout ? layout : 0};
    if (status == SVL_OK && names.size > 0)
        status = svl_id_make(&marker.stamp, error);
    svl_buffer *const bytes = &entries->next_markers[root];
    if (status == SVL_OK && !(names.size > 0 ? svl_marker_write(&marker, bytes)
                                             : entries_copy_bytes(bytes, &entries->markers[root])))
        status = svl_error_no_memory(error);
    if (is_migrated && old.kept_for != layout)
        entries->needs_migration_copy = true;
    svl_buffer_free(&names);
    return status;
}

svl_status svl_entries_prepare(svl_entries *entries, svl_stored_record *roots, svl_error *error)
{
    const svl_store_context *const context = entries->context;
    svl_status status = entries_open_inbox(entries, error);
    for (size_t i = 0; i < context->schema.count && status == SVL_OK; i++) {
        if (!svl_store_context_pages(context, i, entries->is_global))
            continue;
        if (!entries->is_prepared)
            status = entries_make_marker(entries, i, error);
        roots[i].is_included = true;
        if (status == SVL_OK && !entries_copy_bytes(&roots[i].record, &entries->next_markers[i]))
            status = svl_error_no_memory(error);
    }
    entries->is_prepared = status == SVL_OK;
    return status;
}

bool svl_entries_add_to(const svl_entries *entries, bool only_changes, svl_saved *saved,
                        svl_arena *arena)
{
    svl_blob *const blobs = svl_saved_extend(saved, entries->records.count, arena);
    for (const svl_link *link = entries->records.first; link && blobs; link = link->next) {
        const svl_entry_record *const record = (const svl_entry_record *)link;
        const svl_blob blob = entries_blob(record);
        if ((record->bytes.is_included || !only_changes) && (blob.data || !entries->is_whole))
            blobs[saved->count++] = blob;
    }
    return blobs != NULL;
}

void svl_entries_adopt(svl_entries *entries, const char *owner, const char *copy, const svl_id *id)
{
    svl_buffer *const old_markers = entries->markers;
    entries->markers = entries->next_markers;
    entries->next_markers = old_markers;
    entries->is_prepared = entries->is_loaded = entries->needs_migration_copy = false;
    entries->is_whole = owner == NULL;
    entries->owner = owner;
    entries->id = *id;
    svl_name_copy(entries->copy, copy);
    for (svl_link *link = entries->records.first, *next; link; link = next) {
        svl_entry_record *const record = (svl_entry_record *)link;
        next = link->next;
        record->bytes.is_included = record->is_migrated = false;
        entries_drop_if_unneeded(entries, record);
    }
}
