/* Whatever replaces a current save first keeps the old one as a copy, and then writes only if the
 * old one is still current. At every step, each save that existed before is stored somewhere. The
 * one exception is SVL_COPY_PREVIOUS, which the next backup may overwrite. */
#include "store/commit/replace.h"

#include "store/base/saved.h"
#include "store/commit/aside.h"
#include "store/commit/origin.h"

typedef enum replace_kind {
    REPLACE_SAVE, /* a game saves another owner here */
    REPLACE_EDIT,
    REPLACE_RESTORE,
    REPLACE_COPY
} replace_kind;

/* A current save that is about to be replaced. */
typedef struct replace_target {
    const svl_raw_store *raw_store;
    const char *owner;
    svl_arena arena;
    svl_status found; /* SVL_OK, SVL_NOT_FOUND or SVL_DAMAGED */
    bool is_intact;   /* it was found, and none of its roots is damaged */
    svl_saved old;    /* all zeros unless it was found */
} replace_target;

/* Reads the current save. Whatever it returns, the caller frees the target's arena. */
static svl_status replace_begin(replace_target *target, const svl_raw_store *raw_store,
                                const char *owner, svl_error *error)
{
    svl_saved old;
    svl_error cause;
    memset(target, 0, sizeof *target);
    target->raw_store = raw_store;
    target->owner = owner;
    target->arena = svl_arena_with(raw_store->allocator);
    target->found = svl_raw_store_read(raw_store, owner, "", NULL, &old, &target->arena, &cause);
    if (svl_is_unreadable(target->found))
        return SVL_OK;
    if (target->found != SVL_OK)
        return svl_pass_error(target->found, &cause, error);
    target->old = old;
    const svl_status checked = svl_raw_store_check(raw_store, &old, NULL);
    target->is_intact = checked == SVL_OK;
    return checked == SVL_NO_MEMORY ? svl_error_no_memory(error) : SVL_OK;
}

/* Sets `saved` to one of the target's copies, or to NULL if that is missing or damaged. */
static svl_status replace_read_copy(replace_target *target, const char *copy, const char *root,
                                    const svl_saved **saved, svl_error *error)
{
    svl_saved *const made = (svl_saved *)svl_arena_zeros(&target->arena, 1, sizeof *made);
    svl_error cause;
    const svl_status status = made ? svl_raw_store_read(target->raw_store, target->owner, copy,
                                                        root, made, &target->arena, &cause)
                                   : svl_error_no_memory(&cause);
    *saved = status == SVL_OK ? made : NULL;
    return svl_is_unreadable(status) ? SVL_OK : svl_pass_error(status, &cause, error);
}

/* Whether SVL_COPY_PREVIOUS may hold the game's latest progress. It may once the current save has
 * been lost or edited, or replaced by an older save or by another playthrough's. */
static bool replace_may_be_latest(const replace_target *target, const svl_head *previous)
{
    const svl_head *const current = &target->old.head;
    if (!target->is_intact)
        return true;
    return !svl_origin_has(&previous->id, SVL_ORIGIN_EDIT) &&
           (svl_origin_has(&current->id, SVL_ORIGIN_EDIT) ||
            current->saved_at < previous->saved_at ||
            !svl_origin_same_playthrough(&current->id, &previous->id));
}

/* Sets SVL_COPY_PREVIOUS aside if it may hold the latest progress, unless it equals `saved`. */
static svl_status replace_protect_previous(replace_target *target, const svl_saved *saved,
                                           svl_error *error)
{
    const svl_saved *previous = NULL;
    svl_name_text name;
    const svl_status status = replace_read_copy(target, SVL_COPY_PREVIOUS, NULL, &previous, error);
    if (!previous || !replace_may_be_latest(target, &previous->head) ||
        svl_saved_equal(previous, saved))
        return status;
    return svl_aside_keep(target->raw_store, target->owner, SVL_COPY_PREVIOUS, previous, name,
                          error);
}

/* Writes the current save, and leaves the owner only the checkpoints of that save's playthrough. */
static svl_status replace_commit(const replace_target *target, const svl_saved *saved,
                                 const svl_save_change *change, svl_error *error)
{
    const svl_raw_store *const raw_store = target->raw_store;
    const bool is_new_playthrough = svl_changes_playthrough(change);
    svl_saved next = *saved;
    if (!is_new_playthrough)
        svl_origin_follow(&next.head.id, change->old_id);
    else if (change->old_id)
        svl_origin_add(&next.head.id, SVL_ORIGIN_CERTAIN);
    svl_status status = is_new_playthrough
                            ? svl_aside_move_checkpoints(raw_store, target->owner, change, error)
                            : SVL_OK;
    /* If the old save could not be read, no id is expected, and the backend keeps its bytes. */
    if (status == SVL_OK)
        status =
            svl_raw_store_write(raw_store, target->owner, "", &next,
                                target->found == SVL_DAMAGED ? NULL : &target->old.head.id, error);
    /* This runs after a failure too, so that the save which stayed gets its checkpoints back. It
     * runs for every restore, which may be finishing an earlier one that was cut off. */
    if (is_new_playthrough || change->needs_certainty)
        svl_aside_return_checkpoints(raw_store, target->owner);
    return status;
}

/* Exchanges the current save with SVL_COPY_REPLACED, as undoing a restore does. The old save waits
 * under a third name until the commit has succeeded, so that a failed command can be repeated. */
static svl_status replace_exchange(const replace_target *target, const svl_saved *old,
                                   const svl_saved *replaced, const svl_saved *saved,
                                   const svl_save_change *change, svl_error *error)
{
    const svl_raw_store *const raw_store = target->raw_store;
    svl_name_text waiting;
    svl_status status =
        svl_aside_keep(raw_store, target->owner, SVL_COPY_REPLACED, old, waiting, error);
    if (status == SVL_OK)
        status = replace_commit(target, saved, change, error);
    /* The rest only tidies up, so the command succeeds even if it fails. */
    if (status == SVL_OK && svl_raw_store_write(raw_store, target->owner, SVL_COPY_REPLACED, old,
                                                &replaced->head.id, NULL) == SVL_OK)
        svl_raw_store_erase(raw_store, target->owner, waiting, NULL);
    return status;
}

static svl_status replace_keep_and_commit(replace_target *target, const svl_saved *saved,
                                          replace_kind kind, const svl_save_change *change,
                                          svl_error *error)
{
    const svl_raw_store *const raw_store = target->raw_store;
    const bool is_backup = target->is_intact && (kind == REPLACE_SAVE || kind == REPLACE_EDIT);
    const char *const copy = is_backup           ? SVL_COPY_PREVIOUS
                             : target->is_intact ? SVL_COPY_REPLACED
                                                 : SVL_COPY_DAMAGED;
    const bool is_repeat = svl_saved_equal(&target->old, saved);
    const svl_saved *kept = NULL;
    svl_saved old = target->old;
    /* The old save's checkpoints are about to be set aside. A restore of that save must undo this,
     * and a restore sets checkpoints aside only if both playthroughs are certain. */
    if (svl_changes_playthrough(change))
        svl_origin_add(&old.head.id, SVL_ORIGIN_CERTAIN);
    svl_status status = SVL_OK;
    if (is_repeat || !is_backup)
        status = replace_read_copy(target, copy, is_repeat ? "" : NULL, &kept, error);
    if (status != SVL_OK)
        return status;
    /* A repeated command must not overwrite the copy that it made the first time. But within one
     * playthrough, each of a game's saves makes a backup, even if nothing has changed. */
    if (is_repeat && kept &&
        (kind != REPLACE_SAVE || !svl_origin_same_playthrough(&kept->head.id, &saved->head.id)))
        return replace_commit(target, saved, change, error);
    if (kept && strcmp(copy, SVL_COPY_REPLACED) == 0 && svl_saved_equal(kept, saved))
        return replace_exchange(target, &old, kept, saved, change, error);
    status = is_backup ? svl_raw_store_write(raw_store, target->owner, copy, &old, NULL, error)
                       : svl_aside_replace(raw_store, target->owner, copy, &old, error);
    return status == SVL_OK ? replace_commit(target, saved, change, error) : status;
}

/* Makes `saved` the current save. */
static svl_status replace_current(replace_target *target, const svl_saved *saved, replace_kind kind,
                                  svl_error *error)
{
    const svl_save_change change = {target->found == SVL_OK ? &target->old.head.id : NULL,
                                    &saved->head.id, kind == REPLACE_RESTORE};
    const svl_status status =
        target->is_intact ? SVL_OK : replace_protect_previous(target, saved, error);
    if (status != SVL_OK)
        return status;
    return target->found == SVL_OK ? replace_keep_and_commit(target, saved, kind, &change, error)
                                   : replace_commit(target, saved, &change, error);
}

/* ---- Saving from a game ---- */

svl_status svl_raw_store_replace(const svl_raw_store *raw_store, const char *owner,
                                 const svl_saved *saved, const svl_id *migrated, svl_error *error)
{
    replace_target target;
    svl_saved next = *saved;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    if (status == SVL_OK && target.found == SVL_OK && svl_id_equal(&target.old.head.id, migrated))
        status =
            svl_raw_store_keep(raw_store, owner, SVL_COPY_MIGRATION, migrated, &target.old, error);
    if (status == SVL_OK) {
        next.head.saved_at = svl_raw_store_time(raw_store);
        status = replace_current(&target, &next, REPLACE_SAVE, error);
    }
    svl_arena_free(&target.arena);
    return status;
}

svl_status svl_raw_store_protect_copies(const svl_raw_store *raw_store, const char *owner,
                                        const svl_saved *saved, svl_error *error)
{
    const svl_save_change change = {NULL, &saved->head.id,
                                    !svl_origin_has(&saved->head.id, SVL_ORIGIN_CERTAIN)};
    replace_target target;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    /* If a save has appeared in the meantime, the caller's commit finds out whose it is. */
    if (status == SVL_OK && target.found == SVL_NOT_FOUND) {
        status = replace_protect_previous(&target, saved, error);
        if (status == SVL_OK)
            status = svl_aside_move_checkpoints(raw_store, owner, &change, error);
    }
    svl_arena_free(&target.arena);
    return status;
}

/* ---- Editing one root ---- */

static svl_status replace_check_edit(const replace_target *target, const char *root,
                                     const svl_blob *blob, const svl_blob *replaces,
                                     svl_error *error)
{
    const svl_blob *const stored = svl_saved_find(&target->old, root);
    if (target->found == SVL_DAMAGED)
        return svl_error_set(error, SVL_DAMAGED,
                             "the save of '%s' is damaged: restore or delete it", target->owner);
    if (!blob && target->found == SVL_NOT_FOUND)
        return svl_error_set(error, SVL_NOT_FOUND, "'%s' has no save", target->owner);
    if (!blob && !stored)
        return svl_error_set(error, SVL_NOT_FOUND, "it has no root '%s'", root);
    if (blob && replaces &&
        !(stored && (svl_blob_equal(stored, replaces) || svl_blob_equal(stored, blob))))
        return svl_error_set(error, SVL_CONFLICT, "the root '%.300s' has %s since it was read",
                             root, stored ? "changed" : "been deleted");
    return SVL_OK;
}

static svl_status replace_apply_edit(replace_target *target, const char *root, const svl_blob *blob,
                                     svl_error *error)
{
    const svl_saved *const old = &target->old;
    svl_blob *const blobs =
        (svl_blob *)svl_arena_zeros(&target->arena, old->count + 1, sizeof *blobs);
    if (!blobs)
        return svl_error_no_memory(error);
    svl_saved saved = {old->head, blobs, 0};
    if (blob)
        blobs[saved.count++] = (svl_blob){root, blob->data ? blob->data : "", blob->size};
    for (size_t i = 0; i < old->count; i++)
        if (strcmp(old->blobs[i].root, root) != 0)
            blobs[saved.count++] = old->blobs[i];
    svl_status status = SVL_OK;
    if (target->found != SVL_OK) {
        saved.head.group = "";
        status = svl_origin_start(&saved.head.id, error);
    }
    const bool is_repeat = target->found == SVL_OK && svl_saved_equal(old, &saved);
    if (!is_repeat)
        svl_origin_add(&saved.head.id, SVL_ORIGIN_EDIT);
    saved.head.saved_at = svl_raw_store_time(target->raw_store);
    if (status == SVL_OK && target->is_intact && !is_repeat)
        status = replace_protect_previous(target, old, error);
    return status == SVL_OK ? replace_current(target, &saved, REPLACE_EDIT, error) : status;
}

/* Sets one root to `blob`, or removes it if that is NULL. `replaces` is as in svl_raw_store_put. */
static svl_status replace_root(const svl_raw_store *raw_store, const char *owner, const char *root,
                               const svl_blob *blob, const svl_blob *replaces, svl_error *error)
{
    if (svl_name_check(root, "root", error) != SVL_OK)
        return SVL_INVALID;
    if (root[0] == '\0')
        return svl_error_set(error, SVL_INVALID, "the root's name is empty");
    replace_target target;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    if (status == SVL_OK)
        status = replace_check_edit(&target, root, blob, replaces, error);
    if (status == SVL_OK)
        status = replace_apply_edit(&target, root, blob, error);
    svl_arena_free(&target.arena);
    return status;
}

svl_status svl_raw_store_put(const svl_raw_store *raw_store, const char *owner,
                             const svl_blob *blob, const svl_blob *replaces, svl_error *error)
{
    return replace_root(raw_store, owner, blob->root, blob, replaces, error);
}

svl_status svl_raw_store_remove(const svl_raw_store *raw_store, const char *owner, const char *root,
                                svl_error *error)
{
    return replace_root(raw_store, owner, root, NULL, NULL, error);
}

/* ---- Restoring and copying ---- */

svl_status svl_raw_store_restore(const svl_raw_store *raw_store, const char *owner,
                                 const char *copy, svl_error *error)
{
    replace_target target;
    svl_saved saved;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    if (status == SVL_OK)
        status = svl_aside_read(raw_store, owner, copy, NULL, &saved, &target.arena, error);
    if (status == SVL_OK)
        status = svl_raw_store_check(raw_store, &saved, error);
    if (status == SVL_OK)
        status = replace_current(&target, &saved, REPLACE_RESTORE, error);
    svl_arena_free(&target.arena);
    return status;
}

/* One owner that is being copied. */
typedef struct replace_source {
    const svl_raw_store *raw_store;
    const char *owner;
    svl_id stored; /* the id of its current save */
    svl_id copied; /* the origin that the current save gets in the target */
} replace_source;

/* A damaged copy is not copied, since it might replace a good one. */
static svl_status replace_copy_one(const replace_source *source, const char *copy,
                                   const replace_target *target, svl_error *error)
{
    const svl_raw_store *const from = source->raw_store;
    svl_arena arena = svl_arena_with(from->allocator);
    svl_saved saved;
    svl_error cause;
    svl_status status = svl_raw_store_read(from, source->owner, copy, NULL, &saved, &arena, &cause);
    if (status == SVL_OK)
        status = svl_raw_store_check(from, &saved, &cause);
    if (svl_is_unreadable(status) || status == SVL_TRUNCATED || status == SVL_NOT_A_RECORD) {
        status = SVL_OK;
    } else if (status == SVL_OK) {
        if (svl_origin_same_playthrough(&saved.head.id, &source->stored))
            svl_origin_follow(&saved.head.id, &source->copied);
        status = svl_aside_replace(target->raw_store, target->owner, copy, &saved, &cause);
    }
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}

/* A save that is copied over another starts a new playthrough there, even if both began alike, as
 * two games do that start from one template. */
static svl_status replace_copy_current(replace_source *source, replace_target *target,
                                       svl_error *error)
{
    svl_saved saved;
    svl_status status = svl_raw_store_read(source->raw_store, source->owner, "", NULL, &saved,
                                           &target->arena, error);
    if (status != SVL_OK)
        return status;
    source->stored = source->copied = saved.head.id;
    if (target->found == SVL_OK && saved.head.saved_at == target->old.head.saved_at &&
        svl_saved_equal(&saved, &target->old))
        source->copied = target->old.head.id;
    else if (target->found != SVL_NOT_FOUND)
        status = svl_origin_start(&source->copied, error);
    svl_origin_follow(&saved.head.id, &source->copied);
    return status == SVL_OK ? replace_current(target, &saved, REPLACE_COPY, error) : status;
}

svl_status svl_raw_store_copy(const svl_raw_store *from, const char *from_owner,
                              const svl_raw_store *to, const char *to_owner, svl_error *error)
{
    if (svl_name_check(from_owner, "slot", error) != SVL_OK)
        return SVL_INVALID;
    replace_source source = {from, from_owner, {{0}}, {{0}}};
    replace_target target;
    svl_slots copies = {NULL, 0};
    svl_status status = replace_begin(&target, to, to_owner, error);
    if (status == SVL_OK)
        status = svl_raw_store_list(from, from_owner, &copies, &target.arena, error);
    if (status == SVL_OK)
        status = replace_copy_current(&source, &target, error);
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++) {
        const char *const copy = copies.items[i].name;
        if (strcmp(copy, SVL_COPY_REPLACED) != 0 && !svl_copy_is_damaged(copy))
            status = replace_copy_one(&source, copy, &target, error);
    }
    svl_arena_free(&target.arena);
    return status;
}
