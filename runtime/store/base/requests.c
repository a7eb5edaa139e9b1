/* Stands in for the requests that a backend lacks. */
#include "store/base/requests.h"

#include <stdio.h>

#include "core/base/arena.h"
#include "store/base/names.h"
#include "store/base/saved.h"
#include "store/base/status.h"

svl_request svl_request_make(svl_request_kind kind, const svl_address *address)
{
    svl_request request;
    memset(&request, 0, sizeof request);
    request.kind = kind;
    request.address = *address;
    return request;
}

svl_request svl_request_for_entries(svl_request_kind kind, const svl_address *address)
{
    svl_request request = svl_request_make(kind, address);
    request.after = SVL_ENTRIES_AFTER;
    request.before = SVL_ENTRIES_BEFORE;
    request.limit = SIZE_MAX;
    return request;
}

static const char *request_spell_bound(const char *root, char last, svl_arena *arena)
{
    const size_t size = strlen(root) + sizeof "@[";
    char *const bound = (char *)svl_arena_allocate(arena, size);
    if (bound)
        snprintf(bound, size, "@%s%c", root, last);
    return bound;
}

bool svl_request_to_list(svl_request *request, const svl_address *address, const char *root,
                         svl_arena *arena)
{
    *request = svl_request_for_entries(SVL_REQUEST_LIST_ENTRIES, address);
    request->after = request_spell_bound(root, '[', arena);
    request->before = request_spell_bound(root, '[' + 1, arena);
    return request->after && request->before;
}

static bool request_wants(const svl_request *request, const char *name)
{
    if (request->kind == SVL_REQUEST_READ_ROOTS)
        return !svl_is_entry(name);
    return strcmp(request->after, name) < 0 && strcmp(name, request->before) < 0;
}

static svl_status request_read_plainly(const svl_backend *backend, svl_request *request,
                                       svl_arena *arena, svl_error *error)
{
    svl_saved whole;
    const svl_status status =
        backend->read(backend->self, &request->address, NULL, &whole, arena, error);
    if (status != SVL_OK)
        return status;
    svl_blob *const blobs = (svl_blob *)svl_arena_zeros(arena, whole.count, sizeof *blobs);
    if (!blobs)
        return svl_error_no_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < whole.count; i++)
        if (request_wants(request, whole.blobs[i].root))
            blobs[count++] = whole.blobs[i];
    if (request->kind != SVL_REQUEST_READ_ROOTS) {
        svl_blobs_sort(blobs, count);
        count = count < request->limit ? count : request->limit;
    }
    for (size_t i = 0; request->kind == SVL_REQUEST_LIST_ENTRIES && i < count; i++)
        blobs[i].size = 0;
    request->saved = (svl_saved){whole.head, blobs, count};
    return SVL_OK;
}

svl_status svl_request_perform(const svl_backend *backend, svl_request *request, svl_arena *arena,
                               svl_error *error)
{
    if (!svl_backend_takes(backend, request->kind))
        return request_read_plainly(backend, request, arena, error);
    request->arena = arena;
    backend->perform(backend->self, &request, 1);
    return svl_pass_error(request->error.status, &request->error, error);
}

svl_status svl_entry_source_expect(const svl_id *id, svl_status status, const svl_saved *found,
                                   svl_error *error)
{
    if (status == SVL_NOT_FOUND || (status == SVL_OK && !svl_id_equal(&found->head.id, id)))
        return svl_error_set(error, SVL_CONFLICT, "the save that holds the entries has changed");
    return status;
}

svl_status svl_entry_source_read(const svl_entry_source *source, svl_request *request,
                                 svl_arena *arena, svl_error *error)
{
    const svl_status status = svl_request_perform(source->backend, request, arena, error);
    return svl_entry_source_expect(&source->id, status, &request->saved, error);
}

/* A save that keeps its own entries needs only a partial commit. */
static svl_status request_write_plainly(const svl_backend *backend, const svl_address *address,
                                        svl_commit commit, const svl_entry_source *source,
                                        bool is_own, svl_arena *arena, svl_error *error)
{
    svl_request read = is_own ? svl_request_make(SVL_REQUEST_READ_ROOTS, address)
                              : svl_request_for_entries(SVL_REQUEST_READ_ENTRIES, &source->address);
    const svl_status status = svl_entry_source_read(source, &read, arena, error);
    if (status != SVL_OK)
        return status;
    commit.whole = !is_own;
    if (is_own && !commit.expected)
        commit.expected = &source->id;
    if (!(is_own ? svl_saved_subtract(&commit.saved, &read.saved, arena)
                 : svl_saved_overlay(&commit.saved, &read.saved, arena)))
        return svl_error_no_memory(error);
    return backend->write(backend->self, address, &commit, error);
}

svl_status svl_backend_write(const svl_backend *backend, const svl_address *address,
                             const svl_commit *commit, const svl_entry_source *source,
                             svl_allocator allocator, svl_error *error)
{
    if (!source || !source->backend)
        return backend->write(backend->self, address, commit, error);
    const bool is_here = source->backend == backend;
    const bool is_own = is_here && strcmp(source->address.space, address->space) == 0 &&
                        strcmp(source->address.owner, address->owner) == 0 &&
                        strcmp(source->address.copy, address->copy) == 0;
    svl_request request = svl_request_make(SVL_REQUEST_WRITE_WITH_ENTRIES, address);
    request.commit = *commit;
    request.source = source->address;
    request.source_id = source->id;
    svl_arena arena = svl_arena_with(allocator);
    const svl_status status =
        is_here && !is_own && svl_backend_takes(backend, request.kind)
            ? svl_request_perform(backend, &request, &arena, error)
            : request_write_plainly(backend, address, *commit, source, is_own, &arena, error);
    svl_arena_free(&arena);
    return status;
}
