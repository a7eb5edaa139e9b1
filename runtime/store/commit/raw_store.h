/* A raw store is one namespace of a backend, seen as whole saves with no schema and no lease. Slots
 * and the `savelore store` commands are built on it. A function that writes fails with SVL_BUSY if
 * a game holds the owner's lease. */
#ifndef SVL_STORE_COMMIT_RAW_STORE_H
#define SVL_STORE_COMMIT_RAW_STORE_H

#include "core/base/arena.h"
#include "store/base/names.h"
#include "store/base/requests.h"
#include "store/base/status.h"

/* Saves are ordered by their times, and a clock can be wrong or be set back. So a new save is dated
 * after every save that is known, whatever the clock says. `{0}` knows of no save. */
typedef struct svl_timeline {
    int64_t latest;
    bool is_large;   /* the namespace has too many saves to list again */
    bool is_listing; /* another task is waiting for the list */
} svl_timeline;

typedef struct svl_raw_store {
    const svl_backend *backend;
    const char *space;
    svl_allocator allocator;
    /* Fails for a damaged root, whose save then never becomes a backup and is never restored. If it
     * is NULL, only a binary record with a correct checksum passes. */
    svl_status (*check)(const void *user, const svl_blob *blob, svl_error *error);
    const void *user;
    svl_id holder;          /* of the lease under which it writes; all zeros for none */
    svl_timeline *timeline; /* optional; learns the time of each save that is read or listed */
} svl_raw_store;

/* Lists the copies of `owner`, or with NULL all the owners, "" among them. The newest is first. */
svl_status svl_raw_store_list(const svl_raw_store *raw_store, const char *owner, svl_slots *slots,
                              svl_arena *arena, svl_error *error);

/* Checks both names. If `*copy` is SVL_COPY_MIGRATION or SVL_COPY_CONFLICT, sets it to the newest
 * copy of that kind. */
svl_status svl_raw_store_resolve(const svl_raw_store *raw_store, const char *owner,
                                 const char **copy, svl_arena *arena, svl_error *error);

/* Resolves the names, and reads as the backend does. `copy` is "" for the current save. */
svl_status svl_raw_store_read(const svl_raw_store *raw_store, const char *owner, const char *copy,
                              const char *root, svl_saved *saved, svl_arena *arena,
                              svl_error *error);

/* Performs a request to read, and tells the timeline of the save. */
svl_status svl_raw_store_perform(const svl_raw_store *raw_store, svl_request *request,
                                 svl_arena *arena, svl_error *error);

/* Reads a save without its entries. `copy` is an exact name. */
svl_status svl_raw_store_read_roots(const svl_raw_store *raw_store, const char *owner,
                                    const char *copy, svl_saved *saved, svl_arena *arena,
                                    svl_error *error);

/* Reads the id and time of the owner's current save. `head` is all zeros if that fails, and its
 * group is always NULL. */
svl_status svl_raw_store_read_head(const svl_raw_store *raw_store, const char *owner,
                                   svl_head *head, svl_error *error);

/* These run the raw store's `check` on one root or entry, or on all, and name the one that fails.
 */
svl_status svl_raw_store_check_blob(const svl_raw_store *raw_store, const svl_blob *blob,
                                    svl_error *error);
svl_status svl_raw_store_check(const svl_raw_store *raw_store, const svl_saved *saved,
                               svl_error *error);

/* Names one of the raw store's saves as the source of entries. The names must outlive it. */
svl_entry_source svl_raw_store_source(const svl_raw_store *raw_store, const char *owner,
                                      const char *copy, const svl_id *id);

/* Writes the commit under a new id with the same origin. `source` may be NULL. */
svl_status svl_raw_store_commit(const svl_raw_store *raw_store, const char *owner, const char *copy,
                                svl_commit commit, const svl_entry_source *source,
                                svl_error *error);

/* Returns the time for a new save; the raw store must have a timeline. It lists the namespace to
 * learn the latest time: on every call while that is as small as one player's slots, else once.
 * Of a fleet's, it reads only the first 1,000. */
int64_t svl_raw_store_time(const svl_raw_store *raw_store);

/* Removes just the save at this address, if there is one. */
svl_status svl_raw_store_erase(const svl_raw_store *raw_store, const char *owner, const char *copy,
                               svl_error *error);

/* Deletes one copy or, with `copy` NULL, all that the owner has; SVL_NOT_FOUND if that is none. */
svl_status svl_raw_store_delete(const svl_raw_store *raw_store, const char *owner, const char *copy,
                                svl_error *error);

#endif
