/* Rotating autosaves: each goes over the oldest of a row of slots. */
#include "store/commit/committer.h"

#include <stdio.h>

static void rotation_spell_slot(const svl_rotation *rotation, unsigned number, svl_name_text slot)
{
    snprintf(slot, sizeof(svl_name_text), "%.*s%u", SVL_MAX_NAME_BYTES - 3, rotation->prefix,
             number % 1000);
}

/* A slot that is missing or unreadable is older than any. */
static svl_status rotation_read_time(const svl_committer *committer, const char *slot,
                                     int64_t *saved_at, svl_error *error)
{
    const svl_raw_store *const raw_store = &committer->context->raw_store;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved saved;
    const svl_status status = svl_raw_store_read(raw_store, slot, "", "", &saved, &arena, error);
    *saved_at = status == SVL_OK ? saved.head.saved_at : INT64_MIN;
    svl_arena_free(&arena);
    return status == SVL_NOT_FOUND || status == SVL_DAMAGED ? SVL_OK : status;
}

static svl_status rotation_find_oldest(svl_committer *committer, svl_error *error)
{
    int64_t oldest = INT64_MAX;
    unsigned found = 1;
    for (unsigned number = 1; number <= committer->rotation.count && oldest != INT64_MIN;
         number++) {
        svl_name_text slot;
        int64_t saved_at = 0;
        rotation_spell_slot(&committer->rotation, number, slot);
        const svl_status status = rotation_read_time(committer, slot, &saved_at, error);
        if (status != SVL_OK)
            return status;
        found = saved_at < oldest ? number : found;
        oldest = saved_at < oldest ? saved_at : oldest;
    }
    committer->rotation.next = found;
    return SVL_OK;
}

svl_status svl_committer_rotate(svl_committer *committer, svl_error *error)
{
    svl_rotation *const rotation = &committer->rotation;
    svl_status status = rotation->next == 0 ? rotation_find_oldest(committer, error) : SVL_OK;
    if (status != SVL_OK)
        return status;
    /* A slot that is joined, as after "Continue", is passed over. */
    for (unsigned i = 0; i < rotation->count; i++) {
        svl_name_text slot;
        rotation_spell_slot(rotation, rotation->next, slot);
        const bool is_own = committer->name && strcmp(slot, committer->name) == 0;
        if (!is_own)
            status = svl_committer_save_as(committer, NULL, slot, error);
        if (status != SVL_OK && status != SVL_BUSY)
            break;
        const unsigned tried = rotation->next;
        rotation->next = tried % rotation->count + 1;
        if (status == SVL_OK && !is_own) {
            rotation->last = tried;
            break;
        }
    }
    rotation->is_behind = status != SVL_OK;
    return status;
}

svl_status svl_committer_confirm_rotation(svl_committer *committer, svl_error *error)
{
    svl_rotation *const rotation = &committer->rotation;
    if (rotation->is_behind || rotation->last == 0)
        return SVL_OK;
    svl_name_text slot;
    int64_t saved_at = 0;
    rotation_spell_slot(rotation, rotation->last, slot);
    const svl_status status = rotation_read_time(committer, slot, &saved_at, error);
    rotation->is_behind = status == SVL_OK && saved_at < committer->stored->saved_at;
    return status;
}
