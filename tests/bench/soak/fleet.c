/* Four servers each take every player in turn, from one PostgreSQL database that is 20 ms away.
 * They go through the players in the same order, and so contend for them. Meanwhile servers are
 * killed, servers stall for longer than their leases, and the database stops or crashes. Two of the
 * servers compress what they write, or else are of the first release, which could not read that. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ledger.h"
#include "os/inline/clock.h"
#include "process.h"
#include "server.h"
#include "soaks.h"

enum {
    /* The first release does one job at a time, and could not renew the leases of many more. */
    OLD_SEATS = 3,
    BRIEF_VISITS = 4,
    PATIENCE_SECONDS = 120
};

static pid_t processes[SERVERS];

static void start_server(int server, const char *old_program)
{
    processes[server] = start_child();
    if (processes[server] != 0)
        return;
    if (!old_program || !fleet->servers[server].is_old)
        serve(&fleet->servers[server]);
    char number[16];
    snprintf(number, sizeof number, "%d", server);
    execl(old_program, old_program, number, (char *)NULL);
    fail(old_program, strerror(errno));
}

static void tell_database(const char *script, const char *order)
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0 && freopen("/dev/null", "w", stdout))
        execl(script, script, order, getenv("TEST_POSTGRES_FOLDER"), (char *)NULL);
    if (child == 0)
        _exit(EXIT_FAILURE);
    if (waitpid(child, &status, 0) != child || status != 0)
        fail(script, order);
}

static long count_all_visits(void)
{
    long count = 0;
    for (int i = 0; i < SERVERS; i++)
        count += fleet->servers[i].visits;
    return count;
}

static long count_fewest_visits(void)
{
    long count = fleet->servers[0].visits;
    for (int i = 1; i < SERVERS; i++)
        count = fleet->servers[i].visits < count ? fleet->servers[i].visits : count;
    return count;
}

/* Lets the servers play until this mishap is due. The number after the last stands for the end. */
static void await_visits(const struct fleet_options *options, int mishap)
{
    long (*const count)(void) = options->is_brief ? count_all_visits : count_fewest_visits;
    const long goal = options->is_brief
                          ? count() + BRIEF_VISITS
                          : (long)options->players * (mishap + 1) / (options->mishaps + 1);
    for (double since = svl_clock_steady(); count() < goal;) {
        const long before = count();
        pause_for(0.02);
        for (int i = 0; i < SERVERS; i++)
            check_child(processes[i]);
        if (count() > before)
            since = svl_clock_steady();
        if (svl_clock_steady() - since > PATIENCE_SECONDS)
            fail("a server", "it has stopped making progress");
    }
}

static void cause_mishaps(const struct fleet_options *options)
{
    int stalls = 0;
    int restarts = 0;
    for (int i = 0; i < options->mishaps; i++) {
        const int server = random_below(SERVERS);
        await_visits(options, i);
        pause_for(random_below(100) / 1e3);
        if (i % 10 == 2) {
            tell_database(options->database_script, restarts++ % 2 ? "stop" : "crash");
            tell_database(options->database_script, "start");
        } else if (i % 5 == 0) {
            stalls++;
            kill(processes[server], SIGSTOP);
            pause_for(LEASE_SECONDS * 1.25);
            kill(processes[server], SIGCONT);
        } else {
            kill_child(processes[server]);
            start_server(server, options->old_server);
        }
    }
    printf("%d kills, %d stalls, %d database restarts, %d of them after a crash\n",
           options->mishaps - stalls - restarts, stalls, restarts, (restarts + 1) / 2);
}

static void print_tallies(void)
{
    /* Each is a count, and the words that follow it. */
    static const char *const labels[TALLY_COUNT] = {
        [REFUSED_JOINS] = " joins and ",
        [REFUSED_SAVES] = " players' saves refused, ",
        [FAILED_CALLS] = " calls failed; ",
        [LEASES_AT_RISK] = " leases at risk, ",
        [LEASES_LOST] = " lost\n",
        [AUTOSAVES] = " autosaves, ",
        [BLOCKING_CALLS] = " blocking joins, saves and leaves, ",
        [RELOADS] = " reloads\n",
        [TRADES] = " trades tried: ",
        [BLOCKING_TRADES] = " blocking, ",
        [THREE_WAY_TRADES] = " three-way, ",
        [CHAINED_TRADES] = " chained, ",
        [TRADES_WITH_BOXES] = " with boxes, ",
        [FAILED_TRADES] = " failed\n",
        [SAVES_DURING_TRADE] = " saves, ",
        [LEAVES_DURING_TRADE] = " leaves and ",
        [ABANDONS_DURING_TRADE] = " abandons with a trade pending; ",
        [SAVES_AFTER_FAILED_TRADE] = ", ",
        [LEAVES_AFTER_FAILED_TRADE] = " and ",
        [ABANDONS_AFTER_FAILED_TRADE] = " after one failed\n",
    };
    for (int i = 0; i < TALLY_COUNT; i++)
        printf("%ld%s", (long)fleet->tallies[i], labels[i]);
}

struct audit soak_fleet(const struct fleet_options *options)
{
    const char *const direct_url = getenv("TEST_POSTGRES_URL");
    if (!direct_url || !getenv("DELAYED_POSTGRES_URL"))
        fail("the fleet", "run it through `postgres-server run` and `with-delay`");
    fleet_open();
    fleet->players = options->players;
    fleet->splits_trades = options->splits_trades;
    for (int i = 0; i < SERVERS; i++) {
        struct server *const server = &fleet->servers[i];
        server->is_old = i % 2 && options->old_server;
        server->compresses = i % 2 && !options->old_server;
        server->seats = server->is_old ? OLD_SEATS : MAX_SEATS;
        start_server(i, options->old_server);
    }
    cause_mishaps(options);
    await_visits(options, options->mishaps);
    for (int i = 0; i < SERVERS; i++)
        kill_child(processes[i]);
    pause_for(0.2); /* for what the proxy still carries */

    printf("%d players, and %ld visits by %d servers%s; the slowest made %ld\n", options->players,
           count_all_visits(), SERVERS, options->old_server ? ", half of the old release" : "",
           count_fewest_visits());
    print_tallies();
    return audit_store(direct_url, options->players, 5 * LEASE_SECONDS);
}
