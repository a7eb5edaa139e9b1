/* Four servers each take every player in turn, from one PostgreSQL database. They go through the
 * players in the same order, and so contend for them. Meanwhile servers are killed, servers stall
 * for longer than their leases, and the database stops or crashes. Two of the servers compress what
 * they write. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ledger.h"
#include "os/inline/clock.h"

enum {
    SERVERS = 4,
    SEATS = 16,  /* the players that a server has joined at once */
    WINDOW = 64, /* it picks among this many that it has yet to serve */
    SAVES_PER_VISIT = 2,
    PATIENCE_SECONDS = 120
};

static struct {
    const char *url;
    int players;
    atomic_bool *served; /* for each server, by player, in its present round */
    atomic_long visits[SERVERS];
    atomic_long refused_joins;
    atomic_long refused_saves;
    atomic_long failed_calls;
} * fleet;

struct seat {
    svl_owner *owner;
    int player;
    int saves;
    long receipt; /* of the save that is being tried, or -1 */
};

/* ---- A server ---- */

/* A server that has served everyone starts again, so that every mishap meets a busy fleet. */
static int pick_player(atomic_bool *served)
{
    int waiting[WINDOW];
    int count = 0;
    for (int player = 0; player < fleet->players && count < WINDOW; player++)
        if (!served[player])
            waiting[count++] = player;
    for (int player = 0; count == 0 && player < fleet->players; player++)
        served[player] = false;
    return count > 0 ? waiting[random_below(count)] : 0;
}

/* Takes the seat's next step: a join, a save or leaving. */
static svl_status attend(svl_store *store, int server, struct seat *seat, svl_error *error)
{
    atomic_bool *const served = fleet->served + (size_t)server * (size_t)fleet->players;
    if (!seat->owner) {
        *seat = (struct seat){NULL, pick_player(served), 0, -1};
        return join_player(store, seat->player, &seat->owner, error);
    }
    if (seat->saves == SAVES_PER_VISIT) {
        const svl_status status = svl_leave(seat->owner, error);
        if (status == SVL_OK) {
            seat->owner = NULL;
            fleet->visits[server] += !atomic_exchange(&served[seat->player], true);
        }
        return status;
    }
    svl_status status =
        seat->receipt < 0 ? ledger_play(seat->owner, seat->player, &seat->receipt, error) : SVL_OK;
    if (status == SVL_OK)
        status = svl_save(seat->owner, error);
    if (status == SVL_OK) {
        ledger_acknowledge(seat->receipt);
        seat->receipt = -1;
        seat->saves++;
    }
    return status;
}

static _Noreturn void serve(int server)
{
    svl_store *store;
    svl_error error;
    struct seat seats[SEATS] = {{NULL, 0, 0, 0}};
    while (open_store(&store, fleet->url, server % 2, &error) != SVL_OK)
        pause_for(0.05);
    for (double last = svl_clock_steady();;) {
        struct seat *const seat = &seats[random_below(SEATS)];
        const svl_status status = attend(store, server, seat, &error);
        if (status == SVL_IO) {
            fleet->failed_calls++;
            pause_for(0.01);
        } else if (status == SVL_BUSY && !seat->owner) {
            fleet->refused_joins++;
            pause_for(0.001);
        } else if (status == SVL_BUSY || status == SVL_CONFLICT) {
            fleet->refused_saves++;
            svl_abandon(seat->owner);
            seat->owner = NULL;
        } else if (status != SVL_OK) {
            fail("a server", error.message);
        }
        const double now = svl_clock_steady();
        svl_store_tick(store, now - last);
        last = now;
    }
}

/* ---- What befalls them ---- */

static pid_t start_server(int server)
{
    const pid_t child = start_child();
    if (child == 0)
        serve(server);
    return child;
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

/* Until every server has served this many players. */
static void await_visits(long count)
{
    for (int server = 0; server < SERVERS; server++) {
        for (double since = svl_clock_steady(); fleet->visits[server] < count;) {
            const long before = fleet->visits[server];
            pause_for(0.02);
            if (fleet->visits[server] > before)
                since = svl_clock_steady();
            if (svl_clock_steady() - since > PATIENCE_SECONDS)
                fail("a server", "it has stopped making progress");
        }
    }
}

struct audit soak_fleet(const char *server_script, int players, int mishaps)
{
    pid_t servers[SERVERS];
    int stalls = 0;
    int restarts = 0;
    fleet = share(sizeof *fleet);
    fleet->url = getenv("TEST_POSTGRES_URL");
    fleet->players = players;
    fleet->served = share(SERVERS * (size_t)players * sizeof *fleet->served);
    if (!fleet->url)
        fail("the fleet", "run it through `postgres-server run`");
    for (int server = 0; server < SERVERS; server++)
        servers[server] = start_server(server);

    for (int i = 0; i < mishaps; i++) {
        const int server = random_below(SERVERS);
        await_visits((long)players * (i + 1) / (mishaps + 1));
        pause_for(random_below(100) / 1e3);
        if (i % 10 == 2) {
            tell_database(server_script, restarts++ % 2 ? "stop" : "crash");
            tell_database(server_script, "start");
        } else if (i % 5 == 0) {
            stalls++;
            kill(servers[server], SIGSTOP);
            pause_for(LEASE_SECONDS * 1.5);
            kill(servers[server], SIGCONT);
        } else {
            kill_child(servers[server]);
            servers[server] = start_server(server);
        }
    }
    await_visits(players);
    for (int server = 0; server < SERVERS; server++)
        kill_child(servers[server]);
    pause_for(LEASE_SECONDS * 1.5);

    printf("%d players, each served by all %d servers\n", players, SERVERS);
    printf("%d kills, %d stalls, %d database restarts, %d of them after a crash\n",
           mishaps - stalls - restarts, stalls, restarts, (restarts + 1) / 2);
    printf("%ld joins and %ld saves refused, %ld calls failed\n", (long)fleet->refused_joins,
           (long)fleet->refused_saves, (long)fleet->failed_calls);
    return ledger_audit(fleet->url, players);
}
