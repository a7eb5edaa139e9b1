/* Listing, reading, writing and deleting whole saves. */
#include "archive.h"

#include <savelore/internal/tables.h>
#include <stdlib.h>

#include "basics.h"
#include "origin.h"

static void archive_follow(const svl_archive *archive, int64_t saved_at)
{
    if (archive->timeline)
        svl_timeline_follow(archive->timeline, saved_at);
}

/* ---- Listing ---- */

typedef struct archive_listing {
    svl_buffer slots;
    svl_arena *arena;
    bool copies;
    bool spaces; /* puts each owner's namespace where its group would be */
    bool out_of_memory;
} archive_listing;

static svl_status archive_collect(void *user, const svl_address *address, const svl_head *head)
{
    archive_listing *const listing = (archive_listing *)user;
    if (listing->copies && address->copy[0] == '\0')
        return SVL_OK;
    const char *const group = listing->spaces ? address->space : head ? head->group : "";
    const svl_slot slot = {
        svl_take_text(listing->arena, listing->copies ? address->copy : address->owner),
        svl_take_text(listing->arena, group), head ? head->saved_at : 0, head == NULL};
    if (slot.name && slot.group && svl_buffer_append(&listing->slots, &slot, sizeof slot) == SVL_OK)
        return SVL_OK;
    listing->out_of_memory = true;
    return SVL_NO_MEMORY;
}

static int archive_newest_first(const void *left, const void *right)
{
    const svl_slot *const a = (const svl_slot *)left;
    const svl_slot *const b = (const svl_slot *)right;
    if (a->saved_at != b->saved_at)
        return a->saved_at > b->saved_at ? -1 : 1;
    return strcmp(a->name, b->name);
}

svl_status svl_archive_list(const svl_archive *archive, const char *owner, svl_slots *slots,
                            svl_arena *arena, svl_error *error)
{
    const svl_backend *const backend = archive->backend;
    archive_listing listing = {
        {NULL, 0, 0, archive->allocator}, arena, owner != NULL, archive->space == NULL, false};
    svl_status status = owner ? svl_name_check(owner, "slot", error) : SVL_OK;
    if (status == SVL_OK)
        status =
            backend->list(backend->self, archive->space, owner, archive_collect, &listing, error);
    const size_t count = listing.slots.size / sizeof(svl_slot);
    svl_slot *const items =
        status == SVL_OK ? (svl_slot *)svl_take_zeros(arena, count, sizeof *items) : NULL;
    if (items) {
        if (count > 0)
            memcpy(items, listing.slots.data, listing.slots.size);
        qsort(items, count, sizeof *items, archive_newest_first);
        *slots = (svl_slots){items, count};
        for (size_t i = 0; i < count; i++)
            archive_follow(archive, items[i].saved_at);
    } else if (status == SVL_OK || listing.out_of_memory) {
        status = svl_out_of_memory(error);
    }
    svl_buffer_free(&listing.slots);
    return status;
}

/* ---- Reading ---- */

static svl_status archive_not_found(const char *owner, const char *copy, svl_error *error)
{
    if (copy[0] == '\0')
        return svl_error_set(error, SVL_NOT_FOUND, "'%s' has no save", owner);
    return svl_error_set(error, SVL_NOT_FOUND, "'%s' has no copy '%s'", owner, copy);
}

/* Checks both names, and turns the bare name of a kind of copy into that of the newest. */
static svl_status archive_resolve(const svl_archive *archive, const char *owner, const char **copy,
                                  svl_arena *arena, svl_error *error)
{
    if (svl_name_check(owner, "slot", error) != SVL_OK ||
        svl_name_check(*copy, "copy", error) != SVL_OK)
        return SVL_INVALID;
    if (strcmp(*copy, SVL_COPY_MIGRATION) != 0 && strcmp(*copy, SVL_COPY_CONFLICT) != 0)
        return SVL_OK;
    svl_slots copies = {NULL, 0};
    const svl_status status = svl_archive_list(archive, owner, &copies, arena, error);
    for (size_t i = 0; i < copies.count; i++) {
        if (svl_starts_with(copies.items[i].name, *copy)) {
            *copy = copies.items[i].name;
            break;
        }
    }
    return status;
}

svl_status svl_archive_read(const svl_archive *archive, const char *owner, const char *copy,
                            const char *root, svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_status status = archive_resolve(archive, owner, &copy, arena, error);
    if (status != SVL_OK)
        return status;
    const svl_address address = {archive->space, owner, copy};
    status = archive->backend->read(archive->backend->self, &address, root, saved, arena, error);
    if (status == SVL_OK)
        archive_follow(archive, saved->head.saved_at);
    return status == SVL_NOT_FOUND ? archive_not_found(owner, copy, error) : status;
}

svl_status svl_archive_check(const svl_archive *archive, const svl_saved *saved, svl_error *error)
{
    svl_status status = SVL_OK;
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++) {
        const svl_blob *const blob = &saved->blobs[i];
        status = archive->check ? archive->check(archive->user, blob, error)
                                : svl_record_verify(blob->data, blob->size, error);
    }
    return status;
}

/* A new player's checkpoint may have no roots, and no save beside it. */
svl_status svl_archive_find_survivor(const svl_archive *archive, const char *owner,
                                     char copy[SVL_MAX_NAME_BYTES + 1], svl_error *error)
{
    svl_arena arena = svl_arena_with(archive->allocator);
    svl_slots copies = {NULL, 0};
    const svl_status status = svl_archive_list(archive, owner, &copies, &arena, error);
    copy[0] = '\0';
    bool is_sound = false;
    for (size_t i = 0; i < copies.count && !is_sound; i++) {
        const char *const name = copies.items[i].name;
        svl_saved saved;
        const bool is_read =
            svl_archive_read(archive, owner, name, NULL, &saved, &arena, NULL) == SVL_OK;
        if (is_read && saved.count == 0)
            continue;
        is_sound = is_read && svl_archive_check(archive, &saved, NULL) == SVL_OK;
        if (is_sound || !copy[0])
            svl_name_copy(copy, name);
    }
    svl_arena_free(&arena);
    return status;
}

/* ---- Writing ---- */

static svl_status archive_commit(const svl_archive *archive, const char *owner, const char *copy,
                                 svl_commit commit, svl_error *error)
{
    const svl_backend *const backend = archive->backend;
    const svl_address address = {archive->space, owner, copy};
    svl_error cause;
    svl_status status = svl_origin_renew(&commit.saved.head.id, &cause);
    if (status == SVL_OK)
        status = backend->write(backend->self, &address, &commit, &cause);
    if (status == SVL_CONFLICT) {
        /* The backend may have sent the commit twice. */
        svl_arena arena = svl_arena_with(archive->allocator);
        svl_saved stored;
        if (backend->read(backend->self, &address, "", &stored, &arena, NULL) == SVL_OK &&
            svl_id_equal(&stored.head.id, &commit.saved.head.id))
            status = SVL_OK;
        svl_arena_free(&arena);
    }
    return svl_pass_error(status, &cause, error);
}

svl_status svl_archive_write(const svl_archive *archive, const char *owner, const char *copy,
                             const svl_saved *saved, const svl_id *expected, svl_error *error)
{
    const svl_commit commit = {expected, &archive->holder, true, *saved};
    return archive_commit(archive, owner, copy, commit, error);
}

svl_status svl_archive_keep(const svl_archive *archive, const char *owner, const char *kind,
                            const svl_id *suffix, const svl_saved *saved, svl_error *error)
{
    svl_name_text copy;
    svl_copy_spell(copy, kind, suffix);
    return archive_commit(archive, owner, copy, (svl_commit){NULL, NULL, true, *saved}, error);
}

int64_t svl_archive_time(const svl_archive *archive)
{
    return svl_timeline_next(archive->timeline, archive->backend, archive->space);
}

/* ---- Deleting ---- */

svl_status svl_archive_erase(const svl_archive *archive, const char *owner, const char *copy,
                             svl_error *error)
{
    const svl_address address = {archive->space, owner, copy};
    return archive->backend->erase(archive->backend->self, &address, &archive->holder, error);
}

svl_status svl_archive_delete(const svl_archive *archive, const char *owner, const char *copy,
                              svl_error *error)
{
    svl_arena arena = svl_arena_with(archive->allocator);
    svl_slots copies = {NULL, 0};
    svl_saved saved;
    svl_error cause;
    const char *last = copy ? copy : "";
    svl_status status = archive_resolve(archive, owner, &last, &arena, &cause);
    if (status == SVL_OK && !copy)
        status = svl_archive_list(archive, owner, &copies, &arena, &cause);
    if (status == SVL_OK && copies.count == 0)
        status = svl_archive_read(archive, owner, last, "", &saved, &arena, &cause);
    if (status == SVL_DAMAGED)
        status = SVL_OK;
    /* The current save goes last, so that a new game in the slot never finds another's copies. */
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++)
        status = svl_archive_erase(archive, owner, copies.items[i].name, &cause);
    if (status == SVL_OK)
        status = svl_archive_erase(archive, owner, last, &cause);
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}
