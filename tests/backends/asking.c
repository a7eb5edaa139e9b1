/* Each function here makes a backend that turns a plain call into a request. */
#include "asking.h"

#include "store/base/requests.h"

svl_error backup_error;

struct asking {
    const svl_backend *backend;
    svl_request request;
};

static svl_status ask_to_write(void *self, const svl_address *address, const svl_commit *commit,
                               svl_error *cause)
{
    struct asking *const asking = self;
    svl_request *const request = &asking->request;
    const svl_entry_source source = {asking->backend, request->source, request->source_id};
    if (request->kind == SVL_REQUEST_WRITE_WITH_ENTRIES)
        return svl_backend_write(asking->backend, address, commit, &source, (svl_allocator){0},
                                 cause);
    ck_assert(svl_backend_takes(asking->backend, request->kind));
    request->address = *address;
    request->commit = *commit;
    const svl_status status = svl_request_perform(asking->backend, request, NULL, cause);
    backup_error = request->backup;
    return status;
}

static svl_status ask_to_read(void *self, const svl_address *address, const char *root,
                              svl_saved *saved, svl_arena *arena, svl_error *cause)
{
    (void)root;
    struct asking *const asking = self;
    asking->request.address = *address;
    const svl_status status = svl_request_perform(asking->backend, &asking->request, arena, cause);
    *saved = asking->request.saved;
    return status;
}

svl_status write_and_back_up(const svl_backend *backend, const svl_address *address,
                             struct change change)
{
    struct asking asking = {backend, {.kind = SVL_REQUEST_WRITE_AND_BACK_UP}};
    return write_change(&(svl_backend){&asking, .write = ask_to_write}, address, change);
}

svl_status write_with_entries_of(const svl_backend *backend, const svl_address *address,
                                 struct change change, const svl_address *source, int source_id)
{
    struct asking asking = {
        backend,
        {SVL_REQUEST_WRITE_WITH_ENTRIES, .source = *source, .source_id = id_of(source_id)}};
    change.whole = true;
    return write_change(&(svl_backend){&asking, .write = ask_to_write}, address, change);
}

svl_status write_with_entries(const svl_backend *backend, const svl_address *address,
                              struct change change, const char *source, int source_id)
{
    return write_with_entries_of(backend, address, change, &(svl_address){"", "hero", source},
                                 source_id);
}

const char *asked(const svl_backend *backend, const svl_address *address, svl_request request)
{
    struct asking asking = {backend, request};
    return shown(&(svl_backend){&asking, .read = ask_to_read}, address);
}
