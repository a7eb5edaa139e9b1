/* A game that browser.py plays from a page, one call at a time. A function that calls the store
 * returns its status. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "expect.h"
#include "save.h"

#ifndef SVL_DROP_IN
#include <savelore/files.h>
#include <savelore/store.h>
#endif

/* Declares a function, and exports it to the page. */
#define EXPORTED(declaration) \
    declaration;              \
    __attribute__((used, visibility("default"))) declaration

static svl_store *store;
static svl_owner *owner;
static svl_error error;
static char events[4096];

static void note_event(void *user, const svl_event *event)
{
    (void)user;
    const size_t size = strlen(events);
    snprintf(events + size, sizeof events - size, "%d %d\n", (int)event->kind,
             event->error ? (int)event->error->status : 0);
    if (event->error)
        error = *event->error;
}

/* The message of the last failure, of a call or in an event. */
EXPORTED(const char *game_message(void))
{
    return error.message;
}

/* The kind and status of each event since the last call, a line each. */
EXPORTED(const char *game_events(void))
{
    static char taken[sizeof events];
    memcpy(taken, events, sizeof events);
    events[0] = '\0';
    return taken;
}

EXPORTED(svl_status game_open(const char *location))
{
    const svl_store_options options = {.location = location, .on_event = note_event};
    return svl_store_open(&store, &save_schema, &options, &error);
}

EXPORTED(svl_status game_close(void))
{
    return svl_store_close(store, &error);
}

EXPORTED(svl_status game_tick(int seconds))
{
    return svl_store_tick(store, seconds);
}

EXPORTED(svl_status game_wait(void))
{
    return svl_store_wait(store);
}

EXPORTED(svl_status game_join(const char *name))
{
    return svl_join(store, name, &owner, &error);
}

EXPORTED(int game_gold(void))
{
    return (int)save_Hero_get(owner)->Gold;
}

EXPORTED(void game_set_gold(int gold))
{
    save_Hero_edit(owner)->Gold = gold;
}

/* The letters are scrambled, since the browser compresses what it stores. */
EXPORTED(void game_set_diary(size_t size))
{
    char *const text = (char *)calloc(size + 1, 1);
    EXPECT(text != NULL);
    uint32_t state = 1;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525U + 1013904223U;
        text[i] = (char)('0' + (state >> 26));
    }
    EXPECT(svl_string_set(&save_Hero_edit(owner)->Diary, text, save_Hero_arena(owner)) == SVL_OK);
    free(text);
}

EXPORTED(svl_status game_save(void))
{
    return svl_save(owner, &error);
}

EXPORTED(svl_status game_save_as(const char *slot))
{
    return svl_save_as(owner, slot, &error);
}

EXPORTED(svl_status game_save_async(void))
{
    return svl_save_async(owner, NULL, NULL, NULL, &error);
}

EXPORTED(svl_status game_checkpoint(const char *name))
{
    return svl_checkpoint(owner, name, &error);
}

EXPORTED(svl_status game_rotate(const char *prefix))
{
    return svl_autosave_rotate(owner, prefix, 1, &error);
}

EXPORTED(svl_status game_leave(void))
{
    return svl_leave(owner, &error);
}

EXPORTED(svl_status game_leave_async(void))
{
    return svl_leave_async(owner, NULL, NULL, &error);
}

EXPORTED(svl_status game_load(const char *copy))
{
    return svl_load(owner, NULL, copy, &error);
}

EXPORTED(svl_status game_reload(void))
{
    return svl_reload(owner, &error);
}

EXPORTED(svl_status game_copy(const char *from, const char *to))
{
    return svl_slot_copy(store, from, to, &error);
}

EXPORTED(svl_status game_restore(const char *slot))
{
    return svl_slot_restore(store, slot, NULL, &error);
}

EXPORTED(svl_status game_delete(const char *slot))
{
    return svl_slot_delete(store, slot, NULL, &error);
}

/* Writes an empty save with the file backend alone. */
EXPORTED(svl_status game_write_without_store(const char *folder, const char *slot))
{
    svl_backend backend;
    const svl_address address = {"", slot, ""};
    const svl_commit commit = {NULL, NULL, true, {{{{1}}, 0, ""}, NULL, 0}};
    EXPECT(svl_files_open(&backend, folder, NULL, NULL) == SVL_OK);
    const svl_status status = backend.write(backend.self, &address, &commit, &error);
    backend.close(backend.self);
    return status;
}
