/* A stray is a store's file under a name that the store would not have spelled, such as
 * "hero - Copy.save". It counts as the save of "hero - Copy", or if that name has a file of its
 * own, of "hero - Copy.save". Its first commit moves it to the usual path, unless it is a link. */
#ifndef SVL_STORE_BACKENDS_FILES_STRAYS_H
#define SVL_STORE_BACKENDS_FILES_STRAYS_H

#include "store/backends/files/folder.h"

/* Whether a file of this name would be a stray, if it starts as a store's file does. */
bool svl_stray_has_name(const char *file_name);

/* Sets `call->stray_path` to the stray of the call's address, or to NULL if there is none. */
svl_status svl_stray_find(svl_folder_call *call);

/* Finds which owner or copy a file in `folder` stands for. `*name` is NULL if it is no stray. */
svl_status svl_stray_identify(svl_folder_call *call, const char *folder, const char *file_name,
                              const char **name);

#endif
