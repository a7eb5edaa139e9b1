/* Which of a PostgreSQL database's schemas a store uses, and roles that cannot see all of it. */
#include <stdio.h>

#include "places.h"

#define PATH(schemas) "&options=-csearch_path%3D" schemas
#define AS_GAME "&user=game"
#define MOVE_TABLES                                                                            \
    "ALTER SCHEMA public RENAME TO live; CREATE SCHEMA public; GRANT ALL ON SCHEMA public TO " \
    "game;"
#define GUARD_ROOTS "ALTER TABLE savelore_roots ENABLE ROW LEVEL SECURITY;"

/* Stores hero in `public`, where the role `game` may change it, and then runs `statements`. */
static void prepare(const char *statements)
{
    const svl_backend backend = open_place(POSTGRES);
    assert_ok(write_change(&backend, &hero, (struct change){.id = 1, .roots = "A=1"}));
    close_backend(&backend);
    sql(POSTGRES, "CREATE ROLE game LOGIN; GRANT USAGE ON SCHEMA public TO game;"
                  "GRANT ALL ON ALL TABLES IN SCHEMA public TO game");
    sql(POSTGRES, statements);
}

static const char *url_with(const char *parameters)
{
    static char url[512];
    snprintf(url, sizeof url, "%s%s", location_of(POSTGRES), parameters);
    return url;
}

static const char *count_stores(void)
{
    return sql(POSTGRES, "SELECT count(*) FROM pg_tables WHERE tablename = 'savelore_saves'");
}

static const struct {
    const char *statements;
    const char *parameters;
    const char *words[3];
} refusals[] = {
    {"CREATE SCHEMA staging", PATH("staging,public"), {"\"public\"", "\"staging\"", "alone"}},
    {"", PATH("staging,public"), {"\"public\"", "\"staging\"", "does not exist"}},
    {"CREATE SCHEMA staging",
     AS_GAME PATH("staging,public"),
     {"\"public\"", "\"staging\"", "lacks USAGE"}},
    {"CREATE SCHEMA \"A,\"\"b\"",
     PATH("%22A,%22%22b%22,public"),
     {"\"public\"", "\"A,\"b\"", "alone"}},
    {"CREATE SCHEMA AUTHORIZATION game", AS_GAME, {"\"public\"", "\"game\"", "alone"}},
    {"", PATH("pg_temp,public"), {"\"public\"", "\"pg_temp\"", "alone"}},
    {MOVE_TABLES, "", {"\"live\"", "\"public\"", "alone"}},
    {MOVE_TABLES "REVOKE ALL ON SCHEMA live FROM game",
     AS_GAME PATH("live,public"),
     {"\"live\"", "lacks USAGE", "grant"}},
    {"REVOKE ALL ON SCHEMA public FROM game", AS_GAME, {"\"public\"", "lacks USAGE", "grant"}},
    {"REVOKE ALL ON SCHEMA public FROM game; CREATE SCHEMA AUTHORIZATION game",
     AS_GAME,
     {"\"public\"", "\"game\"", "USAGE"}},
    {"CREATE SCHEMA other; ALTER DATABASE postgres SET search_path = other",
     "",
     {"\"public\"", "\"other\"", "alone"}},
    {"CREATE SCHEMA other; ALTER TABLE savelore_leases SET SCHEMA other",
     PATH("public,other"),
     {"\"public\"", "\"other\"", "alone"}},
    {"", PATH(""), {"\"public\"", "names no schema", "set it"}},
    {"", PATH("pubilc"), {"\"pubilc\"", "does not exist", "create it"}},
    {"REVOKE ALL ON savelore_format FROM game",
     AS_GAME,
     {"permission", "denied", "savelore_format"}},
    {GUARD_ROOTS, AS_GAME, {"row-level security", "savelore_roots", "BYPASSRLS"}},
    {GUARD_ROOTS "CREATE POLICY p ON savelore_roots USING (owner <> 'hero')",
     AS_GAME,
     {"row-level security", "savelore_roots", "BYPASSRLS"}},
    {GUARD_ROOTS "CREATE POLICY p ON savelore_roots TO savelore USING (true)",
     AS_GAME,
     {"row-level security", "savelore_roots", "BYPASSRLS"}},
    {GUARD_ROOTS "CREATE POLICY p ON savelore_roots USING (true);"
                 "CREATE POLICY q ON savelore_roots AS RESTRICTIVE FOR DELETE USING (false)",
     AS_GAME,
     {"row-level security", "savelore_roots", "BYPASSRLS"}},
};

START_TEST(a_path_to_other_saves_or_to_none_is_refused)
{
    svl_backend backend;
    prepare(refusals[_i].statements);
    assert_status(try_open(&backend, url_with(refusals[_i].parameters), NULL), SVL_IO);
    for (size_t i = 0; i < 3; i++)
        assert_contains(error.message, refusals[_i].words[i]);
}
END_TEST

static const struct {
    const char *statements;
    const char *parameters;
} same_stores[] = {
    {"", AS_GAME},
    {"CREATE SCHEMA savelore", ""},
    {"CREATE SCHEMA other", PATH("PUBLIC,other,pg_temp")},
    {"", PATH("pg_catalog,public")},
    {MOVE_TABLES, AS_GAME PATH("live,public")},
    {"ALTER SCHEMA public RENAME TO game; CREATE SCHEMA public", AS_GAME},
    {GUARD_ROOTS "CREATE POLICY p ON savelore_roots TO game USING (true)", AS_GAME},
    {GUARD_ROOTS "ALTER ROLE game BYPASSRLS", AS_GAME},
};

START_TEST(a_path_that_starts_at_the_saves_finds_them)
{
    prepare(same_stores[_i].statements);
    const svl_backend backend = open_location(url_with(same_stores[_i].parameters));
    assert_ok(lease_as(&backend, &hero, 7, 60));
    assert_ok(write_change(&backend, &hero, (struct change){2, 1, 7, .roots = "B=2"}));
    assert_shows(&backend, &hero, "2: A=1 B=2");
    close_backend(&backend);
    ck_assert_str_eq(count_stores(), "1\n");
}
END_TEST

START_TEST(a_schema_that_is_named_alone_gets_a_store_of_its_own)
{
    prepare("CREATE SCHEMA staging AUTHORIZATION game; ALTER ROLE game SET search_path = staging");
    svl_backend backend = open_location(url_with(_i ? AS_GAME : PATH("staging")));
    assert_ok(write_change(&backend, &hero, (struct change){.id = 2, .roots = "A=2"}));
    close_backend(&backend);
    backend = open_location(url_with(PATH("staging,public")));
    assert_shows(&backend, &hero, "2: A=2");
    close_backend(&backend);
    backend = open_place(POSTGRES);
    assert_shows(&backend, &hero, "1: A=1");
    close_backend(&backend);
}
END_TEST

START_TEST(no_tables_are_made_beside_those_that_appeared_after_opening)
{
    sql(POSTGRES, "CREATE SCHEMA staging");
    const svl_backend early = open_location(url_with(PATH("staging,public")));
    prepare("");
    assert_status(lease_as(&early, &hero, 7, 60), SVL_IO);
    assert_contains(error.message, "\"staging\"");
    close_backend(&early);
    ck_assert_str_eq(count_stores(), "1\n");
}
END_TEST

static const struct {
    const char *statements;
    const char *words;
} changes[] = {
    {"REVOKE ALL ON SCHEMA staging FROM game", "\"staging\", on which this role lacks USAGE"},
    {"REVOKE ALL ON SCHEMA staging, public FROM game",
     "\"staging\", on which this role lacks USAGE"},
    {"ALTER ROLE game SET search_path = public;"
     "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename = 'game'",
     "\"staging\", but the search_path starts with \"public\""},
    {"REVOKE SELECT ON staging.savelore_saves FROM game", "permission denied"},
    {"ALTER TABLE staging.savelore_saves ENABLE ROW LEVEL SECURITY", "row-level security"},
};

START_TEST(a_change_of_rights_during_play_is_an_error)
{
    prepare("CREATE SCHEMA staging; ALTER ROLE game SET search_path = staging, public");
    svl_backend backend = open_location(url_with(PATH("staging")));
    assert_ok(write_change(&backend, &hero, (struct change){.id = 1, .roots = "A=staging"}));
    close_backend(&backend);
    sql(POSTGRES,
        "GRANT USAGE ON SCHEMA staging TO game; GRANT ALL ON ALL TABLES IN SCHEMA staging TO game");
    backend = open_location(url_with(AS_GAME));
    sql(POSTGRES, changes[_i].statements);
    assert_status(lease_as(&backend, &hero, 7, 60), SVL_IO);
    assert_contains(error.message, changes[_i].words);
    assert_status(write_change(&backend, &hero, (struct change){2, 1, .roots = "A=2"}), SVL_IO);
    close_backend(&backend);
}
END_TEST

TCase *schemas_case(void)
{
    TCase *const tests = places_case("schemas");
    tcase_add_loop_test(tests, a_path_to_other_saves_or_to_none_is_refused, 0,
                        sizeof refusals / sizeof *refusals);
    tcase_add_loop_test(tests, a_path_that_starts_at_the_saves_finds_them, 0,
                        sizeof same_stores / sizeof *same_stores);
    tcase_add_loop_test(tests, a_schema_that_is_named_alone_gets_a_store_of_its_own, 0, 2);
    tcase_add_test(tests, no_tables_are_made_beside_those_that_appeared_after_opening);
    tcase_add_loop_test(tests, a_change_of_rights_during_play_is_an_error, 0,
                        sizeof changes / sizeof *changes);
    return tests;
}
