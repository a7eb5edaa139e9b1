/* Writes the new file of a save where, and as whose, the old one is. */
#include "store/backends/files/new_file.h"

const char *svl_new_file_path(svl_folder_call *call, bool of_copy)
{
    return svl_path_join(&call->scratch, call->owner_path, of_copy ? ".copies/" : "", ".new");
}

/* A new copy is as private as the save that it is a copy of. */
static void new_file_copy_access(const svl_new_file *made, svl_folder_call *call, svl_file file)
{
    const svl_system *const system = call->system;
    const char *const models[] = {made->target, call->stray_path, call->current_path};
    for (size_t i = 0; system->copy_access && i < sizeof models / sizeof *models; i++)
        if (models[i] && system->copy_access(system->user, models[i], file))
            return;
}

static svl_status new_file_fill(const svl_new_file *made, svl_folder_call *call,
                                const svl_blob *parts, size_t count)
{
    const svl_system *const system = call->system;
    svl_error *const error = &call->error;
    svl_file file = 0;
    svl_status status = system->create(system->user, made->path, &file, error);
    if (status != SVL_OK)
        return status;
    new_file_copy_access(made, call, file);
    for (size_t i = 0; i < count && status == SVL_OK; i++)
        status = system->write(system->user, made->path, file, parts[i].data, parts[i].size, error);
    if (status == SVL_OK)
        status = system->sync(system->user, made->path, file, error);
    const svl_status closed =
        system->close(system->user, made->path, file, status == SVL_OK ? error : NULL);
    return status == SVL_OK ? closed : status;
}

svl_status svl_new_file_write(svl_new_file *made, svl_folder_call *call, const char *path,
                              bool of_copy, const svl_blob *parts, size_t count)
{
    const svl_system *const system = call->system;
    svl_status status = SVL_OK;
    made->path = NULL;
    made->target = path;
    if (of_copy)
        status = svl_path_make_parents(system, path, &call->scratch, &call->error);
    if (status == SVL_OK)
        status = svl_folder_resolve(call, path, &made->target);
    if (status != SVL_OK)
        return status;
    /* A link may lead to another file system, and a rename cannot. */
    made->path = made->target == path ? svl_new_file_path(call, of_copy)
                                      : svl_path_join(&call->scratch, made->target, ".new", "");
    if (!made->path)
        return svl_error_no_memory(&call->error);
    unsigned tries = 0;
    do
        status = new_file_fill(made, call, parts, count);
    while (svl_folder_retry(call, status, &tries));
    return status;
}

svl_status svl_new_file_end(const svl_new_file *made, svl_folder_call *call, svl_status status)
{
    const svl_system *const system = call->system;
    if (status != SVL_OK) {
        if (made->path)
            system->remove(system->user, made->path, NULL);
        return status;
    }
    const char *const folder = svl_path_parent(&call->scratch, made->target);
    if (!folder)
        return svl_error_no_memory(&call->error);
    return system->sync_folder(system->user, folder, &call->error) == SVL_OK ? SVL_OK : SVL_IO;
}
