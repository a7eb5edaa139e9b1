/* A sweep that changes every stored player. */
#include <savelore/fleet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "database.h"
#include "game.h"
#include "scenes.h"

static svl_status visit(void *user, svl_owner *owner, const char *name, svl_error *error)
{
    struct player *const players = user;
    struct player *const player = &players[strtoul(name + strlen("swept-"), NULL, 10)];
    (void)error;
    player_arrive(player, &(svl_event){SVL_EVENT_JOIN, owner, name, NULL});
    player_change(player);
    player_note(player);
    return SVL_OK;
}

void measure_sweep(const struct sizes *sizes)
{
    struct player *const players = players_create("swept", sizes->count);
    const svl_sweep_options options = {.visit = visit, .user = players};
    svl_sweep_progress progress;
    store_players(players, sizes->count);
    svl_store *const store = open_store(delayed_url, require_success);
    const double start = svl_clock_steady();
    require(svl_sweep(store, &options, &progress, &cause));
    const double seconds = svl_clock_steady() - start;
    if (progress.changed != sizes->count)
        fail("the sweep", "it did not change every player");
    printf("a sweep that changes each owner: %.0f owners a second\n",
           (double)sizes->count / seconds);
    database_require_no_leases();
    players_check(players, sizes->count);
    require(svl_store_close(store, &cause));
    free(players);
}
