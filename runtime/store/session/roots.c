/* What the generated accessors call. */
#include "store/session/state.h"

static const svl_root *roots_at(const svl_owner *owner, size_t index)
{
    return &owner->store->context.schema.roots[index];
}

/* Whether the index is that of a spare value: see misuse.c. */
static bool roots_is_spare(const svl_owner *owner, size_t index)
{
    return index >= owner->store->context.schema.count;
}

static svl_root_state *roots_place(const svl_owner *owner, size_t index)
{
    return roots_is_spare(owner, index) ? svl_misuse_root_state(owner, index)
                                        : &owner->places[index];
}

bool svl_root_has(const svl_owner *owner, size_t index)
{
    if (roots_is_spare(owner, index))
        return false;
    /* A kept pointer may have changed the defaults that a clear or a load left. */
    const svl_root_state *const place = &owner->places[index];
    return place->has_record ||
           (place->is_watched && !svl_value_equal(roots_at(owner, index)->descriptor->type,
                                                  place->value, owner->store->defaults[index]));
}

const void *svl_root_get(const svl_owner *owner, size_t index)
{
    const svl_root_state *const place = roots_place(owner, index);
    return place ? place->value : NULL;
}

static void roots_mark(svl_owner *owner, size_t index, bool has_record)
{
    svl_root_state *const place = &owner->places[index];
    if (!(roots_at(owner, index)->flags & SVL_ROOT_SESSION)) {
        owner->is_dirty = true;
        owner->is_reshaped = owner->is_reshaped || place->has_record != has_record;
    }
    place->has_record = has_record;
    place->is_watched = true;
}

void *svl_root_edit(svl_owner *owner, size_t index)
{
    if (roots_is_spare(owner, index))
        svl_misuse_note_change(owner, index, NULL);
    else
        roots_mark(owner, index, true);
    return (void *)svl_root_get(owner, index);
}

svl_arena *svl_root_arena(svl_owner *owner, size_t index)
{
    svl_root_state *const place = roots_place(owner, index);
    return place ? &place->arena : NULL;
}

/* Gives the root a copy of `value`, which may point into it, in a new arena. */
static svl_status roots_assign(svl_owner *owner, size_t index, const void *value)
{
    svl_root_state *const place = &owner->places[index];
    svl_arena arena = svl_arena_with(place->arena.allocator);
    const svl_status status =
        svl_value_copy(roots_at(owner, index)->descriptor->type, place->value, value, &arena);
    if (status != SVL_OK) {
        svl_arena_free(&arena);
        return status;
    }
    svl_arena_free(&place->arena);
    place->arena = arena;
    place->compact_size = svl_arena_size(&arena);
    return SVL_OK;
}

svl_status svl_root_set(svl_owner *owner, size_t index, const void *value, svl_error *error)
{
    if (roots_is_spare(owner, index))
        return svl_misuse_note_change(owner, index, error);
    const svl_root *const root = roots_at(owner, index);
    const size_t limit =
        root->flags & SVL_ROOT_SESSION ? SVL_MAX_RECORD_BYTES : owner->places[index].limit;
    const svl_status status = svl_record_check(root->descriptor, value, limit, error);
    if (status != SVL_OK)
        return svl_blame_root(error, status, root->name);
    if (roots_assign(owner, index, value) != SVL_OK)
        return svl_error_no_memory(error);
    roots_mark(owner, index, true);
    return SVL_OK;
}

svl_status svl_root_clear(svl_owner *owner, size_t index)
{
    if (roots_is_spare(owner, index))
        return svl_misuse_note_change(owner, index, NULL);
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
    const svl_root_state *const place = &owner->places[index];
    if (svl_arena_size(&place->arena) / 2 <= place->compact_size + 2048)
        return SVL_OK;
    return roots_assign(owner, index, place->value);
}
