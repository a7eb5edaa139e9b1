/* The benchmarks' values. A seed gives the same one on every run. All exit if memory runs out. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

/* S, with a payload of 0.3 KB. */
bench_profile make_profile(uint64_t seed, svl_arena *arena);

/* M, with 94 KB, and L, with 10.6 MB. `scale` multiplies the number of things in them. */
bench_save make_save(uint64_t seed, size_t scale, svl_arena *arena);
bench_world make_world(uint64_t seed, size_t scale, svl_arena *arena);

#ifdef __cplusplus
}
#endif

#endif
