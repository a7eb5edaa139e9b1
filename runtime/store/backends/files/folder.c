/* Finds a save in a store's folder. */
#include "store/backends/files/folder.h"

/* Scanners and sync clients hold a file only briefly. These add up to 1.4 seconds. */
enum {
    FOLDER_RETRIES = 10,
    FOLDER_RETRY_MILLISECONDS = 25
};

static const char *folder_child(svl_folder_call *call, const char *parent, const char *name,
                                const char *ending)
{
    const svl_stem stem = svl_stem_of(name);
    call->shortened |= stem.shortened;
    return svl_path_join(&call->scratch, svl_path_join(&call->scratch, parent, "/", ""), stem.text,
                         ending);
}

svl_status svl_folder_begin(svl_folder_call *call, void *self, const svl_address *address)
{
    svl_folder *const folder = (svl_folder *)self;
    *call = (svl_folder_call){.folder = folder, .system = folder->system, .address = *address};
    call->scratch.allocator = folder->arena.allocator;
    call->space_path = call->folder->path;
    if (address->space[0])
        call->space_path = folder_child(call, call->space_path, address->space, ".space");
    call->owner_path = folder_child(call, call->space_path, address->owner, "");
    call->current_path = svl_path_join(&call->scratch, call->owner_path, ".save", "");
    if (address->copy[0]) {
        call->home_path = svl_path_join(&call->scratch, call->owner_path, ".copies", "");
        call->save_path = folder_child(call, call->home_path, address->copy, ".save");
    } else {
        call->home_path = call->space_path;
        call->save_path = call->current_path;
    }
    return call->save_path && call->current_path ? SVL_OK : svl_error_no_memory(&call->error);
}

svl_status svl_folder_end(svl_folder_call *call, svl_status status, svl_error *error)
{
    if (call->turn_path)
        call->system->unlock(call->system->user, call->turn_path, call->turn);
    svl_arena_free(&call->scratch);
    if (status == SVL_OK)
        return SVL_OK;
    return svl_error_set(error, status == SVL_NOT_FOUND ? SVL_IO : status, "%s",
                         call->error.message);
}

bool svl_folder_retry(const svl_folder_call *call, svl_status status, unsigned *tries)
{
    if (status != SVL_BUSY || *tries == FOLDER_RETRIES)
        return false;
    ++*tries;
    call->system->sleep(call->system->user, *tries * FOLDER_RETRY_MILLISECONDS);
    return true;
}

svl_status svl_folder_open(svl_folder_call *call, const char *path, svl_container *container,
                           svl_arena *arena)
{
    svl_status status;
    unsigned tries = 0;
    do
        status = svl_container_open(container, call->system, path, arena, &call->error);
    while (svl_folder_retry(call, status, &tries));
    return status;
}

svl_status svl_folder_resolve(svl_folder_call *call, const char *path, const char **target)
{
    const svl_system *const system = call->system;
    *target = path;
    return system->resolve
               ? system->resolve(system->user, path, target, &call->scratch, &call->error)
               : SVL_OK;
}
