/* Keeps a file that cannot be read, byte for byte, as savelore/backend.h asks of `write`. */
#ifndef SVL_STORE_BACKENDS_FILES_DAMAGED_H
#define SVL_STORE_BACKENDS_FILES_DAMAGED_H

#include "store/backends/files/folder.h"

/* Reads through the call's save. Gives what `read` would, except SVL_OK if there is no save. */
svl_status svl_damaged_check(svl_folder_call *call);

/* Keeps the call's save, which svl_damaged_check has found damaged. `commit` is the id of the
 * commit that is about to replace it. */
svl_status svl_damaged_keep(svl_folder_call *call, const svl_id *commit);

#endif
