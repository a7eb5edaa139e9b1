/* Turns each plain call into a request. */
#include "store/base/plain_calls.h"

#include "store/base/requests.h"
#include "store/base/status.h"

static svl_status plain_perform(void *self, svl_request *request, svl_error *error)
{
    ((svl_built_in *)self)->table.perform(self, &request, 1);
    return svl_pass_error(request->error.status, &request->error, error);
}

static svl_status plain_read(void *self, const svl_address *address, const char *root,
                             svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_request request = svl_request_make(SVL_REQUEST_READ, address);
    request.root = root;
    request.arena = arena;
    const svl_status status = plain_perform(self, &request, error);
    if (status == SVL_OK)
        *saved = request.saved;
    return status;
}

static svl_status plain_write(void *self, const svl_address *address, const svl_commit *commit,
                              svl_error *error)
{
    svl_request request = svl_request_make(SVL_REQUEST_WRITE, address);
    request.commit = *commit;
    return plain_perform(self, &request, error);
}

static svl_status plain_erase(void *self, const svl_address *address, const svl_id *holder,
                              svl_error *error)
{
    svl_request request = svl_request_make(SVL_REQUEST_ERASE, address);
    request.holder = holder;
    return plain_perform(self, &request, error);
}

/* A visitor's own status comes with no message, and leaves `error` untouched. */
static svl_status plain_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                             void *user, svl_error *error)
{
    const svl_address address = {space, owner, ""};
    svl_request request = svl_request_make(SVL_REQUEST_LIST, &address);
    request.limit = SIZE_MAX;
    request.visit = visit;
    request.user = user;
    const svl_status status = plain_perform(self, &request, NULL);
    return request.error.message[0] ? svl_pass_error(status, &request.error, error) : status;
}

static svl_status plain_lease(void *self, const svl_address *address, const svl_id *holder,
                              double seconds, svl_error *error)
{
    svl_request request = svl_request_make(SVL_REQUEST_LEASE, address);
    request.holder = holder;
    request.seconds = seconds;
    return plain_perform(self, &request, error);
}

static svl_status plain_release(void *self, const svl_address *address, const svl_id *holder,
                                svl_error *error)
{
    svl_request request = svl_request_make(SVL_REQUEST_RELEASE, address);
    request.holder = holder;
    return plain_perform(self, &request, error);
}

svl_backend svl_plain_calls(void *self)
{
    return (svl_backend){self,       plain_read,  plain_write,   plain_erase,
                         plain_list, plain_lease, plain_release, NULL,
                         false,      0,           NULL};
}
