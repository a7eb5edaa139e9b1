/* The benchmark's own connections to the database. */
#include "database.h"

#include <libpq-fe.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"

enum {
    ID_TEXT_SIZE = 40
};

struct watched {
    char holder[ID_TEXT_SIZE];
    char commit[ID_TEXT_SIZE];
    double committed_at;
    size_t sound_samples;
};

static struct {
    pthread_t thread;
    atomic_bool is_ending;
    size_t players;
    struct watch_report report;
} watch;

static PGconn *connect_to(const char *url)
{
    PGconn *const connection = PQconnectdb(url);
    if (PQstatus(connection) != CONNECTION_OK)
        fail("connecting", PQerrorMessage(connection));
    return connection;
}

static PGresult *ask(PGconn *connection, const char *query)
{
    PGresult *const result = PQexec(connection, query);
    if (PQresultStatus(result) != PGRES_TUPLES_OK)
        fail(query, PQerrorMessage(connection));
    return result;
}

void database_describe(void)
{
    PGconn *const connection = connect_to(delayed_url);
    struct samples trips = {0};
    for (int i = 0; i < 15; i++) {
        const double start = svl_clock_steady();
        PQclear(ask(connection, "SELECT 1"));
        samples_add(&trips, svl_clock_steady() - start);
    }
    PGresult *const settings =
        ask(connection, "SELECT split_part(current_setting('server_version'), ' ', 1),"
                        " current_setting('fsync'), current_setting('synchronous_commit')");
    printf("PostgreSQL %s, fsync %s, synchronous_commit %s; a round trip takes %.1f ms\n",
           PQgetvalue(settings, 0, 0), PQgetvalue(settings, 0, 1), PQgetvalue(settings, 0, 2),
           1e3 * percentile(&trips, 0.5));
    if (strcmp(PQgetvalue(settings, 0, 1), "on") != 0 ||
        strcmp(PQgetvalue(settings, 0, 2), "on") != 0)
        fail("the database", "it does not sync its commits");
    PQclear(settings);
    PQfinish(connection);
    free(trips.items);
}

void database_require_no_leases(void)
{
    PGconn *const connection = connect_to(direct_url);
    PGresult *const leases =
        ask(connection, "SELECT owner FROM savelore_leases WHERE ends_at > clock_timestamp()");
    if (PQntuples(leases) > 0)
        fail(PQgetvalue(leases, 0, 0), "the player has left, but is still leased");
    PQclear(leases);
    PQfinish(connection);
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static void take_sample(PGconn *connection, struct watched *players, double now)
{
    struct watch_report *const report = &watch.report;
    PGresult *const rows =
        ask(connection, "SELECT substr(owner, 6), holder, extract(epoch FROM ends_at - "
                        "clock_timestamp()), commit_id"
                        " FROM savelore_leases JOIN savelore_saves USING (space, owner)"
                        " WHERE owner LIKE 'held-%' AND copy = ''");
    for (int row = 0; row < PQntuples(rows); row++) {
        struct watched *const player =
            &players[strtoul(PQgetvalue(rows, row, 0), NULL, 10) % watch.players];
        const char *const holder = PQgetvalue(rows, row, 1);
        const double left = strtod(PQgetvalue(rows, row, 2), NULL);
        const char *const commit = PQgetvalue(rows, row, 3);
        if (report->samples == 0) {
            snprintf(player->holder, sizeof player->holder, "%s", holder);
            player->committed_at = now;
        }
        player->sound_samples += left > 0 && strcmp(holder, player->holder) == 0;
        report->least_lease = left < report->least_lease ? left : report->least_lease;
        report->longest_unsaved = larger(report->longest_unsaved, now - player->committed_at);
        if (strcmp(commit, player->commit) != 0)
            player->committed_at = now;
        snprintf(player->commit, sizeof player->commit, "%s", commit);
    }
    report->samples++;
    PQclear(rows);
}

static void *run_watch(void *unused)
{
    PGconn *const connection = connect_to(direct_url);
    struct watched *const players = allocate(watch.players, sizeof *players);
    for (double last = svl_clock_steady(); !watch.is_ending;) {
        take_sample(connection, players, svl_clock_steady());
        const double now = svl_clock_steady();
        watch.report.longest_gap = larger(watch.report.longest_gap, now - last);
        last = now;
        for (int i = 0; i < 100 && !watch.is_ending; i++)
            pause_for(0.01);
    }
    for (size_t i = 0; i < watch.players; i++)
        watch.report.lost_leases += players[i].sound_samples < watch.report.samples;
    free(players);
    PQfinish(connection);
    return unused;
}

void database_watch(size_t players)
{
    watch.players = players;
    watch.report.least_lease = 1e9;
    if (pthread_create(&watch.thread, NULL, run_watch, NULL) != 0)
        fail("the watch", "cannot start its thread");
}

struct watch_report database_end_watch(void)
{
    watch.is_ending = true;
    pthread_join(watch.thread, NULL);
    return watch.report;
}
