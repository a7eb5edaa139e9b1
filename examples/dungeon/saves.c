/* All of the game's saving code. The rules change the structs that `_edit` returned, and the store
 * finds what changed, writes it in the background and keeps the save before it. */
#include "saves.h"

#include <savelore/files.h>

#include "release.h"

static bool worked(struct game *game, svl_status status, const svl_error *error)
{
    if (status != SVL_OK)
        say(game, TONE_BAD, "%s", error->message);
    return status == SVL_OK;
}

static void on_event(void *user, const svl_event *event)
{
    struct game *const game = user;
    if (event->error)
        say(game, TONE_BAD, "Trouble saving: %s", event->error->message);
    else if (event->kind == SVL_EVENT_SAVE && event->owner == game->slot)
        game->autosaved = true;
}

/* Damaged settings must not keep the player from the heroes. With no schema, nothing is loaded. */
static bool reset_settings(struct game *game, const svl_store_options *options, svl_error *error)
{
    svl_store *store;
    if (svl_store_open(&store, NULL, options, error) != SVL_OK)
        return false;
    const svl_status status = svl_slot_delete(store, "", NULL, error);
    svl_store_close(store, NULL);
    say(game, TONE_BAD, "The options were damaged, and have been reset.");
    return status == SVL_OK;
}

svl_status saves_open(struct game *game, svl_error *error)
{
    svl_arena arena = {0};
    svl_store_options options = {
        .autosave_seconds = 5,
        .on_event = on_event,
        .user = game,
    };
    svl_status status = svl_files_user_folder("savelore-dungeon", &options.location, &arena, error);
    if (status == SVL_OK)
        status = svl_store_open(&game->store, &save_schema, &options, error);
    if (status == SVL_DAMAGED && reset_settings(game, &options, error))
        status = svl_store_open(&game->store, &save_schema, &options, error);
    if (status == SVL_OK)
        game->settings = save_Settings_get(game->store);
    svl_arena_free(&arena);
    return status;
}

svl_status saves_close(struct game *game, svl_error *error)
{
    return svl_store_close(game->store, error);
}

void saves_tick(struct game *game, double seconds)
{
    if (game->slot)
        svl_autosave_hold(game->slot, !game->settings->Autosave || is_fighting(game));
    svl_store_tick(game->store, seconds);
}

/* No lock guards the global roots, so another window of the game may have changed them. */
save_settings *saves_edit_settings(struct game *game)
{
    svl_error error;
    worked(game, svl_reload(svl_store_globals(game->store), &error), &error);
    return save_Settings_edit(game->store);
}

void saves_keep_settings(struct game *game)
{
    svl_error error;
    worked(game, svl_save(svl_store_globals(game->store), &error), &error);
}

/* ---- The title screen ---- */

svl_slots saves_list(struct game *game, svl_arena *arena)
{
    svl_slots slots = {0};
    svl_error error;
    worked(game, svl_slot_list(game->store, NULL, &slots, arena, &error), &error);
    return slots;
}

svl_status saves_peek(struct game *game, const char *name, save_hero *hero, svl_arena *arena)
{
    return save_Hero_peek(game->store, name, hero, arena, NULL);
}

void saves_restore(struct game *game, const char *name)
{
    svl_error error;
    if (worked(game, svl_slot_restore(game->store, name, SVL_COPY_PREVIOUS, &error), &error))
        say(game, TONE_NEWS, "The save before the last is back.");
}

void saves_delete(struct game *game, const char *name)
{
    svl_error error;
    worked(game, svl_slot_delete(game->store, name, NULL, &error), &error);
}

/* ---- Playing ---- */

bool saves_enter(struct game *game, const char *name, save_calling calling)
{
    svl_error error;
    if (!worked(game, svl_join(game->store, name, &game->slot, &error), &error))
        return false;
    const bool is_new = !save_Hero_has(game->slot);
    game->hero = save_Hero_edit(game->slot);
    game->world = save_World_edit(game->slot);
    game->hero_arena = save_Hero_arena(game->slot);
    game->world_arena = save_World_arena(game->slot);
    if (is_new)
        start_hero(game, calling, name);
    else
        enter_floor(game);
    if (svl_owner_migrated(game->slot))
        say(game, TONE_NEWS, "%s", release.migration_news);
    else if (svl_owner_age(game->slot) & SVL_AGE_NEWER)
        say(game, TONE_NEWS, "A newer release made this save. What it added will be kept.");
    return true;
}

/* If the save fails the hero stays, so that the player can make room on the disk and try again. */
bool saves_leave(struct game *game)
{
    svl_error error;
    if (!worked(game, svl_leave(game->slot, &error), &error))
        return false;
    game->slot = NULL;
    return true;
}

void saves_quicksave(struct game *game)
{
    svl_error error;
    if (worked(game, svl_checkpoint(game->slot, "quicksave", &error), &error))
        say(game, TONE_NEWS, "Quicksaved.");
}

void saves_quickload(struct game *game)
{
    svl_error error;
    const svl_status status = svl_load(game->slot, NULL, "quicksave", &error);
    if (status == SVL_NOT_FOUND) {
        say(game, TONE_PLAIN, "There is no quicksave yet. F5 makes one.");
    } else if (worked(game, status, &error)) {
        enter_floor(game); /* the roots stay where they were, but what they point to is new */
        say(game, TONE_NEWS, "Quickloaded.");
    }
}
