/* A trade ties its owners together until a commit has stored them all. Each has half of the trade
 * in its values, so a save of one alone could double an item, or lose it. */
#ifndef SVL_STORE_SESSION_TIES_H
#define SVL_STORE_SESSION_TIES_H

#include "store/session/state.h"

/* Returns false for lack of memory. An owner may be named twice. */
bool svl_ties_add(svl_owner *const *owners, size_t count);

/* Takes an owner out of its ties, since its values are gone. A trade that is not stored by then
 * never can be. */
void svl_ties_drop(svl_owner *owner);

/* Gives a save a part for each owner that has to be in its commit. The parts have empty drafts.
 * `is_drained` says that no job is running. Returns false for lack of memory. Call svl_ties_finish
 * either way. */
bool svl_ties_gather(svl_job *job, bool is_drained);

/* Saves the parts, and commits those together whose trades are not stored yet. Returns false if it
 * has left the job's own owner to be saved alone. */
bool svl_ties_save(svl_job *job);

/* Ends the ties that the job has settled, and frees its parts. */
void svl_ties_finish(svl_job *job);

#endif
