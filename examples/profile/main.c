/* All the saving code that the game needs, the same in every release. */
#include <savelore/store.h>
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

static void check(svl_status status, const svl_error *error)
{
    if (status != SVL_OK) {
        fprintf(stderr, "%s\n", error ? error->message : svl_status_text(status));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    const svl_store_options options = {.location = "saves"};
    svl_store *store = NULL;
    svl_owner *hero = NULL;
    svl_error error;

    check(svl_store_open(&store, &save_schema, &options, &error), &error);

    /* Joining loads and migrates the slot's save. A new slot has the schema's defaults. */
    check(svl_join(store, "hero", &hero, &error), &error);
    check(play(save_Profile_edit(hero), save_Profile_arena(hero)), NULL);

    /* Closing saves what changed. A real game also calls svl_store_tick, to autosave. */
    check(svl_store_close(store, &error), &error);
    return EXIT_SUCCESS;
}
