/* The file backend's `list`. */
#ifndef SVL_STORE_BACKENDS_FILES_LIST_H
#define SVL_STORE_BACKENDS_FILES_LIST_H

#include <savelore/backend.h>

svl_status svl_folder_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                           void *user, svl_error *error);

#endif
