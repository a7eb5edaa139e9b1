/* Sets copies aside, and brings checkpoints back. A copy that cannot be read is left to the
 * backend, which keeps its bytes when it is overwritten. */
#include "store/commit/aside.h"

#include <stdio.h>

#include "store/commit/origin.h"

static const char aside_checkpoint[] = "@checkpoint";

enum {
    /* The length of "@checkpoint-ID-". */
    ASIDE_PREFIX_BYTES = sizeof aside_checkpoint + SVL_KEY_SIZE,
    ASIDE_LONGEST_CHARACTER = 4
};

/* Spells the name under which `copy` is set aside, and returns where the id starts in it. A name
 * that is too long loses its end, between two UTF-8 characters. */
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

/* A save that has been set aside before, under another id, is written to that name again, since its
 * first write may have failed before it was durable. A save keeps its time wherever it is copied,
 * so only copies of that time are read. */
svl_status svl_aside_keep(const svl_raw_store *raw_store, const char *owner, const char *copy,
                          const svl_whole_save *save, svl_name_text name, svl_error *error)
{
    const size_t id_start = aside_spell(name, copy, &save->saved.head.id);
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies = {NULL, 0};
    svl_status status = svl_raw_store_list(raw_store, owner, &copies, &arena, error);
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++) {
        const svl_slot *const item = &copies.items[i];
        if (item->saved_at != save->saved.head.saved_at ||
            !aside_differ_only_in_id(item->name, name, id_start))
            continue;
        svl_whole_save other;
        svl_error cause;
        status = svl_whole_save_read(raw_store, owner, item->name, &other, &arena, &cause);
        if (status == SVL_OK && svl_whole_save_equal(save, &other)) {
            svl_name_copy(name, item->name);
            break;
        }
        status = svl_is_unreadable(status) ? SVL_OK : svl_pass_error(status, &cause, error);
    }
    svl_arena_free(&arena);
    return status == SVL_OK ? svl_whole_save_write(raw_store, owner, name, save, NULL, error)
                            : status;
}

svl_status svl_aside_replace(const svl_raw_store *raw_store, const char *owner, const char *copy,
                             const svl_whole_save *save, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_whole_save old;
    svl_name_text name;
    svl_error cause;
    const svl_status found = svl_whole_save_read(raw_store, owner, copy, &old, &arena, &cause);
    svl_status status = svl_is_unreadable(found) ? SVL_OK : svl_pass_error(found, &cause, error);
    if (found == SVL_OK && !svl_whole_save_equal(&old, save))
        status = svl_aside_keep(raw_store, owner, copy, &old, name, error);
    const svl_id expected = found == SVL_OK ? old.saved.head.id : svl_no_id();
    if (status == SVL_OK)
        status = svl_whole_save_write(raw_store, owner, copy, save,
                                      found == SVL_DAMAGED ? NULL : &expected, error);
    svl_arena_free(&arena);
    return status;
}

/* ---- Checkpoints ---- */

/* Whether `id` counts as being of another playthrough than the new save. */
static bool aside_is_other_playthrough(const svl_save_change *change, const svl_id *id)
{
    return !svl_origin_same_playthrough(id, change->new_id) &&
           (!change->needs_certainty || (svl_origin_has(id, SVL_ORIGIN_CERTAIN) &&
                                         svl_origin_has(change->new_id, SVL_ORIGIN_CERTAIN)));
}

bool svl_changes_playthrough(const svl_save_change *change)
{
    return !change->old_id || aside_is_other_playthrough(change, change->old_id);
}

static svl_status aside_move_checkpoint(const svl_raw_store *raw_store, const char *owner,
                                        const char *checkpoint, const svl_save_change *change,
                                        svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_whole_save save;
    svl_name_text name;
    svl_status status = svl_whole_save_read(raw_store, owner, checkpoint, &save, &arena, error);
    if (svl_is_unreadable(status)) {
        status = SVL_OK;
    } else if (status == SVL_OK &&
               (change->old_id ? !svl_origin_same_playthrough(&save.saved.head.id, change->new_id)
                               : aside_is_other_playthrough(change, &save.saved.head.id))) {
        /* The checkpoint joins the old save's playthrough, so that it comes back with that save. */
        if (change->old_id)
            svl_origin_follow(&save.saved.head.id, change->old_id);
        status = svl_aside_keep(raw_store, owner, checkpoint, &save, name, error);
        if (status == SVL_OK)
            status = svl_raw_store_erase(raw_store, owner, checkpoint, error);
    }
    svl_arena_free(&arena);
    return status;
}

svl_status svl_aside_move_checkpoints(const svl_raw_store *raw_store, const char *owner,
                                      const svl_save_change *change, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies = {NULL, 0};
    svl_error cause;
    svl_status status = svl_raw_store_list(raw_store, owner, &copies, &arena, &cause);
    for (size_t i = 0; i < copies.count && status == SVL_OK; i++)
        if (copies.items[i].name[0] != '@')
            status = aside_move_checkpoint(raw_store, owner, copies.items[i].name, change, &cause);
    svl_arena_free(&arena);
    return svl_pass_error(status, &cause, error);
}

/* Lists the set-aside checkpoints of the current save's playthrough, newest first. */
static svl_slots aside_list_returnable(const svl_raw_store *raw_store, const char *owner,
                                       svl_arena *arena)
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
        /* A name near the limit may have been cut short, so its checkpoint cannot get it back. */
        if (svl_starts_with(copy, aside_checkpoint) && size > ASIDE_PREFIX_BYTES &&
            size + ASIDE_LONGEST_CHARACTER <= SVL_MAX_NAME_BYTES &&
            svl_raw_store_read(raw_store, owner, copy, "", &saved, arena, NULL) == SVL_OK &&
            svl_origin_same_playthrough(&saved.head.id, &current.head.id))
            items[count++] = items[i];
    }
    copies.count = count;
    return copies;
}

/* The checkpoint stays aside if another one has taken its name. */
static void aside_return_checkpoint(const svl_raw_store *raw_store, const char *owner,
                                    const char *copy)
{
    const svl_id none = svl_no_id();
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_whole_save save;
    if (svl_whole_save_read(raw_store, owner, copy, &save, &arena, NULL) == SVL_OK &&
        svl_whole_save_write(raw_store, owner, copy + ASIDE_PREFIX_BYTES, &save, &none, NULL) ==
            SVL_OK)
        svl_raw_store_erase(raw_store, owner, copy, NULL);
    svl_arena_free(&arena);
}

void svl_aside_return_checkpoints(const svl_raw_store *raw_store, const char *owner)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    const svl_slots own = aside_list_returnable(raw_store, owner, &arena);
    for (size_t i = 0; i < own.count; i++)
        aside_return_checkpoint(raw_store, owner, own.items[i].name);
    svl_arena_free(&arena);
}

const char *svl_aside_find(const svl_raw_store *raw_store, const char *owner, const char *copy,
                           svl_arena *arena)
{
    svl_saved saved;
    if (copy[0] == '\0' || copy[0] == '@' ||
        svl_raw_store_read(raw_store, owner, copy, "", &saved, arena, NULL) != SVL_NOT_FOUND)
        return copy;
    const svl_slots own = aside_list_returnable(raw_store, owner, arena);
    for (size_t i = 0; i < own.count; i++)
        if (strcmp(own.items[i].name + ASIDE_PREFIX_BYTES, copy) == 0)
            return own.items[i].name;
    return copy;
}
