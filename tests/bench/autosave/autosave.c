/* What an autosave of workload M costs the game's thread, on the file backend: the tick that
 * encodes and queues it, plus the tick that delivers its event.
 *
 *   autosave FOLDER ROUNDS */
#include <savelore/store.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "workloads.h"

enum {
    OWNER_COUNT = 8,
    SWEEP_BYTES = 32 << 20
};

static svl_error error;

static void require(svl_status status)
{
    if (status == SVL_OK)
        return;
    fprintf(stderr, "autosave: %s: %s\n", svl_status_text(status), error.message);
    exit(EXIT_FAILURE);
}

static void count_save(void *user, const svl_event *event)
{
    if (event->error)
        error = *event->error;
    *(size_t *)user += event->kind == SVL_EVENT_SAVE && !event->error;
}

static double time_tick(svl_store *store)
{
    struct timespec start;
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    require(svl_store_tick(store, 0));
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) * 1e3 + (double)(end.tv_nsec - start.tv_nsec) / 1e6;
}

/* Stands for a frame's other work, which pushes the save out of the processor's nearer caches. */
static void sweep_caches(void)
{
    static volatile unsigned char memory[SWEEP_BYTES];
    for (size_t i = 0; i < SWEEP_BYTES; i += 64)
        memory[i]++;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(svl_store *store, svl_owner **owners, size_t rounds, bool sweeps)
{
    double *const times = calloc(rounds, sizeof *times);
    require(times ? SVL_OK : SVL_NO_MEMORY);
    for (size_t i = 0; i < rounds; i++) {
        svl_owner *const owner = owners[i % OWNER_COUNT];
        bool exists;
        bench_Saves_edit(owner)->History.items[0]++;
        svl_autosave_now(owner);
        if (sweeps)
            sweep_caches();
        times[i] = time_tick(store);
        /* This waits for the write, and leaves its event to the tick. */
        require(svl_slot_exists(store, "0", &exists, &error));
        times[i] += time_tick(store);
    }
    qsort(times, rounds, sizeof *times, compare_times);
    printf("%-20s median %.3f ms, 90%% %.3f ms, 99%% %.3f ms\n",
           sweeps ? "after a 32 MB sweep" : "back to back", times[rounds / 2],
           times[rounds * 9 / 10], times[rounds * 99 / 100]);
    free(times);
}

int main(int argc, char **argv)
{
    const size_t rounds = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (rounds == 0) {
        fputs("usage: autosave FOLDER ROUNDS\n", stderr);
        return EXIT_FAILURE;
    }
    size_t saves = 0;
    const svl_store_options options = {.location = argv[1], .on_event = count_save, .user = &saves};
    svl_store *store;
    svl_owner *owners[OWNER_COUNT];
    require(svl_store_open(&store, &bench_schema, &options, &error));
    for (size_t i = 0; i < OWNER_COUNT; i++) {
        const char name[] = {(char)('0' + i), '\0'};
        svl_arena arena = {0};
        const bench_save save = make_save(i + 1, 1, &arena);
        require(svl_join(store, name, &owners[i], &error));
        require(bench_Saves_set(owners[i], &save, &error));
        svl_arena_free(&arena);
    }
    measure(store, owners, rounds, false);
    measure(store, owners, rounds, true);
    require(svl_store_close(store, &error));
    if (saves == 2 * rounds)
        return EXIT_SUCCESS;
    fprintf(stderr, "autosave: only %zu of %zu autosaves were written\n", saves, 2 * rounds);
    return EXIT_FAILURE;
}
