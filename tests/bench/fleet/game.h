/* The game server's loop, and the taking of figures. */
#ifndef BENCH_FLEET_GAME_H
#define BENCH_FLEET_GAME_H

#include <savelore/store.h>

#include "os/inline/clock.h"

/* The database's two URLs. Only preparing and checking use the direct one. */
extern const char *delayed_url;
extern const char *direct_url;

extern svl_error cause;

_Noreturn void fail(const char *what, const char *why);

/* These end the process unless the call or the job has succeeded. */
void require(svl_status status);
void require_success(void *user, const svl_event *event);

void *allocate(size_t count, size_t size);

/* Opens a store with the default options. */
svl_store *open_store(const char *url, svl_callback *on_event);

/* Waits for the next of 60 frames a second, and ticks. Returns the seconds that the tick took. */
double next_frame(svl_store *store);

void pause_for(double seconds);

struct samples {
    double *items;
    size_t count;
    size_t capacity;
};

void samples_add(struct samples *samples, double sample);

/* Returns the smallest sample that this fraction of them do not exceed, or 0 if there are none. */
double percentile(struct samples *samples, double fraction);

/* Returns the word to print after a target. */
const char *verdict(bool is_met);

/* Returns the number after `label` in Linux's status of this process. */
double process_figure(const char *label);

#endif
