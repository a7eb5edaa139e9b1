/* Joined players who trade with partners that vary. Each waits for one trade before the next. */
#include <savelore/fleet.h>
#include <stdio.h>
#include <stdlib.h>

#include "game.h"
#include "scenes.h"

struct trade {
    struct player *seller;
    struct player *buyer;
    double called_at;
};

/* The players who are in no trade. */
static struct player **idle;
static size_t idle_count;
static struct samples durations;

static struct player *take_idle(void)
{
    const size_t index = (size_t)lrand48() % idle_count;
    struct player *const player = idle[index];
    idle[index] = idle[--idle_count];
    return player;
}

static void on_traded(void *user, const svl_event *event)
{
    struct trade *const trade = user;
    require_success(NULL, event);
    samples_add(&durations, svl_clock_steady() - trade->called_at);
    idle[idle_count++] = trade->seller;
    idle[idle_count++] = trade->buyer;
    free(trade);
}

static void start_trade(void)
{
    struct trade *const trade = allocate(1, sizeof *trade);
    trade->seller = take_idle();
    trade->buyer = take_idle();
    trade->called_at = svl_clock_steady();
    players_trade(trade->seller, trade->buyer);
    player_note(trade->seller);
    player_note(trade->buyer);
    svl_owner *const owners[] = {trade->seller->owner, trade->buyer->owner};
    require(svl_save_together_async(owners, 2, on_traded, trade, &cause));
}

void measure_trades(const struct sizes *sizes)
{
    const size_t count = 2 * sizes->in_flight;
    struct player *const players = players_create("trader", count);
    idle = allocate(count, sizeof *idle);
    store_players(players, count);
    svl_store *const store = open_store(delayed_url, require_success);
    players_join(store, players, count, sizes->in_flight);
    for (; idle_count < count; idle_count++)
        idle[idle_count] = &players[idle_count];

    const double start = svl_clock_steady();
    for (size_t started = 0; durations.count < sizes->count;) {
        for (; started < sizes->count && idle_count >= 2; started++)
            start_trade();
        next_frame(store);
    }
    printf("trades: %.0f a second\n", (double)sizes->count / (svl_clock_steady() - start));
    printf("  with at most %zu in flight; a trade takes %.2f s at the median, and %.2f s at most\n",
           sizes->in_flight, percentile(&durations, 0.5), percentile(&durations, 1));
    /* Before the closing, which would save what the trades had not. */
    players_check(players, count);
    require(svl_store_close(store, &cause));
    free(idle);
    free(players);
}
