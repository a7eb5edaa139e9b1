/* A committer is one owner on the backend's side: its lease, what is stored of it, and what has to
 * happen around its next commit. Only the thread that is running the store's jobs uses it. */
#ifndef SVL_STORE_COMMIT_COMMITTER_H
#define SVL_STORE_COMMIT_COMMITTER_H

#include "store/commit/snapshot.h"

typedef struct svl_rotation {
    svl_name_text prefix;
    unsigned count;
    unsigned next;  /* the slot to write next, from 1; or 0 until the oldest has been found */
    unsigned last;  /* the slot that was written last, or 0 */
    bool is_behind; /* the owner has saved something that no slot has yet */
} svl_rotation;

typedef struct svl_committer {
    svl_store_context *context;
    const char *name; /* NULL for a temporary owner */
    svl_id holder;  /* of the lease; all zeros for the global roots, which many servers may read */
    bool has_lease; /* it was taken, and has not been released; it may have been lost */
    double leased_at; /* by the steady clock, when it was last asked for with success */

    /* The last save that is known to be stored. In a conflict, that is the game's side. A temporary
     * owner stores nothing, and only compares its next save with this one. */
    svl_snapshot *stored;
    svl_entries *entries; /* of the game's values; NULL unless they have or may get any */
    bool needs_migration_copy;
    bool is_missing;    /* there was no current save to load, but there are copies */
    bool has_committed; /* the stored save is one that this committer wrote */
    bool has_listed_copies;
    svl_id history_id;  /* the last save that it added to the history */
    svl_id conflict_id; /* in a conflict, the suffix of the copy that saves go to; else zeros */
    bool has_recreated; /* the other side deleted the save, and this side has taken its place */
    bool
        has_failed_trade; /* the conflict's side holds half of a trade, so never takes that place */

    /* Commit ids count up from `first_id`, which is random and also names the playthrough. While
     * `is_in_doubt`, the backend may hold something other than `stored`: the commits from the
     * serial `first_in_doubt` on have failed, but any of them may have been applied. */
    svl_id first_id;
    uint64_t serial;
    uint64_t first_in_doubt;
    bool is_in_doubt;

    /* The id of SVL_COPY_PREVIOUS if that differs from `stored` only in the roots that are marked
     * here, so that the next backup need write only those. Otherwise the id is all zeros. */
    svl_id backup_id;
    bool *stale_in_backup;

    /* What svl_load leaves for later saves: unknown roots to replace the stored ones, and the id of
     * the last save that it had to migrate. */
    svl_unknown_roots loaded_unknown;
    bool replaces_unknown;
    svl_id migrated_id;

    svl_rotation rotation;
} svl_committer;

typedef struct svl_outcome {
    svl_status status;
    svl_error error;
    bool had_changes;
    svl_error backup; /* its status is SVL_OK unless SVL_COPY_PREVIOUS could not be written */
} svl_outcome;

/* One owner's part in a commit. The caller sets the first four members. */
typedef struct svl_change {
    struct svl_change *next; /* the part of another owner, or NULL */
    svl_committer *committer;
    svl_snapshot *draft;
    svl_outcome *outcome;

    svl_saved new_save;
    svl_saved old_save;
    svl_commit commit;
    svl_id expected;
    svl_error backup; /* SVL_CONFLICT until `old_save` is backed up, or if it is not current */
} svl_change;

/* `committer` must be all zeros, and `arena` and `name` must outlive it. Call svl_committer_end
 * even if this fails. */
svl_status svl_committer_begin(svl_committer *committer, svl_store_context *context,
                               const char *name, svl_arena *arena, svl_error *error);
void svl_committer_end(svl_committer *committer);

/* Takes or renews the lease, if there is one. Releasing cannot fail, since a lease also expires. */
svl_status svl_committer_lease(svl_committer *committer, svl_error *error);
void svl_committer_release(svl_committer *committer);

/* Starts afresh from `stored`, the current save as it was just read, and takes ownership of it. */
void svl_committer_reset(svl_committer *committer, svl_snapshot *stored, bool is_migrated,
                         bool is_missing);

/* Notes that the owner's values now come from `source`, and takes over its unknown roots and
 * its entries. */
void svl_committer_load(svl_committer *committer, svl_snapshot *source, bool is_migrated);

/* May give a draft the memory of a large stored root to encode into, so that the two are not in
 * memory at once. No save may be under way, and every draft must then include that root until one
 * has been committed. */
void svl_committer_lend(svl_committer *committer, size_t root, svl_buffer *record);

/* Commits the roots of `draft` and the entries that differ from the stored save. If none does,
 * `verifies` asks for a check that the save is still stored. The draft is left holding buffers to
 * reuse. */
void svl_committer_save(svl_committer *committer, svl_snapshot *draft, bool verifies,
                        svl_outcome *outcome);

/* Commits the drafts of the owners of a trade, all or none. If one has a conflict, or the trade
 * `is_broken` by the loss of an owner, then each has a conflict. Returns whether they are past the
 * trade in either way, so that each may save by itself again. */
bool svl_committer_save_together(svl_change *changes, bool is_broken);

/* Only finds out whether svl_committer_save would write anything. */
void svl_committer_rehearse(svl_committer *committer, svl_snapshot *draft, svl_outcome *outcome);

/* Writes the stored save, with the draft's changes, over another slot. */
svl_status svl_committer_save_as(svl_committer *committer, svl_snapshot *draft, const char *slot,
                                 svl_error *error);

/* Writes the stored save as a checkpoint, so it comes after svl_committer_save. */
svl_status svl_committer_checkpoint(svl_committer *committer, const char *name, svl_error *error);

#endif
