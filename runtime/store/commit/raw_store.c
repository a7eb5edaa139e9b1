/* Dates, lists, reads, writes and deletes saves. */
#include "store/commit/raw_store.h"

#include <savelore/internal/tables.h>
#include <stdlib.h>

#include "os/inline/clock.h"
#include "os/random.h"
#include "store/base/marker.h"
#include "store/base/saved.h"
#include "store/commit/origin.h"

/* ---- Times ---- */

/* The start of the year 10000. No real clock gives a later time, and adding to one may overflow. */
#define TIMELINE_END INT64_C(253402300800000)
#define TIMELINE_FEW_SAVES 64
#define TIMELINE_MOST_SAVES 1000 /* that a backend is asked for, if it takes a limit */

static void timeline_note(svl_timeline *timeline, int64_t saved_at)
{
    if (timeline && saved_at > timeline->latest && saved_at < TIMELINE_END)
        timeline->latest = saved_at;
}

typedef struct timeline_listing {
    svl_timeline *timeline;
    size_t count;
} timeline_listing;

static svl_status timeline_visit(void *user, const svl_address *address, const svl_head *head)
{
    (void)address;
    timeline_listing *const listing = (timeline_listing *)user;
    listing->count++;
    if (head)
        timeline_note(listing->timeline, head->saved_at);
    return SVL_OK;
}

/* A save matters more than its order, so if listing fails, the next save tries again. */
static void timeline_list(const svl_raw_store *raw_store)
{
    const svl_backend *const backend = raw_store->backend;
    const svl_address address = {raw_store->space, NULL, ""};
    timeline_listing listing = {raw_store->timeline, 0};
    svl_request request = svl_request_make(SVL_REQUEST_LIST, &address);
    request.limit = TIMELINE_MOST_SAVES;
    request.visit = timeline_visit;
    request.user = &listing;
    listing.timeline->is_listing = true;
    const svl_status status =
        svl_backend_takes(backend, request.kind)
            ? svl_request_perform(backend, &request, NULL, NULL)
            : backend->list(backend->self, address.space, NULL, timeline_visit, &listing, NULL);
    listing.timeline->is_listing = false;
    listing.timeline->is_large = status == SVL_OK && listing.count > TIMELINE_FEW_SAVES;
}

int64_t svl_raw_store_time(const svl_raw_store *raw_store)
{
    svl_timeline *const timeline = raw_store->timeline;
    if (!timeline->is_large && !timeline->is_listing)
        timeline_list(raw_store);
    const int64_t now = svl_clock_wall();
    timeline->latest = now > timeline->latest ? now : timeline->latest + 1;
    return timeline->latest;
}

/* ---- Listing ---- */

typedef struct raw_store_listing {
    svl_buffer slots;
    svl_arena *arena;
    bool copies;
    bool out_of_memory;
} raw_store_listing;

static svl_status raw_store_collect(void *user, const svl_address *address, const svl_head *head)
{
    raw_store_listing *const listing = (raw_store_listing *)user;
    if (listing->copies && address->copy[0] == '\0')
        return SVL_OK;
    const char *const group = head ? head->group : "";
    const svl_slot slot = {
        svl_arena_text(listing->arena, listing->copies ? address->copy : address->owner),
        svl_arena_text(listing->arena, group), head ? head->saved_at : 0, head == NULL};
    if (slot.name && slot.group && svl_buffer_append(&listing->slots, &slot, sizeof slot) == SVL_OK)
        return SVL_OK;
    listing->out_of_memory = true;
    return SVL_NO_MEMORY;
}

static int raw_store_newest_first(const void *left, const void *right)
{
    const svl_slot *const a = (const svl_slot *)left;
    const svl_slot *const b = (const svl_slot *)right;
    if (a->saved_at != b->saved_at)
        return a->saved_at > b->saved_at ? -1 : 1;
    return strcmp(a->name, b->name);
}

svl_status svl_raw_store_list(const svl_raw_store *raw_store, const char *owner, svl_slots *slots,
                              svl_arena *arena, svl_error *error)
{
    const svl_backend *const backend = raw_store->backend;
    raw_store_listing listing = {svl_buffer_with(raw_store->allocator), arena, owner != NULL,
                                 false};
    svl_status status = owner ? svl_name_check(owner, "slot", error) : SVL_OK;
    if (status == SVL_OK)
        status = backend->list(backend->self, raw_store->space, owner, raw_store_collect, &listing,
                               error);
    const size_t count = listing.slots.size / sizeof(svl_slot);
    svl_slot *const items =
        status == SVL_OK ? (svl_slot *)svl_arena_zeros(arena, count, sizeof *items) : NULL;
    if (items) {
        if (count > 0)
            memcpy(items, listing.slots.data, listing.slots.size);
        qsort(items, count, sizeof *items, raw_store_newest_first);
        *slots = (svl_slots){items, count};
        for (size_t i = 0; i < count; i++)
            timeline_note(raw_store->timeline, items[i].saved_at);
    } else if (status == SVL_OK || listing.out_of_memory) {
        status = svl_error_no_memory(error);
    }
    svl_buffer_free(&listing.slots);
    return status;
}

/* ---- Reading ---- */

svl_status svl_raw_store_resolve(const svl_raw_store *raw_store, const char *owner,
                                 const char **copy, svl_arena *arena, svl_error *error)
{
    if (svl_name_check(owner, "slot", error) != SVL_OK ||
        svl_name_check(*copy, "copy", error) != SVL_OK)
        return SVL_INVALID;
    if (strcmp(*copy, SVL_COPY_MIGRATION) != 0 && strcmp(*copy, SVL_COPY_CONFLICT) != 0)
        return SVL_OK;
    svl_slots copies = {NULL, 0};
    const svl_status status = svl_raw_store_list(raw_store, owner, &copies, arena, error);
    for (size_t i = 0; i < copies.count; i++) {
        if (svl_starts_with(copies.items[i].name, *copy)) {
            *copy = copies.items[i].name;
            break;
        }
    }
    return status;
}

static svl_status raw_store_end_read(const svl_raw_store *raw_store, const svl_address *address,
                                     svl_status status, const svl_saved *saved, svl_error *error)
{
    if (status == SVL_OK)
        timeline_note(raw_store->timeline, saved->head.saved_at);
    if (status != SVL_NOT_FOUND)
        return status;
    if (address->copy[0] == '\0')
        return svl_error_set(error, status, "'%s' has no save", address->owner);
    return svl_error_set(error, status, "'%s' has no copy '%s'", address->owner, address->copy);
}

svl_status svl_raw_store_read(const svl_raw_store *raw_store, const char *owner, const char *copy,
                              const char *root, svl_saved *saved, svl_arena *arena,
                              svl_error *error)
{
    svl_status status = svl_raw_store_resolve(raw_store, owner, &copy, arena, error);
    if (status != SVL_OK)
        return status;
    const svl_address address = {raw_store->space, owner, copy};
    status =
        raw_store->backend->read(raw_store->backend->self, &address, root, saved, arena, error);
    return raw_store_end_read(raw_store, &address, status, saved, error);
}

svl_status svl_raw_store_perform(const svl_raw_store *raw_store, svl_request *request,
                                 svl_arena *arena, svl_error *error)
{
    const svl_status status = svl_request_perform(raw_store->backend, request, arena, error);
    return raw_store_end_read(raw_store, &request->address, status, &request->saved, error);
}

svl_status svl_raw_store_read_roots(const svl_raw_store *raw_store, const char *owner,
                                    const char *copy, svl_saved *saved, svl_arena *arena,
                                    svl_error *error)
{
    const svl_address address = {raw_store->space, owner, copy};
    svl_request request = svl_request_make(SVL_REQUEST_READ_ROOTS, &address);
    const svl_status status = svl_raw_store_perform(raw_store, &request, arena, error);
    *saved = request.saved;
    return status;
}

svl_status svl_raw_store_read_head(const svl_raw_store *raw_store, const char *owner,
                                   svl_head *head, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved saved;
    const svl_status status = svl_raw_store_read(raw_store, owner, "", "", &saved, &arena, error);
    *head = status == SVL_OK ? (svl_head){saved.head.id, saved.head.saved_at, NULL}
                             : (svl_head){svl_no_id(), 0, NULL};
    svl_arena_free(&arena);
    return status;
}

static svl_status raw_store_check_bytes(const svl_raw_store *raw_store, const svl_blob *blob,
                                        svl_error *error)
{
    svl_marker marker;
    if (svl_marker_recognize(blob))
        return svl_marker_read(&marker, blob, error);
    if (blob->size == 0 && svl_entry_root_size(blob->root) > 0)
        return svl_error_entry_is_lost(error);
    return raw_store->check ? raw_store->check(raw_store->user, blob, error)
                            : svl_record_verify(blob->data, blob->size, error);
}

svl_status svl_raw_store_check_blob(const svl_raw_store *raw_store, const svl_blob *blob,
                                    svl_error *error)
{
    const svl_status status = blob->data ? raw_store_check_bytes(raw_store, blob, error) : SVL_OK;
    return status == SVL_OK || status == SVL_NO_MEMORY
               ? status
               : svl_error_in_root(error, status, blob->root);
}

svl_status svl_raw_store_check(const svl_raw_store *raw_store, const svl_saved *saved,
                               svl_error *error)
{
    svl_status status = SVL_OK;
    for (size_t i = 0; status == SVL_OK && i < saved->count; i++)
        status = svl_raw_store_check_blob(raw_store, &saved->blobs[i], error);
    return status;
}

/* ---- Writing ---- */

svl_entry_source svl_raw_store_source(const svl_raw_store *raw_store, const char *owner,
                                      const char *copy, const svl_id *id)
{
    return (svl_entry_source){raw_store->backend, {raw_store->space, owner, copy}, *id};
}

svl_status svl_raw_store_commit(const svl_raw_store *raw_store, const char *owner, const char *copy,
                                svl_commit commit, const svl_entry_source *source, svl_error *error)
{
    const svl_backend *const backend = raw_store->backend;
    const svl_address address = {raw_store->space, owner, copy};
    svl_id *const id = &commit.saved.head.id;
    svl_error cause;
    const svl_id origin = *id;
    svl_status status = svl_id_make(id, &cause);
    memcpy(id->bytes, origin.bytes, SVL_ORIGIN_BYTES);
    if (status == SVL_OK)
        status =
            svl_backend_write(backend, &address, &commit, source, raw_store->allocator, &cause);
    if (status == SVL_CONFLICT) {
        /* The backend may have sent the commit twice, and be reporting a conflict with itself. */
        svl_arena arena = svl_arena_with(raw_store->allocator);
        svl_saved stored;
        if (backend->read(backend->self, &address, "", &stored, &arena, NULL) == SVL_OK &&
            svl_id_equal(&stored.head.id, id))
            status = SVL_OK;
        svl_arena_free(&arena);
    }
    return svl_pass_error(status, &cause, error);
}

/* ---- Deleting ---- */

svl_status svl_raw_store_erase(const svl_raw_store *raw_store, const char *owner, const char *copy,
                               svl_error *error)
{
    const svl_address address = {raw_store->space, owner, copy};
    return raw_store->backend->erase(raw_store->backend->self, &address, &raw_store->holder, error);
}

svl_status svl_raw_store_delete(const svl_raw_store *raw_store, const char *owner, const char *copy,
                                svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies = {NULL, 0};
    svl_saved saved;
    svl_error cause;
    const char *last = copy ? copy : "";
    svl_status status = svl_raw_store_resolve(raw_store, owner, &last, &arena, &cause);
    if (status == SVL_OK && !copy)
        status = svl_raw_store_list(raw_store, owner, &copies, &arena, &cause);
    if (status == SVL_OK && copies.count == 0)
        status = svl_raw_store_read(raw_store, owner, last, "", &saved, &arena, &cause);
    if (status == SVL_DAMAGED)
        status = SVL_OK;
    /* The current save goes last, so that a new game in the slot never finds another's copies. */
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++)
        status = svl_raw_store_erase(raw_store, owner, copies.items[i].name, &cause);
    if (status == SVL_OK)
        status = svl_raw_store_erase(raw_store, owner, last, &cause);
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}
