/* The steps of a backup, around those of its commit. */
#include "store/backends/files/backup.h"

#include "store/backends/files/damaged.h"
#include "store/backends/files/merge.h"
#include "store/base/names.h"

/* Chooses the file to replace, and changes nothing but to make the folder of copies. */
static svl_status files_backup_aim(svl_file_backup *backup, const svl_folder_call *current)
{
    svl_folder_call *const call = &backup->call;
    svl_replacement *const replacement = &backup->replacement;
    svl_status status = svl_damaged_check(call);
    backup->replaces_damage = status == SVL_DAMAGED;
    replacement->target = call->save_path;
    if (status == SVL_OK || backup->replaces_damage)
        status = svl_folder_aim(call, replacement, true);
    replacement->models[0] = current->stray_path;
    if (status != SVL_OK || !backup->replaces_damage)
        return status;
    /* If it is a symbolic link, the link is set aside, and its target must stay as it is. */
    replacement->target = call->save_path;
    replacement->new_path = svl_folder_new_path(call, true);
    return replacement->new_path ? SVL_OK : svl_error_no_memory(&call->error);
}

/* Returns false, and leaves `old` closed and as it was, if the backup has to be a copy. */
static bool files_backup_link(svl_file_backup *backup, svl_container *old, svl_arena *arena)
{
    svl_folder_call *const call = &backup->call;
    const svl_system *const system = call->system;
    /* A shortened name is known only from its file's head, and the old head names no copy. Bytes
     * after the last root were never written by a store, and no checksum covers them. */
    if (!system->link || call->shortened || backup->replacement.target != call->save_path ||
        old->size > old->end)
        return false;
    const char *const link_path = svl_folder_link_path(call);
    const char *target = NULL;
    if (!link_path || svl_folder_resolve(call, old->path, &target) != SVL_OK ||
        system->link(system->user, target, link_path, &call->error) != SVL_OK)
        return false;
    svl_container linked;
    if (svl_folder_open(call, link_path, &linked, arena) == SVL_OK) {
        if (svl_id_equal(&linked.head.id, &old->head.id)) {
            /* Messages name the save, since the link will be gone when they are read. */
            linked.path = old->path;
            *old = linked;
            backup->replacement.new_path = link_path;
            return true;
        }
        svl_container_close(&linked);
    }
    system->remove(system->user, link_path, NULL);
    return false;
}

void svl_file_backup_begin(svl_file_backup *backup, svl_folder_call *current, svl_container *old,
                           svl_arena *arena)
{
    const svl_address address = {current->address.space, current->address.owner, SVL_COPY_PREVIOUS};
    memset(backup, 0, sizeof *backup);
    backup->status = svl_folder_begin(&backup->call, current->folder, &address);
    if (backup->status == SVL_OK)
        backup->status = files_backup_aim(backup, current);
    backup->is_linked = backup->status == SVL_OK && files_backup_link(backup, old, arena);
    backup->is_staged = backup->is_linked;
}

static void files_backup_note_flaw(svl_file_backup *backup, const svl_error *flaw)
{
    if (backup->status == SVL_OK && flaw->status != SVL_OK) {
        backup->status = flaw->status;
        backup->call.error = *flaw;
    }
}

void svl_file_backup_stage(svl_file_backup *backup, const svl_container *old, const svl_error *flaw)
{
    svl_folder_call *const call = &backup->call;
    files_backup_note_flaw(backup, flaw);
    if (backup->status != SVL_OK || backup->is_linked)
        return;
    const svl_saved saved = {old->head, NULL, 0};
    svl_merge merge = {.old = old, .kept = SVL_KEEP_ALL};
    svl_replacement copy = backup->replacement;
    backup->status = svl_merge_plan(&merge, call->system, &call->address, &saved, &copy,
                                    &call->scratch, &call->error);
    if (backup->status == SVL_OK)
        backup->status = svl_atomic_prepare(call->system, &copy, &call->error);
    backup->is_staged = backup->status == SVL_OK;
    files_backup_note_flaw(backup, &merge.flaw);
}

/* A file that is replaced keeps its owner and mode. The link can take those only now that it is no
 * longer the current save, and only if it is still the file that was checked. */
static svl_status files_backup_adopt_link(svl_file_backup *backup, svl_container *old)
{
    svl_folder_call *const call = &backup->call;
    const svl_system *const system = call->system;
    svl_status status;
    unsigned tries = 0;
    do
        status = svl_container_reopen(old, backup->replacement.new_path, &call->error);
    while (svl_system_retry(system, status, &tries));
    if (status != SVL_OK)
        return status;
    if (system->copy_access)
        system->copy_access(system->user, call->save_path, old->file);
    svl_container_close(old);
    return SVL_OK;
}

void svl_file_backup_end(svl_file_backup *backup, svl_container *old, const svl_id *commit,
                         svl_error *error)
{
    svl_folder_call *const call = &backup->call;
    const svl_system *const system = call->system;
    svl_status status = backup->status;
    if (commit && status == SVL_OK && backup->is_linked)
        status = files_backup_adopt_link(backup, old);
    if (commit && status == SVL_OK && backup->replaces_damage)
        status = svl_damaged_keep(call, commit);
    if (commit && status == SVL_OK) {
        status = svl_folder_finish(call, &backup->replacement);
    } else {
        if (backup->is_staged)
            system->remove(system->user, backup->replacement.new_path, NULL);
        if (backup->replacement.new_path)
            system->remove_folder(system->user, call->copies_path);
    }
    svl_folder_end(call, commit ? status : SVL_OK, error);
}
