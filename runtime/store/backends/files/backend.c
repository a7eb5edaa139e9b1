/* The file backend's table of calls. */
#include "store/backends/files/backend.h"

#include <savelore/files.h>

#include "os/browser.h"
#include "store/backends/files/list.h"
#include "store/backends/files/reading.h"
#include "store/backends/files/writing.h"
#include "store/base/built_in.h"

enum {
    FILES_READS = 1 << SVL_REQUEST_READ_ROOTS | 1 << SVL_REQUEST_READ_ENTRIES |
                  1 << SVL_REQUEST_LIST_ENTRIES | 1 << SVL_REQUEST_CHECK_ROOTS,
    FILES_REQUESTS =
        FILES_READS | 1 << SVL_REQUEST_WRITE_WITH_ENTRIES | 1 << SVL_REQUEST_WRITE_AND_BACK_UP
};

static void files_perform(void *self, svl_request *const *requests, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        svl_request *const request = requests[i];
        const unsigned kind = (unsigned)request->kind;
        const uint32_t bit = kind < 32 ? (uint32_t)1 << kind : 0;
        if (bit & FILES_READS)
            svl_folder_perform_read(self, request, request->arena);
        else if (bit & FILES_REQUESTS)
            svl_folder_perform_write(self, request);
        else
            svl_error_set(&request->error, SVL_INVALID, "files take no request of kind %u", kind);
    }
}

svl_status svl_files_open_on(svl_backend *backend, const svl_system *system, const char *folder,
                             const svl_allocator *allocator, svl_error *error)
{
    if (!folder || !folder[0])
        return svl_error_set(error, SVL_INVALID, "the store's folder has no name");
    svl_folder *const self = (svl_folder *)svl_object_create(allocator, sizeof *self);
    if (!self)
        return svl_error_no_memory(error);
    self->system = svl_browser_wrap(system, &self->arena);
    self->leases.memory.allocator = self->arena.allocator;
    self->known_memory.allocator = self->arena.allocator;
    const svl_status status = self->system
                                  ? svl_path_absolute(folder, &self->path, &self->arena, error)
                                  : svl_error_no_memory(error);
    if (status != SVL_OK) {
        svl_folder_close(self);
        return status;
    }
    svl_backend_give(backend,
                     (svl_backend){self, svl_folder_read, svl_folder_write, svl_folder_erase,
                                   svl_folder_list, svl_folder_lease, svl_folder_release,
                                   svl_folder_close, true, FILES_REQUESTS, files_perform});
    return SVL_OK;
}

svl_status svl_files_open(svl_backend *backend, const char *folder, const svl_allocator *allocator,
                          svl_error *error)
{
    return svl_files_open_on(backend, svl_system_native(), folder, allocator, error);
}

svl_status svl_files_user_folder(const char *game, const char **folder, svl_arena *arena,
                                 svl_error *error)
{
    if (!game || !game[0])
        return svl_error_set(error, SVL_INVALID, "a save folder needs the game's name");
    const char *base = NULL;
    const svl_status status = svl_path_user_data(&base, arena, error);
    if (status != SVL_OK)
        return status;
    const char *const path =
        svl_path_append(arena, svl_path_append(arena, base, SVL_PATH_SEPARATOR), game);
    if (!path)
        return svl_error_no_memory(error);
    *folder = path;
    return SVL_OK;
}
