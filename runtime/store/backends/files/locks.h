/* An owner's two locks. A lease is held until it is released or its process ends. The turn is held
 * for one call, so that nothing comes between checking a save and replacing it. */
#ifndef SVL_STORE_BACKENDS_FILES_LOCKS_H
#define SVL_STORE_BACKENDS_FILES_LOCKS_H

#include "store/backends/files/folder.h"

/* Waits for the owner's turn, which lasts until svl_folder_end. Then fails with SVL_BUSY if
 * someone other than `holder` has the lease. A `holder` of NULL ignores leases. */
svl_status svl_folder_take_turn(svl_folder_call *call, const svl_id *holder);

/* The backend's `lease` and `release`. */
svl_status svl_folder_lease(void *self, const svl_address *address, const svl_id *holder,
                            double seconds, svl_error *error);
svl_status svl_folder_release(void *self, const svl_address *address, const svl_id *holder,
                              svl_error *error);

void svl_folder_release_all(svl_folder *folder);

#endif
