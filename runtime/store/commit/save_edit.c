/* Works out an edit as a partial commit, and lays that over the old save. */
#include "store/commit/save_edit.h"

#include "os/random.h"
#include "store/base/marker.h"
#include "store/base/saved.h"

/* Sets `stored` to what the edit replaces, or to NULL. An entry that the backend finds damaged is
 * there, but has none of its bytes. */
static svl_status edit_find_stored(const svl_whole_save *old, const char *name,
                                   const svl_blob **stored, svl_arena *arena, svl_error *error)
{
    static const svl_blob damaged = {"", "", 0};
    const svl_backend *const backend = old->source.backend;
    *stored = svl_saved_find(&old->saved, name);
    if (!backend || !svl_is_entry(name))
        return SVL_OK;
    svl_saved found;
    const svl_status status =
        backend->read(backend->self, &old->source.address, name, &found, arena, error);
    *stored = status == SVL_DAMAGED             ? &damaged
              : status == SVL_OK && found.count ? found.blobs
                                                : NULL;
    return status == SVL_DAMAGED ? SVL_OK : status;
}

static svl_status edit_check(const svl_save_edit *edit, const svl_blob *stored, svl_error *error)
{
    const svl_blob *const blob = edit->blob;
    const bool is_same = blob && stored && svl_blob_equal(stored, blob);
    if (!blob && !stored)
        return svl_error_set(error, SVL_NOT_FOUND, "it has no root '%s'", edit->name);
    if (blob && edit->replaces && !is_same && !(stored && svl_blob_equal(stored, edit->replaces)))
        return svl_error_set(error, SVL_CONFLICT, "the root '%.300s' has %s since it was read",
                             edit->name, stored ? "changed" : "been deleted");
    if (svl_marker_recognize(blob) && !is_same)
        return svl_error_set(error, SVL_INVALID,
                             "these bytes are a paged root's marker, which means nothing without "
                             "the entries of its own save");
    return SVL_OK;
}

/* Adds the marker that the entry's root has after the edit. */
static svl_status edit_add_marker(const svl_saved *old, const char *name, svl_saved *changes,
                                  svl_arena *arena, svl_error *error)
{
    const char *const root = svl_arena_bytes(arena, name + 1, svl_entry_root_size(name));
    svl_blob *const blobs = svl_saved_extend(changes, 1, arena);
    if (!root || !blobs)
        return svl_error_no_memory(error);
    const svl_blob *const stored = svl_saved_find(old, root);
    if (stored && !svl_marker_recognize(stored))
        return svl_error_set(error, SVL_INVALID,
                             "the root '%.300s' is not paged in this save, and so has no entries",
                             root);
    svl_marker marker;
    svl_status status = svl_marker_read(&marker, stored, error);
    marker = (svl_marker){marker.stamp, marker.stamp, name, strlen(name) + 1, marker.kept_for};
    if (status == SVL_OK)
        status = svl_id_make(&marker.stamp, error);
    svl_blob *const blob = &blobs[changes->count++];
    blob->root = root;
    return status != SVL_OK || svl_marker_spell(&marker, blob, arena) ? status
                                                                      : svl_error_no_memory(error);
}

svl_status svl_save_edit_apply(const svl_save_edit *edit, const svl_whole_save *old,
                               svl_whole_save *save, svl_arena *arena, svl_error *error)
{
    const svl_blob *const given = edit->blob;
    const svl_blob blob = {edit->name,
                           given && !given->data ? ""
                           : given               ? given->data
                                                 : NULL,
                           given ? given->size : 0};
    const svl_blob *stored = NULL;
    svl_saved changes = {old->saved.head, &blob, 1};
    svl_status status = edit_find_stored(old, edit->name, &stored, arena, error);
    if (status == SVL_OK)
        status = edit_check(edit, stored, error);
    const bool is_change = !given || !stored || !svl_blob_equal(stored, given);
    if (status == SVL_OK && is_change && svl_entry_root_size(edit->name) > 0)
        status = edit_add_marker(&old->saved, edit->name, &changes, arena, error);
    else if (status == SVL_OK && is_change && svl_marker_recognize(stored))
        status = svl_whole_save_add_removals(old, edit->name, &changes, arena, error);
    if (status != SVL_OK)
        return status;
    *save = (svl_whole_save){changes, old->source};
    svl_blob *const blobs = svl_saved_overlay(&save->saved, &old->saved, arena)
                                ? svl_saved_extend(&save->saved, changes.count, arena)
                                : NULL;
    /* The source still has the entries that are removed. */
    for (size_t i = 0; blobs && old->source.backend && i < changes.count; i++)
        if (!changes.blobs[i].data && svl_is_entry(changes.blobs[i].root))
            blobs[save->saved.count++] = changes.blobs[i];
    return blobs ? SVL_OK : svl_error_no_memory(error);
}
