/* The first half of a save, which the game's thread does. */
#ifndef SVL_STORE_SESSION_ENCODE_H
#define SVL_STORE_SESSION_ENCODE_H

#include "store/session/state.h"

/* Fills the job's draft and messages from its owner, and gives it a part for each owner that must
 * be saved with that one. A save that `is_blocking` has drained the queue. */
svl_status svl_job_encode(svl_job *job, bool is_blocking, svl_error *error);

#endif
