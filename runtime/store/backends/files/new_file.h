/* Replacing a file in one step: a new file is written and synced beside it, and renamed over it. */
#ifndef SVL_STORE_BACKENDS_FILES_NEW_FILE_H
#define SVL_STORE_BACKENDS_FILES_NEW_FILE_H

#include "store/backends/files/folder.h"

typedef struct svl_new_file {
    const char *path;
    const char *target; /* the file that it replaces, with any link followed */
} svl_new_file;

/* The name of the new file for the owner's current save, or for any of its copies. NULL for lack of
 * memory. */
const char *svl_new_file_path(svl_folder_call *call, bool of_copy);

/* Writes and syncs the file that is to replace `path`, from the bytes of `count` parts. Whatever it
 * returns, svl_new_file_end follows. */
svl_status svl_new_file_write(svl_new_file *made, svl_folder_call *call, const char *path,
                              bool of_copy, const svl_blob *parts, size_t count);

/* If `status` is SVL_OK the file has been renamed, and this makes that durable. Otherwise it
 * removes the file. */
svl_status svl_new_file_end(const svl_new_file *made, svl_folder_call *call, svl_status status);

#endif
