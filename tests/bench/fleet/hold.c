/* A full server. Its players join as fast as they can, so their autosaves come in bursts, and each
 * changes in every frame. Guests join at a steady rate, change and leave. Then the store closes. */
#include <savelore/fleet.h>
#include <stdio.h>
#include <stdlib.h>

#include "database.h"
#include "game.h"
#include "scenes.h"

enum {
    AUTOSAVE_SECONDS = 30, /* the store's default */
    /* The store closes this long into a burst of autosaves, which it has to finish first. */
    EXTRA_SECONDS = 2
};

static struct {
    size_t autosaves;
    double autosaved_at;
    size_t leases_at_risk;
    size_t leases_lost;
    size_t guests_present;
    double threads;
    struct samples ticks;
    struct samples joins;
    struct samples joins_in_bursts;
    struct samples joins_since_due;
} seen;

static void on_event(void *user, const svl_event *event)
{
    if (event->kind == SVL_EVENT_LEASE && event->error) {
        seen.leases_lost += event->error->status == SVL_BUSY;
        seen.leases_at_risk += event->error->status != SVL_BUSY;
        return;
    }
    require_success(user, event);
    if (event->kind == SVL_EVENT_SAVE) {
        seen.autosaves++;
        seen.autosaved_at = svl_clock_steady();
    }
}

static void on_guest_left(void *user, const svl_event *event)
{
    require_success(user, event);
    seen.guests_present--;
}

static void on_guest_joined(void *user, const svl_event *event)
{
    struct player *const guest = user;
    const double now = svl_clock_steady();
    samples_add(&seen.joins, now - guest->called_at);
    samples_add(&seen.joins_since_due, now - guest->due_at);
    if (seen.autosaved_at > guest->called_at)
        samples_add(&seen.joins_in_bursts, now - guest->called_at);
    player_arrive(guest, event);
    player_change(guest);
    player_note(guest);
    require(svl_leave_async(guest->owner, on_guest_left, NULL, &cause));
}

static void change_all(struct player *players, size_t count)
{
    for (size_t i = 0; i < count; i++)
        player_change(&players[i]);
}

/* Guests arrive by the clock, whether or not the earlier ones have been let in. */
static double play(svl_store *store, struct player *held, struct player *guests,
                   const struct sizes *sizes)
{
    const double start = svl_clock_steady();
    const double seconds = (double)(sizes->periods * AUTOSAVE_SECONDS + EXTRA_SECONDS);
    for (size_t i = 0; i < sizes->joins; i++)
        guests[i].due_at = start + seconds * (double)(i + 1) / (double)sizes->joins;
    for (size_t next = 0; next < sizes->joins || seen.guests_present > 0;) {
        change_all(held, sizes->count);
        for (; next < sizes->joins && guests[next].due_at <= svl_clock_steady(); next++) {
            struct player *const guest = &guests[next];
            guest->called_at = svl_clock_steady();
            require(svl_join_async(store, guest->name, on_guest_joined, guest, &cause));
            seen.guests_present++;
        }
        samples_add(&seen.ticks, next_frame(store));
        /* One thread is the watch's. */
        const double threads = seen.ticks.count % 30 == 0 ? process_figure("Threads:") - 1 : 0;
        seen.threads = threads > seen.threads ? threads : seen.threads;
    }
    return svl_clock_steady() - start;
}

static void print_leases(const struct sizes *sizes, double seconds, struct watch_report watch)
{
    const size_t due = sizes->count * sizes->periods;
    /* A lease with less time left than a gap between samples could have ended unseen. */
    const bool are_kept =
        seen.leases_lost == 0 && watch.lost_leases == 0 && watch.least_lease > watch.longest_gap;
    printf(
        "%zu players held for %.0f s: %zu leases lost (target 0, with every autosave made: %s)\n",
        sizes->count, seconds,
        watch.lost_leases > seen.leases_lost ? watch.lost_leases : seen.leases_lost,
        verdict(are_kept && seen.autosaves >= due));
    printf("  by the store's events: %zu leases lost, %zu at risk; %zu autosaves, of %zu due\n",
           seen.leases_lost, seen.leases_at_risk, seen.autosaves, due);
    printf("  by %zu samples of the tables, at most %.1f s apart: %zu leases lost, and none had "
           "under %.1f s left; no player went unsaved for over %.1f s\n",
           watch.samples, watch.longest_gap, watch.lost_leases, watch.least_lease,
           watch.longest_unsaved);
}

static void print_joins(void)
{
    const double slow = percentile(&seen.joins, 0.99);
    printf("a join among them, 99th percentile: %.3f s (target 0.5: %s)\n", slow,
           seen.joins.count < 1000 ? "too few joins to tell" : verdict(slow <= 0.5));
    printf("  of %zu joins, half of them by new players: median %.3f s, slowest %.3f s\n",
           seen.joins.count, percentile(&seen.joins, 0.5), percentile(&seen.joins, 1));
    printf("  of the %zu during which autosaves ended: median %.3f s, 99th percentile %.3f s\n",
           seen.joins_in_bursts.count, percentile(&seen.joins_in_bursts, 0.5),
           percentile(&seen.joins_in_bursts, 0.99));
    printf("  with the wait for a frame to make the call in: 99th percentile %.3f s\n",
           percentile(&seen.joins_since_due, 0.99));
}

static void close_store(svl_store *store, struct player *held, size_t count)
{
    change_all(held, count);
    for (size_t i = 0; i < count; i++)
        player_note(&held[i]);
    const double start = svl_clock_steady();
    require(svl_store_close(store, &cause));
    const double seconds = svl_clock_steady() - start;
    printf("closing with all %zu changed: %.1f s (target 20 for 5000: %s)\n", count, seconds,
           count < 5000 ? "too few players to tell" : verdict(seconds <= 20));
    database_require_no_leases();
}

/* Every other guest has played before. */
static struct player *create_guests(size_t count)
{
    struct player *const guests = players_create("guest", count);
    const size_t half = (count + 1) / 2;
    store_players(guests, half);
    for (size_t i = 1; i < half; i += 2) {
        const struct player returning = guests[i];
        guests[i] = guests[2 * half - 1 - i];
        guests[2 * half - 1 - i] = returning;
    }
    return guests;
}

void measure_hold(const struct sizes *sizes)
{
    struct player *const held = players_create("held", sizes->count);
    struct player *const guests = create_guests(sizes->joins);
    store_players(held, sizes->count);

    svl_store *const store = open_store(delayed_url, on_event);
    const double start = svl_clock_steady();
    players_join(store, held, sizes->count, sizes->in_flight);
    printf("%zu players joined in %.1f s\n", sizes->count, svl_clock_steady() - start);
    database_watch(sizes->count);
    const double seconds = play(store, held, guests, sizes);
    const struct watch_report watch = database_end_watch();
    const size_t queued = svl_store_stats(store)->queued;
    print_joins();
    printf(
        "a tick: median %.2f ms, 99th percentile %.2f ms, slowest %.2f ms; %.1f ticks a second\n",
        1e3 * percentile(&seen.ticks, 0.5), 1e3 * percentile(&seen.ticks, 0.99),
        1e3 * percentile(&seen.ticks, 1), (double)seen.ticks.count / seconds);
    close_store(store, held, sizes->count);
    printf("  %zu autosaves were still queued when the closing began\n", queued);
    print_leases(sizes, seconds, watch);
    printf("at the peak: %.0f MB resident, and %.0f threads with the game's\n",
           process_figure("VmHWM:") * 1024 / 1e6, seen.threads);
    players_check(held, sizes->count);
    players_check(guests, sizes->joins);
    free(held);
    free(guests);
}
