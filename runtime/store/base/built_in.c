/* Built-in backends are known by their `close`, which is the same for all of them. */
#include "store/base/built_in.h"

#include "store/base/api_level.h"

static void built_in_close(void *self)
{
    ((svl_built_in *)self)->table.close(self);
}

void svl_backend_give(svl_backend *callers, svl_backend opened)
{
    ((svl_built_in *)opened.self)->table = opened;
    opened.close = built_in_close;
    memcpy(callers, &opened, svl_api_levels[0].backend);
}

void svl_backend_complete(svl_backend *backend)
{
    if (backend->close != built_in_close)
        return;
    const svl_backend *const table = &((const svl_built_in *)backend->self)->table;
    if (memcmp(backend, table, offsetof(svl_backend, close)) != 0)
        return;
    backend->ignores_lease_time = table->ignores_lease_time;
    backend->requests = table->requests;
    backend->perform = table->perform;
}
