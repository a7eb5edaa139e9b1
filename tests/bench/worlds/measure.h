/* What the benchmarks of large worlds share. Each measurement is a process of its own, so that the
 * peak of its memory is its own too. */
#ifndef BENCH_WORLDS_MEASURE_H
#define BENCH_WORLDS_MEASURE_H

#include <savelore/store.h>

extern svl_error cause;

/* Ends the process unless the call has succeeded. */
void require(svl_status status);

/* Opens the store that the command line names, with autosaves only on request. */
svl_store *open_store(const svl_schema *schema);

double milliseconds(void);

/* The bytes that this process has given to `write` and its like, on any thread. */
double bytes_written(void);

/* The most memory that this process has had resident, in bytes. */
double peak_memory(void);

struct autosave {
    double stall; /* the milliseconds of the tick that starts it and the tick that ends it */
    double total; /* until it is durable */
    double bytes;
};

struct autosave time_autosave(svl_store *store, svl_owner *owner);

/* Sorts the samples, and returns the one that is this far up, from 0 to 1. */
double percentile(double *samples, size_t count, double fraction);

void build_world(size_t chunks);
void play_world(size_t chunks, const char *edit);
void copy_world(void);
void build_root(void);
void play_root(void);

#endif
