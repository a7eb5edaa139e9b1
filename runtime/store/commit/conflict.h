/* How a committer notices that its save is lost, and keeps the game's side of a conflict. */
#ifndef SVL_STORE_COMMIT_CONFLICT_H
#define SVL_STORE_COMMIT_CONFLICT_H

#include "store/commit/committer.h"

/* Fails with SVL_CONFLICT, and a message that says where this game's side is. */
svl_status svl_committer_report_conflict(const svl_committer *committer, svl_error *error);

/* Returns the time for a new copy. The owner's copies are listed once so that the timeline learns
 * of them: one can be later than every current save, as when a restore has gone back past it. */
int64_t svl_committer_time_for_copy(svl_committer *committer);

/* Writes `next` as the game's side of the conflict, and gives it a time. */
svl_status svl_committer_keep_conflict(svl_committer *committer, svl_saved *next, svl_arena *arena,
                                       svl_error *error);

/* Checks that a save with no changes is still stored, and begins a conflict if it is lost. The
 * entries are not read. */
svl_status svl_committer_verify(svl_committer *committer, svl_error *error);

#endif
