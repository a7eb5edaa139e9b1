/* One owner on the backend's side: its lease, what is stored of it, and what has to happen around
 * the next commit. Whichever thread runs the store's jobs uses it. */
#ifndef SVL_STORE_COMMIT_COMMITTER_H
#define SVL_STORE_COMMIT_COMMITTER_H

#include "store/commit/snapshot.h"

typedef struct svl_rotation {
    svl_name_text prefix;
    unsigned count;
    unsigned next; /* the slot to write, from 1; or 0 until the oldest has been found */
    unsigned last; /* the slot that was written last, or 0 */
    bool is_behind;
} svl_rotation;

typedef struct svl_committer {
    svl_store_context *context;
    const char *name; /* NULL for a temporary owner */
    svl_id holder;    /* all zeros for the global roots, which many servers may read at once */

    /* The last save that is known to be stored. In a conflict that is the game's side, and for a
     * temporary owner it is only what the next is compared with. */
    svl_snapshot *stored;
    bool needs_migration_copy;
    bool is_missing;    /* there was no current save to load, but there are copies */
    bool has_committed; /* the stored save is one that this committer wrote */
    bool has_listed_copies;
    svl_id conflict;  /* the suffix of the copy that saves go to, or all zeros */
    bool is_refilled; /* the other side had deleted the save, and this side has taken its place */

    /* Commit ids count up from a random one, which also holds the playthrough. Those from
     * `first_unsure` on failed, but any of them may have been applied. */
    svl_id first_id;
    uint64_t serial;
    uint64_t first_unsure;
    bool is_unsure;

    /* The previous generation's id, if it differs from `stored` only in the roots marked here. */
    svl_id backup;
    bool *backup_lacks;

    /* What svl_load brought: roots to replace the stored foreign ones, and the id of the last save
     * that it had to migrate. */
    svl_foreign loaded_foreign;
    bool has_loaded;
    svl_id loaded_migrated;

    svl_rotation rotation;
} svl_committer;

typedef struct svl_outcome {
    svl_status status;
    svl_error error;
    bool had_changes;
    svl_error backup; /* its status is SVL_OK unless the previous generation could not be kept */
} svl_outcome;

/* `committer` is cleared, and `arena` and `name` outlive it. End it even if this fails. */
svl_status svl_committer_begin(svl_committer *committer, svl_store_context *context,
                               const char *name, svl_arena *arena, svl_error *error);
void svl_committer_end(svl_committer *committer);

/* Takes or renews the lease, where there is one. One that cannot be released ends by itself. */
svl_status svl_committer_lease(const svl_committer *committer, svl_error *error);
void svl_committer_release(const svl_committer *committer);

/* Starts afresh from the current save, and takes the snapshot. */
void svl_committer_reset(svl_committer *committer, svl_snapshot *stored, bool is_migrated,
                         bool is_missing);

/* Notes that the owner's values now come from `source`, and takes its foreign roots. */
void svl_committer_load(svl_committer *committer, svl_snapshot *source, bool is_migrated);

/* Commits what differs from the stored save. If nothing does, `confirms` checks that the save is
 * still stored. The draft is left holding buffers to reuse. */
void svl_committer_save(svl_committer *committer, svl_snapshot *draft, bool confirms,
                        svl_outcome *outcome);

/* Writes the stored save, with the draft's changes, over another slot. */
svl_status svl_committer_save_as(svl_committer *committer, svl_snapshot *draft, const char *slot,
                                 svl_error *error);

/* Both write the stored save, so they come after svl_committer_save. */
svl_status svl_committer_checkpoint(svl_committer *committer, const char *name, svl_error *error);
svl_status svl_committer_rotate(svl_committer *committer, svl_error *error);

/* Marks the rotation as behind if the slot that it wrote last has been lost since. */
svl_status svl_committer_confirm_rotation(svl_committer *committer, svl_error *error);

#endif
