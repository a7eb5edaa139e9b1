/* The life of an owner, from joining to being freed. */
#ifndef SVL_STORE_SESSION_OWNER_H
#define SVL_STORE_SESSION_OWNER_H

#include "store/session/state.h"

/* Joins as svl_join does, but does not check the name, so "" joins the global roots. */
svl_status svl_owner_join(svl_store *store, const char *name, svl_owner **joined, svl_error *error);

/* Refuses an owner that is loading or leaving. */
svl_status svl_owner_check(const svl_owner *owner, svl_error *error);

/* Removing takes the owner out of the store. It is freed when its last reference is dropped. */
void svl_owner_remove(svl_owner *owner);
void svl_owner_unref(svl_owner *owner);

/* Notes that the owner has a change for its next save. */
void svl_owner_note_edit(svl_owner *owner);

/* Refuses a bad name, and a slot that is joined in this store. */
svl_status svl_slot_check_free(const svl_store *store, const char *slot, svl_error *error);

/* Fails with SVL_INVALID, and a message that an accessor of `root` was given the wrong owner. */
svl_status svl_misuse_report(const svl_root *root, svl_error *error);

#endif
