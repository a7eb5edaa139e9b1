/* A commit writes all of a save's roots to a new file, syncs it, renames it over the old one and
 * syncs the folder. */
#include "store/backends/files/writing.h"

#include "store/backends/files/backup.h"
#include "store/backends/files/damaged.h"
#include "store/backends/files/merge.h"
#include "store/backends/files/reading.h"
#include "store/backends/files/strays.h"
#include "store/base/names.h"

/* One commit on its way to the disk. */
typedef struct files_commit {
    svl_folder_call call;
    const svl_commit *commit;
    svl_request *request; /* NULL for a plain write */
    svl_container old;    /* the save that is replaced, or the source of the entries */
    bool is_open;
    svl_merge merge;
    bool backs_up; /* `backup` has begun */
    svl_file_backup backup;
} files_commit;

static bool files_is_request(const files_commit *work, svl_request_kind kind)
{
    return work->request && work->request->kind == kind;
}

/* Checks that the stored save is the one that the call expects. After a success, `*found` is SVL_OK
 * if the file is open, and otherwise SVL_NOT_FOUND or SVL_DAMAGED. */
static svl_status files_check(svl_folder_call *call, svl_container *stored, svl_status *found,
                              svl_arena *arena)
{
    const svl_id *const expected = call->expected;
    const svl_id none = svl_no_id();
    *found = svl_folder_open_save(call, stored, arena);
    if (*found != SVL_OK && *found != SVL_NOT_FOUND && (*found != SVL_DAMAGED || expected))
        return *found;
    if (!expected || svl_id_equal(expected, *found == SVL_OK ? &stored->head.id : &none))
        return SVL_OK;
    if (*found == SVL_OK)
        svl_container_close(stored);
    svl_error_set(&call->error, SVL_CONFLICT, "%.400s has changed since it was loaded",
                  call->save_path);
    return SVL_CONFLICT;
}

/* Does the same, and keeps nothing. A sync client heeds no lock, and may swap the save while the
 * new file is being synced or the rename is blocked. So this also runs just before each rename. */
static svl_status files_check_only(void *context)
{
    svl_folder_call *const call = (svl_folder_call *)context;
    svl_arena arena = svl_arena_with(call->scratch.allocator);
    svl_container stored;
    svl_status found;
    const svl_status status = files_check(call, &stored, &found, &arena);
    if (status == SVL_OK && found == SVL_OK)
        svl_container_close(&stored);
    svl_arena_free(&arena);
    return status;
}

static void files_close_old(files_commit *work)
{
    if (work->is_open)
        svl_container_close(&work->old);
    work->is_open = false;
}

/* Opens the save that the commit replaces, if there is one with a sound head. */
static svl_status files_open_old(files_commit *work, svl_status *found)
{
    const svl_status status = files_check(&work->call, &work->old, found, &work->call.scratch);
    work->is_open = status == SVL_OK && *found == SVL_OK;
    return status;
}

/* Opens the copy that the entries come from. */
static svl_status files_open_source(files_commit *work)
{
    svl_folder_call *const call = &work->call;
    const svl_request *const request = work->request;
    svl_folder_call source;
    svl_status status = svl_folder_begin(&source, call->folder, &request->source);
    if (status == SVL_OK)
        status = svl_folder_open_save(&source, &work->old, &call->scratch);
    work->is_open = status == SVL_OK;
    if (status == SVL_NOT_FOUND ||
        (work->is_open && !svl_id_equal(&work->old.head.id, &request->source_id))) {
        status = svl_error_set(&source.error, SVL_CONFLICT,
                               "%.400s has changed since it was loaded", source.save_path);
    }
    if (work->is_open) {
        const char *const path = svl_arena_text(&call->scratch, work->old.path);
        work->old.path = path ? path : "";
        status = path ? status : svl_error_no_memory(&source.error);
    }
    return svl_folder_end(&source, status, &call->error);
}

/* Begins the backup of the save whose head was read, and leaves that save open. */
static svl_status files_begin_backup(files_commit *work)
{
    svl_status found = SVL_OK;
    files_close_old(work);
    svl_file_backup_begin(&work->backup, &work->call, &work->old, &work->call.scratch);
    work->backs_up = true;
    work->is_open = work->merge.checks_all = work->backup.is_linked;
    const svl_status status = work->is_open ? SVL_OK : files_open_old(work, &found);
    if (status != SVL_OK || found == SVL_OK)
        return status;
    return svl_error_set(&work->call.error, SVL_CONFLICT, "%.400s changed while it was being saved",
                         work->call.save_path);
}

/* Makes the checks of a commit, and opens the file that the new one takes anything from. */
static svl_status files_begin_commit(files_commit *work)
{
    svl_folder_call *const call = &work->call;
    const svl_commit *const commit = work->commit;
    const bool wants_backup = files_is_request(work, SVL_REQUEST_WRITE_AND_BACK_UP);
    svl_status found;
    svl_status status = files_open_old(work, &found);
    work->merge.kept = commit->whole ? SVL_KEEP_NOTHING : SVL_KEEP_ALL;
    const bool has_source = files_is_request(work, SVL_REQUEST_WRITE_WITH_ENTRIES);
    if (commit->whole || has_source)
        files_close_old(work);
    if (status == SVL_OK && has_source) {
        work->merge.kept = SVL_KEEP_ENTRIES;
        status = files_open_source(work);
    }
    if (status == SVL_OK && !commit->expected &&
        (status = svl_damaged_check(call)) == SVL_DAMAGED) {
        found = SVL_DAMAGED;
        if (wants_backup)
            work->request->backup = call->error;
        status = svl_damaged_keep(call, &commit->saved.head.id);
    }
    if (status == SVL_OK && wants_backup && found == SVL_OK)
        status = files_begin_backup(work);
    if (work->is_open && (work->merge.kept != SVL_KEEP_NOTHING || work->merge.checks_all))
        work->merge.old = &work->old;
    return status;
}

static svl_status files_remove_file(svl_folder_call *call, const char *path)
{
    svl_status status;
    unsigned tries = 0;
    do
        status = call->system->remove(call->system->user, path, &call->error);
    while (svl_system_retry(call->system, status, &tries));
    return status;
}

/* A stray moves to the usual path, unless it is a link, whose target must go on getting saves. */
static svl_status files_choose_path(svl_folder_call *call, const char **path)
{
    const char *target = NULL;
    const svl_status status =
        call->stray_path ? svl_folder_resolve(call, call->stray_path, &target) : SVL_OK;
    *path = target == call->stray_path ? call->save_path : call->stray_path;
    return status;
}

static svl_status files_replace(files_commit *work)
{
    svl_folder_call *const call = &work->call;
    svl_replacement replacement = {.check = files_check_only, .context = call};
    svl_status status = files_begin_commit(work);
    if (status == SVL_OK)
        status = svl_merge_plan(&work->merge, call->system, &call->address, &work->commit->saved,
                                &replacement, &call->scratch, &call->error);
    if (status == SVL_OK)
        status = files_choose_path(call, &replacement.target);
    const bool is_usual_path = replacement.target == call->save_path;
    if (status == SVL_OK)
        status = svl_folder_aim(call, &replacement, call->address.copy[0] != '\0');
    if (status == SVL_OK)
        status = svl_atomic_prepare(call->system, &replacement, &call->error);
    /* A backup that has to be copied comes second, so that it cannot take the commit's room. */
    if (status == SVL_OK && work->backs_up)
        svl_file_backup_stage(&work->backup, &work->old, &work->merge.flaw);
    /* Windows does not replace a file that is open. */
    files_close_old(work);
    if (status == SVL_OK)
        status = svl_folder_finish(call, &replacement);
    /* A stray that cannot be removed is merely listed again, under its whole name. */
    if (status == SVL_OK && call->stray_path && is_usual_path)
        files_remove_file(call, call->stray_path);
    if (work->backs_up)
        svl_file_backup_end(&work->backup, &work->old,
                            status == SVL_OK ? &work->commit->saved.head.id : NULL,
                            &work->request->backup);
    return status;
}

/* What a crash left among the copies may be as large as a save, and a link would also be in the
 * way of the next one. */
static svl_status files_remove_leftovers(svl_folder_call *call)
{
    const char *const link_path = svl_folder_link_path(call);
    const char *const new_path = svl_folder_new_path(call, true);
    if (!link_path || !new_path)
        return svl_error_no_memory(&call->error);
    call->system->remove(call->system->user, link_path, NULL);
    call->system->remove(call->system->user, new_path, NULL);
    return SVL_OK;
}

static svl_status files_write(void *self, const svl_address *address, const svl_commit *commit,
                              svl_request *request, svl_error *error)
{
    files_commit work;
    svl_folder_call *const call = &work.call;
    memset(&work, 0, sizeof work);
    work.commit = commit;
    work.request = request;
    svl_status status = svl_folder_begin(call, self, address);
    call->expected = commit->expected;
    svl_folder_forget_head(call->folder);
    if (status == SVL_OK)
        status =
            svl_path_make_parents(call->system, call->owner_path, &call->scratch, &call->error);
    if (status == SVL_OK)
        status = svl_folder_take_turn(call, commit->holder);
    if (status == SVL_OK)
        status = files_remove_leftovers(call);
    if (status == SVL_OK)
        status = files_replace(&work);
    return svl_folder_end(call, status, error);
}

svl_status svl_folder_write(void *self, const svl_address *address, const svl_commit *commit,
                            svl_error *error)
{
    return files_write(self, address, commit, NULL, error);
}

void svl_folder_perform_write(void *self, svl_request *request)
{
    if (request->kind == SVL_REQUEST_WRITE_AND_BACK_UP && request->address.copy[0])
        svl_error_set(&request->error, SVL_INVALID, "only a current save has a backup");
    else if (files_write(self, &request->address, &request->commit, request, &request->error) !=
             SVL_OK)
        memset(&request->backup, 0, sizeof request->backup);
}

/* Removes the save, any new files that a crash left, and the folder of copies if it is empty. */
static svl_status files_remove(svl_folder_call *call)
{
    const svl_system *const system = call->system;
    const char *const unfinished = svl_folder_new_path(call, false);
    if (!unfinished)
        return svl_error_no_memory(&call->error);
    svl_status status = call->shortened ? files_check_only(call) : SVL_OK;
    if (status == SVL_OK)
        status = files_remove_leftovers(call);
    if (status != SVL_OK)
        return status;
    system->remove(system->user, unfinished, NULL);
    status = files_remove_file(call, call->save_path);
    if (status == SVL_NOT_FOUND && (status = svl_stray_find(call)) == SVL_OK && call->stray_path)
        status = files_remove_file(call, call->stray_path);
    /* If the save was gone already, an earlier try may have failed to sync. */
    if (status == SVL_OK || status == SVL_NOT_FOUND)
        status = system->sync_folder(system->user, call->home_path, &call->error);
    if (status == SVL_OK)
        system->remove_folder(system->user, call->copies_path);
    return status;
}

svl_status svl_folder_erase(void *self, const svl_address *address, const svl_id *holder,
                            svl_error *error)
{
    svl_folder_call call;
    svl_status status = svl_folder_begin(&call, self, address);
    if (status == SVL_OK)
        status = svl_folder_take_turn(&call, holder);
    if (status == SVL_OK)
        status = files_remove(&call);
    return svl_folder_end(&call, status == SVL_NOT_FOUND ? SVL_OK : status, error);
}
