/* A PostgreSQL primary with a synchronous standby. Each test has a pair of its own, whose folders
 * are $PRIMARY and $STANDBY. */
#include <stdio.h>
#include <stdlib.h>

#include "coins.h"
#include "places.h"

#define SERVER "\"$SOURCE_ROOT/tests/backends/postgres-server\" "
#define ON_PRIMARY "psql -XqAt -v ON_ERROR_STOP=1 -h \"$PRIMARY\" -U savelore postgres "

static void name_folder(const char *variable)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", getenv("TEST_POSTGRES_FOLDER"), variable);
    ck_assert_int_eq(setenv(variable, path, 1), 0);
}

/* `first` and `second` are "PRIMARY" or "STANDBY", and `second` may be NULL. */
static const char *url_of(const char *first, const char *second, const char *parameters)
{
    static char url[1024];
    snprintf(url, sizeof url, "postgresql://savelore@/postgres?connect_timeout=60&host=%s%s%s%s",
             getenv(first), second ? "," : "", second ? getenv(second) : "", parameters);
    return url;
}

/* With remote_apply, the standby shows each commit that has been acknowledged. */
static void start_pair(void)
{
    name_folder("PRIMARY");
    name_folder("STANDBY");
    run_expecting(0, "for folder in \"$PRIMARY\" \"$STANDBY\"; do test ! -d \"$folder\" || " SERVER
                     "crash \"$folder\"; rm -rf \"$folder\"; done");
    /* A copy of the suite's server is quicker to make than a new cluster. */
    ck_assert_ptr_nonnull(location_of(POSTGRES));
    run_expecting(0, SERVER "follow \"$PRIMARY\" \"$TEST_POSTGRES_FOLDER\" && " SERVER
                            "promote \"$PRIMARY\"");
    run_expecting(0, SERVER "follow \"$STANDBY\" \"$PRIMARY\"");
    /* This is set last, or the standby would inherit it, and once promoted would wait for a standby
     * of its own. */
    run_expecting(0, ON_PRIMARY "-c 'ALTER DATABASE postgres SET synchronous_commit = remote_apply'"
                                " -c \"ALTER SYSTEM SET synchronous_standby_names = '*'\"");
    run_expecting(0, SERVER "stop \"$STANDBY\" && " SERVER "stop \"$PRIMARY\" && " SERVER
                            "start \"$PRIMARY\" && " SERVER "start \"$STANDBY\"");
    const svl_backend backend = open_location(url_of("PRIMARY", NULL, ""));
    assert_ok(write_change(&backend, &hero, (struct change){.id = 1, .roots = "A=1"}));
    close_backend(&backend);
}

/* Stops the standby, and from then on cancels or terminates every session that waits for it. */
static void start_outage(bool terminates)
{
    write_file("watchdog.sql",
               "DO $$BEGIN LOOP PERFORM pg_stat_clear_snapshot(), pg_sleep(0.01);"
               " PERFORM CASE WHEN current_setting('watchdog.terminates')::bool"
               " THEN pg_terminate_backend(pid) ELSE pg_cancel_backend(pid) END"
               " FROM pg_stat_activity WHERE wait_event = 'SyncRep'; END LOOP; END$$");
    run_expecting(0, SERVER "stop \"$STANDBY\"");
    run_expecting(0,
                  "PGAPPNAME=watchdog PGOPTIONS=-cwatchdog.terminates=%d " ON_PRIMARY
                  "<watchdog.sql >/dev/null 2>&1 &",
                  terminates);
}

static void end_outage(void)
{
    run_expecting(0, ON_PRIMARY "-c \"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
                                " WHERE application_name = 'watchdog'\" && " SERVER
                                "start \"$STANDBY\"");
}

static void stop_pair(void)
{
    run_expecting(0, SERVER "crash \"$STANDBY\" && " SERVER "crash \"$PRIMARY\"");
}

/* Each call is made twice, and the second finds the first's work done on the primary alone. */
START_TEST(nothing_is_acknowledged_that_the_standby_lacks)
{
    static const char *const settings[] = {
        "",
        "&options=-cclient_min_messages%3Derror",
        "&options=-csynchronous_commit%3Dlocal",
        "&options=-csynchronous_commit%3Doff",
    };
    start_pair();
    start_outage(_i);
    for (int i = 0; i < 4; i++) {
        const char name[] = {(char)('a' + i), '\0'};
        const svl_address address = {"", name, ""};
        const svl_backend backend = open_location(url_of("PRIMARY", NULL, settings[i]));
        for (int again = 0; again < 2; again++)
            assert_status(lease_as(&backend, &address, 7, 60), SVL_IO);
        for (int again = 0; again < 2; again++)
            assert_status(
                write_change(&backend, &address, (struct change){2, 0, 7, .roots = "A=2"}), SVL_IO);
        assert_shows(&backend, &address, "2: A=2");
        for (int again = 0; again < 2; again++)
            assert_status(erase_as(&backend, &address, 7), SVL_IO);
        assert_unreadable(&backend, &address, SVL_NOT_FOUND);
        close_backend(&backend);
    }
    run_expecting(2, "savelore store put '%s' other A /dev/null", url_of("PRIMARY", NULL, ""));
    stop_pair();
}
END_TEST

START_TEST(an_acknowledged_save_survives_a_failover)
{
    svl_store_options options = options_for(MEMORY);
    svl_store *store;
    svl_owner *owner;
    start_pair();
    options.location = url_of("PRIMARY", "STANDBY", "");
    assert_ok(svl_store_open(&store, &coins_schema, &options, &error));
    assert_ok(svl_join(store, "Ada", &owner, &error));
    start_outage(_i);
    coins_Bank_edit(owner)->Gold = 5;
    assert_status(svl_save(owner, &error), SVL_IO);
    assert_status(svl_save(owner, &error), SVL_IO);
    if (_i == 0) {
        assert_contains(error.message, "synchronous standby");
        end_outage();
        assert_ok(svl_save(owner, &error));
        run_expecting(0, SERVER "crash \"$PRIMARY\"");
    } else {
        run_expecting(0, SERVER "crash \"$PRIMARY\" && " SERVER "start \"$STANDBY\"");
    }
    run_expecting(0, SERVER "promote \"$STANDBY\"");
    if (_i == 1)
        assert_ok(svl_save(owner, &error));
    ck_assert_str_eq(
        run("savelore store get '%s' Ada Bank -o - | savelore save show - | jq .value.Gold",
            url_of("STANDBY", NULL, ""))
            .out,
        "5\n");
    assert_ok(svl_store_close(store, &error));
    stop_pair();
}
END_TEST

START_TEST(the_writable_host_is_used)
{
    start_pair();
    const svl_backend backend = open_location(url_of("STANDBY", "PRIMARY", ""));
    /* The standby falls behind, so that a read from it would show. */
    run_expecting(0, ON_PRIMARY
                  "-h \"$STANDBY\" -c 'SELECT pg_wal_replay_pause()' && " ON_PRIMARY
                  "-c \"SET synchronous_commit = on; UPDATE savelore_roots SET data = '9'\"");
    assert_shows(&backend, &hero, "1: A=9");
    run_expecting(0, ON_PRIMARY "-h \"$STANDBY\" -c 'SELECT pg_wal_replay_resume()'");
    assert_ok(lease_as(&backend, &hero, 7, 600));
    assert_ok(write_change(&backend, &hero, (struct change){2, 1, 7, .roots = "A=2"}));

    /* The two change roles, and the first host of `other` comes back as a standby. */
    const svl_backend other = open_location(url_of("PRIMARY", "STANDBY", ""));
    run_expecting(0, SERVER "crash \"$PRIMARY\" && rm -r \"$PRIMARY\" && " SERVER
                            "promote \"$STANDBY\" && " SERVER "follow \"$PRIMARY\" \"$STANDBY\"");
    assert_ok(write_change(&other, &hero, (struct change){3, 2, 7, .roots = "A=3"}));
    assert_ok(write_change(&backend, &hero, (struct change){4, 3, 7, .roots = "A=4"}));
    close_backend(&other);
    close_backend(&backend);
    stop_pair();
}
END_TEST

static void assert_only_reads(const char *url)
{
    ck_assert_str_eq(run_expecting(0, "savelore store list '%s'", url).out, "hero\n");
    ck_assert_str_eq(run_expecting(0, "savelore store get '%s' hero A -o -", url).out, "1");
    const svl_backend backend = open_location(url);
    assert_status(write_change(&backend, &hero, (struct change){3, 2, .roots = "A=3"}), SVL_IO);
    assert_contains(error.message, "read-only");
    assert_shows(&backend, &hero, "1: A=1");
    close_backend(&backend);
}

START_TEST(a_standby_serves_for_reading)
{
    start_pair();
    assert_only_reads(url_of("STANDBY", NULL, ""));
    assert_only_reads(url_of("STANDBY", "PRIMARY", "&target_session_attrs=any"));
    assert_only_reads(url_of("PRIMARY", "STANDBY", "&target_session_attrs=standby"));
    ck_assert_int_eq(setenv("PGTARGETSESSIONATTRS", "prefer-standby", 1), 0);
    assert_only_reads(url_of("PRIMARY", "STANDBY", ""));
    ck_assert_int_eq(unsetenv("PGTARGETSESSIONATTRS"), 0);

    run_expecting(0, SERVER "stop \"$PRIMARY\"");
    const svl_backend backend = open_location(url_of("STANDBY", "PRIMARY", ""));
    assert_shows(&backend, &hero, "1: A=1");
    run_expecting(0, SERVER "start \"$PRIMARY\"");
    /* After an attempt to connect that was slow to fail, the backend waits before it tries
     * again. */
    for (int i = 0; i < 100 && lease_as(&backend, &hero, 7, 60) != SVL_OK; i++)
        pause_for(0.1);
    assert_ok(write_change(&backend, &hero, (struct change){2, 1, 7, .roots = "A=2"}));
    close_backend(&backend);
    stop_pair();
}
END_TEST

TCase *standbys_case(void)
{
    TCase *const tests = places_case("standbys");
    tcase_add_loop_test(tests, nothing_is_acknowledged_that_the_standby_lacks, 0, 2);
    tcase_add_loop_test(tests, an_acknowledged_save_survives_a_failover, 0, 2);
    tcase_add_test(tests, the_writable_host_is_used);
    tcase_add_test(tests, a_standby_serves_for_reading);
    return tests;
}
