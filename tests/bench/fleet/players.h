/* What the players hold, how that changes, and the check that it was all stored. */
#ifndef BENCH_FLEET_PLAYERS_H
#define BENCH_FLEET_PLAYERS_H

#include <savelore/store.h>

struct player {
    char name[32];
    svl_owner *owner; /* NULL unless it is joined */
    uint64_t dice;
    uint64_t digest; /* of the values that must be stored; 0 for a new player */
    double due_at;   /* when the player arrived */
    double called_at;
};

/* Makes the players PREFIX-0 and so on, who are not yet stored. */
struct player *players_create(const char *prefix, size_t count);

/* Takes the event of a join. It checks a returning player's values, and equips a new player. */
void player_arrive(struct player *player, const svl_event *event);

/* These change both roots. */
void player_change(struct player *player);
void players_trade(struct player *seller, struct player *buyer);

/* Notes the values that the player has now as those that must be stored. */
void player_note(struct player *player);

/* Joins them all, with at most `in_flight` joins under way. */
void players_join(svl_store *store, struct player *players, size_t count, size_t in_flight);

/* Reads every player with a store of its own, and ends the process if one is not as noted. */
void players_check(const struct player *players, size_t count);

#endif
