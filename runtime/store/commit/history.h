/* An owner's history: past saves that are kept by age, as copies named for their times. */
#ifndef SVL_STORE_COMMIT_HISTORY_H
#define SVL_STORE_COMMIT_HISTORY_H

#include "store/commit/whole_save.h"

/* Whether a save belongs in the history when the next one has that time. It does if it was the last
 * of its hour, which needs no look at the copies. */
bool svl_history_wants(int64_t saved_at, int64_t next_saved_at);

/* Adds a save to the history, and removes the copies that `days` of history no longer need. */
svl_status svl_history_add(const svl_raw_store *raw_store, const char *owner,
                           const svl_whole_save *save, double days, svl_error *error);

#endif
