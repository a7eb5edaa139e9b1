/* A server's place for one player, and the background calls that are under way for it. */
#ifndef SOAK_SEATS_H
#define SOAK_SEATS_H

#include "items.h"
#include "server.h"

enum {
    STEPS_PER_VISIT = 3,
    MAX_PENDING = 3
};

struct seat {
    enum {
        EMPTY,
        JOINING,
        PLAYING,
        LEAVING
    } phase;
    int player;
    long visit; /* tells this player's calls from those of the seat's earlier players */
    svl_owner *owner;
    int steps;
    int pending; /* saves and trades */
    int pending_trades;
    bool has_failed_trade; /* that no save has made good */
    bool is_refused;       /* another server has taken the player, or a partner in a trade */
    double lingers_until;  /* its changes are left to the autosaves until then */
    long receipt;          /* of the latest change */
    long autosave_receipt; /* of a change that the next autosave to be reported must have */
};

extern struct seat seats[MAX_SEATS];

/* One save of one player, or one trade of several. */
struct call {
    size_t count;
    struct party {
        struct seat *seat;
        long visit;
        long receipt;
    } parties[MAX_TRADERS];
};

/* Changes the player. If a box cannot be loaded, it notes the failure and returns false. */
bool seat_play(struct seat *seat, bool may_wait);

void seat_save(struct seat *seat, bool blocks);

/* Counts a failure that the mishaps explain, and ends the process after any other. Returns whether
 * `error` is NULL. `seat` may be NULL. */
bool seat_note(struct seat *seat, const svl_error *error);

/* Takes the result of a call that starts a background job, which no mishap can fail. */
void require_start(svl_status status, const svl_error *error);

/* Begins a call that saves these players' latest changes. call_end frees it. */
struct call *call_begin(struct seat *const *parties, size_t count);
void call_end(struct call *call, const svl_error *error);

/* A callback that ends the call that is its `user`. */
void call_on_event(void *user, const svl_event *event);

#endif
