/* Moves copies out of the way, and checkpoints back. A copy that cannot be read is left to the
 * backend, which keeps it when it is overwritten. */
#include "store/commit/aside.h"

#include <stdio.h>

#include "store/commit/origin.h"

static const char aside_checkpoint[] = "@checkpoint";

enum {
    /* Of "@checkpoint-ID-". */
    ASIDE_PREFIX_BYTES = sizeof aside_checkpoint + SVL_KEY_SIZE,
    ASIDE_LONGEST_CHARACTER = 4
};

/* Returns where the id starts. A name that is too long loses its end, between two characters. */
static size_t aside_spell(svl_name_text name, const char *copy, const svl_id *id)
{
    const bool is_checkpoint = copy[0] != '@';
    const size_t room = SVL_MAX_NAME_BYTES - (is_checkpoint ? ASIDE_PREFIX_BYTES : SVL_KEY_SIZE);
    size_t size = strlen(copy) < room ? strlen(copy) : room;
    while (size > 0 && ((unsigned char)copy[size] & 0xC0) == 0x80)
        size--;
    char digits[SVL_KEY_SIZE];
    svl_id_spell(digits, id);
    if (is_checkpoint)
        snprintf(name, sizeof(svl_name_text), "%s-%s-%.*s", aside_checkpoint, digits, (int)size,
                 copy);
    else
        snprintf(name, sizeof(svl_name_text), "%.*s-%s", (int)size, copy, digits);
    return is_checkpoint ? sizeof aside_checkpoint : size + 1;
}

static bool aside_differ_only_in_id(const char *a, const char *b, size_t id_start)
{
    const size_t id_end = id_start + SVL_KEY_SIZE - 1;
    return strlen(a) == strlen(b) && memcmp(a, b, id_start) == 0 &&
           strcmp(a + id_end, b + id_end) == 0;
}

/* Whether a copy is missing or unreadable, which is no failure here. */
static bool aside_is_unusable(svl_status status)
{
    return status == SVL_NOT_FOUND || status == SVL_DAMAGED;
}

/* Finds the same save where it was set aside under another id. A save keeps its time wherever it is
 * copied, so only copies of that time are read. */
static svl_status aside_find_twin(const svl_raw_store *raw_store, const char *owner,
                                  const char *name, size_t id_start, const svl_saved *saved,
                                  svl_name_text twin, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies = {NULL, 0};
    svl_status status = svl_raw_store_list(raw_store, owner, &copies, &arena, error);
    for (size_t i = 0; i < copies.count && status == SVL_OK && !twin[0]; i++) {
        const svl_slot *const item = &copies.items[i];
        if (item->saved_at != saved->head.saved_at ||
            !aside_differ_only_in_id(item->name, name, id_start))
            continue;
        svl_saved other;
        svl_error cause;
        status = svl_raw_store_read(raw_store, owner, item->name, NULL, &other, &arena, &cause);
        if (status == SVL_OK && svl_saved_equal(saved, &other))
            svl_name_copy(twin, item->name);
        status = aside_is_unusable(status) ? SVL_OK : svl_pass_error(status, &cause, error);
    }
    svl_arena_free(&arena);
    return status;
}

svl_status svl_aside_keep(const svl_raw_store *raw_store, const char *owner, const char *copy,
                          const svl_saved *saved, svl_name_text name, svl_error *error)
{
    svl_name_text twin = "";
    const size_t id_start = aside_spell(name, copy, &saved->head.id);
    const svl_status status = aside_find_twin(raw_store, owner, name, id_start, saved, twin, error);
    if (status != SVL_OK)
        return status;
    if (twin[0])
        svl_name_copy(name, twin);
    /* A twin is written again, since the try that made it may have failed before it was durable. */
    return svl_raw_store_write(raw_store, owner, name, saved, NULL, error);
}

svl_status svl_aside_replace(const svl_raw_store *raw_store, const char *owner, const char *copy,
                             const svl_saved *saved, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved old;
    svl_name_text name;
    svl_error cause;
    const svl_status found = svl_raw_store_read(raw_store, owner, copy, NULL, &old, &arena, &cause);
    svl_status status = aside_is_unusable(found) ? SVL_OK : svl_pass_error(found, &cause, error);
    if (found == SVL_OK && !svl_saved_equal(&old, saved))
        status = svl_aside_keep(raw_store, owner, copy, &old, name, error);
    const svl_id expected = found == SVL_OK ? old.head.id : svl_no_id();
    if (status == SVL_OK)
        status = svl_raw_store_write(raw_store, owner, copy, saved,
                                     found == SVL_DAMAGED ? NULL : &expected, error);
    svl_arena_free(&arena);
    return status;
}

/* ---- Checkpoints ---- */

static bool aside_differs(const svl_handover *handover, const svl_id *id)
{
    return !svl_origin_same_playthrough(id, handover->to) &&
           (!handover->needs_certainty || (svl_origin_has(id, SVL_ORIGIN_CERTAIN) &&
                                           svl_origin_has(handover->to, SVL_ORIGIN_CERTAIN)));
}

bool svl_handover_changes_playthrough(const svl_handover *handover)
{
    return !handover->from || aside_differs(handover, handover->from);
}

static svl_status aside_hide(const svl_raw_store *raw_store, const char *owner,
                             const char *checkpoint, const svl_handover *handover, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved saved;
    svl_name_text name;
    svl_status status =
        svl_raw_store_read(raw_store, owner, checkpoint, NULL, &saved, &arena, error);
    if (aside_is_unusable(status)) {
        status = SVL_OK;
    } else if (status == SVL_OK &&
               (handover->from ? !svl_origin_same_playthrough(&saved.head.id, handover->to)
                               : aside_differs(handover, &saved.head.id))) {
        /* It comes back with the save that it stood beside. */
        if (handover->from)
            svl_origin_follow(&saved.head.id, handover->from);
        status = svl_aside_keep(raw_store, owner, checkpoint, &saved, name, error);
        if (status == SVL_OK)
            status = svl_raw_store_erase(raw_store, owner, checkpoint, error);
    }
    svl_arena_free(&arena);
    return status;
}

svl_status svl_aside_hide_checkpoints(const svl_raw_store *raw_store, const char *owner,
                                      const svl_handover *handover, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies = {NULL, 0};
    svl_error cause;
    svl_status status = svl_raw_store_list(raw_store, owner, &copies, &arena, &cause);
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++)
        if (copies.items[i].name[0] != '@')
            status = aside_hide(raw_store, owner, copies.items[i].name, handover, &cause);
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}

/* The checkpoints that are aside, and belong to the current save's playthrough. Newest first. */
static svl_slots aside_list_own(const svl_raw_store *raw_store, const char *owner, svl_arena *arena)
{
    svl_slots copies = {NULL, 0};
    svl_saved current;
    if (svl_raw_store_read(raw_store, owner, "", "", &current, arena, NULL) != SVL_OK ||
        svl_raw_store_list(raw_store, owner, &copies, arena, NULL) != SVL_OK)
        return copies;
    svl_slot *const items = (svl_slot *)copies.items;
    size_t count = 0;
    for (size_t i = 0; i < copies.count; i++) {
        const char *const copy = items[i].name;
        const size_t size = strlen(copy);
        svl_saved saved;
        /* The longest names may have lost their ends. */
        if (svl_starts_with(copy, aside_checkpoint) && size > ASIDE_PREFIX_BYTES &&
            size + ASIDE_LONGEST_CHARACTER <= SVL_MAX_NAME_BYTES &&
            svl_raw_store_read(raw_store, owner, copy, "", &saved, arena, NULL) == SVL_OK &&
            svl_origin_same_playthrough(&saved.head.id, &current.head.id))
            items[count++] = items[i];
    }
    copies.count = count;
    return copies;
}

/* It stays aside if another checkpoint has the name. */
static void aside_return(const svl_raw_store *raw_store, const char *owner, const char *copy)
{
    const svl_id none = svl_no_id();
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_saved saved;
    if (svl_raw_store_read(raw_store, owner, copy, NULL, &saved, &arena, NULL) == SVL_OK &&
        svl_raw_store_write(raw_store, owner, copy + ASIDE_PREFIX_BYTES, &saved, &none, NULL) ==
            SVL_OK)
        svl_raw_store_erase(raw_store, owner, copy, NULL);
    svl_arena_free(&arena);
}

void svl_aside_return_checkpoints(const svl_raw_store *raw_store, const char *owner)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    const svl_slots own = aside_list_own(raw_store, owner, &arena);
    for (size_t i = 0; i < own.count; i++)
        aside_return(raw_store, owner, own.items[i].name);
    svl_arena_free(&arena);
}

static const char *aside_find_checkpoint(const svl_raw_store *raw_store, const char *owner,
                                         const char *checkpoint, svl_arena *arena)
{
    if (checkpoint[0] == '\0' || checkpoint[0] == '@')
        return NULL;
    const svl_slots own = aside_list_own(raw_store, owner, arena);
    for (size_t i = 0; i < own.count; i++)
        if (strcmp(own.items[i].name + ASIDE_PREFIX_BYTES, checkpoint) == 0)
            return own.items[i].name;
    return NULL;
}

svl_status svl_aside_read(const svl_raw_store *raw_store, const char *owner, const char *copy,
                          const char *root, svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_error cause;
    const svl_status status =
        svl_raw_store_read(raw_store, owner, copy, root, saved, arena, &cause);
    const char *const aside =
        status == SVL_NOT_FOUND ? aside_find_checkpoint(raw_store, owner, copy, arena) : NULL;
    return aside ? svl_raw_store_read(raw_store, owner, aside, root, saved, arena, error)
                 : svl_pass_error(status, &cause, error);
}
