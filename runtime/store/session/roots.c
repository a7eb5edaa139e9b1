/* What the generated accessors call. An accessor may be given an owner that lacks its root. Most
 * cannot fail, so they then work on a spare value that is never saved, and the game is told. */
#include "store/session/jobs.h"
#include "store/session/leases.h"
#include "store/session/owner.h"

/* ---- Misuse ---- */

/* A game's DLLs may each have their own copy of the generated code, so equal tables count too. */
static bool roots_are_same(const svl_root *a, const svl_root *b)
{
    const svl_descriptor *const one = a->descriptor;
    const svl_descriptor *const other = b->descriptor;
    return a == b ||
           (strcmp(a->name, b->name) == 0 && a->flags == b->flags &&
            one->type->size == other->type->size && one->type->count == other->type->count &&
            one->prefix_size == other->prefix_size &&
            (!one->prefix || memcmp(one->prefix, other->prefix, one->prefix_size) == 0));
}

static bool roots_store_has(const svl_store *store, const svl_schema *schema, size_t index)
{
    const svl_schema *const own = &store->context.schema;
    return index < own->count && roots_are_same(&own->roots[index], &schema->roots[index]);
}

static svl_spare *roots_create_spare(svl_owner *owner, const svl_root *root)
{
    const svl_type *const type = root->descriptor->type;
    svl_arena *const arena = &owner->link.arena;
    svl_spare *const spare = (svl_spare *)svl_arena_zeros(arena, 1, sizeof *spare);
    void *const value = svl_arena_zeros(arena, 1, type->size);
    if (!spare || !value || svl_value_init(type, value, arena) != SVL_OK)
        return NULL;
    spare->root = root;
    spare->state.value = value;
    spare->state.arena.allocator = arena->allocator;
    return spare;
}

/* Spare values get the indexes after the roots, in the order in which they were first needed. */
size_t svl_root_index(const svl_owner *owner, const svl_schema *schema, size_t index)
{
    if (roots_store_has(owner->store, schema, index) && owner->states[index].value)
        return index;
    const svl_root *const root = &schema->roots[index];
    svl_owner *const misused = (svl_owner *)owner;
    size_t position = owner->store->context.schema.count;
    svl_spare **link = &misused->spares;
    for (; *link && (*link)->root != root; link = &(*link)->next)
        position++;
    if (*link)
        return position;
    *link = roots_create_spare(misused, root);
    svl_job *const notice = &misused->misuse_notice;
    if (!notice->is_pending) {
        notice->outcome.status = svl_misuse_report(root, &notice->outcome.error);
        svl_job_start(notice, misused, NULL, NULL);
    }
    return position;
}

static svl_spare *roots_find_spare(const svl_owner *owner, size_t index)
{
    svl_spare *spare = owner->spares;
    for (size_t i = owner->store->context.schema.count; spare && i < index; i++)
        spare = spare->next;
    return spare;
}

/* Notes a change to a spare value, which will fail the next save. Returns that same failure. */
static svl_status roots_note_misuse(svl_owner *owner, size_t index, svl_error *error)
{
    const svl_spare *const spare = roots_find_spare(owner, index);
    if (!spare)
        return svl_error_no_memory(error);
    owner->misused = spare->root;
    return svl_misuse_report(spare->root, error);
}

/* ---- Accessors ---- */

static const svl_root *roots_at(const svl_owner *owner, size_t index)
{
    return &owner->store->context.schema.roots[index];
}

static bool roots_is_spare(const svl_owner *owner, size_t index)
{
    return index >= owner->store->context.schema.count;
}

static svl_root_state *roots_state(const svl_owner *owner, size_t index)
{
    if (!roots_is_spare(owner, index))
        return &owner->states[index];
    svl_spare *const spare = roots_find_spare(owner, index);
    return spare ? &spare->state : NULL;
}

bool svl_root_has(const svl_owner *owner, size_t index)
{
    if (roots_is_spare(owner, index))
        return false;
    /* A pointer that the game kept may have changed the defaults that a clear or a load left. */
    const svl_root_state *const state = &owner->states[index];
    return state->has_record ||
           (state->is_exposed && !svl_value_equal(roots_at(owner, index)->descriptor->type,
                                                  state->value, owner->store->defaults[index]));
}

const void *svl_root_get(const svl_owner *owner, size_t index)
{
    const svl_root_state *const state = roots_state(owner, index);
    return state ? state->value : NULL;
}

static void roots_mark(svl_owner *owner, size_t index, bool has_record)
{
    svl_root_state *const state = &owner->states[index];
    if (!(roots_at(owner, index)->flags & SVL_ROOT_SESSION)) {
        svl_owner_note_edit(owner);
        owner->has_moved_records = owner->has_moved_records || state->has_record != has_record;
    }
    state->has_record = has_record;
    state->is_exposed = true;
    state->is_finished = false;
}

void *svl_root_edit(svl_owner *owner, size_t index)
{
    if (roots_is_spare(owner, index))
        roots_note_misuse(owner, index, NULL);
    else
        roots_mark(owner, index, true);
    return (void *)svl_root_get(owner, index);
}

svl_status svl_edit_finish(svl_owner *owner, const void *value, svl_error *error)
{
    for (size_t i = 0; value && i < owner->store->context.schema.count; i++) {
        svl_root_state *const state = &owner->states[i];
        if (state->value != value)
            continue;
        if (!state->is_finished)
            state->finished_at = owner->serial;
        state->is_finished = true;
        return SVL_OK;
    }
    return svl_error_set(
        error, SVL_INVALID,
        "svl_edit_finish needs the pointer that _edit or _get gave for one of this "
        "owner's roots, other than a paged one");
}

svl_arena *svl_root_arena(svl_owner *owner, size_t index)
{
    svl_root_state *const state = roots_state(owner, index);
    return state ? &state->arena : NULL;
}

/* Gives the root a copy of `value` in a new arena. `value` may point into the old one. */
static svl_status roots_assign(svl_owner *owner, size_t index, const void *value)
{
    svl_root_state *const state = &owner->states[index];
    svl_arena arena = svl_arena_with(state->arena.allocator);
    const svl_status status =
        svl_value_copy(roots_at(owner, index)->descriptor->type, state->value, value, &arena);
    if (status != SVL_OK) {
        svl_arena_free(&arena);
        return status;
    }
    svl_arena_free(&state->arena);
    state->arena = arena;
    state->compact_size = svl_arena_size(&arena);
    return SVL_OK;
}

svl_status svl_root_set(svl_owner *owner, size_t index, const void *value, svl_error *error)
{
    if (roots_is_spare(owner, index))
        return roots_note_misuse(owner, index, error);
    const svl_root *const root = roots_at(owner, index);
    const size_t limit =
        root->flags & SVL_ROOT_SESSION ? SVL_MAX_RECORD_BYTES : owner->states[index].limit;
    const svl_status status = svl_record_check(root->descriptor, value, limit, error);
    if (status != SVL_OK)
        return svl_error_in_root(error, status, root->name);
    if (roots_assign(owner, index, value) != SVL_OK)
        return svl_error_no_memory(error);
    roots_mark(owner, index, true);
    return SVL_OK;
}

svl_status svl_root_clear(svl_owner *owner, size_t index)
{
    if (roots_is_spare(owner, index))
        return roots_note_misuse(owner, index, NULL);
    const svl_status status = roots_assign(owner, index, owner->store->defaults[index]);
    if (status == SVL_OK)
        roots_mark(owner, index, false);
    return status;
}

svl_status svl_root_compact(svl_owner *owner, size_t index)
{
    if (roots_is_spare(owner, index))
        return SVL_INVALID;
    /* Copying only once the arena has doubled keeps the cost of an edit constant. */
    const svl_root_state *const state = &owner->states[index];
    if (svl_arena_size(&state->arena) / 2 <= state->compact_size + 2048)
        return SVL_OK;
    return roots_assign(owner, index, state->value);
}

/* ---- Peeking ---- */

static svl_status roots_decode(const svl_store *store, const svl_root *root,
                               const svl_buffer *record, void *value, svl_arena *arena,
                               svl_error *error)
{
    const svl_type *const type = root->descriptor->type;
    void *const loaded = svl_arena_allocate(arena, type->size);
    svl_decoded decoded = {SVL_AGE_SAME, false, svl_buffer_with(store->options.allocator)};
    svl_status status =
        loaded ? svl_root_load(root, record, loaded, &store->options, &decoded, arena, error)
               : svl_error_no_memory(error);
    svl_buffer_free(&decoded.changes);
    if (status == SVL_OK)
        status = svl_value_migrate(type, loaded, store->options.migrations, store->options.user,
                                   NULL, arena, error);
    if (status == SVL_OK)
        memcpy(value, loaded, type->size);
    return svl_error_in_root(error, status, root->name);
}

svl_status svl_root_peek(svl_store *store, const char *slot, size_t index, void *value,
                         svl_arena *arena, svl_error *error)
{
    if (!store->has_schema)
        return svl_error_set(error, SVL_INVALID,
                             "cannot peek: the store was opened with no schema");
    const svl_root *const root = &store->context.schema.roots[index];
    svl_snapshot *const snapshot = svl_snapshot_create(&store->context);
    if (!snapshot)
        return svl_error_no_memory(error);
    svl_store_drain(store);
    svl_status status = svl_snapshot_read(snapshot, &store->context, slot, "", root->name, error);
    const svl_buffer *const record = &snapshot->roots[index].record;
    if (status == SVL_OK && record->size == 0)
        status = svl_error_set(error, SVL_NOT_FOUND, "'%s' has no record of %s", slot, root->name);
    if (status == SVL_OK)
        status = roots_decode(store, root, record, value, arena, error);
    svl_snapshot_free(snapshot);
    return status;
}

svl_status svl_root_peek_checked(svl_store *store, const char *slot, const svl_schema *schema,
                                 size_t index, void *value, svl_arena *arena, svl_error *error)
{
    if (store->has_schema && !roots_store_has(store, schema, index))
        return svl_misuse_report(&schema->roots[index], error);
    return svl_root_peek(store, slot, index, value, arena, error);
}
