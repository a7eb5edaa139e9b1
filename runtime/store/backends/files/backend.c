/* The file backend. A commit writes all of a save's roots to a new file, syncs it, renames it over
 * the old one and syncs the folder. */
#include "store/backends/files/backend.h"

#include <savelore/files.h>
#include <stdlib.h>

#include "os/browser.h"
#include "store/backends/files/list.h"
#include "store/backends/files/strays.h"
#include "store/base/built_in.h"
#include "store/base/names.h"
#include "store/base/saved.h"

/* Whether a file whose head names `written` is the call's save. A file that a person renamed
 * belongs to its new name, so the head counts only if a stem was shortened and might be another
 * name's too. Even then it does not count in a damaged copy, which keeps the head that it had. */
static bool files_is_own(const svl_folder_call *call, const svl_address *written)
{
    return !call->shortened || svl_copy_is_damaged(call->address.copy) ||
           (strcmp(written->space, call->address.space) == 0 &&
            strcmp(written->owner, call->address.owner) == 0 &&
            strcmp(written->copy, call->address.copy) == 0);
}

static svl_status files_open_save(svl_folder_call *call, svl_container *stored, svl_arena *arena)
{
    call->stray_path = NULL;
    svl_status status = svl_folder_open(call, call->save_path, stored, arena);
    if (status == SVL_NOT_FOUND) {
        status = svl_stray_find(call);
        if (status != SVL_OK)
            return status;
        return call->stray_path ? svl_folder_open(call, call->stray_path, stored, arena)
                                : SVL_NOT_FOUND;
    }
    if (status != SVL_OK || files_is_own(call, &stored->address))
        return status;
    svl_container_close(stored);
    svl_error_set(&call->error, SVL_IO, "%.400s holds the save of another name", call->save_path);
    return SVL_IO;
}

/* Returns SVL_NOT_FOUND only if there is no such save. */
static svl_status files_read_save(svl_folder_call *call, const char *root, svl_saved *saved,
                                  svl_arena *arena)
{
    svl_container stored;
    svl_status status = files_open_save(call, &stored, arena);
    if (status != SVL_OK)
        return status;
    svl_blob *const blobs =
        (svl_blob *)svl_arena_allocate(arena, (stored.count + 1) * sizeof *blobs);
    if (!blobs)
        status = svl_error_no_memory(&call->error);
    const bool salvages = root && svl_copy_is_damaged(call->address.copy);
    size_t count = 0;
    for (size_t i = 0; i < stored.count && status == SVL_OK; i++) {
        const svl_container_root *const listed = &stored.roots[i];
        if (root && strcmp(root, listed->name) != 0)
            continue;
        svl_blob *const blob = &blobs[count++];
        status = salvages ? svl_container_salvage(&stored, listed, blob, arena, &call->error)
                          : svl_container_read(&stored, listed, blob, arena, &call->error);
    }
    if (status == SVL_OK)
        *saved = (svl_saved){stored.head, blobs, count};
    svl_container_close(&stored);
    return status == SVL_NOT_FOUND ? SVL_IO : status;
}

static svl_status files_read(void *self, const svl_address *address, const char *root,
                             svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_folder_call call;
    svl_status status = svl_folder_begin(&call, self, address);
    if (status == SVL_OK)
        status = files_read_save(&call, root, saved, arena);
    const bool absent = status == SVL_NOT_FOUND;
    status = svl_folder_end(&call, status, error);
    return absent ? svl_error_set(error, SVL_NOT_FOUND, "there is no such save") : status;
}

/* ---- Keeping a damaged file ---- */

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

/* Copies the damaged current save to @damaged. It is not renamed, since a crash would then leave no
 * save, and the owner would pass for a new player. */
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
    const svl_replacement replacement = {.target = kept, .parts = &bytes, .count = 1};
    return svl_folder_replace(call, replacement, true);
}

/* Keeps a file that cannot be read, byte for byte, as savelore/backend.h asks of `write`. `commit`
 * is the id of the commit that is about to replace it. */
static svl_status files_keep_if_damaged(svl_folder_call *call, const svl_id *commit)
{
    svl_arena arena = svl_arena_with(call->scratch.allocator);
    svl_saved saved;
    const svl_status status = files_read_save(call, NULL, &saved, &arena);
    svl_arena_free(&arena);
    if (status != SVL_DAMAGED)
        return status == SVL_NOT_FOUND ? SVL_OK : status;
    const char *const path = call->stray_path ? call->stray_path : call->save_path;
    return call->address.copy[0] ? damaged_set_aside(call, path, commit)
                                 : damaged_keep_current(call, path, commit);
}

/* ---- Writing and erasing ---- */

/* Checks that the stored save is the one that the call expects. The file stays open only if it has
 * roots and `keep_roots` asks for them. Otherwise `stored->count` is 0. */
static svl_status files_check(svl_folder_call *call, bool keep_roots, svl_container *stored)
{
    const svl_id *const expected = call->expected;
    const svl_id none = svl_no_id();
    svl_status status = files_open_save(call, stored, &call->scratch);
    const bool opened = status == SVL_OK;
    if (status == SVL_NOT_FOUND || (status == SVL_DAMAGED && !expected))
        status = SVL_OK;
    if (status == SVL_OK && expected && !svl_id_equal(expected, opened ? &stored->head.id : &none))
        status = svl_error_set(&call->error, SVL_CONFLICT, "%.400s has changed since it was loaded",
                               call->save_path);
    if (status != SVL_OK || !opened || !keep_roots)
        stored->count = 0;
    if (opened && stored->count == 0)
        svl_container_close(stored);
    return status;
}

static int files_compare_blobs(const void *a, const void *b)
{
    return strcmp(((const svl_blob *)a)->root, ((const svl_blob *)b)->root);
}

/* Adds to a commit's roots the stored ones that it leaves alone, and drops those that it removes.
 * The roots end up sorted. */
static svl_status files_merge(svl_folder_call *call, const svl_container *stored, svl_saved *saved)
{
    const size_t given = saved->count;
    svl_blob *const blobs =
        (svl_blob *)svl_arena_allocate(&call->scratch, (given + stored->count + 1) * sizeof *blobs);
    if (!blobs)
        return svl_error_no_memory(&call->error);
    for (size_t i = 0; i < given; i++)
        blobs[i] = saved->blobs[i];
    qsort(blobs, given, sizeof *blobs, files_compare_blobs);
    size_t count = given;
    svl_status status = SVL_OK;
    for (size_t i = 0; i < stored->count && status == SVL_OK; i++) {
        const svl_blob key = {stored->roots[i].name, NULL, 0};
        if (!bsearch(&key, blobs, given, sizeof *blobs, files_compare_blobs))
            status = svl_container_read(stored, &stored->roots[i], &blobs[count++], &call->scratch,
                                        &call->error);
    }
    if (status != SVL_OK)
        return status;
    qsort(blobs, count, sizeof *blobs, files_compare_blobs);
    saved->blobs = blobs;
    saved->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!blobs[i].root[0] || (i > 0 && files_compare_blobs(&blobs[i - 1], &blobs[i]) == 0))
            return svl_error_set(&call->error, SVL_INVALID, "a root's name is empty or repeated");
        if (blobs[i].data)
            blobs[saved->count++] = blobs[i];
    }
    return SVL_OK;
}

/* A sync client heeds no lock, and may swap the save while the new file is being synced or the
 * rename is blocked. So the id is checked again at the last moment. */
static svl_status files_check_again(void *context)
{
    svl_container stored;
    return files_check((svl_folder_call *)context, false, &stored);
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

/* `saved` has all the roots of the new file. */
static svl_status files_store(svl_folder_call *call, const char *path, const svl_saved *saved)
{
    svl_blob *const parts =
        (svl_blob *)svl_arena_zeros(&call->scratch, saved->count + 1, sizeof *parts);
    if (!parts)
        return svl_error_no_memory(&call->error);
    memcpy(parts + 1, saved->blobs, saved->count * sizeof *parts);
    svl_status status =
        svl_container_spell(&call->address, saved, parts, &call->scratch, &call->error);
    if (status != SVL_OK)
        return status;
    const svl_replacement replacement = {.target = path,
                                         .parts = parts,
                                         .count = saved->count + 1,
                                         .check = files_check_again,
                                         .context = call};
    return svl_folder_replace(call, replacement, call->address.copy[0] != '\0');
}

static svl_status files_replace(svl_folder_call *call, const svl_commit *commit)
{
    svl_container stored;
    svl_saved saved = commit->saved;
    call->expected = commit->expected;
    svl_status status = files_check(call, !commit->whole, &stored);
    if (status == SVL_OK)
        status = files_merge(call, &stored, &saved);
    if (stored.count > 0)
        svl_container_close(&stored);
    if (status == SVL_OK && !commit->expected)
        status = files_keep_if_damaged(call, &saved.head.id);
    const char *path = NULL;
    if (status == SVL_OK)
        status = files_choose_path(call, &path);
    if (status == SVL_OK)
        status = files_store(call, path, &saved);
    /* A stray that cannot be removed is merely listed again, under its whole name. */
    if (status == SVL_OK && call->stray_path && path == call->save_path)
        files_remove_file(call, call->stray_path);
    return status;
}

static svl_status files_write(void *self, const svl_address *address, const svl_commit *commit,
                              svl_error *error)
{
    svl_folder_call call;
    svl_status status = svl_folder_begin(&call, self, address);
    if (status == SVL_OK)
        status = svl_path_make_parents(call.system, call.owner_path, &call.scratch, &call.error);
    if (status == SVL_OK)
        status = svl_folder_take_turn(&call, commit->holder);
    if (status == SVL_OK)
        status = files_replace(&call, commit);
    return svl_folder_end(&call, status, error);
}

/* Removes the save, any new files that a crash left, and the folder of copies if it is empty. */
static svl_status files_remove(svl_folder_call *call)
{
    const svl_system *const system = call->system;
    const char *const unfinished[] = {svl_folder_new_path(call, false),
                                      svl_folder_new_path(call, true)};
    if (!unfinished[0] || !unfinished[1])
        return svl_error_no_memory(&call->error);
    svl_container stored;
    svl_status status = call->shortened ? files_check(call, false, &stored) : SVL_OK;
    if (status != SVL_OK)
        return status;
    system->remove(system->user, unfinished[0], NULL);
    system->remove(system->user, unfinished[1], NULL);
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

static svl_status files_erase(void *self, const svl_address *address, const svl_id *holder,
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

/* ---- Opening ---- */

svl_status svl_files_open_on(svl_backend *backend, const svl_system *system, const char *folder,
                             const svl_allocator *allocator, svl_error *error)
{
    if (!folder || !folder[0])
        return svl_error_set(error, SVL_INVALID, "the store's folder has no name");
    svl_folder *const self = (svl_folder *)svl_object_create(allocator, sizeof *self);
    if (!self)
        return svl_error_no_memory(error);
    self->system = svl_browser_wrap(system, &self->arena);
    self->leases.memory.allocator = self->arena.allocator;
    const svl_status status = self->system
                                  ? svl_path_absolute(folder, &self->path, &self->arena, error)
                                  : svl_error_no_memory(error);
    if (status != SVL_OK) {
        svl_folder_close(self);
        return status;
    }
    svl_backend_give(backend, (svl_backend){self, files_read, files_write, files_erase,
                                            svl_folder_list, svl_folder_lease, svl_folder_release,
                                            svl_folder_close, 0, NULL});
    return SVL_OK;
}

svl_status svl_files_open(svl_backend *backend, const char *folder, const svl_allocator *allocator,
                          svl_error *error)
{
    return svl_files_open_on(backend, svl_system_native(), folder, allocator, error);
}

svl_status svl_files_user_folder(const char *game, const char **folder, svl_arena *arena,
                                 svl_error *error)
{
    if (!game || !game[0])
        return svl_error_set(error, SVL_INVALID, "a save folder needs the game's name");
    const char *base = NULL;
    const svl_status status = svl_path_user_data(&base, arena, error);
    if (status != SVL_OK)
        return status;
    const char *const path =
        svl_path_append(arena, svl_path_append(arena, base, SVL_PATH_SEPARATOR), game);
    if (!path)
        return svl_error_no_memory(error);
    *folder = path;
    return SVL_OK;
}
