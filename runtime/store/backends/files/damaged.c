/* A damaged copy is renamed. A damaged current save is copied, since a crash after renaming it
 * would leave a new player in its place. */
#include "store/backends/files/damaged.h"

#include "store/backends/files/new_file.h"

static svl_status damaged_read(svl_folder_call *call, const char *path, svl_blob *bytes)
{
    const svl_system *const system = call->system;
    svl_file file = 0;
    uint64_t size = 0;
    svl_status status = system->open(system->user, path, &file, &size, &call->error);
    if (status != SVL_OK)
        return status;
    void *const data =
        size < SIZE_MAX / 2 ? svl_arena_allocate(&call->scratch, (size_t)size + 1) : NULL;
    status = data ? system->read(system->user, path, file, 0, data, (size_t)size, &call->error)
                  : svl_error_no_memory(&call->error);
    system->close(system->user, path, file, NULL);
    *bytes = (svl_blob){"", data, (size_t)size};
    return status;
}

static svl_status damaged_rename(svl_folder_call *call, const char *from, const char *to)
{
    svl_status status;
    unsigned tries = 0;
    do
        status = call->system->rename(call->system->user, from, to, &call->error);
    while (svl_folder_retry(call, status, &tries));
    return status;
}

/* `name` is plain, and so is its own spelling. NULL for lack of memory. */
static const char *damaged_copy_path(svl_folder_call *call, const char *name)
{
    return svl_path_join(&call->scratch,
                         svl_path_join(&call->scratch, call->owner_path, ".copies/", ""), name,
                         ".save");
}

/* Renames one of the owner's copies to @damaged-ID. */
static svl_status damaged_set_aside(svl_folder_call *call, const char *path, const svl_id *commit)
{
    svl_name_text name;
    svl_copy_spell(name, SVL_COPY_DAMAGED, commit);
    const char *const aside = damaged_copy_path(call, name);
    const char *const folder = svl_path_parent(&call->scratch, aside);
    if (!folder)
        return svl_error_no_memory(&call->error);
    const svl_status status = damaged_rename(call, path, aside);
    return status == SVL_OK ? call->system->sync_folder(call->system->user, folder, &call->error)
                            : status;
}

static svl_status damaged_keep_current(svl_folder_call *call, const char *path,
                                       const svl_id *commit)
{
    const char *const kept = damaged_copy_path(call, SVL_COPY_DAMAGED);
    svl_blob bytes = {"", NULL, 0};
    svl_blob earlier = bytes;
    const char *target = NULL;
    /* A link that may not be written through may not be read into a copy either. */
    svl_status status =
        kept ? svl_folder_resolve(call, path, &target) : svl_error_no_memory(&call->error);
    if (status == SVL_OK)
        status = damaged_read(call, target, &bytes);
    if (status != SVL_OK)
        return status;
    status = damaged_read(call, kept, &earlier);
    /* A try that was cut off may have kept these same bytes. */
    if (status == SVL_OK && !svl_blob_equal(&bytes, &earlier))
        status = damaged_set_aside(call, kept, commit);
    if (status != SVL_OK && status != SVL_NOT_FOUND)
        return status;
    svl_new_file made;
    status = svl_new_file_write(&made, call, kept, true, &bytes, 1);
    if (status == SVL_OK)
        status = damaged_rename(call, made.path, made.target);
    return svl_new_file_end(&made, call, status);
}

svl_status svl_folder_keep_damaged(svl_folder_call *call, const svl_id *commit)
{
    const char *const path = call->stray_path ? call->stray_path : call->save_path;
    return call->address.copy[0] ? damaged_set_aside(call, path, commit)
                                 : damaged_keep_current(call, path, commit);
}
