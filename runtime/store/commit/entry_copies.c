/* Compares saves by their markers, to bring a backup up to date or to find lost entries. */
#include "store/commit/entry_copies.h"

#include "store/base/marker.h"
#include "store/base/saved.h"

/* How a save's entries relate to those of this game's save. */
typedef enum copies_likeness {
    COPIES_UNRELATED,
    COPIES_ONE_BEHIND, /* they differ only in those that this game's markers name */
    COPIES_SAME
} copies_likeness;

static copies_likeness copies_compare(const svl_saved *other, const svl_saved *own)
{
    copies_likeness likeness = COPIES_SAME;
    for (size_t i = 0; i < own->count + other->count; i++) {
        const char *const root =
            (i < own->count ? &own->blobs[i] : &other->blobs[i - own->count])->root;
        svl_marker theirs;
        svl_marker ours;
        if (svl_marker_read(&theirs, svl_saved_find(other, root), NULL) != SVL_OK ||
            svl_marker_read(&ours, svl_saved_find(own, root), NULL) != SVL_OK)
            return COPIES_UNRELATED;
        if (svl_id_equal(&theirs.stamp, &ours.stamp))
            continue;
        if (!svl_id_equal(&theirs.stamp, &ours.base))
            return COPIES_UNRELATED;
        likeness = COPIES_ONE_BEHIND;
    }
    return likeness;
}

/* ---- The backup ---- */

/* Adds to `changes` the entries that a marker names, as the current save has them. */
static svl_status copies_add_named(const svl_raw_store *raw_store, const char *owner,
                                   const svl_marker *marker, svl_saved *changes, svl_arena *arena,
                                   svl_error *error)
{
    size_t count = 0;
    for (const char *name = NULL; (name = svl_marker_next(marker, name));)
        count++;
    svl_blob *const blobs = svl_saved_extend(changes, count, arena);
    svl_status status = blobs ? SVL_OK : svl_error_no_memory(error);
    for (const char *name = NULL; status == SVL_OK && (name = svl_marker_next(marker, name));) {
        svl_saved found;
        status = svl_raw_store_read(raw_store, owner, "", name, &found, arena, error);
        status = svl_entry_source_expect(&changes->head.id, status, &found, error);
        if (status == SVL_OK)
            status = svl_raw_store_check(raw_store, &found, error);
        if (status == SVL_OK)
            blobs[changes->count++] = found.count > 0 ? found.blobs[0] : (svl_blob){name, NULL, 0};
    }
    return status;
}

static svl_status copies_catch_up(const svl_raw_store *raw_store, const char *owner,
                                  const svl_saved *roots, const svl_saved *previous,
                                  svl_arena *arena, svl_error *error)
{
    svl_commit commit = {&previous->head.id, &raw_store->holder, false, *roots};
    if (!svl_saved_subtract(&commit.saved, previous, arena))
        return svl_error_no_memory(error);
    const svl_saved changed = commit.saved;
    svl_status status = SVL_OK;
    for (size_t i = 0; i < changed.count && status == SVL_OK; i++) {
        svl_marker marker;
        status = svl_marker_read(&marker, &changed.blobs[i], error);
        if (status == SVL_OK)
            status = copies_add_named(raw_store, owner, &marker, &commit.saved, arena, error);
    }
    return status == SVL_OK
               ? svl_raw_store_commit(raw_store, owner, SVL_COPY_PREVIOUS, commit, NULL, error)
               : status;
}

svl_status svl_entry_copies_back_up(const svl_raw_store *raw_store, const char *owner,
                                    const svl_saved *roots, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved previous;
    svl_status status =
        svl_raw_store_read_roots(raw_store, owner, SVL_COPY_PREVIOUS, &previous, &arena, error);
    if (status == SVL_OK && copies_compare(&previous, roots) != COPIES_UNRELATED) {
        status = copies_catch_up(raw_store, owner, roots, &previous, &arena, error);
    } else if (status == SVL_OK || svl_is_unreadable(status)) {
        const svl_whole_save save = {*roots,
                                     svl_raw_store_source(raw_store, owner, "", &roots->head.id)};
        status = svl_whole_save_check(raw_store, &save, error);
        if (status == SVL_OK)
            status = svl_whole_save_write(raw_store, owner, SVL_COPY_PREVIOUS, &save, NULL, error);
    }
    svl_arena_free(&arena);
    return status;
}

/* ---- Conflicts ---- */

svl_status svl_entry_copies_choose(const svl_raw_store *raw_store, const char *owner,
                                   const char *own, const svl_saved *roots,
                                   svl_entry_source *source, svl_error *error)
{
    const char *const copies[] = {own, "", SVL_COPY_PREVIOUS};
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_status status = SVL_OK;
    copies_likeness best = COPIES_UNRELATED;
    for (size_t i = own[0] ? 0 : 1; i < 3 && status == SVL_OK && best != COPIES_SAME; i++) {
        svl_saved found;
        status = svl_raw_store_read_roots(raw_store, owner, copies[i], &found, &arena, error);
        if (status == SVL_OK) {
            const copies_likeness likeness = i == 0 ? COPIES_SAME : copies_compare(&found, roots);
            if (!source->backend || likeness > best) {
                *source = svl_raw_store_source(raw_store, owner, copies[i], &found.head.id);
                best = likeness;
            }
        }
        status = svl_is_unreadable(status) ? SVL_OK : status;
    }
    svl_arena_free(&arena);
    return status;
}
