/* Keeps a file that cannot be read, byte for byte, before a commit replaces it. */
#ifndef SVL_STORE_BACKENDS_FILES_DAMAGED_H
#define SVL_STORE_BACKENDS_FILES_DAMAGED_H

#include "store/backends/files/folder.h"

/* Keeps the damaged file of the call's address as savelore/backend.h asks of `write`. `commit` is
 * the id of the commit that is about to replace it. */
svl_status svl_folder_keep_damaged(svl_folder_call *call, const svl_id *commit);

#endif
