/* A save in memory, as bytes: one that was read, or one that is about to be written. */
#ifndef SVL_STORE_COMMIT_SNAPSHOT_H
#define SVL_STORE_COMMIT_SNAPSHOT_H

#include "store/commit/entries.h"

/* Stored roots that the owner does not have in this build. They are kept, and saved again. The
 * struct may be moved by assignment. */
typedef struct svl_unknown_roots {
    svl_arena arena;
    svl_blob *blobs;
    size_t count;
} svl_unknown_roots;

typedef struct svl_snapshot {
    svl_arena arena;
    svl_id id; /* all zeros if there is no such save */
    int64_t saved_at;
    svl_name_text group;
    svl_stored_record *roots; /* by their index in the schema */
    size_t count;
    svl_unknown_roots unknown;
    svl_entries *entries; /* of a save that is being loaded, if it has or may get any; else NULL */
} svl_snapshot;

/* Returns an empty snapshot, or NULL for lack of memory. svl_snapshot_free accepts NULL. */
svl_snapshot *svl_snapshot_create(const svl_store_context *context);
void svl_snapshot_free(svl_snapshot *snapshot);

/* Fills an empty snapshot from the backend: with the root `only`, or with all if that is NULL. */
svl_status svl_snapshot_read(svl_snapshot *snapshot, svl_store_context *context, const char *owner,
                             const char *copy, const char *only, svl_error *error);

/* Fills it with the owner's current save, and leaves the entries in the backend. `owner` must
 * outlive them. */
svl_status svl_snapshot_read_current(svl_snapshot *snapshot, svl_store_context *context,
                                     const char *owner, svl_error *error);

/* Converts the roots that a draft includes into the format that the store writes. */
svl_status svl_snapshot_format(svl_snapshot *draft, const svl_store_context *context,
                               svl_error *error);

/* Returns one root in the form that a commit takes. */
svl_blob svl_snapshot_blob(const svl_snapshot *snapshot, const svl_store_context *context,
                           size_t index);

/* Makes `saved` from `base` and `unknown`. Unless `draft` is NULL, its group and the roots that it
 * includes replace those of `base`. `saved` points into all three, and has the time of `base`. */
svl_status svl_snapshot_gather(const svl_snapshot *base, const svl_snapshot *draft,
                               const svl_unknown_roots *unknown, const svl_store_context *context,
                               svl_saved *saved, svl_arena *arena, svl_error *error);

#endif
