/* Finds and reads the saves in a store's folder. */
#ifndef SVL_STORE_BACKENDS_FILES_READING_H
#define SVL_STORE_BACKENDS_FILES_READING_H

#include "store/backends/files/folder.h"

/* Opens the call's save, or the stray that stands in for it, and reads its head into `arena`.
 * Returns SVL_NOT_FOUND only if there is no such save. */
svl_status svl_folder_open_save(svl_folder_call *call, svl_container *stored, svl_arena *arena);

/* The backend's `read`, and its kinds of request that read. */
svl_status svl_folder_read(void *self, const svl_address *address, const char *root,
                           svl_saved *saved, svl_arena *arena, svl_error *error);
void svl_folder_perform_read(void *self, svl_request *request, svl_arena *arena);

#endif
