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

static size_t copies_count_named(const svl_marker *marker)
{
    size_t count = 0;
    for (const char *name = NULL; (name = svl_marker_next(marker, name));)
        count++;
    return count;
}

/* ---- The backup ---- */

/* Adds to `changes` the entries that a marker names, as the current save has them. */
static svl_status copies_add_named(const svl_raw_store *raw_store, const char *owner,
                                   const svl_marker *marker, svl_saved *changes, svl_arena *arena,
                                   svl_error *error)
{
    svl_blob *const blobs = svl_saved_extend(changes, copies_count_named(marker), arena);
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
    /* A game whose save has been replaced must not put its older one over the backup. */
    svl_saved current;
    svl_status status = svl_raw_store_read(raw_store, owner, "", "", &current, arena, error);
    status = svl_entry_source_expect(&roots->head.id, status, &current, error);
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

/* A save that may hold the entries of this game's. */
typedef struct copies_candidate {
    svl_whole_save save; /* has no source if the save cannot be read */
    copies_likeness likeness;
} copies_candidate;

/* The head alone can show that a save is this game's, even if one of its roots is damaged. */
static svl_status copies_examine(const svl_entries *entries, const svl_saved *stored,
                                 const char *copy, copies_candidate *candidate, svl_arena *arena,
                                 svl_error *error)
{
    const svl_raw_store *const raw_store = &entries->context->raw_store;
    svl_saved *const found = &candidate->save.saved;
    memset(candidate, 0, sizeof *candidate);
    svl_status status =
        svl_raw_store_read(raw_store, entries->owner, copy, "", found, arena, error);
    const bool is_own = status == SVL_OK && strcmp(copy, entries->copy) == 0 &&
                        (copy[0] || svl_id_equal(&found->head.id, &entries->id));
    if (status == SVL_OK && !is_own)
        status = svl_raw_store_read_roots(raw_store, entries->owner, copy, found, arena, error);
    if (status != SVL_OK)
        return svl_is_unreadable(status) ? SVL_OK : status;
    candidate->save.source = svl_raw_store_source(raw_store, entries->owner, copy, &found->head.id);
    candidate->likeness = is_own ? COPIES_SAME : copies_compare(found, stored);
    return SVL_OK;
}

/* Adds as lost each entry that a root's last change had. */
static bool copies_add_lost(const svl_marker *marker, svl_saved *changes, svl_arena *arena)
{
    svl_blob *const blobs = svl_saved_extend(changes, copies_count_named(marker), arena);
    for (const char *name = NULL; blobs && (name = svl_marker_next(marker, name));)
        blobs[changes->count++] = svl_lost_entry(name);
    return blobs != NULL;
}

/* Marks what the source is known to lack, and removes the roots that only it has paged. */
static svl_status copies_correct(const svl_saved *stored, const copies_candidate *best,
                                 svl_saved *changes, svl_arena *arena, svl_error *error)
{
    const svl_saved *const found = &best->save.saved;
    const bool lacks_last_change =
        best->likeness == COPIES_ONE_BEHIND || !best->save.source.backend;
    for (size_t i = 0; i < stored->count && lacks_last_change; i++) {
        svl_marker ours;
        svl_marker theirs;
        svl_marker_read(&ours, &stored->blobs[i], NULL);
        svl_marker_read(&theirs, svl_saved_find(found, stored->blobs[i].root), NULL);
        if (!svl_id_equal(&ours.stamp, &theirs.stamp) && !copies_add_lost(&ours, changes, arena))
            return svl_error_no_memory(error);
    }
    svl_status status = SVL_OK;
    for (size_t i = 0; i < found->count && status == SVL_OK; i++)
        if (svl_marker_recognize(&found->blobs[i]) &&
            !svl_marker_recognize(svl_saved_find(stored, found->blobs[i].root)))
            status = svl_whole_save_add_removals(&best->save, found->blobs[i].root, changes, arena,
                                                 error);
    return status;
}

svl_status svl_entry_copies_rescue(const svl_entries *entries, const svl_saved *stored,
                                   svl_whole_save *side, svl_arena *arena, svl_error *error)
{
    const char *const copies[] = {entries->copy, "", SVL_COPY_PREVIOUS};
    copies_candidate best;
    memset(&best, 0, sizeof best);
    svl_status status = SVL_OK;
    for (size_t i = entries->copy[0] ? 0 : 1;
         i < 3 && status == SVL_OK && best.likeness != COPIES_SAME; i++) {
        copies_candidate candidate;
        status = copies_examine(entries, stored, copies[i], &candidate, arena, error);
        if (candidate.save.source.backend &&
            (!best.save.source.backend || candidate.likeness > best.likeness))
            best = candidate;
    }
    svl_saved corrections = {side->saved.head, NULL, 0};
    if (status == SVL_OK)
        status = copies_correct(stored, &best, &corrections, arena, error);
    svl_blob *const blobs = svl_saved_extend(&side->saved, corrections.count, arena);
    /* An entry in memory needs no correction. */
    for (size_t i = 0; blobs && i < corrections.count; i++)
        if (!svl_table_find(&entries->records, corrections.blobs[i].root))
            blobs[side->saved.count++] = corrections.blobs[i];
    side->source = best.save.source;
    return status == SVL_OK && !blobs ? svl_error_no_memory(error) : status;
}
