/* The dedicated-server example, as its players and its operator meet it. The tests that loop run
 * on SQLite and on PostgreSQL, from the config that it ships with. */
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/sandbox.h"
#include "support/suite.h"

#define SERVER "\"$BUILD_ROOT/examples/server/server\""
#define POSTGRES_SERVER "\"$SOURCE_ROOT/tests/backends/postgres-server\""

enum {
    SQLITE,
    POSTGRES,
    DATABASE_COUNT
};

struct server {
    pid_t process;
    uint16_t port;
};

static void set_key(const char *key, const char *value)
{
    run_expecting(0,
                  "grep -q '^ *%s:' server.yaml && sed -i 's|^\\( *%s:\\).*|\\1 %s|' server.yaml",
                  key, key, value);
}

static void configure(int database)
{
    run_expecting(0, "cp \"$SOURCE_ROOT/examples/server/server.yaml\" .");
    set_key("port", "0");
    if (database == POSTGRES)
        set_key("location", getenv("TEST_POSTGRES_URL"));
}

static const char *location_of(int database)
{
    return database == SQLITE ? "sqlite:data/players.db" : "\"$TEST_POSTGRES_URL\"";
}

static const char *read_line(int from)
{
    static char line[512];
    size_t size = 0;
    while (size + 1 < sizeof line && read(from, &line[size], 1) == 1 && line[size] != '\n')
        size++;
    line[size] = '\0';
    return line;
}

static struct server start(void)
{
    int output[2];
    ck_assert_int_eq(pipe(output), 0);
    const pid_t process = fork();
    if (process == 0) {
        dup2(output[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", "exec " SERVER " server.yaml 2>>log", (char *)NULL);
        _exit(127);
    }
    close(output[1]);
    const char *const port = strstr(read_line(output[0]), "port ");
    close(output[0]);
    ck_assert_msg(port, "the server did not start: %.2000s", read_file("log", NULL));
    return (struct server){process, (uint16_t)strtol(port + strlen("port "), NULL, 10)};
}

static void stop(struct server server, int signal_number)
{
    int status = 0;
    ck_assert_int_eq(kill(server.process, signal_number), 0);
    ck_assert_int_eq(waitpid(server.process, &status, 0), server.process);
    ck_assert_msg(signal_number == SIGKILL ? WIFSIGNALED(status) : status == 0, "%.2000s",
                  read_file("log", NULL));
}

static void await_log(const char *pattern)
{
    run_expecting(0,
                  "timeout 20 sh -c 'until grep -q \"%s\" log; do sleep 0.05; done' ||"
                  " { cat log >&2; false; }",
                  pattern);
}

static const char *ask(int client, const char *line)
{
    ck_assert_int_gt(dprintf(client, "%s\n", line), 0);
    return read_line(client);
}

static void assert_answer(int client, const char *line, const char *answer)
{
    ck_assert_str_eq(ask(client, line), answer);
}

static int connect_to(struct server server)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons(server.port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(client, (const struct sockaddr *)&address, sizeof address), 0);
    ck_assert_str_eq(read_line(client), "Name?");
    return client;
}

/* Asks again for as long as the miner is held elsewhere. */
static int join(struct server server, const char *name, const char *welcome)
{
    const int client = connect_to(server);
    const char *answer = ask(client, name);
    while (strstr(answer, "playing elsewhere"))
        answer = ask(client, name);
    ck_assert_str_eq(answer, welcome);
    return client;
}

static int join_and_dig(struct server server, const char *name)
{
    const int client = join(server, name, "Welcome. Ore 0, gold 0, picks 1.");
    assert_answer(client, "mine", "You dig. Ore 1, gold 0, picks 1.");
    assert_answer(client, "mine\r", "You dig. Ore 2, gold 0, picks 1.");
    return client;
}

#define DUG "Welcome back. Ore 2, gold 0, picks 1."

START_TEST(quitting_hanging_up_and_stopping_all_save)
{
    configure(_i);
    struct server server = start();
    assert_answer(join_and_dig(server, "Zoë"), "quit", "Saved. Goodbye.");
    close(join_and_dig(server, "O'Neil"));
    join(server, "O'Neil", DUG);
    join_and_dig(server, "Stays on");
    stop(server, SIGTERM);

    server = start();
    join(server, "Zoë", DUG);
    join(server, "Stays on", DUG);
    stop(server, SIGINT);
    ck_assert_str_eq(read_file("log", NULL), "");
    const char *const owners = run_expecting(0, "savelore store list %s", location_of(_i)).out;
    assert_contains(owners, "Zoë");
    ck_assert_int_eq(access("data/players.db", F_OK) == 0, _i == SQLITE);
}
END_TEST

START_TEST(a_confirmed_purchase_survives_a_crash)
{
    configure(_i);
    set_key("lease_seconds", "2");
    struct server server = start();
    const int client = join_and_dig(server, "Buyer");
    assert_answer(client, "buy", "A pick costs 10 gold.");
    assert_answer(client, "sell", "Sold. Ore 0, gold 10, picks 1.");
    assert_answer(client, "buy", "Bought and saved. Ore 0, gold 0, picks 2.");
    stop(server, SIGKILL);

    server = start();
    join(server, "Buyer", "Welcome back. Ore 0, gold 0, picks 2.");
    stop(server, SIGTERM);
}
END_TEST

START_TEST(a_miner_is_on_one_server_at_a_time)
{
    configure(_i);
    const struct server first = start();
    const struct server second = start();
    const int client = join_and_dig(first, "Rover");
    assert_answer(connect_to(first), "Rover", "That miner is playing elsewhere. Name?");
    assert_answer(connect_to(second), "Rover", "That miner is playing elsewhere. Name?");
    assert_answer(client, "quit", "Saved. Goodbye.");
    join(second, "Rover", DUG);
    stop(first, SIGTERM);
    stop(second, SIGTERM);
}
END_TEST

START_TEST(the_autosave_follows_the_config)
{
    configure(_i);
    set_key("format", "json");
    set_key("autosave_seconds", "0.1");
    const struct server server = start();
    join_and_dig(server, "Idler");
    run_expecting(0,
                  "timeout 8 sh -c 'until savelore store get %s Idler Miner -o - |"
                  " jq -s -e \".[0].value.Ore == 2\"; do sleep 0.05; done'",
                  location_of(_i));
    stop(server, SIGTERM);
}
END_TEST

START_TEST(a_stalled_server_gives_its_miner_up)
{
    configure(POSTGRES);
    set_key("lease_seconds", "2");
    const struct server stalled = start();
    const struct server other = start();
    const int client = join_and_dig(stalled, "Sleeper");
    ck_assert_int_eq(kill(stalled.process, SIGSTOP), 0);
    const int moved = join_and_dig(other, "Sleeper");
    assert_answer(moved, "sell", "Sold. Ore 0, gold 10, picks 1.");
    assert_answer(moved, "quit", "Saved. Goodbye.");

    ck_assert_int_eq(kill(stalled.process, SIGCONT), 0);
    ck_assert_str_eq(read_line(client), "Another server has taken this miner over.");
    join(stalled, "Sleeper", "Welcome back. Ore 0, gold 10, picks 1.");
    stop(stalled, SIGTERM);
    stop(other, SIGTERM);
}
END_TEST

/* With no autosave to meet a conflict, only the lease's event can tell the server. */
START_TEST(a_lost_lease_ends_the_visit)
{
    configure(POSTGRES);
    set_key("lease_seconds", "2");
    set_key("autosave_seconds", "3600");
    set_key("stats_seconds", "1");
    const struct server server = start();
    const int client = join_and_dig(server, "Taken");
    run_expecting(0, "psql \"$TEST_POSTGRES_URL\" -c \"UPDATE savelore_leases SET holder ="
                     " decode(md5(''), 'hex'), ends_at = now() + '1 hour' WHERE owner = 'Taken'\"");
    ck_assert_str_eq(read_line(client), "Another server has taken this miner over.");
    await_log("owners=0 .* lost_leases=1$");
    stop(server, SIGTERM);
}
END_TEST

START_TEST(a_lease_at_risk_is_logged_and_play_goes_on)
{
    configure(POSTGRES);
    set_key("lease_seconds", "2");
    set_key("stats_seconds", "1");
    const struct server server = start();
    const int client = join_and_dig(server, "Hopeful");
    run_expecting(0, POSTGRES_SERVER " crash \"$TEST_POSTGRES_FOLDER\"");
    await_log("Hopeful.: lease at risk");
    await_log("owners=1 .* leases_at_risk=1 .* lost_leases=0$");
    assert_answer(client, "sell", "Sold. Ore 0, gold 10, picks 1.");

    run_expecting(0, POSTGRES_SERVER " start \"$TEST_POSTGRES_FOLDER\"");
    assert_answer(client, "quit", "Saved. Goodbye.");
    join(server, "Hopeful", "Welcome back. Ore 0, gold 10, picks 1.");
    stop(server, SIGTERM);
}
END_TEST

START_TEST(the_figures_are_logged)
{
    configure(SQLITE);
    set_key("stats_seconds", "1");
    const struct server server = start();
    assert_answer(join_and_dig(server, "Gone"), "quit", "Saved. Goodbye.");
    join_and_dig(server, "Here");
    await_log("^server: owners=1 queued=0 unsaved_seconds=[0-9.]* leases=1 leases_at_risk=0 saves=1"
              " failed_saves=0 conflicts=0 failed_joins=0 failed_renewals=0 lost_leases=0$");
    stop(server, SIGTERM);
}
END_TEST

START_TEST(an_outage_of_the_database_loses_nothing)
{
    configure(POSTGRES);
    const struct server server = start();
    const int client = join_and_dig(server, "Patient");
    run_expecting(0, POSTGRES_SERVER " crash \"$TEST_POSTGRES_FOLDER\"");
    assert_answer(connect_to(server), "Latecomer", "That miner cannot be loaded now. Name?");
    assert_answer(client, "sell", "Sold. Ore 0, gold 10, picks 1.");
    assert_answer(client, "buy\nquit", "Bought, but not saved yet. Ore 0, gold 0, picks 2.");

    run_expecting(0, POSTGRES_SERVER " start \"$TEST_POSTGRES_FOLDER\"");
    ck_assert_str_eq(read_line(client), "Saved. Goodbye.");
    join(server, "Patient", "Welcome back. Ore 0, gold 0, picks 2.");
    stop(server, SIGTERM);
}
END_TEST

START_TEST(bad_lines_are_answered)
{
    char line[129] = {0};
    configure(SQLITE);
    const struct server server = start();
    const int client = connect_to(server);
    assert_answer(client, "", "That miner cannot be loaded now. Name?");
    assert_answer(client, "Ada", "Welcome. Ore 0, gold 0, picks 1.");
    assert_answer(client, memset(line, 'x', 127), "Say mine, sell, buy or quit.");
    assert_answer(client, memset(line, 'x', 128), "That line is too long.");
    stop(server, SIGTERM);
}
END_TEST

START_TEST(a_config_from_a_windows_editor_works)
{
    write_file("server.yaml", "\xEF\xBB\xBFport: 0\r\nstore:\r\n  location: sqlite:my saves.db");
    const struct server server = start();
    join_and_dig(server, "Ada");
    stop(server, SIGTERM);
    run_expecting(0, "savelore store list 'sqlite:my saves.db' | grep Ada");
}
END_TEST

static const struct {
    const char *text;
    const char *place;
    const char *cause;
} bad_configs[] = {
    {"# nothing\n", ":1:1: ", "no settings"},
    {"prot: 1\n", ":1:1: ", "expected `port`, `stats_seconds` or `store`"},
    {"stats_seconds: often\n", ":1:16: ", "a whole number"},
    {"port: 65536\n", ":1:7: ", "0 to 65535"},
    {"store: players.db\n", ":1:8: ", "`key: value`"},
    {"store:\n  locaton: x\n", ":2:3: ", "locaton"},
    {"store:\n  location:\n", ":2:3: ", "needs one value"},
    {"store:\n  location: a\n  location: b\n", ":3:3: ", "given twice"},
    {"store:\n  autosave_seconds: soon\n", ":2:3: ", "soon"},
    {"store:\n\tlocation: x\n", ":2:1: ", "cannot start any token"},
    {"store:\n  location: mysql://host/db\n", "cannot open the store: ", "mysql"},
};

START_TEST(a_bad_config_is_refused_with_its_cause)
{
    write_file("server.yaml", bad_configs[_i].text);
    const char *const message = run_expecting(1, SERVER " server.yaml").err;
    assert_contains(message, bad_configs[_i].place);
    assert_contains(message, bad_configs[_i].cause);
}
END_TEST

START_TEST(the_lock_is_up_to_date)
{
    run_expecting(0, "cd \"$SOURCE_ROOT/examples/server\" && savelore check --published");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("server example");
    TCase *const tests = tcase_create("server");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_loop_test(tests, quitting_hanging_up_and_stopping_all_save, 0, DATABASE_COUNT);
    tcase_add_loop_test(tests, a_confirmed_purchase_survives_a_crash, 0, DATABASE_COUNT);
    tcase_add_loop_test(tests, a_miner_is_on_one_server_at_a_time, 0, DATABASE_COUNT);
    tcase_add_loop_test(tests, the_autosave_follows_the_config, 0, DATABASE_COUNT);
    tcase_add_test(tests, a_stalled_server_gives_its_miner_up);
    tcase_add_test(tests, a_lost_lease_ends_the_visit);
    tcase_add_test(tests, a_lease_at_risk_is_logged_and_play_goes_on);
    tcase_add_test(tests, the_figures_are_logged);
    tcase_add_test(tests, an_outage_of_the_database_loses_nothing);
    tcase_add_test(tests, bad_lines_are_answered);
    tcase_add_test(tests, a_config_from_a_windows_editor_works);
    tcase_add_loop_test(tests, a_bad_config_is_refused_with_its_cause, 0,
                        sizeof bad_configs / sizeof *bad_configs);
    tcase_add_test(tests, the_lock_is_up_to_date);
    suite_add_tcase(suite, tests);
    return suite;
}
