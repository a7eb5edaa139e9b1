/* Carries out an action. This runs in a process that may be cut off, and so asserts nothing. */
#include "action.h"

#include <savelore/zstd.h>

#include "store/backends/locate.h"
#include "store/base/built_in.h"
#include "store/commit/replace.h"
#include "three.h"
#include "two.h"

const svl_schema *schema_of(enum release release)
{
    return release == FIRST ? &one_schema : release == SECOND ? &two_schema : &three_schema;
}

int writer_of_profile(const svl_owner *owner, enum release release)
{
    const svl_string name = release == FIRST    ? one_Profile_get(owner)->Name
                            : release == SECOND ? two_Profile_get(owner)->Name
                                                : three_Profile_get(owner)->Name;
    return label_find(name.data, name.size).save;
}

int writer_of_entry(svl_owner *owner, int key)
{
    const svl_string *text = NULL;
    const svl_status status = three_Chunks_get(owner, key, &text, NULL);
    if (status == SVL_OK)
        return label_find(text->data, text->size).save;
    return status == SVL_NOT_FOUND ? 0 : DAMAGED;
}

/* ---- The game ---- */

static svl_status edit_profile(svl_owner *owner, const struct action *action)
{
    const char *const text = label_spell(action->result.label, PROFILE);
    if (action->release == FIRST)
        return svl_string_set(&one_Profile_edit(owner)->Name, text, one_Profile_arena(owner));
    if (action->release == SECOND)
        return svl_string_set(&two_Profile_edit(owner)->Name, text, two_Profile_arena(owner));
    return svl_string_set(&three_Profile_edit(owner)->Name, text, three_Profile_arena(owner));
}

static svl_status touch_entry(svl_owner *owner, const struct action *action, int key)
{
    const enum touch touch = action->touches[key];
    if (touch == READ)
        return writer_of_entry(owner, key) == action->result.writers[key] ? SVL_OK : SVL_FAILED;
    if (touch == REMOVE)
        return three_Chunks_remove(owner, key, NULL);
    const char *const text = label_spell(action->result.label, key);
    if (touch == SET)
        return three_Chunks_set(owner, key, svl_string_view(text), NULL);
    svl_string *item = NULL;
    const svl_status status = three_Chunks_edit(owner, key, &item, NULL);
    return status == SVL_OK ? svl_string_set(item, text, three_Chunks_arena(owner, key)) : status;
}

static svl_status join_for(const struct action *action, svl_owner **owner)
{
    if (action->verb != SAVE_AS || action->joins_source)
        return svl_join(store, slot_names[action->joins_source ? action->source : action->slot],
                        owner, NULL);
    const svl_status status = svl_join(store, NULL, owner, NULL);
    return status == SVL_OK && action->source >= 0
               ? svl_load(*owner, slot_names[action->source], NULL, NULL)
               : status;
}

static svl_status act_as_game(const struct action *action)
{
    svl_owner *owner = NULL;
    svl_status status = join_for(action, &owner);
    if (status == SVL_OK)
        status = edit_profile(owner, action);
    for (int key = FIRST_KEY; key < PART_COUNT && status == SVL_OK; key++) {
        if (action->touches[key] == LEAVE)
            continue;
        status = touch_entry(owner, action, key);
        if (status == SVL_OK && action->unloads)
            status = three_Chunks_unload(owner, key, NULL);
    }
    if (status != SVL_OK)
        return status;
    return action->verb == SAVE_AS      ? svl_save_as(owner, slot_names[action->slot], NULL)
           : action->verb == CHECKPOINT ? svl_checkpoint(owner, action->copy, NULL)
                                        : svl_leave(owner, NULL);
}

/* ---- The commands ---- */

static svl_status check_record(const void *user, const svl_blob *blob, svl_error *cause)
{
    (void)user;
    svl_buffer plain = {0};
    const svl_status status =
        svl_zstd_format()->to_record(NULL, blob->data, blob->size, &plain, cause);
    svl_buffer_free(&plain);
    return status;
}

static svl_status make_record(const struct action *action, int part, svl_buffer *record)
{
    const svl_string text = svl_string_view(label_spell(action->result.label, part));
    const one_profile profile = {.Name = text};
    three_Chunks chunks = {0};
    if (part != PROFILE && three_map_of_int_to_string_set(&chunks, part, text, &arena) != SVL_OK)
        return SVL_NO_MEMORY;
    svl_buffer plain = {0};
    svl_buffer *const first = action->compresses ? &plain : record;
    const svl_status status = part == PROFILE ? one_profile_serialize(&profile, first, NULL)
                                              : three_Chunks_serialize(&chunks, first, NULL);
    return status == SVL_OK && action->compresses
               ? svl_zstd_format()->from_record(plain.data, plain.size, record, NULL)
               : status;
}

/* What `savelore store put` does, with the one part that the action sets. */
static svl_status put(const struct action *action)
{
    svl_backend opened = {0};
    svl_buffer record = {0};
    svl_timeline timeline = {0};
    const svl_raw_store raw_store = {
        .backend = &opened, .space = "", .check = check_record, .timeline = &timeline};
    int part = PROFILE;
    while (action->touches[part] != SET)
        part++;
    svl_status status = svl_backend_open(&opened, options.location, options.drivers, 2, NULL, NULL);
    svl_backend_complete(&opened);
    if (status == SVL_OK)
        status = make_record(action, part, &record);
    const svl_blob blob = {part_names[part], record.data, record.size};
    return status == SVL_OK
               ? svl_raw_store_put(&raw_store, slot_names[action->slot], &blob, NULL, NULL)
               : status;
}

/* The process ends at once, so what was acknowledged has to last without a clean exit. */
bool act(const void *job)
{
    const struct action *const action = job;
    const char *const slot = slot_names[action->slot];
    if (action->verb == PUT)
        return put(action) == SVL_OK;
    options.compression = action->compresses ? "zstd" : "none";
    if (svl_store_open(&store, schema_of(action->release), &options, NULL))
        return false;
    if (is_by_game(action))
        return act_as_game(action) == SVL_OK;
    if (action->verb == RESTORE)
        return svl_slot_restore(store, slot, action->copy, NULL) == SVL_OK;
    if (action->verb == COPY)
        return svl_slot_copy(store, slot_names[action->source], slot, NULL) == SVL_OK;
    return svl_slot_delete(store, slot, action->verb == DELETE ? NULL : action->copy, NULL) ==
           SVL_OK;
}
