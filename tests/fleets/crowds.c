/* Many owners at once: their work shares transactions, but not failures. */
#include <libpq-fe.h>
#include <savelore/internal/tables.h>
#include <stdio.h>

#include "market.h"

enum {
    CROWD = 300
};

static svl_owner *crowd[CROWD];

/* The names have all that might upset a list in SQL. */
static const char *name_of(int number)
{
    static char name[32];
    snprintf(name, sizeof name, "%d: \"é\\', {", number);
    return name;
}

static void take_owner(void *user, const svl_event *event)
{
    *(svl_owner **)user = event->owner;
}

static void give_all(int64_t gold)
{
    for (int i = 0; i < CROWD; i++) {
        paged_Hero_edit(crowd[i])->Gold = gold + i;
        assert_ok(svl_save_async(crowd[i], NULL, NULL, NULL, &error));
    }
}

static void begin_on_postgres(const char *parameters)
{
    static char location[512];
    choose(POSTGRES);
    snprintf(location, sizeof location, "%s%s", options.location, parameters);
    options.location = location;
    store = open_store(&paged_schema);
}

static void gather(const char *parameters)
{
    begin_on_postgres(parameters);
    for (int i = 0; i < CROWD; i++)
        assert_ok(svl_join_async(store, name_of(i), take_owner, &crowd[i], &error));
    assert_ok(svl_store_wait(store));
}

static void assert_all_have(int64_t gold, int first)
{
    for (int i = first; i < CROWD; i += 7)
        ck_assert_int_eq(stored_gold(name_of(i), ""), gold + i);
}

/* Runs SQL on a connection that stays open. */
static PGconn *hold(const char *statements)
{
    PGconn *const connection = PQconnectdb(location_of(POSTGRES));
    PGresult *const result = PQexec(connection, statements);
    ck_assert_int_eq(PQresultStatus(result), PGRES_TUPLES_OK);
    PQclear(result);
    return connection;
}

/* This is the lock of the first release too, so the two take turns in a rolling update. */
static long long key_of(const char *owner)
{
    return (0x53564C01LL << 32) + svl_crc32c(svl_crc32c(0, "", 1), owner, strlen(owner));
}

static PGconn *hold_lock_of(const char *owner)
{
    char statement[128];
    snprintf(statement, sizeof statement, "SELECT pg_advisory_lock(%lld)", key_of(owner));
    return hold(statement);
}

START_TEST(saves_share_transactions_and_keep_their_order)
{
    gather("");
    give_all(1000);
    give_all(2000);
    for (int i = 0; i < CROWD; i++)
        paged_Hero_edit(crowd[i])->Gold = 3000 + i;
    assert_ok(svl_store_close(store, &error));
    store = NULL;
    assert_all_have(3000, 0);
    ck_assert_int_eq(stored_gold(name_of(5), "@previous"), 2005);
    ck_assert_str_eq(sql(POSTGRES, "SELECT count(DISTINCT xmin::text) < count(*) / 10, count(*)"
                                   " FROM savelore_saves; SELECT count(*) FROM savelore_leases"),
                     "t|600\n0\n");
    ck_assert(heard.successes[SVL_EVENT_SAVE] == 2 * CROWD && !heard.successes[SVL_EVENT_LEAVE]);
    end();
}
END_TEST

/* Two owners' statements are refused, or their COMMIT is after a while, or they outlast the wait
 * for a reply. */
static const char *const obstacles[] = {
    "ALTER TABLE savelore_roots ADD CONSTRAINT too_large CHECK (owner !~ '^[12]:') NOT VALID",
    "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS"
    " $$BEGIN PERFORM pg_sleep(0.25); RAISE 'no'; END$$;"
    "CREATE CONSTRAINT TRIGGER late AFTER UPDATE ON savelore_saves INITIALLY DEFERRED"
    " FOR EACH ROW WHEN (new.owner ~ '^[12]:') EXECUTE FUNCTION refuse()",
    "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS"
    " $$BEGIN PERFORM pg_sleep(3); RETURN NULL; END$$;"
    "CREATE TRIGGER slow AFTER UPDATE ON savelore_saves"
    " FOR EACH ROW WHEN (new.owner ~ '^[12]:') EXECUTE FUNCTION slow()",
};

/* A rotation runs alone, so while that waits for a lock, the saves behind it gather. */
START_TEST(one_owner_does_not_fail_the_others)
{
    gather(_i == 2 ? "&connect_timeout=2" : "");
    give_all(1000);
    assert_ok(svl_store_wait(store));
    touch_behind_back(name_of(0), 1);
    sql(POSTGRES, obstacles[_i]);
    svl_owner *const first = join("first");
    assert_ok(svl_autosave_rotate(first, "auto", 1, &error));
    paged_Hero_edit(first)->Gold = 1;
    svl_autosave_now(first);
    PGconn *const holder = hold_lock_of("first");
    assert_ok(svl_store_tick(store, 0));
    give_all(2000);
    PQfinish(holder);
    ck_assert_int_ne(svl_store_wait(store), SVL_OK);
    ck_assert(heard.failures[SVL_EVENT_SAVE] == 3 && !heard.failures[SVL_EVENT_BACKUP]);
    ck_assert(svl_store_stats(store)->failed_saves == 3 && svl_store_stats(store)->conflicts == 1);
    assert_all_have(2000, 3);
    for (int i = 0; i < 3; i++)
        svl_abandon(crowd[i]);
    end();
}
END_TEST

static void rescue(void *user, const svl_event *event)
{
    (void)user;
    paged_Hero_edit(crowd[CROWD - 1])->Gold = paged_Hero_get(event->owner)->Gold;
    paged_Hero_edit(crowd[0])->Gold = paged_Hero_get(event->owner)->Gold;
}

START_TEST(closing_keeps_the_others_for_the_event_of_one_that_fails)
{
    choose(MEMORY);
    overlap_in_memory();
    options.on_event = rescue;
    store = open_store(&paged_schema);
    crowd[0] = join("before");
    svl_owner *const unlucky = join_with("hero", 1);
    crowd[CROWD - 1] = join("after");
    touch_behind_back("hero", 1);
    paged_Hero_edit(unlucky)->Gold = 7;
    assert_status(svl_store_close(store, &error), SVL_CONFLICT);
    ck_assert(stored_gold("before", "") == 7 && stored_gold("after", "") == 7);
    assert_ok(lease_as(&behind, &(svl_address){"", "after", ""}, 7, 1));
    store = NULL;
    end();
}
END_TEST

START_TEST(an_owner_whose_lock_or_row_is_held_waits_alone)
{
    gather("&connect_timeout=200");
    svl_owner *const stuck = join_with("hero", 1);
    PGconn *const holder =
        _i ? hold("BEGIN; SELECT FROM savelore_saves WHERE owner = 'hero' FOR UPDATE")
           : hold_lock_of("hero");
    paged_Hero_edit(stuck)->Gold = 2;
    assert_ok(svl_save_async(stuck, NULL, NULL, NULL, &error));
    give_all(1000);
    while (heard.successes[SVL_EVENT_SAVE] < CROWD) {
        assert_ok(svl_store_tick(store, 0));
        pause_for(0.005);
    }
    ck_assert(stored_gold("hero", "") == 1 && svl_store_stats(store)->queued == 1);
    PQfinish(holder);
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(stored_gold("hero", ""), 2);
    end();
}
END_TEST

/* The holder has sent a part of a round trip, and then nothing, as a game does that freezes. */
START_TEST(a_server_that_froze_while_sending_is_ended)
{
    char statement[128];
    begin_on_postgres("&connect_timeout=2");
    join_with("ada", 1);
    PGconn *const holder = PQconnectdb(location_of(POSTGRES));
    snprintf(statement, sizeof statement, "SELECT pg_advisory_xact_lock(%lld)", key_of("hero"));
    ck_assert(PQenterPipelineMode(holder) &&
              PQsendQueryParams(holder, statement, 0, NULL, NULL, NULL, NULL, 0) &&
              PQsendFlushRequest(holder) && PQflush(holder) == 0);
    PQclear(PQgetResult(holder));
    svl_owner *joined = NULL;
    if (_i) {
        assert_ok(svl_join_async(store, "hero", NULL, NULL, &error));
        assert_status(svl_store_wait(store), SVL_IO);
    } else {
        assert_status(svl_join(store, "hero", &joined, &heard.error), SVL_IO);
    }
    assert_contains(heard.error.message, "in the middle of a change to 'hero'");
    ck_assert_uint_eq(svl_store_stats(store)->failed_joins, 1);
    join("hero");
    PQfinish(holder);
    end();
}
END_TEST

/* Of three leases that are not in order, two can be taken again, and one is another server's. */
START_TEST(one_statement_renews_every_lease)
{
    gather("");
    sql(POSTGRES, "UPDATE savelore_leases SET ends_at = now() + interval '20 s';"
                  "UPDATE savelore_leases SET ends_at = now() WHERE owner LIKE '0:%';"
                  "DELETE FROM savelore_leases WHERE owner LIKE '1:%';"
                  "UPDATE savelore_leases SET holder = '0123456789abcdef' WHERE owner LIKE '2:%';"
                  "CREATE TABLE before AS SELECT now() + interval '30 s' AS mark");
    assert_status(pass(10), SVL_BUSY);
    ck_assert_int_eq(heard.failures[SVL_EVENT_LEASE], 1);
    ck_assert_str_eq(heard.name, name_of(2));
    ck_assert_str_eq(sql(POSTGRES, "SELECT count(*) FROM savelore_leases, before"
                                   " WHERE ends_at > mark GROUP BY savelore_leases.xmin::text,"
                                   " savelore_leases.cmin::text ORDER BY 1"),
                     "1\n1\n297\n");
    const svl_stats *const stats = svl_store_stats(store);
    ck_assert(stats->owners == CROWD && stats->leases == CROWD - 1 && stats->lost_leases == 1);
    ck_assert(svl_owner_lease_left(crowd[2]) == 0 && svl_owner_lease_left(crowd[1]) > 0);
    end();
}
END_TEST

START_TEST(sqlite_renews_every_lease)
{
    begin(SQLITE);
    for (int i = 0; i < 20; i++)
        join(name_of(i));
    sql(SQLITE, "DELETE FROM savelore_leases");
    assert_ok(pass(10));
    ck_assert_str_eq(sql(SQLITE, "SELECT count(*) FROM savelore_leases"), "20\n");
    end();
}
END_TEST

/* Each of these has to wait for a job of another owner, or of an earlier one of the same name. */
START_TEST(jobs_on_one_slot_keep_the_games_order)
{
    svl_owner *joined[3] = {NULL, NULL, NULL};
    choose(_i ? POSTGRES : MEMORY);
    if (!_i)
        overlap_in_memory();
    store = open_store(&paged_schema);
    svl_owner *const ada = join_with("ada", 1);
    assert_ok(svl_autosave_rotate(ada, "auto", 1, &error));
    for (int64_t gold = 2; gold <= 5; gold++) {
        paged_Hero_edit(ada)->Gold = gold;
        assert_ok(svl_save_async(ada, gold == 4 ? "quick" : NULL, NULL, NULL, &error));
    }
    assert_ok(svl_join_async(store, "quick", take_owner, &joined[0], &error));
    svl_autosave_now(ada);
    assert_ok(svl_store_tick(store, 0));
    assert_ok(svl_join_async(store, "auto1", take_owner, &joined[1], &error));
    paged_Hero_edit(ada)->Gold = 6;
    assert_ok(svl_save_async(ada, NULL, NULL, NULL, &error));
    svl_abandon(ada);
    assert_ok(svl_join_async(store, "ada", take_owner, &joined[2], &error));
    assert_ok(svl_store_wait(store));
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(paged_Hero_get(joined[i])->Gold, 4 + i);
    end();
}
END_TEST

TCase *crowds_case(void)
{
    TCase *const tests = places_case("crowds");
    tcase_add_test(tests, saves_share_transactions_and_keep_their_order);
    tcase_add_loop_test(tests, one_owner_does_not_fail_the_others, 0, 3);
    tcase_add_test(tests, closing_keeps_the_others_for_the_event_of_one_that_fails);
    tcase_add_loop_test(tests, an_owner_whose_lock_or_row_is_held_waits_alone, 0, 2);
    tcase_add_loop_test(tests, a_server_that_froze_while_sending_is_ended, 0, 2);
    tcase_add_test(tests, one_statement_renews_every_lease);
    tcase_add_test(tests, sqlite_renews_every_lease);
    tcase_add_loop_test(tests, jobs_on_one_slot_keep_the_games_order, 0, 2);
    return tests;
}
