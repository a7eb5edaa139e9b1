/* Finds, opens, replaces and locks the files in a store's folder. */
#include "store/backends/files/folder.h"

#include "store/base/names.h"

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
    *call = (svl_folder_call){.folder = folder, .system = folder->system, .address = *address};
    call->scratch.allocator = folder->arena.allocator;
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

const char *svl_folder_link_path(svl_folder_call *call)
{
    return svl_path_append(&call->scratch, call->copies_path, "/.previous.new");
}

svl_status svl_folder_aim(svl_folder_call *call, svl_replacement *replacement, bool of_copy)
{
    const char *const path = replacement->target;
    svl_status status =
        of_copy ? svl_path_make_parents(call->system, path, &call->scratch, &call->error) : SVL_OK;
    if (status == SVL_OK)
        status = svl_folder_resolve(call, path, &replacement->target);
    if (status != SVL_OK)
        return status;
    /* A link may lead to another file system, and a rename cannot. */
    replacement->new_path = replacement->target == path
                                ? svl_folder_new_path(call, of_copy)
                                : svl_path_append(&call->scratch, replacement->target, ".new");
    /* A new copy is as private as the save that it is a copy of. */
    replacement->models[0] = call->stray_path;
    replacement->models[1] = call->current_path;
    return replacement->new_path ? SVL_OK : svl_error_no_memory(&call->error);
}

svl_status svl_folder_finish(svl_folder_call *call, const svl_replacement *replacement)
{
    const svl_system *const system = call->system;
    const char *const folder = svl_path_parent(&call->scratch, replacement->target);
    if (!folder) {
        system->remove(system->user, replacement->new_path, NULL);
        return svl_error_no_memory(&call->error);
    }
    const svl_status status = svl_atomic_finish(system, replacement, &call->error);
    if (status != SVL_OK)
        return status;
    return system->sync_folder(system->user, folder, &call->error) == SVL_OK ? SVL_OK : SVL_IO;
}

void svl_folder_forget_head(svl_folder *folder)
{
    svl_arena_free(&folder->known_memory);
    folder->known.count = 0;
}

/* ---- Leases and turns ----
 * Testing a lease takes its lock for a moment. That happens only during a turn, as does taking a
 * lease, so a test is never mistaken for a running game. */

typedef struct locks_lease {
    svl_link link; /* named by the path of its file */
    svl_id holder;
    svl_file file;
} locks_lease;

/* Returns NULL unless `holder` has the owner's lease through this backend. */
static locks_lease *locks_find(const svl_folder_call *call, const svl_id *holder)
{
    locks_lease *const lease =
        (locks_lease *)svl_table_find(&call->folder->leases, call->lease_path);
    return lease && svl_id_equal(&lease->holder, holder) ? lease : NULL;
}

static svl_status locks_claim(svl_folder_call *call, svl_file *file)
{
    const char *const path = call->lease_path;
    const svl_status status =
        svl_table_find(&call->folder->leases, path)
            ? SVL_BUSY
            : call->system->lock(call->system->user, path, file, &call->error);
    if (status == SVL_BUSY)
        svl_error_set(&call->error, status, "a running game holds the lock %s", path);
    return status;
}

svl_status svl_folder_take_turn(svl_folder_call *call, const svl_id *holder)
{
    const svl_system *const system = call->system;
    const char *const turn_path = svl_path_append(&call->scratch, call->owner_path, ".busy");
    if (!turn_path)
        return svl_error_no_memory(&call->error);
    svl_status status;
    unsigned tries = 0;
    do
        status = system->lock(system->user, turn_path, &call->turn, &call->error);
    while (svl_system_retry(system, status, &tries));
    if (status != SVL_OK)
        return status;
    call->turn_path = turn_path;
    if (!holder || locks_find(call, holder))
        return SVL_OK;
    svl_file file = 0;
    status = locks_claim(call, &file);
    if (status == SVL_OK)
        system->unlock(system->user, call->lease_path, file);
    return status;
}

static void locks_end(svl_folder *folder, locks_lease *lease)
{
    folder->system->unlock(folder->system->user, lease->link.name, lease->file);
    svl_table_remove(&folder->leases, &lease->link);
    svl_object_free(lease);
}

/* Each lease keeps a file open. Beside its turn, a write needs the old file and the new one, and a
 * third if it keeps a damaged save while it holds the source of its entries. If leases used those
 * up, no owner could save, or leave to make room. */
static svl_status locks_check_room(svl_folder_call *call)
{
    const svl_system *const system = call->system;
    svl_file files[3];
    size_t count = 0;
    svl_status status = SVL_OK;
    while (count < sizeof files / sizeof *files && status == SVL_OK) {
        uint64_t size = 0;
        status = system->open(system->user, call->lease_path, &files[count], &size, &call->error);
        count += status == SVL_OK;
    }
    while (count > 0)
        system->close(system->user, call->lease_path, files[--count], NULL);
    return status;
}

static svl_status locks_take(svl_folder_call *call, const svl_id *holder)
{
    const svl_system *const system = call->system;
    const char *const path = call->lease_path;
    svl_file file = 0;
    svl_status status = svl_path_make_parents(system, path, &call->scratch, &call->error);
    if (status == SVL_OK)
        status = svl_folder_take_turn(call, NULL);
    if (status == SVL_OK)
        status = locks_claim(call, &file);
    if (status != SVL_OK)
        return status;
    status = locks_check_room(call);
    locks_lease *const lease =
        status == SVL_OK ? (locks_lease *)svl_object_create(&call->scratch.allocator, sizeof *lease)
                         : NULL;
    if (lease) {
        lease->link.name = svl_arena_text(&lease->link.arena, path);
        lease->holder = *holder;
        lease->file = file;
        if (lease->link.name && svl_table_add(&call->folder->leases, &lease->link))
            return SVL_OK;
    }
    svl_object_free(lease);
    system->unlock(system->user, path, file);
    return status == SVL_OK ? svl_error_no_memory(&call->error) : status;
}

svl_status svl_folder_lease(void *self, const svl_address *address, const svl_id *holder,
                            double seconds, svl_error *error)
{
    (void)seconds;
    svl_folder_call call;
    const svl_status status = svl_folder_begin(&call, self, address);
    if (status != SVL_OK)
        return svl_folder_end(&call, status, error);
    locks_lease *const held = locks_find(&call, holder);
    /* A lock whose file was deleted keeps no one out, so it is taken again. */
    const bool is_lost =
        held && svl_file_probe(call.system, call.lease_path, NULL) == SVL_NOT_FOUND;
    if (is_lost)
        locks_end(call.folder, held);
    return svl_folder_end(&call, held && !is_lost ? SVL_OK : locks_take(&call, holder), error);
}

svl_status svl_folder_release(void *self, const svl_address *address, const svl_id *holder,
                              svl_error *error)
{
    svl_folder_call call;
    const svl_status status = svl_folder_begin(&call, self, address);
    locks_lease *const lease = status == SVL_OK ? locks_find(&call, holder) : NULL;
    if (lease)
        locks_end(call.folder, lease);
    svl_folder_forget_head(call.folder);
    return svl_folder_end(&call, status, error);
}

void svl_folder_close(void *self)
{
    svl_folder *const folder = (svl_folder *)self;
    while (folder->leases.first)
        locks_end(folder, (locks_lease *)folder->leases.first);
    svl_table_free(&folder->leases);
    svl_folder_forget_head(folder);
    svl_object_free(folder);
}
