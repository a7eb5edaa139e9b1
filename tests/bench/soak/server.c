/* A server takes each player in turn for a visit of a few changes. Most of its calls run in the
 * background, many at once, and a seat does not always wait for one before it makes the next. This
 * file is also built with the first release, so it keeps to that release's functions. */
#include "server.h"

#include <stdlib.h>
#include <string.h>

#include "boxes.h"
#include "ledger.h"
#include "os/inline/clock.h"
#include "process.h"
#include "seats.h"
#include "stores.h"
#include "trades.h"

#define FRAME_SECONDS 0.01
#define AUTOSAVE_SECONDS 0.25
#define LINGER_SECONDS 1.0

enum {
    WINDOW = 160, /* a server picks among this many players that it has yet to serve */
    /* Now and then, a frame's first few steps block. Then none does, for BLOCKING_REST times as
     * long as those took. */
    BLOCKING_STEPS = 4,
    BLOCKING_REST = 3
};

struct fleet *fleet;

static struct server *self;
static svl_store *store;

void fleet_open(void)
{
    fleet = share("SOAK_FLEET", sizeof *fleet);
}

/* ---- Joining and leaving ---- */

static void vacate(struct seat *seat)
{
    *seat = (struct seat){.phase = EMPTY, .visit = seat->visit + 1};
}

/* A server that has served everyone starts again, so that every mishap meets a busy fleet. */
static int pick_player(void)
{
    int waiting[WINDOW];
    int count = 0;
    for (int player = 0; player < fleet->players && count < WINDOW; player++)
        if (!self->served[player])
            waiting[count++] = player;
    for (int player = 0; count == 0 && player < fleet->players; player++)
        self->served[player] = false;
    return count > 0 ? waiting[random_below(count)] : 0;
}

static bool is_seated(int player)
{
    for (int i = 0; i < self->seats; i++)
        if (seats[i].phase != EMPTY && seats[i].player == player)
            return true;
    return false;
}

static void end_join(struct seat *seat, svl_owner *owner, const svl_error *error)
{
    if (seat_note(seat, error)) {
        seat->phase = PLAYING;
        seat->owner = owner;
    } else {
        vacate(seat);
    }
}

static void on_joined(void *user, const svl_event *event)
{
    end_join(user, event->owner, event->error);
}

static void join(struct seat *seat, bool blocks)
{
    char name[NAME_SIZE];
    svl_owner *owner = NULL;
    svl_error error;
    seat->player = pick_player();
    if (is_seated(seat->player))
        return;
    fleet->tallies[BLOCKING_CALLS] += blocks;
    seat->phase = JOINING;
    name_player(seat->player, name);
    const svl_status status = blocks ? svl_join(store, name, &owner, &error)
                                     : svl_join_async(store, name, on_joined, seat, &error);
    if (blocks || status != SVL_OK)
        end_join(seat, owner, status == SVL_OK ? NULL : &error);
}

static void end_leave(struct seat *seat, const svl_error *error)
{
    seat->phase = PLAYING;
    if (!seat_note(seat, error))
        return;
    ledger_acknowledge(seat->receipt);
    self->visits += !atomic_exchange(&self->served[seat->player], true);
    vacate(seat);
}

static void on_left(void *user, const svl_event *event)
{
    end_leave(user, event->error);
}

static void count_trade_case(const struct seat *seat, enum tally during, enum tally after_failure)
{
    fleet->tallies[during] += seat->pending_trades > 0;
    fleet->tallies[after_failure] += seat->has_failed_trade;
}

static void leave(struct seat *seat, bool blocks)
{
    svl_error error;
    count_trade_case(seat, LEAVES_DURING_TRADE, LEAVES_AFTER_FAILED_TRADE);
    fleet->tallies[BLOCKING_CALLS] += blocks;
    seat->phase = LEAVING;
    if (blocks)
        end_leave(seat, svl_leave(seat->owner, &error) == SVL_OK ? NULL : &error);
    else
        require_start(svl_leave_async(seat->owner, on_left, seat, &error), &error);
}

static void abandon(struct seat *seat)
{
    count_trade_case(seat, ABANDONS_DURING_TRADE, ABANDONS_AFTER_FAILED_TRADE);
    svl_abandon(seat->owner);
    vacate(seat);
}

static void reload(struct seat *seat)
{
    svl_error error;
    if (!seat_note(seat, svl_reload(seat->owner, &error) == SVL_OK ? NULL : &error)) {
        abandon(seat);
        return;
    }
    fleet->tallies[RELOADS]++;
    *seat = (struct seat){PLAYING, seat->player, seat->visit + 1, .owner = seat->owner};
}

/* ---- Playing ---- */

/* An owner has one autosave under way at a time. So each has at least the changes that were made
 * before the one before it was reported. */
static void on_event(void *user, const svl_event *event)
{
    struct seat *seat = NULL;
    (void)user;
    for (int i = 0; i < self->seats && event->owner; i++)
        seat = seats[i].owner == event->owner ? &seats[i] : seat;
    if (event->kind == SVL_EVENT_LEASE && event->error)
        fleet->tallies[event->error->status == SVL_BUSY ? LEASES_LOST : LEASES_AT_RISK]++;
    /* A server that has lost a lease may well go on saving, and the store must refuse that. */
    const bool is_heeded = event->kind != SVL_EVENT_LEASE || one_in(2);
    const bool has_succeeded = seat_note(is_heeded ? seat : NULL, event->error);
    if (event->kind != SVL_EVENT_SAVE || !seat)
        return;
    if (has_succeeded) {
        fleet->tallies[AUTOSAVES]++;
        ledger_acknowledge(seat->autosave_receipt);
    }
    seat->autosave_receipt = seat->receipt;
}

static void change(struct seat *seat, bool blocks)
{
    svl_error error;
    if (one_in(2) && trade(seat, blocks))
        return;
    if (!seat_play(seat, blocks))
        return;
    if (has_boxes(seat->player) && one_in(3))
        require_start(boxes_load_any(seat->owner, &error), &error);
    if (one_in(6)) {
        seat->lingers_until = svl_clock_steady() + LINGER_SECONDS;
        return;
    }
    count_trade_case(seat, SAVES_DURING_TRADE, SAVES_AFTER_FAILED_TRADE);
    seat_save(seat, blocks);
}

static void take_step(struct seat *seat, bool blocks)
{
    const bool is_tied = seat->pending_trades > 0 || seat->has_failed_trade;
    if (seat->phase == EMPTY)
        join(seat, blocks);
    else if (seat->is_refused && one_in(6))
        reload(seat);
    else if (seat->is_refused || (is_tied && one_in(12)))
        abandon(seat);
    else if (svl_clock_steady() < seat->lingers_until)
        seat_play(seat, false);
    else if (seat->steps >= STEPS_PER_VISIT)
        leave(seat, blocks);
    else
        change(seat, blocks);
}

static bool takes_step_now(const struct seat *seat, bool blocks)
{
    if (seat->phase == JOINING || seat->phase == LEAVING || seat->pending >= MAX_PENDING)
        return false;
    return blocks || one_in(seat->pending > 0 ? 80 : 6);
}

static void play_frame(void)
{
    static double blocks_from;
    const double start = svl_clock_steady();
    const int first = random_below(self->seats);
    const bool may_block = start >= blocks_from && one_in(50);
    int blocking_steps = may_block ? BLOCKING_STEPS : 0;
    for (int i = 0; i < self->seats; i++) {
        struct seat *const seat = &seats[(first + i) % self->seats];
        if (takes_step_now(seat, blocking_steps > 0))
            take_step(seat, blocking_steps-- > 0);
    }
    if (may_block)
        blocks_from = svl_clock_steady() + BLOCKING_REST * (svl_clock_steady() - start);
}

void serve(struct server *server)
{
    const svl_store_options options = {.location = getenv("DELAYED_POSTGRES_URL"),
                                       .autosave_seconds = AUTOSAVE_SECONDS,
                                       .on_event = on_event};
    svl_error error;
    self = server;
    while (open_store(&store, options, self->compresses, &error) != SVL_OK) {
        seat_note(NULL, &error);
        pause_for(0.05);
    }
    for (double last = svl_clock_steady();;) {
        play_frame();
        pause_for(FRAME_SECONDS);
        const double now = svl_clock_steady();
        svl_store_tick(store, now - last);
        last = now;
    }
}
