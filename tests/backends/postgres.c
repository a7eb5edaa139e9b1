/* PostgreSQL over a connection that fails, and on a server that restarts. */
#include <stdio.h>
#include <stdlib.h>

#include "places.h"
#include "relay.h"

#define SERVER "\"$SOURCE_ROOT/tests/backends/postgres-server\" %s \"$TEST_POSTGRES_FOLDER\""

static const struct change second = {2, 1, 7, .roots = "A=2 B=2"};

/* Stores hero's first save. The table `commits` then gets a row for each later commit. */
static void prepare(void)
{
    const svl_backend backend = open_place(POSTGRES);
    assert_ok(write_change(&backend, &hero, (struct change){.id = 1, .roots = "A=1 B=1"}));
    close_backend(&backend);
    sql(POSTGRES, "CREATE TABLE commits (durability text);"
                  "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN"
                  " INSERT INTO commits VALUES (current_setting('synchronous_commit'));"
                  " RETURN NULL; END$$;"
                  "CREATE TRIGGER noted AFTER UPDATE ON savelore_saves"
                  " FOR EACH ROW EXECUTE FUNCTION note()");
}

static const struct {
    enum mishap mishap;
    const char *statement;
} cuts[] = {
    {LOSE_REQUEST, "BEGIN"},
    {LOSE_REPLY, "SELECT pg_advisory_xact_lock"},
    {LOSE_REPLY, "INSERT INTO savelore_saves"},
    {LOSE_REPLY, "INSERT INTO savelore_roots"},
    {LOSE_REQUEST, "COMMIT"},
    {LOSE_REPLY, "COMMIT"},
    {DELAY_REQUEST, "COMMIT"},
    {HOLD_REQUEST, "COMMIT"},
    {GO_SILENT, "COMMIT"},
};

START_TEST(a_commit_that_is_cut_off_lands_once)
{
    svl_backend backend;
    prepare();
    assert_ok(try_open(&backend, relay_start(cuts[_i].mishap, cuts[_i].statement, 2), NULL));
    assert_ok(write_change(&backend, &hero, second));
    assert_shows(&backend, &hero, "2: A=2 B=2");
    close_backend(&backend);
    relay_finish();
    ck_assert_str_eq(sql(POSTGRES, "SELECT count(*) FROM commits"), "1\n");
}
END_TEST

/* The first server's COMMIT is still on its way when the second takes the lease. */
START_TEST(no_commit_lands_after_the_next_holder_has_the_lease)
{
    const enum mishap mishap = _i ? HOLD_REQUEST : DELAY_REQUEST;
    const char *const expected = _i ? "1: A=1 B=1" : "2: A=2 B=2";
    svl_backend first;
    prepare();
    assert_ok(try_open(&first, relay_start(mishap, "COMMIT", 1), NULL));
    assert_status(write_change(&first, &hero, second), SVL_IO);
    const svl_backend next = open_place(POSTGRES);
    assert_ok(lease_as(&next, &hero, 8, 60));
    assert_shows(&next, &hero, expected);
    relay_finish();
    assert_shows(&next, &hero, expected);
    close_backend(&first);
    close_backend(&next);
}
END_TEST

START_TEST(saves_and_leases_outlast_a_restart)
{
    prepare();
    const svl_backend holder = open_place(POSTGRES);
    const svl_backend idle = open_place(POSTGRES);
    assert_ok(lease_as(&holder, &hero, 7, 300));
    assert_ok(write_change(&holder, &hero, second));
    run_expecting(0, SERVER, _i ? "crash" : "stop");
    const char *const while_down = shown(&holder, &hero);
    run_expecting(0, SERVER, "start");
    ck_assert_str_eq(while_down, svl_status_text(SVL_IO));
    assert_status(lease_as(&idle, &hero, 8, 60), SVL_BUSY);
    assert_shows(&idle, &hero, "2: A=2 B=2");
    /* After an attempt to connect that was slow to fail, the backend waits before it tries
     * again. */
    for (int i = 0; i < 100 && lease_as(&holder, &hero, 7, 60) != SVL_OK; i++)
        pause_for(0.1);
    assert_ok(write_change(&holder, &hero, (struct change){3, 2, 7, .roots = "A=3"}));
    close_backend(&holder);
    close_backend(&idle);
}
END_TEST

START_TEST(commits_are_durable_whatever_the_default)
{
    char url[512];
    svl_backend backend;
    prepare();
    snprintf(url, sizeof url, "%s&options=-csynchronous_commit%%3Doff&application_name=game@eu",
             location_of(POSTGRES));
    assert_ok(try_open(&backend, url, NULL));
    assert_ok(lease_as(&backend, &hero, 7, 60));
    assert_ok(lease_as(&backend, &hero, 7, 60));
    assert_ok(write_change(&backend, &hero, second));
    close_backend(&backend);
    ck_assert_str_eq(sql(POSTGRES, "SELECT * FROM commits"), "on\n");
}
END_TEST

/* The test ends each URL with a `host`, which overrides whatever else libpq might take for one. */
static const struct {
    const char *start;
    svl_status status;
} urls[] = {
    {"postgresql://savelore:swordfish@/absent?", SVL_IO},
    {"postgres://absent:swordfish@/postgres?", SVL_IO},
    {"postgresql://savelore:sword@fish@/postgres?", SVL_INVALID},
    {"postgresql://savelore:sword/fish@/postgres?", SVL_INVALID},
    {"postgresql://savelore:swordfish%@/postgres?", SVL_INVALID},
    {"postgresql://savelore@/postgres?pasword=swordfish&", SVL_INVALID},
    {"postgresql://savelore:swordfish/postgres?", SVL_INVALID},
    {"postgresql://savelore:7700770/postgres?", SVL_INVALID},
    {"postgresql://savelore@/postgres&password=swordfish?", SVL_INVALID},
    {"postgresql://savelore@/postgres;Pwd=swordfish?", SVL_INVALID},
    {"postgresql://savelore@/postgres%20password=swordfish?", SVL_INVALID},
    {"postgresql://?password=swordfish@/postgres?", SVL_INVALID},
};

START_TEST(no_message_shows_a_password)
{
    char url[512];
    svl_backend backend;
    ck_assert_ptr_nonnull(location_of(POSTGRES));
    snprintf(url, sizeof url, "%shost=%s", urls[_i].start, getenv("TEST_POSTGRES_FOLDER"));
    assert_status(try_open(&backend, url, NULL), urls[_i].status);
    assert_contains(error.message, urls[_i].status == SVL_IO ? "\"absent\"" : "malformed");
    assert_lacks(error.message, "fish");
    assert_lacks(error.message, "\n");
}
END_TEST

START_TEST(a_user_name_that_may_hold_the_password_is_not_shown)
{
    char url[512];
    svl_backend backend;
    snprintf(url, sizeof url, "%s&user=game%%3Aswordfish", location_of(POSTGRES));
    assert_status(try_open(&backend, url, NULL), SVL_IO);
    assert_lacks(error.message, "fish");
    sql(POSTGRES, "CREATE ROLE \"game:swordfish\" LOGIN SUPERUSER");
    assert_ok(try_open(&backend, url, NULL));
    close_backend(&backend);
}
END_TEST

START_TEST(a_warning_from_a_trigger_does_not_fail_a_commit)
{
    prepare();
    sql(POSTGRES, "CREATE FUNCTION warn() RETURNS trigger LANGUAGE plpgsql AS"
                  " $$BEGIN RAISE WARNING 'a large save'; RETURN NULL; END$$;"
                  "CREATE CONSTRAINT TRIGGER warned AFTER UPDATE ON savelore_saves"
                  " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION warn()");
    const svl_backend backend = open_place(POSTGRES);
    assert_ok(write_change(&backend, &hero, second));
    close_backend(&backend);
}
END_TEST

TCase *postgres_case(void)
{
    TCase *const tests = places_case("postgres");
    tcase_add_loop_test(tests, a_commit_that_is_cut_off_lands_once, 0, sizeof cuts / sizeof *cuts);
    tcase_add_loop_test(tests, no_commit_lands_after_the_next_holder_has_the_lease, 0, 2);
    tcase_add_loop_test(tests, saves_and_leases_outlast_a_restart, 0, 2);
    tcase_add_test(tests, commits_are_durable_whatever_the_default);
    tcase_add_loop_test(tests, no_message_shows_a_password, 0, sizeof urls / sizeof *urls);
    tcase_add_test(tests, a_user_name_that_may_hold_the_password_is_not_shown);
    tcase_add_test(tests, a_warning_from_a_trigger_does_not_fail_a_commit);
    return tests;
}
