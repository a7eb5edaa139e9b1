/* The testing modes are backends. The mode "off" keeps nothing, and "import" lays a scratch store
 * over the live one. */
#include "store/backends/modes.h"

#include "store/backends/locate.h"
#include "store/base/built_in.h"
#include "store/base/names.h"
#include "store/base/objects.h"
#include "store/base/requests.h"
#include "store/base/status.h"

/* ---- Off ---- */

static svl_status off_read(void *self, const svl_address *address, const char *root,
                           svl_saved *saved, svl_arena *arena, svl_error *error)
{
    (void)self, (void)address, (void)root, (void)saved, (void)arena;
    return svl_error_set(error, SVL_NOT_FOUND, "persistence is switched off");
}

static svl_status off_write(void *self, const svl_address *address, const svl_commit *commit,
                            svl_error *error)
{
    (void)self, (void)address, (void)commit, (void)error;
    return SVL_OK;
}

static svl_status off_erase(void *self, const svl_address *address, const svl_id *holder,
                            svl_error *error)
{
    (void)self, (void)address, (void)holder, (void)error;
    return SVL_OK;
}

static svl_status off_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                           void *user, svl_error *error)
{
    (void)self, (void)space, (void)owner, (void)visit, (void)user, (void)error;
    return SVL_OK;
}

/* A request comes cleared, which means success. */
static void off_perform(void *self, svl_request *const *requests, size_t count)
{
    (void)self, (void)requests, (void)count;
}

/* ---- Import ----
 * A live save is copied to the scratch store when it is first read whole, so that a real game can
 * go on changing the original. Deleting a save leaves a marker: an empty save with this id. */

static const svl_id import_deleted = {
    {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255}};

static bool import_is_marker(const svl_head *head)
{
    return head && svl_id_equal(&head->id, &import_deleted);
}

static svl_status import_read(void *self, const svl_address *address, const char *root,
                              svl_saved *saved, svl_arena *arena, svl_error *error)
{
    const svl_backend *const scratch = &((svl_backends *)self)->scratch;
    const svl_backend *const live = &((svl_backends *)self)->live;
    svl_error cause;
    svl_status status = scratch->read(scratch->self, address, root, saved, arena, &cause);
    if (status == SVL_OK && import_is_marker(&saved->head))
        return svl_error_set(error, SVL_NOT_FOUND, "the save was deleted");
    if (status != SVL_NOT_FOUND)
        return svl_pass_error(status, &cause, error);
    status = live->read(live->self, address, root, saved, arena, error);
    if (status != SVL_OK || root)
        return status;
    const svl_id none = svl_no_id();
    const svl_commit commit = {&none, NULL, true, *saved};
    return scratch->write(scratch->self, address, &commit, error);
}

static svl_status import_write(void *self, const svl_address *address, const svl_commit *commit,
                               svl_error *error)
{
    const svl_backend *const scratch = &((svl_backends *)self)->scratch;
    svl_error cause;
    const svl_status status = scratch->write(scratch->self, address, commit, &cause);
    if (status != SVL_CONFLICT || !commit->expected || !svl_id_is_none(commit->expected))
        return svl_pass_error(status, &cause, error);
    svl_commit over_marker = *commit;
    over_marker.expected = &import_deleted;
    return scratch->write(scratch->self, address, &over_marker, error);
}

/* A part that expects no save has to expect a marker instead, if there is one. */
static void import_write_together(const svl_backends *backends, svl_request *request)
{
    const svl_backend *const scratch = &backends->scratch;
    svl_arena arena = svl_arena_with(backends->allocator);
    svl_request passed = *request;
    svl_request *const parts =
        (svl_request *)svl_arena_array(&arena, request->part_count, sizeof *parts);
    for (size_t i = 0; parts && i < request->part_count; i++) {
        svl_saved found;
        parts[i] = request->parts[i];
        if (parts[i].commit.expected && svl_id_is_none(parts[i].commit.expected) &&
            scratch->read(scratch->self, &parts[i].address, "", &found, &arena, NULL) == SVL_OK &&
            import_is_marker(&found.head))
            parts[i].commit.expected = &import_deleted;
    }
    passed.parts = parts;
    if (parts)
        svl_request_perform(scratch, &passed, &arena, &request->error);
    else
        svl_error_no_memory(&request->error);
    svl_arena_free(&arena);
}

static void import_perform(void *self, svl_request *const *requests, size_t count)
{
    for (size_t i = 0; i < count; i++)
        import_write_together((const svl_backends *)self, requests[i]);
}

static svl_status import_erase(void *self, const svl_address *address, const svl_id *holder,
                               svl_error *error)
{
    const svl_backend *const scratch = &((svl_backends *)self)->scratch;
    const svl_commit commit = {NULL, holder, true, {{import_deleted, 0, ""}, NULL, 0}};
    return scratch->write(scratch->self, address, &commit, error);
}

/* A store lists one namespace at a time, so an owner or a copy is enough to identify a save. */
typedef struct import_listing {
    svl_visitor *visit;
    void *user;
    bool of_copies;
    bool is_live;
    bool is_out_of_memory;
    svl_table in_scratch;
} import_listing;

static svl_status import_visit(void *user, const svl_address *address, const svl_head *head)
{
    import_listing *const listing = (import_listing *)user;
    svl_table *const seen = &listing->in_scratch;
    const char *const name = listing->of_copies ? address->copy : address->owner;
    if (listing->is_live)
        return svl_table_find(seen, name) ? SVL_OK : listing->visit(listing->user, address, head);
    svl_link *const link = (svl_link *)svl_arena_zeros(&seen->memory, 1, sizeof *link);
    if (link)
        link->name = svl_arena_text(&seen->memory, name);
    listing->is_out_of_memory = !link || !link->name || !svl_table_add(seen, link);
    if (listing->is_out_of_memory)
        return SVL_NO_MEMORY;
    return import_is_marker(head) ? SVL_OK : listing->visit(listing->user, address, head);
}

static svl_status import_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                              void *user, svl_error *error)
{
    const svl_backends *const backends = (const svl_backends *)self;
    import_listing listing = {.visit = visit, .user = user, .of_copies = owner != NULL};
    listing.in_scratch.memory.allocator = backends->allocator;
    svl_status status =
        backends->scratch.list(backends->scratch.self, space, owner, import_visit, &listing, error);
    listing.is_live = true;
    if (status == SVL_OK)
        status =
            backends->live.list(backends->live.self, space, owner, import_visit, &listing, error);
    svl_table_free(&listing.in_scratch);
    return listing.is_out_of_memory ? svl_error_no_memory(error) : status;
}

static svl_status import_lease(void *self, const svl_address *address, const svl_id *holder,
                               double seconds, svl_error *error)
{
    const svl_backend *const scratch = &((svl_backends *)self)->scratch;
    return scratch->lease ? scratch->lease(scratch->self, address, holder, seconds, error) : SVL_OK;
}

static svl_status import_release(void *self, const svl_address *address, const svl_id *holder,
                                 svl_error *error)
{
    const svl_backend *const scratch = &((svl_backends *)self)->scratch;
    return scratch->release ? scratch->release(scratch->self, address, holder, error) : SVL_OK;
}

/* ---- Choosing ---- */

static svl_status modes_open(svl_backend *backend, const char *location,
                             const svl_store_options *options, svl_error *error)
{
    const svl_status status = svl_backend_open(backend, location, options->drivers,
                                               sizeof options->drivers / sizeof *options->drivers,
                                               &options->allocator, error);
    if (status == SVL_OK)
        svl_backend_complete(backend);
    return status;
}

static svl_status modes_check_scratch(const svl_store_options *options, svl_error *error)
{
    svl_arena arena = svl_arena_with(options->allocator);
    bool is_same = false;
    const svl_status status =
        svl_location_compare(options->scratch, options->location, &is_same, &arena, error);
    svl_arena_free(&arena);
    return is_same ? svl_error_set(error, SVL_INVALID, "the store's scratch cannot be its location")
                   : status;
}

svl_status svl_backends_open(svl_backends *backends, const svl_store_options *options,
                             svl_error *error)
{
    const svl_mode mode = options->mode;
    const bool uses_live = mode == SVL_MODE_LIVE || mode == SVL_MODE_IMPORT;
    const bool uses_scratch = mode == SVL_MODE_NEW_USER || mode == SVL_MODE_IMPORT;
    svl_status status =
        uses_scratch && !options->backend ? modes_check_scratch(options, error) : SVL_OK;
    if (status != SVL_OK)
        return status;
    backends->allocator = options->allocator;
    if (uses_live && options->backend) {
        backends->live = *options->backend;
        backends->live.close = NULL;
    } else if (uses_live) {
        status = modes_open(&backends->live, options->location, options, error);
    }
    if (uses_scratch && status == SVL_OK)
        status = modes_open(&backends->scratch, options->scratch, options, error);
    const uint32_t together = 1U << SVL_REQUEST_WRITE_TOGETHER;
    /* These are in the order of svl_mode. */
    const svl_backend by_mode[] = {
        backends->live,
        {NULL, off_read, off_write, off_erase, off_list, NULL, NULL, NULL, false, together,
         off_perform},
        backends->scratch,
        {backends, import_read, import_write, import_erase, import_list, import_lease,
         import_release, NULL, backends->scratch.ignores_lease_time || !backends->scratch.lease,
         backends->scratch.requests & together, import_perform},
    };
    backends->chosen = by_mode[mode];
    return status;
}

void svl_backends_close(svl_backends *backends)
{
    if (backends->live.close)
        backends->live.close(backends->live.self);
    if (backends->scratch.close)
        backends->scratch.close(backends->scratch.self);
}
