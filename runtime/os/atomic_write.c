/* Replaces a file by renaming a new one over it, so that a crash leaves one of them whole. */
#include "os/atomic_write.h"

static svl_status atomic_fill(const svl_system *system, const svl_replacement *replacement,
                              svl_error *error)
{
    const char *const path = replacement->new_path;
    svl_file file = 0;
    svl_status status = system->create(system->user, path, &file, error);
    if (status != SVL_OK)
        return status;
    const char *const models[] = {replacement->target, replacement->models[0],
                                  replacement->models[1]};
    for (size_t i = 0; system->copy_access && i < sizeof models / sizeof *models; i++)
        if (models[i] && system->copy_access(system->user, models[i], file))
            break;
    const svl_blob *const parts = replacement->parts;
    for (size_t i = 0; i < replacement->count && status == SVL_OK; i++)
        status = system->write(system->user, path, file, parts[i].data, parts[i].size, error);
    if (status == SVL_OK && replacement->fill)
        status = replacement->fill(replacement->source, path, file, error);
    if (status == SVL_OK)
        status = system->sync(system->user, path, file, error);
    const svl_status closed =
        system->close(system->user, path, file, status == SVL_OK ? error : NULL);
    return status == SVL_OK ? closed : status;
}

svl_status svl_atomic_prepare(const svl_system *system, const svl_replacement *replacement,
                              svl_error *error)
{
    svl_status status;
    unsigned tries = 0;
    do
        status = atomic_fill(system, replacement, error);
    while (svl_system_retry(system, status, &tries));
    if (status != SVL_OK)
        system->remove(system->user, replacement->new_path, NULL);
    return status;
}

svl_status svl_atomic_finish(const svl_system *system, const svl_replacement *replacement,
                             svl_error *error)
{
    svl_status status;
    unsigned tries = 0;
    do {
        status = replacement->check ? replacement->check(replacement->context) : SVL_OK;
        if (status != SVL_OK)
            break;
        status = system->rename(system->user, replacement->new_path, replacement->target, error);
    } while (svl_system_retry(system, status, &tries));
    if (status != SVL_OK)
        system->remove(system->user, replacement->new_path, NULL);
    return status;
}

svl_status svl_atomic_write(const svl_system *system, const svl_replacement *replacement,
                            svl_error *error)
{
    const svl_status status = svl_atomic_prepare(system, replacement, error);
    return status == SVL_OK ? svl_atomic_finish(system, replacement, error) : status;
}
