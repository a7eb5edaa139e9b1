/* A damaged copy is renamed. A damaged current save is copied, since after a rename a crash
 * would leave no save, and the owner would pass for a new player. */
#include "store/backends/files/damaged.h"

#include "store/base/names.h"
#include "store/base/saved.h"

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

/* Renames one of the owner's copies to @damaged-ID. Such a name is its own stem. */
static svl_status damaged_set_aside(svl_folder_call *call, const char *path, const svl_id *commit)
{
    const svl_system *const system = call->system;
    svl_name_text name;
    svl_copy_spell(name, SVL_COPY_DAMAGED, commit);
    const char *const aside = svl_path_join(&call->scratch, call->copies_path, name, ".save");
    if (!aside)
        return svl_error_no_memory(&call->error);
    svl_status status;
    unsigned tries = 0;
    do
        status = system->rename(system->user, path, aside, &call->error);
    while (svl_system_retry(system, status, &tries));
    return status == SVL_OK ? system->sync_folder(system->user, call->copies_path, &call->error)
                            : status;
}

static svl_status damaged_keep_current(svl_folder_call *call, const char *path,
                                       const svl_id *commit)
{
    const char *const kept =
        svl_path_join(&call->scratch, call->copies_path, SVL_COPY_DAMAGED, ".save");
    svl_blob bytes = {"", NULL, 0};
    svl_blob earlier = bytes;
    const char *target = NULL;
    /* This refuses the same links as a write does, so that no private file is read into a copy. */
    svl_status status =
        kept ? svl_folder_resolve(call, path, &target) : svl_error_no_memory(&call->error);
    if (status == SVL_OK)
        status = damaged_read(call, target, &bytes);
    if (status != SVL_OK)
        return status;
    status = damaged_read(call, kept, &earlier);
    /* An earlier write that was cut off may have kept these same bytes already. */
    if (status == SVL_OK && !svl_blob_equal(&bytes, &earlier))
        status = damaged_set_aside(call, kept, commit);
    if (status != SVL_OK && status != SVL_NOT_FOUND)
        return status;
    const svl_replacement replacement = {kept, &bytes, 1, NULL, NULL, NULL, {NULL, NULL}};
    return svl_folder_replace(call, replacement, true);
}

svl_status svl_folder_keep_damaged(svl_folder_call *call, const svl_id *commit)
{
    const char *const path = call->stray_path ? call->stray_path : call->save_path;
    return call->address.copy[0] ? damaged_set_aside(call, path, commit)
                                 : damaged_keep_current(call, path, commit);
}
