/* Listing, replacing, copying and restoring whole saves. Whatever replaces a current save first
 * keeps the old one, and then writes only if that is still there. */
#include "archive.h"

#include <stdio.h>
#include <stdlib.h>

#include <savelore/internal/tables.h>

#include "basics.h"
#include "system.h"

/* As a holder, a writer with no lease; as the expected id, no save. */
static const svl_id archive_no_id = {{0}};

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
        if (strncmp(copies.items[i].name, *copy, strlen(*copy)) == 0) {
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
    return status == SVL_NOT_FOUND ? archive_not_found(owner, copy, error) : status;
}

static svl_status archive_check(const svl_archive *archive, const svl_saved *saved,
                                svl_error *error)
{
    svl_status status = SVL_OK;
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++) {
        const svl_blob *const blob = &saved->blobs[i];
        status = archive->check ? archive->check(archive->user, blob, error)
                                : svl_record_verify(blob->data, blob->size, error);
    }
    return status;
}

/* ---- Writing ---- */

static svl_status archive_commit(const svl_archive *archive, const char *owner, const char *copy,
                                 svl_commit commit, svl_error *error)
{
    const svl_backend *const backend = archive->backend;
    const svl_address address = {archive->space, owner, copy};
    svl_error cause;
    svl_status status = svl_id_make(&commit.saved.head.id, &cause);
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
                             const svl_saved *saved, const svl_id *holder, svl_error *error)
{
    return archive_commit(archive, owner, copy, (svl_commit){NULL, holder, true, *saved}, error);
}

svl_status svl_archive_keep(const svl_archive *archive, const char *owner, const char *kind,
                            const svl_id *suffix, const svl_saved *saved, svl_error *error)
{
    char digits[SVL_KEY_SIZE];
    svl_name_text copy;
    svl_id_spell(digits, suffix);
    snprintf(copy, sizeof copy, "%s-%s", kind, digits);
    return svl_archive_write(archive, owner, copy, saved, NULL, error);
}

/* A current save that is about to be replaced. */
typedef struct archive_target {
    const svl_archive *archive;
    const char *owner;
    svl_status found; /* SVL_OK, SVL_NOT_FOUND or SVL_DAMAGED */
    svl_saved old;
} archive_target;

static svl_status archive_aim(archive_target *target, const svl_archive *archive, const char *owner,
                              svl_arena *arena, svl_error *error)
{
    svl_error cause;
    *target = (archive_target){archive, owner, SVL_OK, {{{{0}}, 0, ""}, NULL, 0}};
    target->found = svl_archive_read(archive, owner, "", NULL, &target->old, arena, &cause);
    if (target->found == SVL_NOT_FOUND || target->found == SVL_DAMAGED)
        return SVL_OK;
    return svl_pass_error(target->found, &cause, error);
}

/* Keeps the old save as the copy `keep`, unless it is damaged. */
static svl_status archive_overwrite(const archive_target *target, const svl_saved *saved,
                                    const char *keep, svl_error *error)
{
    const svl_archive *const archive = target->archive;
    svl_commit commit = {target->found == SVL_DAMAGED ? NULL : &archive_no_id, &archive_no_id, true,
                         *saved};
    if (target->found == SVL_OK) {
        svl_status status = archive_check(archive, &target->old, NULL);
        if (status == SVL_NO_MEMORY)
            return svl_out_of_memory(error);
        const char *const copy = status == SVL_OK ? keep : SVL_COPY_DAMAGED;
        status =
            svl_archive_write(archive, target->owner, copy, &target->old, &archive_no_id, error);
        if (status != SVL_OK)
            return status;
        commit.expected = &target->old.head.id;
    }
    return archive_commit(archive, target->owner, "", commit, error);
}

svl_status svl_archive_replace(const svl_archive *archive, const char *owner,
                               const svl_saved *saved, const svl_id *migrated, svl_error *error)
{
    svl_arena arena = svl_arena_with(archive->allocator);
    archive_target target;
    svl_status status = archive_aim(&target, archive, owner, &arena, error);
    if (target.found == SVL_OK && svl_id_equal(&target.old.head.id, migrated))
        status = svl_archive_keep(archive, owner, SVL_COPY_MIGRATION, migrated, &target.old, error);
    if (status == SVL_OK)
        status = archive_overwrite(&target, saved, SVL_COPY_PREVIOUS, error);
    svl_arena_free(&arena);
    return status;
}

/* Replaces one root with `blob`, or removes it if that is NULL. */
static svl_status archive_edit_target(const archive_target *target, const char *root,
                                      const svl_blob *blob, svl_arena *arena, svl_error *error)
{
    if (target->found == SVL_DAMAGED)
        return svl_error_set(error, SVL_DAMAGED,
                             "the save of '%s' is damaged: restore or delete it", target->owner);
    if (target->found == SVL_NOT_FOUND && !blob)
        return archive_not_found(target->owner, "", error);
    const size_t old_count = target->found == SVL_OK ? target->old.count : 0;
    svl_blob *const blobs = (svl_blob *)svl_take_zeros(arena, old_count + 1, sizeof *blobs);
    if (!blobs)
        return svl_out_of_memory(error);
    const char *const group = target->found == SVL_OK ? target->old.head.group : "";
    svl_saved saved = {{archive_no_id, svl_clock_wall(), group}, blobs, 0};
    if (blob)
        blobs[saved.count++] = (svl_blob){root, blob->data ? blob->data : "", blob->size};
    for (size_t i = 0; i < old_count; i++)
        if (strcmp(target->old.blobs[i].root, root) != 0)
            blobs[saved.count++] = target->old.blobs[i];
    if (!blob && saved.count == old_count)
        return svl_error_set(error, SVL_NOT_FOUND, "it has no root '%s'", root);
    return archive_overwrite(target, &saved, SVL_COPY_PREVIOUS, error);
}

static svl_status archive_edit(const svl_archive *archive, const char *owner, const char *root,
                               const svl_blob *blob, svl_error *error)
{
    if (svl_name_check(root, "root", error) != SVL_OK)
        return SVL_INVALID;
    if (root[0] == '\0')
        return svl_error_set(error, SVL_INVALID, "the root's name is empty");
    svl_arena arena = svl_arena_with(archive->allocator);
    archive_target target;
    svl_status status = archive_aim(&target, archive, owner, &arena, error);
    if (status == SVL_OK)
        status = archive_edit_target(&target, root, blob, &arena, error);
    svl_arena_free(&arena);
    return status;
}

svl_status svl_archive_put(const svl_archive *archive, const char *owner, const svl_blob *blob,
                           svl_error *error)
{
    return archive_edit(archive, owner, blob->root, blob, error);
}

svl_status svl_archive_remove(const svl_archive *archive, const char *owner, const char *root,
                              svl_error *error)
{
    return archive_edit(archive, owner, root, NULL, error);
}

/* Writes one save or copy over an owner's current save. `careful` refuses a damaged source. */
static svl_status archive_promote(const svl_archive *from, const char *from_owner, const char *copy,
                                  const svl_archive *to, const char *to_owner, bool careful,
                                  svl_error *error)
{
    svl_arena arena = svl_arena_with(from->allocator);
    svl_saved saved;
    archive_target target;
    svl_status status = svl_archive_read(from, from_owner, copy, NULL, &saved, &arena, error);
    if (status == SVL_OK && careful)
        status = archive_check(from, &saved, error);
    if (status == SVL_OK)
        status = archive_aim(&target, to, to_owner, &arena, error);
    if (status == SVL_OK)
        status = archive_overwrite(&target, &saved, SVL_COPY_REPLACED, error);
    svl_arena_free(&arena);
    return status;
}

svl_status svl_archive_restore(const svl_archive *archive, const char *owner, const char *copy,
                               svl_error *error)
{
    return archive_promote(archive, owner, copy, archive, owner, true, error);
}

/* A copy that is damaged stays behind, since it might replace a good one. */
static svl_status archive_copy_one(const svl_archive *from, const char *from_owner,
                                   const char *copy, const svl_archive *to, const char *to_owner,
                                   svl_error *error)
{
    svl_arena arena = svl_arena_with(from->allocator);
    svl_saved saved;
    svl_error cause;
    svl_status status = svl_archive_read(from, from_owner, copy, NULL, &saved, &arena, &cause);
    if (status == SVL_OK)
        status = archive_check(from, &saved, &cause);
    if (status == SVL_DAMAGED || status == SVL_TRUNCATED || status == SVL_NOT_A_RECORD ||
        status == SVL_NOT_FOUND)
        status = SVL_OK;
    else if (status == SVL_OK)
        status = svl_archive_write(to, to_owner, copy, &saved, &archive_no_id, &cause);
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}

svl_status svl_archive_copy(const svl_archive *from, const char *from_owner, const svl_archive *to,
                            const char *to_owner, svl_error *error)
{
    svl_arena arena = svl_arena_with(from->allocator);
    svl_slots copies = {NULL, 0};
    svl_status status = svl_name_check(from_owner, "slot", error);
    if (status == SVL_OK)
        status = svl_archive_list(from, from_owner, &copies, &arena, error);
    if (status == SVL_OK)
        status = archive_promote(from, from_owner, "", to, to_owner, false, error);
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++) {
        const char *const copy = copies.items[i].name;
        if (strcmp(copy, SVL_COPY_REPLACED) != 0 && strcmp(copy, SVL_COPY_DAMAGED) != 0)
            status = archive_copy_one(from, from_owner, copy, to, to_owner, error);
    }
    svl_arena_free(&arena);
    return status;
}

/* ---- Deleting ---- */

static svl_status archive_erase(const svl_archive *archive, const char *owner, const char *copy,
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
        status = archive_erase(archive, owner, copies.items[i].name, &cause);
    if (status == SVL_OK)
        status = archive_erase(archive, owner, last, &cause);
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}
