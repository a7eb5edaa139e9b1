/* Replacing an owner's current save from outside: by another owner's save, a restore, a copy or an
 * edit. Each function keeps what it replaces, even if it is repeated or cut off. Those that give a
 * save a new time need a raw store with a timeline. */
#ifndef SVL_STORE_COMMIT_REPLACE_H
#define SVL_STORE_COMMIT_REPLACE_H

#include "store/commit/whole_save.h"

/* Makes `save` the current save, with a new time, and keeps the old one as SVL_COPY_PREVIOUS. If
 * the old one's id is `migrated`, it is kept as an SVL_COPY_MIGRATION too. */
svl_status svl_raw_store_replace(const svl_raw_store *raw_store, const char *owner,
                                 const svl_whole_save *save, const svl_id *migrated,
                                 svl_error *error);

/* Call this before writing `save` in place of a save that has gone missing. It sets aside the
 * copies that new saves would endanger, as the other functions here do by themselves. */
svl_status svl_raw_store_protect_copies(const svl_raw_store *raw_store, const char *owner,
                                        const svl_whole_save *save, svl_error *error);

/* Stores any bytes as one root or entry. The other roots stay, and the old save becomes
 * SVL_COPY_PREVIOUS. If `replaces` is given, the root must hold its bytes or the new ones, or this
 * is SVL_CONFLICT. */
svl_status svl_raw_store_put(const svl_raw_store *raw_store, const char *owner,
                             const svl_blob *blob, const svl_blob *replaces, svl_error *error);

/* Removes one root or entry, keeping what svl_raw_store_put keeps. SVL_NOT_FOUND if the owner lacks
 * it. */
svl_status svl_raw_store_remove(const svl_raw_store *raw_store, const char *owner, const char *root,
                                svl_error *error);

/* Copies an owner's saves with their groups and times. The old save becomes SVL_COPY_REPLACED. */
svl_status svl_raw_store_copy(const svl_raw_store *from, const char *from_owner,
                              const svl_raw_store *to, const char *to_owner, svl_error *error);

/* Makes a copy the current save. The save that it replaces is kept as SVL_COPY_REPLACED. */
svl_status svl_raw_store_restore(const svl_raw_store *raw_store, const char *owner,
                                 const char *copy, svl_error *error);

#endif
