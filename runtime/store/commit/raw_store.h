/* Whole saves, with no schema and no lease: what slots and the `savelore store` commands are made
 * of. A function that writes fails with SVL_BUSY on an owner that a game holds. */
#ifndef SVL_STORE_COMMIT_RAW_STORE_H
#define SVL_STORE_COMMIT_RAW_STORE_H

#include <savelore/store.h>

#include "store/commit/timeline.h"

/* One namespace of a backend. */
typedef struct svl_raw_store {
    const svl_backend *backend;
    const char *space;
    svl_allocator allocator;
    /* Fails for a root that is damaged, which is then never made a backup or restored. NULL checks
     * a binary record's checksum and refuses anything else. */
    svl_status (*check)(const void *user, const svl_blob *blob, svl_error *error);
    const void *user;
    svl_id holder;          /* of the lease under which it writes; all zeros for none */
    svl_timeline *timeline; /* optional; learns the time of each save that is read or listed */
} svl_raw_store;

/* Newest first: with `owner` NULL the owners, "" among them; otherwise that owner's copies. */
svl_status svl_raw_store_list(const svl_raw_store *raw_store, const char *owner, svl_slots *slots,
                              svl_arena *arena, svl_error *error);

/* The backend's `read`, but SVL_COPY_MIGRATION and SVL_COPY_CONFLICT find the newest of their kind.
 * `copy` is "" for the current save. */
svl_status svl_raw_store_read(const svl_raw_store *raw_store, const char *owner, const char *copy,
                              const char *root, svl_saved *saved, svl_arena *arena,
                              svl_error *error);

/* Runs the raw_store's `check` on each root. */
svl_status svl_raw_store_check(const svl_raw_store *raw_store, const svl_saved *saved,
                               svl_error *error);

/* Sets `copy` to the owner's newest sound copy that holds anything, or else to a damaged one, or to
 * "". */
svl_status svl_raw_store_find_survivor(const svl_raw_store *raw_store, const char *owner,
                                       char copy[SVL_MAX_NAME_BYTES + 1], svl_error *error);

/* Writes `saved` whole, under a new id that has the origin of its own. `expected` is as in a
 * commit. */
svl_status svl_raw_store_write(const svl_raw_store *raw_store, const char *owner, const char *copy,
                               const svl_saved *saved, const svl_id *expected, svl_error *error);

/* The same for a copy of the kind SVL_COPY_MIGRATION or SVL_COPY_CONFLICT, with `suffix` in its
 * name. No one else writes to that name, so leases are ignored. */
svl_status svl_raw_store_keep(const svl_raw_store *raw_store, const char *owner, const char *kind,
                              const svl_id *suffix, const svl_saved *saved, svl_error *error);

/* The time for a new save. The raw_store must have a timeline. */
int64_t svl_raw_store_time(const svl_raw_store *raw_store);

/* Removes just the save at this address, if there is one. */
svl_status svl_raw_store_erase(const svl_raw_store *raw_store, const char *owner, const char *copy,
                               svl_error *error);

/* Deletes one copy or, with `copy` NULL, all that the owner has; SVL_NOT_FOUND if that is none. */
svl_status svl_raw_store_delete(const svl_raw_store *raw_store, const char *owner, const char *copy,
                                svl_error *error);

#endif
