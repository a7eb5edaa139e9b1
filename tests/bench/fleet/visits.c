/* Players who join, save a change and leave. Each step waits for the event of the one before. */
#include <stdio.h>
#include <stdlib.h>

#include "database.h"
#include "game.h"
#include "scenes.h"

static size_t visiting;
static struct samples durations;

static void on_left(void *user, const svl_event *event)
{
    struct player *const player = user;
    require_success(NULL, event);
    player->owner = NULL;
    samples_add(&durations, svl_clock_steady() - player->called_at);
    visiting--;
}

static void on_saved(void *user, const svl_event *event)
{
    require_success(NULL, event);
    require(svl_leave_async(event->owner, on_left, user, &cause));
}

static void on_joined(void *user, const svl_event *event)
{
    player_arrive(user, event);
    player_change(user);
    player_note(user);
    require(svl_save_async(event->owner, NULL, on_saved, user, &cause));
}

/* Returns the seconds from the first call to the last event. */
static double visit_all(const char *url, struct player *players, size_t count, size_t in_flight)
{
    svl_store *const store = open_store(url, require_success);
    const double start = svl_clock_steady();
    durations.count = 0;
    for (size_t next = 0; next < count || visiting > 0;) {
        for (; next < count && visiting < in_flight; next++, visiting++) {
            players[next].called_at = svl_clock_steady();
            require(svl_join_async(store, players[next].name, on_joined, &players[next], &cause));
        }
        next_frame(store);
    }
    const double seconds = svl_clock_steady() - start;
    /* Before the closing, which could otherwise finish what the visits had left undone. */
    database_require_no_leases();
    require(svl_store_close(store, &cause));
    return seconds;
}

void store_players(struct player *players, size_t count)
{
    visit_all(direct_url, players, count, 256);
}

void measure_visits(const struct sizes *sizes)
{
    static const char *const kinds[] = {"new", "returning"};
    struct player *const players = players_create("visitor", sizes->count);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const double rate =
            (double)sizes->count / visit_all(delayed_url, players, sizes->count, sizes->in_flight);
        printf("%s players who join, save and leave: %.0f a second (target 200: %s)\n", kinds[i],
               rate, verdict(rate >= 200));
        printf("  with at most %zu in flight; a visit takes %.2f s at the median, and %.2f s at "
               "most\n",
               sizes->in_flight, percentile(&durations, 0.5), percentile(&durations, 1));
        players_check(players, sizes->count);
    }
    free(players);
}
