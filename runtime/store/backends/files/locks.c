/* Leases and turns. Testing a lease takes its lock for a moment. That happens only during a turn,
 * as does taking a lease, so a test is never mistaken for a running game. */
#include "store/backends/files/locks.h"

#include "store/base/names.h"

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
    /* Each lease keeps a file open, and a save needs two more: its turn, and the file that this
     * probe stands for. If leases used those up, no owner could save, or leave to make room. */
    status = svl_file_probe(system, path, &call->error);
    locks_lease *const lease =
        status == SVL_OK ? (locks_lease *)svl_object_create(call->scratch.allocator, sizeof *lease)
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
    return svl_folder_end(&call, status, error);
}

void svl_folder_release_all(svl_folder *folder)
{
    while (folder->leases.first)
        locks_end(folder, (locks_lease *)folder->leases.first);
    svl_table_free(&folder->leases);
}
