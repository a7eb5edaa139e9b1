/* How a committer writes its owner's current save and its backup. */
#ifndef SVL_STORE_COMMIT_WRITING_H
#define SVL_STORE_COMMIT_WRITING_H

#include "store/commit/committer.h"

static inline svl_address svl_committer_address(const svl_committer *committer, const char *copy)
{
    return (svl_address){committer->context->raw_store.space, committer->name, copy};
}

/* Makes the id of a commit. */
svl_id svl_committer_next_id(svl_committer *committer);

/* Counts the ids that this committer made before `id`. Another writer's id gives any number. */
uint64_t svl_committer_serial_of(const svl_committer *committer, const svl_id *id);

/* Whether this committer has made the id, with the serial `first` or a later one. */
bool svl_committer_has_made(const svl_committer *committer, const svl_id *id, uint64_t first);

/* Writes the commit under the lease and a new id, which keeps the origin of the id that it came
 * with. `source` may be NULL. */
svl_status svl_committer_write(svl_committer *committer, const char *copy, svl_commit *commit,
                               const svl_entry_source *source, svl_error *error);

/* Returns a raw store that writes under this owner's lease. */
svl_raw_store svl_committer_raw_store(const svl_committer *committer);

/* If the save was found missing, keeps its copies from being overwritten. A save and a checkpoint
 * both call this, since either may be the first write. */
svl_status svl_committer_protect_copies(svl_committer *committer, const svl_saved *next,
                                        svl_error *error);

/* Commits each `new_save` as its owner's current save, all or none, and sets its id. The saves from
 * before are kept first for a migration or the history. If it finds a conflict, it begins one for
 * that owner. */
svl_status svl_committer_replace(svl_change *changes, svl_arena *arena, svl_error *error);

#endif
