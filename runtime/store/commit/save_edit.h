/* What a save becomes when a command sets or removes one of its roots or entries. */
#ifndef SVL_STORE_COMMIT_SAVE_EDIT_H
#define SVL_STORE_COMMIT_SAVE_EDIT_H

#include "store/commit/whole_save.h"

typedef struct svl_save_edit {
    const char *name;
    const svl_blob *blob;     /* NULL to remove it */
    const svl_blob *replaces; /* optional: it must now hold these bytes, or those of `blob` */
} svl_save_edit;

/* Sets `save` to `old` with the edit, and with the same head. `old` is all zeros for a new owner.
 * An edit of an entry updates its root's marker, and one of a paged root removes its entries. */
svl_status svl_save_edit_apply(const svl_save_edit *edit, const svl_whole_save *old,
                               svl_whole_save *save, svl_arena *arena, svl_error *error);

#endif
