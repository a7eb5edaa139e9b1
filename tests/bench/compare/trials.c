/* One side of a comparison. It uses only what the first release has, so it builds with any commit.
 *
 *     trials               for each line of input, such as "M load", prints one sample in seconds
 *     trials store FOLDER  saves L in a store of files
 *     trials join FOLDER   prints the seconds that joining that save takes */
#include <malloc.h>
#include <savelore/internal/tables.h>
#include <savelore/store.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "next.h"
#include "previous.h"
#include "workloads.h"

enum {
    MOST_RECORDS = 256
};

/* Several records of each size, or the branch predictor would learn the one. */
struct workload {
    char name;
    size_t count;
    const svl_descriptor *own;
    const svl_descriptor *next;     /* to which this build's records are an older release's */
    const svl_descriptor *previous; /* to which they are a newer release's */
    void *values[MOST_RECORDS];
    void *carrying[MOST_RECORDS]; /* as the previous release has loaded them */
    svl_buffer records[MOST_RECORDS];
};

static struct workload workloads[] = {
    {'S', 256, &bench_profile_descriptor, &next_profile_descriptor, &previous_profile_descriptor},
    {'M', 8, &bench_save_descriptor, &next_save_descriptor, &previous_save_descriptor},
    {'L', 1, &bench_world_descriptor, &next_world_descriptor, &previous_world_descriptor},
};

static svl_arena lasting;
static svl_buffer buffer;
static svl_error error;

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "the benchmark failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static double seconds_by(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void save(const svl_descriptor *descriptor, const void *value, svl_buffer *record)
{
    require(svl_record_save(descriptor, value, descriptor->limit, record, &error) == SVL_OK,
            error.message);
}

static void load(const svl_descriptor *descriptor, void *value, const svl_buffer *record,
                 svl_arena *arena)
{
    require(svl_record_load(descriptor, value, record->data, record->size, arena, &error) == SVL_OK,
            error.message);
}

static void *new_value(const svl_descriptor *descriptor)
{
    void *const value = svl_arena_allocate(&lasting, descriptor->type->size);
    require(value, "no memory");
    return value;
}

/* Makes a value and its record, and checks that it comes whole through the previous release. */
static void prepare(struct workload *workload, size_t i)
{
    void *const value = workload->values[i] = new_value(workload->own);
    if (workload->name == 'S')
        *(bench_profile *)value = make_profile(i + 1, &lasting);
    else if (workload->name == 'M')
        *(bench_save *)value = make_save(i + 1, 1, &lasting);
    else
        *(bench_world *)value = make_world(i + 1, 1, &lasting);
    save(workload->own, value, &workload->records[i]);

    void *const again = new_value(workload->own);
    svl_arena arena = {0};
    workload->carrying[i] = new_value(workload->previous);
    load(workload->previous, workload->carrying[i], &workload->records[i], &lasting);
    save(workload->previous, workload->carrying[i], &buffer);
    load(workload->own, again, &buffer, &arena);
    require(svl_value_equal(workload->own->type, value, again), "the trip through another build");
    svl_arena_free(&arena);
}

static void save_all(const svl_descriptor *descriptor, void *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        save(descriptor, values[i], &buffer);
}

static void load_all(const svl_descriptor *descriptor, const svl_buffer *records, size_t count)
{
    next_save largest; /* of all the types that are loaded */
    for (size_t i = 0; i < count; i++) {
        svl_arena arena = {0};
        load(descriptor, &largest, &records[i], &arena);
        svl_arena_free(&arena);
    }
}

static void run_pass(const struct workload *workload, const char *action)
{
    if (strcmp(action, "save") == 0)
        save_all(workload->own, workload->values, workload->count);
    else if (strcmp(action, "save-carried") == 0)
        save_all(workload->previous, workload->carrying, workload->count);
    else if (strcmp(action, "load") == 0)
        load_all(workload->own, workload->records, workload->count);
    else if (strcmp(action, "load-older") == 0)
        load_all(workload->next, workload->records, workload->count);
    else if (strcmp(action, "load-newer") == 0)
        load_all(workload->previous, workload->records, workload->count);
    else
        require(false, "there is no such action");
}

/* The first pass is not timed: it takes the caches over from the other side, and tells how many
 * passes fill a millisecond. */
static double take_sample(const struct workload *workload, const char *action)
{
    const double cold = seconds_by(CLOCK_THREAD_CPUTIME_ID);
    run_pass(workload, action);
    const double start = seconds_by(CLOCK_THREAD_CPUTIME_ID);
    const size_t passes = 1 + (size_t)(1e-3 / (start - cold));
    for (size_t i = 0; i < passes; i++)
        run_pass(workload, action);
    return (seconds_by(CLOCK_THREAD_CPUTIME_ID) - start) / (double)(passes * workload->count);
}

/* The heap keeps its pages, so that these trials are not timed on the kernel's faults. */
static void serve_trials(void)
{
    struct workload *const end = workloads + sizeof workloads / sizeof *workloads;
    char line[64];
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    for (struct workload *workload = workloads; workload < end; workload++)
        for (size_t i = 0; i < workload->count; i++)
            prepare(workload, i);
    while (fgets(line, sizeof line, stdin)) {
        const struct workload *workload = workloads;
        while (workload < end && workload->name != line[0])
            workload++;
        require(workload < end && line[1] == ' ', "there is no such workload");
        line[strcspn(line, "\n")] = '\0';
        printf("%g\n", take_sample(workload, line + 2));
        fflush(stdout);
    }
}

static void use_store(const char *folder, bool fills)
{
    const svl_store_options options = {.location = folder};
    svl_store *store = NULL;
    svl_owner *owner = NULL;
    require(svl_store_open(&store, &bench_schema, &options, &error) == SVL_OK, error.message);
    const double start = seconds_by(CLOCK_MONOTONIC);
    require(svl_join(store, "hero", &owner, &error) == SVL_OK, error.message);
    const double seconds = seconds_by(CLOCK_MONOTONIC) - start;
    if (fills) {
        bench_world *const world = bench_Worlds_edit(owner);
        *world = make_world(1, 1, bench_Worlds_arena(owner));
    } else {
        printf("%g\n", seconds);
    }
    require(bench_Worlds_get(owner)->Entities.count == 100000, "the store does not hold L");
    require(svl_store_close(store, &error) == SVL_OK, error.message);
}

int main(int count, char **arguments)
{
    if (count == 3)
        use_store(arguments[2], strcmp(arguments[1], "store") == 0);
    else
        serve_trials();
    return EXIT_SUCCESS;
}
