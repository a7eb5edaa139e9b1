/* Finds, opens and replaces the files in a store's folder. */
#include "store/backends/files/folder.h"

static const char *folder_child(svl_folder_call *call, const char *parent, const char *name,
                                const char *ending)
{
    const svl_stem stem = svl_stem_of(name);
    call->shortened |= stem.shortened;
    return svl_path_join(&call->scratch, parent, stem.text, ending);
}

svl_status svl_folder_begin(svl_folder_call *call, void *self, const svl_address *address)
{
    svl_folder *const folder = (svl_folder *)self;
    memset(call, 0, sizeof *call);
    call->folder = folder;
    call->system = folder->system;
    call->scratch.allocator = folder->arena.allocator;
    call->address = *address;
    call->space_path = address->space[0]
                           ? folder_child(call, folder->path, address->space, ".space")
                           : folder->path;
    call->owner_path = folder_child(call, call->space_path, address->owner, "");
    call->current_path = svl_path_append(&call->scratch, call->owner_path, ".save");
    call->copies_path = svl_path_append(&call->scratch, call->owner_path, ".copies");
    call->lease_path = svl_path_append(&call->scratch, call->owner_path, ".lock");
    call->home_path = address->copy[0] ? call->copies_path : call->space_path;
    call->save_path = address->copy[0] ? folder_child(call, call->home_path, address->copy, ".save")
                                       : call->current_path;
    return call->save_path && call->current_path && call->copies_path && call->lease_path
               ? SVL_OK
               : svl_error_no_memory(&call->error);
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

svl_status svl_folder_open(svl_folder_call *call, const char *path, svl_container *container,
                           svl_arena *arena)
{
    svl_status status;
    unsigned tries = 0;
    do
        status = svl_container_open(container, call->system, path, arena, &call->error);
    while (svl_system_retry(call->system, status, &tries));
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

const char *svl_folder_new_path(svl_folder_call *call, bool of_copy)
{
    return svl_path_append(&call->scratch, call->owner_path, of_copy ? ".copies/.new" : ".new");
}

svl_status svl_folder_replace(svl_folder_call *call, svl_replacement replacement, bool of_copy)
{
    const svl_system *const system = call->system;
    const char *const path = replacement.target;
    svl_status status =
        of_copy ? svl_path_make_parents(system, path, &call->scratch, &call->error) : SVL_OK;
    if (status == SVL_OK)
        status = svl_folder_resolve(call, path, &replacement.target);
    if (status != SVL_OK)
        return status;
    /* A link may lead to another file system, and a rename cannot. */
    replacement.new_path = replacement.target == path
                               ? svl_folder_new_path(call, of_copy)
                               : svl_path_append(&call->scratch, replacement.target, ".new");
    const char *const folder = svl_path_parent(&call->scratch, replacement.target);
    if (!replacement.new_path || !folder)
        return svl_error_no_memory(&call->error);
    /* A new copy is as private as the save that it is a copy of. */
    replacement.models[0] = call->stray_path;
    replacement.models[1] = call->current_path;
    status = svl_atomic_write(system, &replacement, &call->error);
    if (status != SVL_OK)
        return status;
    return system->sync_folder(system->user, folder, &call->error) == SVL_OK ? SVL_OK : SVL_IO;
}
