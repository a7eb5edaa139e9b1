/* Finds the oldest slot of a rotation, and writes over it. */
#include "store/commit/rotation.h"

#include <stdio.h>

static void rotation_spell_slot(const svl_rotation *rotation, unsigned number, svl_name_text slot)
{
    snprintf(slot, sizeof(svl_name_text), "%.*s%u", SVL_MAX_NAME_BYTES - 3, rotation->prefix,
             number % 1000);
}

/* A slot that is missing or damaged counts as older than any other. */
static svl_status rotation_read_time(const svl_committer *committer, unsigned number,
                                     int64_t *saved_at, svl_error *error)
{
    svl_name_text slot;
    svl_head head;
    rotation_spell_slot(&committer->rotation, number, slot);
    const svl_status status =
        svl_raw_store_read_head(&committer->context->raw_store, slot, &head, error);
    *saved_at = status == SVL_OK ? head.saved_at : INT64_MIN;
    return svl_is_unreadable(status) ? SVL_OK : status;
}

static svl_status rotation_find_oldest(svl_committer *committer, svl_error *error)
{
    int64_t oldest = INT64_MAX;
    unsigned found = 1;
    for (unsigned number = 1; number <= committer->rotation.count && oldest != INT64_MIN;
         number++) {
        int64_t saved_at = 0;
        const svl_status status = rotation_read_time(committer, number, &saved_at, error);
        if (status != SVL_OK)
            return status;
        found = saved_at < oldest ? number : found;
        oldest = saved_at < oldest ? saved_at : oldest;
    }
    committer->rotation.next = found;
    return SVL_OK;
}

svl_status svl_rotation_save(svl_committer *committer, svl_error *error)
{
    svl_rotation *const rotation = &committer->rotation;
    svl_status status = rotation->next == 0 ? rotation_find_oldest(committer, error) : SVL_OK;
    if (status != SVL_OK)
        return status;
    /* A slot that is joined, as when the player has continued from it, is skipped. */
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

svl_status svl_rotation_verify(svl_committer *committer, svl_error *error)
{
    svl_rotation *const rotation = &committer->rotation;
    if (rotation->is_behind || rotation->last == 0)
        return SVL_OK;
    int64_t saved_at = 0;
    const svl_status status = rotation_read_time(committer, rotation->last, &saved_at, error);
    rotation->is_behind = status == SVL_OK && saved_at < committer->stored->saved_at;
    return status;
}
