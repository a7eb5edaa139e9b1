/* What the tests of fleets share: a store with its threads on each kind of backend, a second way in
 * to the same saves, and the events that the store has sent. */
#ifndef TESTS_FLEETS_MARKET_H
#define TESTS_FLEETS_MARKET_H

#include <savelore/fleet.h>
#include <savelore/memory.h>

#include "backends/places.h"
#include "paged.h"

extern svl_backend behind;        /* the store's backend, or another connection to it */
extern svl_store_options options; /* for the next store that opens */
extern svl_store *store;

extern struct heard {
    int successes[SVL_EVENT_ENTRY + 1];
    int failures[SVL_EVENT_ENTRY + 1];
    char name[64]; /* these two are the last failure's */
    svl_error error;
} heard;

/* Sets the options for a place. Autosaves are off. */
void choose(enum kind kind);

/* Puts a backend before memory that takes many owners' work at once, and postpones some of it. */
void overlap_in_memory(void);

svl_store *open_store(const svl_schema *schema);

/* Chooses the place, and opens `store` on the schema `paged`. */
void begin(enum kind kind);

/* Closes `store`, unless it is NULL, and `behind`. */
void end(void);

svl_owner *join(const char *name);

/* Joins an owner, and saves it with this much gold. */
svl_owner *join_with(const char *name, int64_t gold);

/* A tick, and then the wait for what it started. Returns the first failure. */
svl_status pass(double seconds);

/* Returns -1 if there is no such save. */
int64_t stored_gold(const char *owner, const char *copy);

/* Gives the current save a new id and this time, as another program might. */
void touch_behind_back(const char *owner, int64_t saved_at);

void fail_calls(unsigned calls, unsigned count, bool loses_reply);

TCase *crowds_case(void);
TCase *history_case(void);
TCase *leases_case(void);
TCase *random_trades_case(void);
TCase *sweeps_case(void);
TCase *trades_case(void);

#endif
