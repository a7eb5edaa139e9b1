/* What the results of saves and trades mean for a seat and for the ledger. */
#include "seats.h"

#include <stdlib.h>

#include "boxes.h"
#include "ledger.h"
#include "process.h"

struct seat seats[MAX_SEATS];

bool seat_play(struct seat *seat, bool may_wait)
{
    svl_error error;
    const long receipt = ledger_issue();
    if (boxes_play(seat->owner, seat->player, receipt, may_wait, &error) != SVL_OK)
        return seat_note(seat, &error);
    ledger_play(seat->owner, seat->player, receipt);
    seat->receipt = receipt;
    seat->steps++;
    return true;
}

bool seat_note(struct seat *seat, const svl_error *error)
{
    if (!error)
        return true;
    if (error->status == SVL_IO) {
        fleet->tallies[FAILED_CALLS]++;
    } else if (error->status != SVL_BUSY && error->status != SVL_CONFLICT) {
        fail(svl_status_text(error->status), error->message);
    } else if (seat && !seat->is_refused) {
        fleet->tallies[seat->owner ? REFUSED_SAVES : REFUSED_JOINS]++;
        seat->is_refused = true;
    }
    return false;
}

void require_start(svl_status status, const svl_error *error)
{
    if (status != SVL_OK)
        fail("starting a background job", error->message);
}

struct call *call_begin(struct seat *const *parties, size_t count)
{
    struct call *const call = calloc(1, sizeof *call);
    if (!call)
        fail("a call", "out of memory");
    call->count = count;
    for (size_t i = 0; i < count; i++) {
        call->parties[i] = (struct party){parties[i], parties[i]->visit, parties[i]->receipt};
        parties[i]->pending++;
        parties[i]->pending_trades += count > 1;
    }
    return call;
}

void call_end(struct call *call, const svl_error *error)
{
    const bool is_trade = call->count > 1;
    if (!error && is_trade)
        ledger_acknowledge_trade(call->parties[0].receipt);
    else if (!error)
        ledger_acknowledge(call->parties[0].receipt);
    fleet->tallies[FAILED_TRADES] += error && is_trade;
    for (const struct party *party = call->parties; party < call->parties + call->count; party++) {
        struct seat *const seat = party->seat->visit == party->visit ? party->seat : NULL;
        seat_note(seat, error);
        if (!seat)
            continue;
        seat->pending--;
        seat->pending_trades -= is_trade;
        seat->has_failed_trade = error && (is_trade || seat->has_failed_trade);
    }
    free(call);
}

void call_on_event(void *user, const svl_event *event)
{
    call_end(user, event->error);
}

void seat_save(struct seat *seat, bool blocks)
{
    svl_error error;
    struct call *const call = call_begin(&seat, 1);
    fleet->tallies[BLOCKING_CALLS] += blocks;
    if (blocks)
        call_end(call, svl_save(seat->owner, &error) == SVL_OK ? NULL : &error);
    else
        require_start(svl_save_async(seat->owner, NULL, call_on_event, call, &error), &error);
}
