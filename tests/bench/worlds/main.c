/* What large saves cost.
 *
 *   worlds-bench LOCATION none|zstd build-world CHUNKS
 *   worlds-bench LOCATION none|zstd play-world CHUNKS tile|rewrite
 *   worlds-bench LOCATION none|zstd copy-world | build-root | play-root */
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/zstd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"
#include "os/inline/clock.h"

svl_error cause;

static svl_store_options options;

void require(svl_status status)
{
    if (status == SVL_OK)
        return;
    fprintf(stderr, "worlds-bench: %s: %s\n", svl_status_text(status), cause.message);
    exit(EXIT_FAILURE);
}

static void require_success(void *user, const svl_event *event)
{
    (void)user;
    cause = event->error ? *event->error : cause;
    require(event->error ? cause.status : SVL_OK);
}

svl_store *open_store(const svl_schema *schema)
{
    svl_store *store = NULL;
    require(svl_store_open(&store, schema, &options, &cause));
    return store;
}

double milliseconds(void)
{
    return svl_clock_steady() * 1e3;
}

/* Returns the number after `label` in one of Linux's files about this process. */
static double read_figure(const char *path, const char *label)
{
    char text[4096] = "";
    FILE *const file = fopen(path, "r");
    const bool is_read = file && fread(text, 1, sizeof text - 1, file) > 0;
    const char *const found = is_read ? strstr(text, label) : NULL;
    if (file)
        fclose(file);
    require(found ? SVL_OK : svl_error_set(&cause, SVL_IO, "%s has no %s", path, label));
    return found ? strtod(found + strlen(label), NULL) : 0;
}

double bytes_written(void)
{
    return read_figure("/proc/self/io", "wchar:");
}

double peak_memory(void)
{
    return 1024 * read_figure("/proc/self/status", "VmHWM:");
}

struct autosave time_autosave(svl_store *store, svl_owner *owner)
{
    bool exists = false;
    const double written = bytes_written();
    const double start = milliseconds();
    svl_autosave_now(owner);
    require(svl_store_tick(store, 0));
    const double started = milliseconds();
    /* This waits for the write, and leaves its event to the tick. */
    require(svl_slot_exists(store, "nobody", &exists, &cause));
    const double durable = milliseconds();
    require(svl_store_tick(store, 0));
    const double stall = started - start + milliseconds() - durable;
    return (struct autosave){stall, durable - start, bytes_written() - written};
}

static int compare_samples(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *samples, size_t count, double fraction)
{
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[(size_t)(fraction * (double)(count - 1))];
}

int main(int argc, char **argv)
{
    const char *const verb = argc > 3 ? argv[3] : "";
    const size_t chunks = argc > 4 ? strtoul(argv[4], NULL, 10) : 0;
    options = (svl_store_options){.location = argc > 3 ? argv[1] : NULL,
                                  .compression = argc > 3 ? argv[2] : NULL,
                                  .autosave = SVL_AUTOSAVE_OFF,
                                  .drivers = {svl_sqlite_driver(), svl_postgres_driver()},
                                  .formats = {svl_zstd_format()},
                                  .on_event = require_success};
    if (strcmp(verb, "build-world") == 0 && chunks > 0)
        build_world(chunks);
    else if (strcmp(verb, "play-world") == 0 && chunks > 0 && argc == 6)
        play_world(chunks, argv[5]);
    else if (strcmp(verb, "copy-world") == 0)
        copy_world();
    else if (strcmp(verb, "build-root") == 0)
        build_root();
    else if (strcmp(verb, "play-root") == 0)
        play_root();
    else
        require(svl_error_set(&cause, SVL_INVALID, "see the top of tests/bench/worlds/main.c"));
    return EXIT_SUCCESS;
}
