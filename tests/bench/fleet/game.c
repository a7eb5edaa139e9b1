/* The game server's loop, and the taking of figures. */
#include "game.h"

#include <savelore/postgres.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "realm.h"

#define FRAME_SECONDS (1 / 60.0)

const char *delayed_url;
const char *direct_url;
svl_error cause;

static double last_tick;
static double frame_due;

void fail(const char *what, const char *why)
{
    fprintf(stderr, "fleet-bench: %s: %s\n", what, why);
    _Exit(EXIT_FAILURE);
}

void require(svl_status status)
{
    if (status != SVL_OK)
        fail(svl_status_text(status), cause.message);
}

void require_success(void *user, const svl_event *event)
{
    (void)user;
    if (event->error)
        fail(event->name, event->error->message);
}

void *allocate(size_t count, size_t size)
{
    void *const memory = calloc(count, size);
    if (!memory)
        fail("calloc", "out of memory");
    return memory;
}

svl_store *open_store(const char *url, svl_callback *on_event)
{
    const svl_store_options options = {
        .location = url, .drivers = {svl_postgres_driver()}, .on_event = on_event};
    svl_store *store = NULL;
    require(svl_store_open(&store, &realm_schema, &options, &cause));
    last_tick = frame_due = svl_clock_steady();
    return store;
}

void pause_for(double seconds)
{
    const time_t whole = (time_t)seconds;
    if (seconds > 0)
        nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

/* A frame that is late is not made up for, so there are never more than 60 a second. */
double next_frame(svl_store *store)
{
    const double now = svl_clock_steady();
    frame_due = frame_due + FRAME_SECONDS > now ? frame_due + FRAME_SECONDS : now;
    pause_for(frame_due - now);
    const double start = svl_clock_steady();
    svl_store_tick(store, start - last_tick);
    last_tick = start;
    return svl_clock_steady() - start;
}

void samples_add(struct samples *samples, double sample)
{
    if (samples->count == samples->capacity) {
        samples->capacity = 2 * samples->capacity + 1024;
        double *const items = realloc(samples->items, samples->capacity * sizeof *items);
        if (!items)
            fail("realloc", "out of memory");
        samples->items = items;
    }
    samples->items[samples->count++] = sample;
}

static int compare_samples(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(struct samples *samples, double fraction)
{
    if (samples->count == 0)
        return 0;
    qsort(samples->items, samples->count, sizeof *samples->items, compare_samples);
    return samples->items[samples->count - 1 - (size_t)((1 - fraction) * (double)samples->count)];
}

const char *verdict(bool is_met)
{
    return is_met ? "met" : "MISSED";
}

double process_figure(const char *label)
{
    char text[4096] = "";
    FILE *const file = fopen("/proc/self/status", "r");
    const bool is_read = file && fread(text, 1, sizeof text - 1, file) > 0;
    const char *const found = is_read ? strstr(text, label) : NULL;
    if (!found)
        fail("/proc/self/status lacks", label);
    fclose(file);
    return strtod(found + strlen(label), NULL);
}
