/* Finds and keeps damaged files, without ever holding a whole one in memory. */
#include "store/backends/files/damaged.h"

#include "store/backends/files/reading.h"
#include "store/backends/files/transfer.h"
#include "store/base/names.h"

svl_status svl_damaged_check(svl_folder_call *call)
{
    svl_arena arena = svl_arena_with(call->scratch.allocator);
    svl_container stored;
    svl_status status = svl_folder_open_save(call, &stored, &arena);
    if (status == SVL_OK) {
        svl_file_input input = svl_input_of(&stored);
        status = svl_input_begin(&input, &arena, &call->error);
        for (size_t i = 0; i < stored.count && status == SVL_OK; i++)
            status = svl_input_check(&input, &stored, &stored.roots[i], &call->error);
        svl_container_close(&stored);
    } else if (status == SVL_NOT_FOUND) {
        status = SVL_OK;
    }
    svl_arena_free(&arena);
    return status;
}

static void damaged_close(const svl_file_input *input)
{
    input->system->close(input->system->user, input->path, input->file, NULL);
}

/* After a failure the file is closed. */
static svl_status damaged_open(svl_folder_call *call, const char *path, svl_file_input *input)
{
    const svl_system *const system = call->system;
    *input = (svl_file_input){.system = system, .path = path};
    svl_status status = system->open(system->user, path, &input->file, &input->size, &call->error);
    if (status != SVL_OK)
        return status;
    status = svl_input_begin(input, &call->scratch, &call->error);
    if (status != SVL_OK)
        damaged_close(input);
    return status;
}

/* Finds whether the file at `path` exists, and has other bytes than `input`. */
static svl_status damaged_compare(svl_folder_call *call, svl_file_input *input, const char *path,
                                  bool *differs)
{
    svl_file_input other;
    svl_status status = damaged_open(call, path, &other);
    *differs = status == SVL_OK && other.size != input->size;
    if (status != SVL_OK)
        return status == SVL_NOT_FOUND ? SVL_OK : status;
    for (uint64_t done = 0; done < input->size && status == SVL_OK && !*differs;) {
        svl_blob ours;
        svl_blob theirs;
        status = svl_input_read(input, done, input->size - done, &ours, &call->error);
        if (status == SVL_OK)
            status = svl_input_read(&other, done, ours.size, &theirs, &call->error);
        if (status == SVL_OK) {
            *differs = memcmp(ours.data, theirs.data, theirs.size) != 0;
            done += theirs.size;
        }
    }
    damaged_close(&other);
    return status;
}

/* Renames one of the owner's copies to @damaged-ID. That name needs no escaping as a stem. */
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

static svl_status damaged_fill(void *source, const char *path, svl_file file, svl_error *error)
{
    svl_file_input *const input = (svl_file_input *)source;
    const svl_system *const system = input->system;
    svl_blob piece;
    svl_status status = SVL_OK;
    for (uint64_t done = 0; done < input->size && status == SVL_OK; done += piece.size) {
        status = svl_input_read(input, done, input->size - done, &piece, error);
        if (status == SVL_OK)
            status = system->write(system->user, path, file, piece.data, piece.size, error);
    }
    return status;
}

/* Copies the damaged current save to @damaged. It is not renamed, since a crash would then leave no
 * save, and the owner would pass for a new player. */
static svl_status damaged_keep_current(svl_folder_call *call, const char *path,
                                       const svl_id *commit)
{
    const char *const kept =
        svl_path_join(&call->scratch, call->copies_path, SVL_COPY_DAMAGED, ".save");
    const char *target = NULL;
    svl_file_input input;
    /* This refuses the same links as a write does, so that no private file is read into a copy. */
    svl_status status =
        kept ? svl_folder_resolve(call, path, &target) : svl_error_no_memory(&call->error);
    if (status == SVL_OK)
        status = damaged_open(call, target, &input);
    if (status != SVL_OK)
        return status;
    /* An earlier write that was cut off may have kept these same bytes already. */
    bool differs = false;
    status = damaged_compare(call, &input, kept, &differs);
    if (status == SVL_OK && differs)
        status = damaged_set_aside(call, kept, commit);
    svl_replacement replacement = {.target = kept, .fill = damaged_fill, .source = &input};
    if (status == SVL_OK)
        status = svl_folder_aim(call, &replacement, true);
    if (status == SVL_OK)
        status = svl_atomic_prepare(call->system, &replacement, &call->error);
    damaged_close(&input);
    return status == SVL_OK ? svl_folder_finish(call, &replacement) : status;
}

svl_status svl_damaged_keep(svl_folder_call *call, const svl_id *commit)
{
    const char *const path = call->stray_path ? call->stray_path : call->save_path;
    return call->address.copy[0] ? damaged_set_aside(call, path, commit)
                                 : damaged_keep_current(call, path, commit);
}
