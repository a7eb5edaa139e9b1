/* Whole saves, with no schema and no lease: what slots and the `savelore store` commands are made
 * of. A function that writes fails with SVL_BUSY on an owner that a game holds. */
#ifndef SVL_STORE_ARCHIVE_H
#define SVL_STORE_ARCHIVE_H

#include <savelore/store.h>

/* One namespace of a backend. */
typedef struct svl_archive {
    const svl_backend *backend;
    const char *space;
    svl_allocator allocator;
    /* Fails for a root that is damaged, which is then never made a backup or restored. NULL checks
     * a binary record's checksum and refuses anything else. */
    svl_status (*check)(const void *user, const svl_blob *blob, svl_error *error);
    const void *user;
    svl_id holder; /* of the lease under which it erases; all zeros for none */
} svl_archive;

/* Opens a folder, "memory:", or what one of `count` drivers takes. Drivers may be NULL. */
svl_status svl_backend_open(svl_backend *backend, const char *location,
                            const svl_driver *const *drivers, size_t count,
                            const svl_allocator *allocator, svl_error *error);

/* Whether two locations are one store: folders and SQLite files by what their paths lead to, and
 * URLs by their text. Each "memory:" is a store of its own. */
svl_status svl_location_compare(const char *first, const char *second, bool *is_same,
                                svl_arena *arena, svl_error *error);

/* Newest first: with `owner` NULL the owners, "" among them; otherwise that owner's copies. */
svl_status svl_archive_list(const svl_archive *archive, const char *owner, svl_slots *slots,
                            svl_arena *arena, svl_error *error);

/* The backend's `read`, but SVL_COPY_MIGRATION and SVL_COPY_CONFLICT find the newest of their kind.
 * `copy` is "" for the current save. */
svl_status svl_archive_read(const svl_archive *archive, const char *owner, const char *copy,
                            const char *root, svl_saved *saved, svl_arena *arena, svl_error *error);

/* Writes `saved` whole over whatever is at an address, under a new id. `holder` is as in a commit.
 */
svl_status svl_archive_write(const svl_archive *archive, const char *owner, const char *copy,
                             const svl_saved *saved, const svl_id *holder, svl_error *error);

/* The same for a copy of the kind SVL_COPY_MIGRATION or SVL_COPY_CONFLICT, with `suffix` in its
 * name. No one else writes to that name, so leases are ignored. */
svl_status svl_archive_keep(const svl_archive *archive, const char *owner, const char *kind,
                            const svl_id *suffix, const svl_saved *saved, svl_error *error);

/* Makes `saved` the current save, and keeps the old one as SVL_COPY_PREVIOUS; also as an
 * SVL_COPY_MIGRATION, if its id is `migrated`. */
svl_status svl_archive_replace(const svl_archive *archive, const char *owner,
                               const svl_saved *saved, const svl_id *migrated, svl_error *error);

/* Stores any bytes as one root, keeping the other roots and the previous generation. */
svl_status svl_archive_put(const svl_archive *archive, const char *owner, const svl_blob *blob,
                           svl_error *error);

/* Removes one root in the same way; SVL_NOT_FOUND if the owner lacks it. */
svl_status svl_archive_remove(const svl_archive *archive, const char *owner, const char *root,
                              svl_error *error);

/* Deletes one copy or, with `copy` NULL, all that the owner has; SVL_NOT_FOUND if that is none. */
svl_status svl_archive_delete(const svl_archive *archive, const char *owner, const char *copy,
                              svl_error *error);

/* Copies an owner's save and copies, with their groups and times. The save that it replaces is
 * kept as SVL_COPY_REPLACED. */
svl_status svl_archive_copy(const svl_archive *from, const char *from_owner, const svl_archive *to,
                            const char *to_owner, svl_error *error);

/* Makes a copy the current save. The save that it replaces is kept as SVL_COPY_REPLACED. */
svl_status svl_archive_restore(const svl_archive *archive, const char *owner, const char *copy,
                               svl_error *error);

#endif
