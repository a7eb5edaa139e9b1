/* A save in memory, as bytes: one that was read, or one that is about to be written. */
#ifndef SVL_STORE_COMMIT_SNAPSHOT_H
#define SVL_STORE_COMMIT_SNAPSHOT_H

#include "store/commit/context.h"

typedef struct svl_encoded {
    svl_buffer record; /* empty if the root has none */
    svl_buffer text;   /* what is stored, if that is not the binary record */
    bool is_given;     /* in a draft: it replaces the stored one */
} svl_encoded;

/* Stored roots that the owner does not have in this build. It may be moved by assignment. */
typedef struct svl_foreign {
    svl_arena arena;
    svl_blob *blobs;
    size_t count;
} svl_foreign;

typedef struct svl_snapshot {
    svl_arena arena;
    svl_id id; /* all zeros if there is no such save */
    int64_t saved_at;
    svl_name_text group;
    svl_encoded *roots; /* by their index in the schema */
    size_t count;
    svl_foreign foreign;
} svl_snapshot;

/* An empty one, or NULL. svl_snapshot_free takes NULL. */
svl_snapshot *svl_snapshot_create(const svl_store_context *context);
void svl_snapshot_free(svl_snapshot *snapshot);

/* Fills an empty snapshot from the backend. `only` is as the backend's `root`. */
svl_status svl_snapshot_read(svl_snapshot *snapshot, svl_store_context *context, const char *owner,
                             const char *copy, const char *only, svl_error *error);

/* Puts the given roots of a draft into the context's format. */
svl_status svl_snapshot_format(svl_snapshot *draft, const svl_store_context *context,
                               svl_error *error);

/* One root as a commit names it. */
svl_blob svl_snapshot_blob(const svl_snapshot *snapshot, const svl_store_context *context,
                           size_t index);

/* The roots and group of `base`, except for what `draft` gives, if it is not NULL; and `foreign`.
 * `saved` points into all three, and has the time of `base`. */
svl_status svl_snapshot_gather(const svl_snapshot *base, const svl_snapshot *draft,
                               const svl_foreign *foreign, const svl_store_context *context,
                               svl_saved *saved, svl_arena *arena, svl_error *error);

#endif
