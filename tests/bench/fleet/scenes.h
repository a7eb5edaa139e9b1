/* The benchmark's scenes. Each prints its figures, and expects an empty database. */
#ifndef BENCH_FLEET_SCENES_H
#define BENCH_FLEET_SCENES_H

#include "players.h"

/* The top of tests/bench/fleet/run explains these. */
struct sizes {
    size_t count;
    size_t in_flight;
    size_t periods;
    size_t joins;
};

void measure_visits(const struct sizes *sizes);
void measure_hold(const struct sizes *sizes);
void measure_trades(const struct sizes *sizes);
void measure_sweep(const struct sizes *sizes);

/* Gives new players a first save, with no delay, so that a scene meets them as returning ones. */
void store_players(struct player *players, size_t count);

#endif
