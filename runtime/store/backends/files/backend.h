/* The file backend on a file system of the caller's, for tests. */
#ifndef SVL_STORE_BACKENDS_FILES_BACKEND_H
#define SVL_STORE_BACKENDS_FILES_BACKEND_H

#include "os/file_system.h"

/* Does what svl_files_open does, but on `system`, which must outlive the backend. */
SVL_API svl_status svl_files_open_on(svl_backend *backend, const svl_system *system,
                                     const char *folder, const svl_allocator *allocator,
                                     svl_error *error);

#endif
