/* A rotation writes each autosave over the oldest of a row of slots. */
#ifndef SVL_STORE_COMMIT_ROTATION_H
#define SVL_STORE_COMMIT_ROTATION_H

#include "store/commit/committer.h"

/* Writes the committer's stored save to the next slot, so it comes after svl_committer_save. */
svl_status svl_rotation_save(svl_committer *committer, svl_error *error);

/* Marks the rotation as behind if the slot that it wrote last has been lost since. */
svl_status svl_rotation_verify(svl_committer *committer, svl_error *error);

#endif
