/* A dedicated server whose database is chosen by its config file. Start with mine.c. */
#include <errno.h>
#include <inttypes.h>
#include <savelore/fleet.h>
#include <savelore/json.h>
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "config.h"
#include "mine.h"
#include "save.h"

enum {
    TICK_MILLISECONDS = 20
};

static volatile sig_atomic_t stop_signal;

static void on_signal(int number)
{
    stop_signal = number;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void log_stats(svl_store *store)
{
    const svl_stats *const stats = svl_store_stats(store);
    fprintf(stderr,
            "server: owners=%zu queued=%zu unsaved_seconds=%.1f leases=%zu leases_at_risk=%zu"
            " saves=%" PRIu64 " failed_saves=%" PRIu64 " conflicts=%" PRIu64
            " failed_joins=%" PRIu64 " failed_renewals=%" PRIu64 " lost_leases=%" PRIu64 "\n",
            stats->owners, stats->queued, stats->unsaved_seconds, stats->leases,
            stats->leases_at_risk, stats->saves, stats->failed_saves, stats->conflicts,
            stats->failed_joins, stats->failed_renewals, stats->lost_leases);
}

static void serve(svl_store *store, struct clients *clients, double stats_seconds)
{
    for (double last = now(), logged_at = last; !stop_signal;) {
        clients_poll(clients, TICK_MILLISECONDS, "Name?");
        const double seconds = now() - last;
        last += seconds;
        svl_store_tick(store, seconds);
        for (size_t i = 0; i < MAX_CLIENTS; i++) {
            if (clients->all[i].is_present)
                mine_serve(store, &clients->all[i], seconds);
        }
        if (stats_seconds > 0 && last - logged_at >= stats_seconds) {
            log_stats(store);
            logged_at = last;
        }
    }
}

static bool fail(const char *what, const char *why)
{
    fprintf(stderr, "server: cannot %s: %s\n", what, why);
    return false;
}

static bool run(struct config *config, struct clients *clients)
{
    svl_store *store;
    svl_error error;
    if (!clients_listen(clients, &config->port))
        return fail("listen", strerror(errno));
    if (svl_store_open(&store, &save_schema, &config->store, &error) != SVL_OK)
        return fail("open the store", error.message);
    printf("Listening on 127.0.0.1 port %u. Ctrl-C saves everyone and stops.\n", config->port);
    fflush(stdout);
    serve(store, clients, config->stats_seconds);
    return svl_store_close(store, &error) == SVL_OK || fail("save everyone", error.message);
}

int main(int argc, char **argv)
{
    static struct clients clients;
    struct config config = {
        .store.drivers = {svl_sqlite_driver(), svl_postgres_driver()},
        .store.formats = {svl_json_format()},
        .store.on_event = mine_on_event,
        .store.user = &clients,
    };
    if (argc != 2) {
        fputs("usage: server CONFIG\n", stderr);
        return 2;
    }
    const struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    const bool succeeded = config_read(&config, argv[1]) && run(&config, &clients);
    svl_arena_free(&config.arena);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
