/* The parts of saving that the store itself drives. */
#ifndef SVL_STORE_SESSION_SAVING_H
#define SVL_STORE_SESSION_SAVING_H

#include "store/session/state.h"

/* Starts an autosave if one is due, now that `seconds` more have passed. */
void svl_owner_tick_autosave(svl_owner *owner, double seconds);

/* Leaves as svl_leave_async does, but fills `outcome` in place of an event: at once if this fails,
 * and otherwise on delivery. A rehearsal writes nothing. */
svl_status svl_owner_leave_unheard(svl_owner *owner, bool is_rehearsal, svl_outcome *outcome);

#endif
