/* The operations that work on any svl_system, and so are the same on every platform. */
#include "os/file_system.h"

#include "core/base/error.h"
#include "os/paths.h"

/* Virus scanners and sync clients hold a file only briefly. The waits add up to 1.4 seconds. */
enum {
    SYSTEM_RETRIES = 10,
    SYSTEM_RETRY_MILLISECONDS = 25
};

bool svl_system_retry(const svl_system *system, svl_status status, unsigned *tries)
{
    if (status != SVL_BUSY || *tries == SYSTEM_RETRIES || !system->sleep)
        return false;
    system->sleep(system->user, ++*tries * SYSTEM_RETRY_MILLISECONDS);
    return true;
}

svl_status svl_file_probe(const svl_system *system, const char *path, svl_error *error)
{
    svl_file file = 0;
    uint64_t size = 0;
    const svl_status status = system->open(system->user, path, &file, &size, error);
    return status == SVL_OK ? system->close(system->user, path, file, error) : status;
}

bool svl_file_starts_with(const svl_system *system, const char *path, const char *magic)
{
    char start[16];
    const size_t count = strlen(magic);
    svl_file file = 0;
    uint64_t size = 0;
    if (count > sizeof start || system->open(system->user, path, &file, &size, NULL) != SVL_OK)
        return false;
    const bool is_read =
        size >= count && system->read(system->user, path, file, 0, start, count, NULL) == SVL_OK;
    system->close(system->user, path, file, NULL);
    return is_read && memcmp(start, magic, count) == 0;
}

svl_status svl_path_make_parents(const svl_system *system, const char *path, svl_arena *arena,
                                 svl_error *error)
{
    const char *const folder = svl_path_parent(arena, path);
    const char *const above = svl_path_parent(arena, folder);
    if (!above)
        return svl_error_no_memory(error);
    svl_status status = system->make_folder(system->user, folder, error);
    if (status == SVL_NOT_FOUND && above[0]) {
        status = svl_path_make_parents(system, folder, arena, error);
        if (status == SVL_OK)
            status = system->make_folder(system->user, folder, error);
    }
    if (status != SVL_OK)
        return status == SVL_CONFLICT ? SVL_OK : status;
    status = system->sync_folder(system->user, above, error);
    /* If the folder stayed, the next try would find it and take it for durable. */
    if (status != SVL_OK)
        system->remove_folder(system->user, folder);
    return status;
}
