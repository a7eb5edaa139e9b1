/* Whatever replaces a current save first keeps the old one as a copy, and then writes only if the
 * old one is still current. At every step, each save that existed before is stored somewhere. The
 * one exception is SVL_COPY_PREVIOUS, which the next backup may overwrite. */
#include "store/commit/replace.h"

#include "store/base/marker.h"
#include "store/commit/aside.h"
#include "store/commit/origin.h"
#include "store/commit/save_edit.h"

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
    svl_status found;   /* SVL_OK, SVL_NOT_FOUND or SVL_DAMAGED */
    bool is_intact;     /* it was found, and none of its roots is damaged */
    svl_whole_save old; /* all zeros unless it was found */
} replace_target;

/* Reads the current save. Whatever it returns, the caller frees the target's arena. */
static svl_status replace_begin(replace_target *target, const svl_raw_store *raw_store,
                                const char *owner, svl_error *error)
{
    svl_whole_save old;
    svl_error cause;
    memset(target, 0, sizeof *target);
    target->raw_store = raw_store;
    target->owner = owner;
    target->arena = svl_arena_with(raw_store->allocator);
    target->found = svl_whole_save_read(raw_store, owner, "", &old, &target->arena, &cause);
    if (svl_is_unreadable(target->found))
        return SVL_OK;
    if (target->found != SVL_OK)
        return svl_pass_error(target->found, &cause, error);
    target->old = old;
    const svl_status checked = svl_whole_save_check(raw_store, &old, &cause);
    target->is_intact = checked == SVL_OK;
    return svl_is_unsound(checked) ? SVL_OK : svl_pass_error(checked, &cause, error);
}

/* Sets `save` to one of the target's copies, or with `is_head` to its head alone; or to NULL if
 * that is missing or damaged. */
static svl_status replace_read_copy(replace_target *target, const char *copy, bool is_head,
                                    const svl_whole_save **save, svl_error *error)
{
    const svl_raw_store *const raw_store = target->raw_store;
    svl_arena *const arena = &target->arena;
    svl_whole_save *const made = (svl_whole_save *)svl_arena_zeros(arena, 1, sizeof *made);
    if (!made)
        return svl_error_no_memory(error);
    svl_error cause;
    const svl_status status =
        is_head
            ? svl_raw_store_read(raw_store, target->owner, copy, "", &made->saved, arena, &cause)
            : svl_whole_save_read(raw_store, target->owner, copy, made, arena, &cause);
    *save = status == SVL_OK ? made : NULL;
    return svl_is_unreadable(status) ? SVL_OK : svl_pass_error(status, &cause, error);
}

/* Whether SVL_COPY_PREVIOUS may hold the game's latest progress. It may once the current save has
 * been lost or edited, or replaced by an older save or by another playthrough's. */
static bool replace_may_be_latest(const replace_target *target, const svl_head *previous)
{
    const svl_head *const current = &target->old.saved.head;
    if (!target->is_intact)
        return true;
    return !svl_origin_has(&previous->id, SVL_ORIGIN_EDIT) &&
           (svl_origin_has(&current->id, SVL_ORIGIN_EDIT) ||
            current->saved_at < previous->saved_at ||
            !svl_origin_same_playthrough(&current->id, &previous->id));
}

/* Sets SVL_COPY_PREVIOUS aside if it may hold the latest progress, unless it equals `save`. */
static svl_status replace_protect_previous(replace_target *target, const svl_whole_save *save,
                                           svl_error *error)
{
    const svl_whole_save *previous = NULL;
    svl_name_text name;
    const svl_status status = replace_read_copy(target, SVL_COPY_PREVIOUS, false, &previous, error);
    if (!previous || !replace_may_be_latest(target, &previous->saved.head) ||
        svl_whole_save_equal(previous, save))
        return status;
    return svl_aside_keep(target->raw_store, target->owner, SVL_COPY_PREVIOUS, previous, name,
                          error);
}

/* Writes the current save, and leaves the owner only the checkpoints of that save's playthrough. */
static svl_status replace_commit(const replace_target *target, const svl_whole_save *save,
                                 const svl_save_change *change, svl_error *error)
{
    const svl_raw_store *const raw_store = target->raw_store;
    const bool is_new_playthrough = svl_changes_playthrough(change);
    svl_whole_save next = *save;
    if (!is_new_playthrough)
        svl_origin_follow(&next.saved.head.id, change->old_id);
    else if (change->old_id)
        svl_origin_add(&next.saved.head.id, SVL_ORIGIN_CERTAIN);
    svl_status status = is_new_playthrough
                            ? svl_aside_move_checkpoints(raw_store, target->owner, change, error)
                            : SVL_OK;
    /* If the old save could not be read, no id is expected, and the backend keeps its bytes. */
    if (status == SVL_OK)
        status = svl_whole_save_write(
            raw_store, target->owner, "", &next,
            target->found == SVL_DAMAGED ? NULL : &target->old.saved.head.id, error);
    /* This runs after a failure too, so that the save which stayed gets its checkpoints back. It
     * runs for every restore, which may be finishing an earlier one that was cut off. */
    if (is_new_playthrough || change->needs_certainty)
        svl_aside_return_checkpoints(raw_store, target->owner);
    return status;
}

/* Exchanges the current save with SVL_COPY_REPLACED, as undoing a restore does. The old save waits
 * under a third name until the commit has succeeded, so that a failed command can be repeated. */
static svl_status replace_exchange(const replace_target *target, const svl_whole_save *old,
                                   const svl_whole_save *replaced, const svl_whole_save *save,
                                   const svl_save_change *change, svl_error *error)
{
    const svl_raw_store *const raw_store = target->raw_store;
    svl_name_text waiting;
    svl_status status =
        svl_aside_keep(raw_store, target->owner, SVL_COPY_REPLACED, old, waiting, error);
    if (status == SVL_OK)
        status = replace_commit(target, save, change, error);
    /* The rest only tidies up, so the command succeeds even if it fails. */
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_whole_save waited;
    if (status == SVL_OK &&
        svl_whole_save_read(raw_store, target->owner, waiting, &waited, &arena, NULL) == SVL_OK &&
        svl_whole_save_write(raw_store, target->owner, SVL_COPY_REPLACED, &waited,
                             &replaced->saved.head.id, NULL) == SVL_OK)
        svl_raw_store_erase(raw_store, target->owner, waiting, NULL);
    svl_arena_free(&arena);
    return status;
}

static svl_status replace_keep_and_commit(replace_target *target, const svl_whole_save *save,
                                          replace_kind kind, const svl_save_change *change,
                                          svl_error *error)
{
    const svl_raw_store *const raw_store = target->raw_store;
    const bool is_backup = target->is_intact && (kind == REPLACE_SAVE || kind == REPLACE_EDIT);
    const char *const copy = is_backup           ? SVL_COPY_PREVIOUS
                             : target->is_intact ? SVL_COPY_REPLACED
                                                 : SVL_COPY_DAMAGED;
    const bool is_repeat = svl_whole_save_equal(&target->old, save);
    const svl_whole_save *kept = NULL;
    svl_whole_save old = target->old;
    /* The old save's checkpoints are about to be set aside. A restore of that save must undo this,
     * and a restore sets checkpoints aside only if both playthroughs are certain. */
    if (svl_changes_playthrough(change))
        svl_origin_add(&old.saved.head.id, SVL_ORIGIN_CERTAIN);
    svl_status status = SVL_OK;
    if (is_repeat || !is_backup)
        status = replace_read_copy(target, copy, is_repeat, &kept, error);
    if (status != SVL_OK)
        return status;
    /* A repeated command must not overwrite the copy that it made the first time. But within one
     * playthrough, each of a game's saves makes a backup, even if nothing has changed. */
    if (is_repeat && kept &&
        (kind != REPLACE_SAVE ||
         !svl_origin_same_playthrough(&kept->saved.head.id, &save->saved.head.id)))
        return replace_commit(target, save, change, error);
    if (kept && strcmp(copy, SVL_COPY_REPLACED) == 0 && svl_whole_save_equal(kept, save))
        return replace_exchange(target, &old, kept, save, change, error);
    status = is_backup ? svl_whole_save_write(raw_store, target->owner, copy, &old, NULL, error)
                       : svl_aside_replace(raw_store, target->owner, copy, &old, error);
    return status == SVL_OK ? replace_commit(target, save, change, error) : status;
}

/* Makes `save` the current save. */
static svl_status replace_current(replace_target *target, const svl_whole_save *save,
                                  replace_kind kind, svl_error *error)
{
    const svl_save_change change = {target->found == SVL_OK ? &target->old.saved.head.id : NULL,
                                    &save->saved.head.id, kind == REPLACE_RESTORE};
    const svl_status status =
        target->is_intact ? SVL_OK : replace_protect_previous(target, save, error);
    if (status != SVL_OK)
        return status;
    return target->found == SVL_OK ? replace_keep_and_commit(target, save, kind, &change, error)
                                   : replace_commit(target, save, &change, error);
}

/* ---- Saving from a game ---- */

svl_status svl_raw_store_replace(const svl_raw_store *raw_store, const char *owner,
                                 const svl_whole_save *save, const svl_id *migrated,
                                 svl_error *error)
{
    replace_target target;
    svl_whole_save next = *save;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    if (status == SVL_OK && target.found == SVL_OK &&
        svl_id_equal(&target.old.saved.head.id, migrated))
        status =
            svl_whole_save_keep(raw_store, owner, SVL_COPY_MIGRATION, migrated, &target.old, error);
    if (status == SVL_OK) {
        next.saved.head.saved_at = svl_raw_store_time(raw_store);
        status = replace_current(&target, &next, REPLACE_SAVE, error);
    }
    svl_arena_free(&target.arena);
    return status;
}

svl_status svl_raw_store_protect_copies(const svl_raw_store *raw_store, const char *owner,
                                        const svl_whole_save *save, svl_error *error)
{
    const svl_save_change change = {NULL, &save->saved.head.id,
                                    !svl_origin_has(&save->saved.head.id, SVL_ORIGIN_CERTAIN)};
    replace_target target;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    /* If a save has appeared in the meantime, the caller's commit finds out whose it is. */
    if (status == SVL_OK && target.found == SVL_NOT_FOUND) {
        status = replace_protect_previous(&target, save, error);
        if (status == SVL_OK)
            status = svl_aside_move_checkpoints(raw_store, owner, &change, error);
    }
    svl_arena_free(&target.arena);
    return status;
}

/* ---- Editing one root ---- */

static svl_status replace_apply_edit(replace_target *target, const svl_save_edit *edit,
                                     svl_error *error)
{
    const svl_whole_save *const old = &target->old;
    if (target->found == SVL_DAMAGED)
        return svl_error_set(error, SVL_DAMAGED,
                             "the save of '%s' is damaged: restore or delete it", target->owner);
    if (!edit->blob && target->found == SVL_NOT_FOUND)
        return svl_error_set(error, SVL_NOT_FOUND, "'%s' has no save", target->owner);
    svl_whole_save save;
    svl_head *const head = &save.saved.head;
    svl_status status = svl_save_edit_apply(edit, old, &save, &target->arena, error);
    if (status == SVL_OK && target->found != SVL_OK) {
        head->group = "";
        status = svl_origin_start(&head->id, error);
    }
    if (status != SVL_OK)
        return status;
    const bool is_repeat = target->found == SVL_OK && svl_whole_save_equal(old, &save);
    if (!is_repeat)
        svl_origin_add(&head->id, SVL_ORIGIN_EDIT);
    head->saved_at = svl_raw_store_time(target->raw_store);
    if (target->is_intact && !is_repeat)
        status = replace_protect_previous(target, old, error);
    return status == SVL_OK ? replace_current(target, &save, REPLACE_EDIT, error) : status;
}

/* Sets one root to `blob`, or removes it if that is NULL. `replaces` is as in svl_raw_store_put. */
static svl_status replace_root(const svl_raw_store *raw_store, const char *owner, const char *root,
                               const svl_blob *blob, const svl_blob *replaces, svl_error *error)
{
    const svl_save_edit edit = {root, blob, replaces};
    if (svl_name_check(root, "root", error) != SVL_OK)
        return SVL_INVALID;
    if (root[0] == '\0')
        return svl_error_set(error, SVL_INVALID, "the root's name is empty");
    replace_target target;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    if (status == SVL_OK)
        status = replace_apply_edit(&target, &edit, error);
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
    svl_whole_save save;
    svl_status status = replace_begin(&target, raw_store, owner, error);
    if (status == SVL_OK)
        status = svl_whole_save_read(raw_store, owner,
                                     svl_aside_find(raw_store, owner, copy, &target.arena), &save,
                                     &target.arena, error);
    if (status == SVL_OK)
        status = svl_whole_save_check(raw_store, &save, error);
    if (status == SVL_OK)
        status = replace_current(&target, &save, REPLACE_RESTORE, error);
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
    svl_whole_save save;
    svl_error cause;
    svl_status status = svl_whole_save_read(from, source->owner, copy, &save, &arena, &cause);
    if (status == SVL_OK)
        status = svl_whole_save_check(from, &save, &cause);
    if (svl_is_unreadable(status) || status == SVL_TRUNCATED || status == SVL_NOT_A_RECORD) {
        status = SVL_OK;
    } else if (status == SVL_OK) {
        if (svl_origin_same_playthrough(&save.saved.head.id, &source->stored))
            svl_origin_follow(&save.saved.head.id, &source->copied);
        status = svl_aside_replace(target->raw_store, target->owner, copy, &save, &cause);
    }
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}

/* A save that is copied over another starts a new playthrough there, even if both began alike, as
 * two games do that start from one template. */
static svl_status replace_copy_current(replace_source *source, replace_target *target,
                                       svl_error *error)
{
    svl_whole_save save;
    svl_status status =
        svl_whole_save_read(source->raw_store, source->owner, "", &save, &target->arena, error);
    /* Markers do not show damage, so a damaged entry could pass for the target's sound one. */
    if (status == SVL_OK && svl_saved_has_markers(&save.saved))
        status = svl_whole_save_check(source->raw_store, &save, error);
    if (status != SVL_OK)
        return status;
    source->stored = source->copied = save.saved.head.id;
    if (target->found == SVL_OK && save.saved.head.saved_at == target->old.saved.head.saved_at &&
        svl_whole_save_equal(&save, &target->old))
        source->copied = target->old.saved.head.id;
    else if (target->found != SVL_NOT_FOUND)
        status = svl_origin_start(&source->copied, error);
    svl_origin_follow(&save.saved.head.id, &source->copied);
    return status == SVL_OK ? replace_current(target, &save, REPLACE_COPY, error) : status;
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
