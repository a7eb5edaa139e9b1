/* Replaces and removes the saves in a store's folder. */
#ifndef SVL_STORE_BACKENDS_FILES_WRITING_H
#define SVL_STORE_BACKENDS_FILES_WRITING_H

#include <savelore/backend.h>

/* The backend's `write` and `erase`, and its two kinds of request that write. */
svl_status svl_folder_write(void *self, const svl_address *address, const svl_commit *commit,
                            svl_error *error);
svl_status svl_folder_erase(void *self, const svl_address *address, const svl_id *holder,
                            svl_error *error);
void svl_folder_perform_write(void *self, svl_request *request);

#endif
