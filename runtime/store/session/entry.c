/* Loads and encodes entries. The record of one is a record of its root's map, with that one item,
 * so it loads and migrates as a root does, and the commands read it with the root's type. */
#include "store/session/entry.h"

#include "core/value/value.h"
#include "store/base/entry_key.h"
#include "store/session/jobs.h"
#include "store/session/owner.h"

static const svl_root *entry_root(const svl_store *store, size_t root)
{
    return &store->context.schema.roots[root];
}

static const svl_type *entry_map_type(const svl_store *store, size_t root)
{
    return entry_root(store, root)->descriptor->type;
}

/* Makes `map` hold just this pair. So small a map has no index. */
static void entry_view(const svl_type *type, void *map, void *pair)
{
    memset(map, 0, type->size);
    svl_array_store(map, (svl_array){(unsigned char *)pair, 1, 0});
}

static void *entry_c_item(const svl_store *store, const svl_entry *entry)
{
    return svl_member(entry->pair, &entry_map_type(store, entry->root)->fields[1]);
}

void *svl_entry_item(const svl_store *store, const svl_entry *entry)
{
    return store->binding ? entry->bound : entry_c_item(store, entry);
}

/* ---- Making and freeing ---- */

svl_paged *svl_paged_create(const svl_store *store, svl_entries *stored)
{
    svl_paged *const paged = (svl_paged *)svl_object_create(&store->arena.allocator, sizeof *paged);
    if (!paged)
        return NULL;
    paged->binding = store->binding;
    paged->stored = stored;
    paged->table.memory.allocator = store->arena.allocator;
    return paged;
}

void svl_paged_free(svl_paged *paged)
{
    if (!paged)
        return;
    while (paged->table.first)
        svl_entry_discard(paged, (svl_entry *)paged->table.first);
    svl_table_free(&paged->table);
    svl_entry_messages_free(&paged->outbox);
    svl_object_free(paged);
}

svl_entry *svl_entry_create(const svl_store *store, size_t root, const char *name, const void *key)
{
    const svl_type *const type = entry_map_type(store, root);
    svl_entry *const entry = (svl_entry *)svl_object_create(&store->arena.allocator, sizeof *entry);
    if (!entry)
        return NULL;
    svl_arena *const arena = &entry->link.arena;
    entry->root = root;
    entry->link.name = svl_arena_text(arena, name);
    entry->pair = (unsigned char *)svl_arena_zeros(arena, 1, type->item_size);
    entry->state.value = svl_arena_allocate(arena, type->size);
    entry->state.arena.allocator = arena->allocator;
    entry->state.limit = entry_root(store, root)->descriptor->limit;
    if (!entry->link.name || !entry->pair || !entry->state.value ||
        svl_value_copy(type->fields[0].type, entry->pair, key, arena) != SVL_OK) {
        svl_object_free(entry);
        return NULL;
    }
    entry_view(type, entry->state.value, entry->pair);
    return entry;
}

void svl_entry_free(const svl_binding *binding, svl_entry *entry)
{
    if (!entry)
        return;
    if (entry->bound)
        binding->release_entry(entry->root, entry->bound);
    svl_arena_free(&entry->state.arena);
    svl_object_free(entry);
}

/* ---- The list of edited entries ---- */

void svl_entry_mark(svl_owner *owner, svl_entry *entry)
{
    svl_paged *const paged = owner->paged;
    svl_owner_note_edit(owner);
    if (entry->edited_from)
        return;
    entry->next_edited = paged->edited;
    entry->edited_from = &paged->edited;
    if (paged->edited)
        paged->edited->edited_from = &entry->next_edited;
    paged->edited = entry;
}

static void entry_unmark(svl_entry *entry)
{
    if (!entry->edited_from)
        return;
    *entry->edited_from = entry->next_edited;
    if (entry->next_edited)
        entry->next_edited->edited_from = entry->edited_from;
    entry->edited_from = NULL;
    entry->next_edited = NULL;
}

void svl_entry_discard(svl_paged *paged, svl_entry *entry)
{
    entry_unmark(entry);
    if (paged->last_missing == entry)
        paged->last_missing = NULL;
    svl_table_remove(&paged->table, &entry->link);
    svl_entry_free(paged->binding, entry);
}

/* ---- Loading ---- */

static svl_status entry_report_other_keys(svl_error *error)
{
    return svl_error_set(error, SVL_DAMAGED, "its record does not hold just this key");
}

/* Moves the value of the map that was loaded or migrated into the entry's own pair, which never
 * moves. */
static svl_status entry_take_pair(const svl_store *store, svl_entry *entry, svl_error *error)
{
    const svl_type *const type = entry_map_type(store, entry->root);
    const svl_array loaded = svl_array_load(entry->state.value);
    if (loaded.count != 1 || !svl_value_equal(type->fields[0].type, loaded.items, entry->pair))
        return entry_report_other_keys(error);
    memmove(entry_c_item(store, entry), svl_member(loaded.items, &type->fields[1]),
            type->fields[1].type->size);
    entry_view(type, entry->state.value, entry->pair);
    return SVL_OK;
}

static svl_status entry_decode(const svl_store *store, svl_entry *entry, const svl_buffer *record,
                               svl_error *error)
{
    svl_decoded decoded = {SVL_AGE_SAME, false, svl_buffer_with(store->arena.allocator)};
    svl_status status = svl_root_state_fill(&entry->state, entry_root(store, entry->root), record,
                                            &store->options, &decoded, error);
    svl_buffer_free(&decoded.changes);
    entry->is_migrated = decoded.is_migrated;
    if (status == SVL_OK)
        status = svl_decoded_check_age(&decoded, &store->options, error);
    return status == SVL_OK ? entry_take_pair(store, entry, error) : status;
}

/* Only the backend may say that there is no such entry. */
static svl_status entry_fail(const svl_entry *entry, svl_status status, svl_error *error)
{
    return svl_error_in_root(error, status == SVL_NOT_FOUND ? SVL_FAILED : status,
                             entry->link.name);
}

svl_status svl_entry_fetch(const svl_store *store, svl_entries *stored, svl_entry *entry,
                           svl_error *error)
{
    const svl_buffer *record = NULL;
    svl_status status = svl_entries_read(stored, entry->root, entry->link.name, &record, error);
    if (status == SVL_OK && record &&
        (status = entry_decode(store, entry, record, error)) != SVL_OK)
        svl_entries_release(stored, entry->link.name);
    return entry_fail(entry, status, error);
}

svl_status svl_entry_fetch_key(const svl_store *store, svl_entries *stored, size_t root,
                               const char *name, void *key, svl_arena *arena, svl_error *error)
{
    const svl_type *const type = entry_map_type(store, root);
    svl_arena scratch = svl_arena_with(store->arena.allocator);
    void *const map = svl_arena_zeros(&scratch, 1, type->size);
    const svl_buffer *record = NULL;
    svl_status status =
        map ? svl_entries_read(stored, root, name, &record, error) : svl_error_no_memory(error);
    if (status == SVL_OK && record)
        status = svl_record_load(entry_root(store, root)->descriptor, map, record->data,
                                 record->size, &scratch, error);
    if (status == SVL_OK && svl_array_load(map).count != 1)
        status = entry_report_other_keys(error);
    else if (status == SVL_OK &&
             svl_value_copy(type->fields[0].type, key, svl_array_load(map).items, arena) != SVL_OK)
        status = svl_error_no_memory(error);
    svl_entries_release(stored, name);
    svl_arena_free(&scratch);
    return svl_error_in_root(error, status, name);
}

static svl_status entry_migrate(svl_owner *owner, svl_entry *entry, svl_error *error)
{
    const svl_store *const store = owner->store;
    const svl_root *const root = entry_root(store, entry->root);
    svl_root_state *const state = &entry->state;
    bool has_run = false;
    svl_status status =
        svl_value_migrate(root->descriptor->type, state->value, store->options.migrations,
                          store->options.user, &has_run, &state->arena, error);
    if (status == SVL_OK && has_run)
        status = entry_take_pair(store, entry, error);
    if (status != SVL_OK)
        return status;
    entry->is_migrated = entry->is_migrated || has_run;
    svl_root_state_measure(state, root->descriptor->type, entry->is_migrated, &store->options);
    svl_job_report_behind(owner, root, entry->link.name, state->value);
    if (!store->binding)
        return SVL_OK;
    status =
        store->binding->adopt_entry(entry->root, entry_c_item(store, entry), &entry->bound, error);
    svl_arena_free(&state->arena);
    return status;
}

/* Returns a message about the entry that holds no bytes, or NULL for lack of memory. */
static svl_entry_record *entry_message(const svl_owner *owner, size_t root, const char *name)
{
    return svl_entry_record_create(owner->store->arena.allocator, root, name);
}

svl_status svl_entry_admit(svl_owner *owner, svl_entry *entry, svl_error *error)
{
    svl_paged *const paged = owner->paged;
    svl_status status = entry->state.has_record ? entry_migrate(owner, entry, error) : SVL_OK;
    if (status == SVL_OK && !svl_table_add(&paged->table, &entry->link))
        status = svl_error_no_memory(error);
    if (status == SVL_OK && entry->is_migrated)
        svl_entry_mark(owner, entry);
    if (status == SVL_OK)
        return SVL_OK;
    /* Without this message, the entry's bytes merely stay in memory until the owner leaves. */
    svl_entry_record *const release = entry_message(owner, entry->root, entry->link.name);
    if (release)
        svl_entry_messages_add(&paged->outbox, release);
    status = entry_fail(entry, status, error);
    svl_entry_free(paged->binding, entry);
    return status;
}

/* Builds a map of the entry's key and a copy of `item` in `arena`, and checks it. */
static svl_status entry_build(const svl_store *store, const svl_entry *entry, const void *item,
                              void **built, svl_arena *arena, svl_error *error)
{
    const svl_descriptor *const descriptor = entry_root(store, entry->root)->descriptor;
    const svl_type *const type = descriptor->type;
    const svl_type *const item_type = type->fields[1].type;
    void *const map = svl_arena_allocate(arena, type->size);
    void *const pair = svl_arena_allocate(arena, type->item_size);
    if (!map || !pair)
        return svl_error_no_memory(error);
    *built = svl_member(memcpy(pair, entry->pair, type->item_size), &type->fields[1]);
    if (item) {
        memcpy(*built, item, item_type->size);
        entry_view(type, map, pair);
        const svl_status status = svl_record_check(descriptor, map, entry->state.limit, error);
        if (status != SVL_OK)
            return status;
    }
    return (item ? svl_value_copy(item_type, *built, item, arena)
                 : svl_value_init(item_type, *built, arena)) == SVL_OK
               ? SVL_OK
               : svl_error_no_memory(error);
}

svl_status svl_entry_assign(const svl_store *store, svl_entry *entry, const void *item,
                            svl_error *error)
{
    svl_arena arena = svl_arena_with(store->arena.allocator);
    void *built = NULL;
    svl_status status = entry_build(store, entry, item, &built, &arena, error);
    if (status == SVL_OK && store->binding) {
        status = store->binding->adopt_entry(entry->root, built, &entry->bound, error);
    } else if (status == SVL_OK) {
        const svl_arena old = entry->state.arena;
        memcpy(entry_c_item(store, entry), built,
               entry_map_type(store, entry->root)->fields[1].type->size);
        entry->state.arena = arena;
        arena = old;
    }
    svl_arena_free(&arena);
    entry->state.has_record = entry->state.has_record || status == SVL_OK;
    return svl_error_in_root(error, status, entry->link.name);
}

/* ---- Encoding ---- */

svl_status svl_entry_allow_dropping(svl_owner *owner, svl_entry *entry, size_t carried,
                                    svl_error *error)
{
    owner->paged->is_locked = true;
    const svl_status status = svl_root_state_allow_dropping(
        &entry->state, carried, entry->link.name, owner, &owner->store->options, error);
    owner->paged->is_locked = false;
    return status;
}

static svl_status entry_encode(svl_owner *owner, svl_entry *entry, svl_buffer *record,
                               svl_error *error)
{
    const svl_store *const store = owner->store;
    const svl_descriptor *const descriptor = entry_root(store, entry->root)->descriptor;
    svl_root_state *const state = &entry->state;
    svl_status status = store->binding ? store->binding->lend_entry(entry->root, entry->bound,
                                                                    entry_c_item(store, entry),
                                                                    &state->arena, error)
                                       : SVL_OK;
    if (status == SVL_OK)
        status = svl_record_save(descriptor, state->value, state->limit, record, error);
    const size_t carried = status == SVL_OK && state->carried > 0
                               ? svl_value_carried(descriptor->type, state->value)
                               : 0;
    if (store->binding)
        svl_arena_free(&state->arena);
    if (status != SVL_OK)
        return svl_error_in_root(error, status, entry->link.name);
    return svl_entry_allow_dropping(owner, entry, carried, error);
}

/* Sends whether the game still holds the entry, and with `encodes`, its bytes. */
static svl_status entry_send(svl_owner *owner, svl_entry *entry, bool encodes, bool is_held,
                             svl_error *error)
{
    svl_entry_record *const message = entry_message(owner, entry->root, entry->link.name);
    if (!message)
        return svl_error_no_memory(error);
    const svl_status status =
        encodes ? entry_encode(owner, entry, &message->bytes.record, error) : SVL_OK;
    if (status != SVL_OK) {
        svl_entry_record_free(message);
        return status;
    }
    message->bytes.is_included = encodes;
    message->is_held = is_held;
    message->is_migrated = entry->is_migrated;
    message->is_replaced = entry->is_replaced;
    entry->is_migrated = entry->is_replaced = false;
    entry_unmark(entry);
    svl_entry_messages_add(&owner->paged->outbox, message);
    return SVL_OK;
}

svl_status svl_entry_send_removal(svl_owner *owner, size_t root, const char *name, svl_error *error)
{
    svl_entry_record *const message = entry_message(owner, root, name);
    if (!message)
        return svl_error_no_memory(error);
    message->bytes.is_included = true;
    svl_entry_messages_add(&owner->paged->outbox, message);
    svl_owner_note_edit(owner);
    return SVL_OK;
}

svl_status svl_entry_close(svl_owner *owner, svl_entry *entry, svl_error *error)
{
    const svl_status status =
        entry->state.has_record || entry->loading
            ? entry_send(owner, entry, entry->edited_from || entry->state.is_exposed, false, error)
            : SVL_OK;
    if (status == SVL_OK)
        svl_entry_discard(owner->paged, entry);
    return status;
}

svl_status svl_paged_encode(svl_owner *owner, bool is_thorough, svl_error *error)
{
    svl_paged *const paged = owner->paged;
    const bool was_dirty = owner->is_dirty;
    const double edited_at = owner->edited_at;
    for (svl_link *link = paged->table.first; link && is_thorough; link = link->next)
        if (((svl_entry *)link)->state.is_exposed)
            svl_entry_mark(owner, (svl_entry *)link);
    owner->is_dirty = was_dirty;
    owner->edited_at = edited_at;
    svl_status status = SVL_OK;
    while (paged->edited && status == SVL_OK)
        status = entry_send(owner, paged->edited, true, true, error);
    return status;
}

/* ---- A root that becomes paged ---- */

static svl_status entry_split_off(svl_owner *owner, size_t index, void *map, void *pair,
                                  svl_error *error)
{
    const svl_root *const root = entry_root(owner->store, index);
    svl_name_text name;
    const svl_status status = svl_entry_name_spell(name, root, pair, error);
    if (status != SVL_OK)
        return status;
    svl_entry_record *const message = entry_message(owner, index, name);
    if (!message)
        return svl_error_no_memory(error);
    message->bytes.is_included = true;
    svl_entry_messages_add(&owner->paged->outbox, message);
    entry_view(root->descriptor->type, map, pair);
    return svl_error_in_root(
        error,
        svl_record_save(root->descriptor, map, SVL_MAX_RECORD_BYTES, &message->bytes.record, error),
        name);
}

svl_status svl_paged_split(svl_owner *owner, size_t root, bool *is_migrated, svl_error *error)
{
    const svl_type *const type = entry_map_type(owner->store, root);
    svl_root_state *const state = &owner->states[root];
    const svl_array pairs = svl_array_load(state->value);
    svl_status status = SVL_OK;
    for (size_t i = 0; i < pairs.count && status == SVL_OK; i++)
        status =
            entry_split_off(owner, root, state->value, pairs.items + i * type->item_size, error);
    *is_migrated = *is_migrated || pairs.count > 0;
    svl_arena_free(&state->arena);
    memset(state->value, 0, type->size);
    state->has_record = false;
    return status;
}
