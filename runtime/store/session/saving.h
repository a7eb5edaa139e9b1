/* The parts of saving that the store itself drives. */
#ifndef SVL_STORE_SESSION_SAVING_H
#define SVL_STORE_SESSION_SAVING_H

#include "store/session/state.h"

/* Starts an autosave if one is due, now that `seconds` more have passed. */
void svl_owner_tick_autosave(svl_owner *owner, double seconds);

typedef enum svl_unheard {
    SVL_UNHEARD_SAVE, /* after which the owner may be abandoned */
    SVL_UNHEARD_LEAVE,
    SVL_UNHEARD_REHEARSAL /* a leave that only finds out whether there is anything to save */
} svl_unheard;

/* Saves or leaves in the background, but fills `outcome` in place of an event: at once if this
 * fails, and otherwise on delivery. */
svl_status svl_owner_save_unheard(svl_owner *owner, svl_unheard what, svl_outcome *outcome);

#endif
