/* A partner need not be idle, so trades form chains, and meet saves that are pending or failed. */
#include "trades.h"

#include <savelore/fleet.h>

#include "boxes.h"
#include "ledger.h"
#include "process.h"

/* Returns how many parties there are, with the first. */
static size_t find_partners(struct seat *parties[MAX_TRADERS])
{
    const size_t wanted = one_in(3) ? MAX_TRADERS : 2;
    const int start = random_below(MAX_SEATS);
    /* Chained trades run one after another, so too many would leave nothing to batch. */
    const int most_pending = one_in(5) ? MAX_PENDING - 1 : 0;
    size_t count = 1;
    for (int i = 0; i < MAX_SEATS && count < wanted; i++) {
        struct seat *const seat = &seats[(start + i) % MAX_SEATS];
        if (seat != parties[0] && seat->phase == PLAYING && !seat->is_refused &&
            seat->pending <= most_pending && seat->steps <= STEPS_PER_VISIT)
            parties[count++] = seat;
    }
    return count;
}

static void count_kinds(struct seat *const *parties, size_t count, bool blocks)
{
    bool is_chained = false;
    bool meets_boxes = false;
    for (size_t i = 0; i < count; i++) {
        is_chained = is_chained || parties[i]->pending_trades > 0 || parties[i]->has_failed_trade;
        meets_boxes = meets_boxes || has_boxes(parties[i]->player);
    }
    fleet->tallies[TRADES]++;
    fleet->tallies[BLOCKING_TRADES] += blocks;
    fleet->tallies[THREE_WAY_TRADES] += count == 3;
    fleet->tallies[CHAINED_TRADES] += is_chained;
    fleet->tallies[TRADES_WITH_BOXES] += meets_boxes;
}

static void save_parties(struct seat *const *parties, svl_owner *const *owners, size_t count,
                         bool blocks)
{
    svl_error error;
    struct call *const call = call_begin(parties, count);
    if (blocks)
        call_end(call, svl_save_together(owners, count, &error) == SVL_OK ? NULL : &error);
    else
        require_start(svl_save_together_async(owners, count, call_on_event, call, &error), &error);
}

/* The wrong way to save a trade. */
static void save_one_by_one(struct seat *const *parties, size_t count, bool blocks)
{
    for (size_t i = 0; i < count; i++)
        seat_save(parties[i], blocks);
}

bool trade(struct seat *seat, bool blocks)
{
    struct seat *parties[MAX_TRADERS] = {seat};
    svl_owner *owners[MAX_TRADERS];
    int players[MAX_TRADERS];
    const size_t count = find_partners(parties);
    if (count < 2)
        return false;
    count_kinds(parties, count, blocks);
    for (size_t i = 0; i < count; i++) {
        owners[i] = parties[i]->owner;
        players[i] = parties[i]->player;
        if (!seat_play(parties[i], false))
            fail("a trade", "a box that is in memory could not be edited");
    }
    for (size_t i = 0; i < count; i++)
        ledger->changes[parties[i]->receipt].next_in_trade = parties[(i + 1) % count]->receipt;
    items_pass_round(owners, players, count);
    if (fleet->splits_trades)
        save_one_by_one(parties, count, blocks);
    else
        save_parties(parties, owners, count, blocks);
    return true;
}
