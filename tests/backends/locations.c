/* Locations that were meant for a database and are mistyped, and folders that resemble them. */
#include <stdlib.h>

#include "coins.h"
#include "places.h"

static const char *const mistyped[] = {
    "host=db.invalid password=swordfish dbname=game",
    "host=/absent",
    "dbname = game",
    "user=game port=5432",
    "user=game password='sword/fish'",
    "Server=db.invalid;Database=game;User Id=game;Password=swordfish",
    "Driver={PostgreSQL};Server=db.invalid;Uid=game;Pwd=swordfish;",
    "Data Source=saves.db",
    "PGPASSWORD=swordfish",
    "db.invalid/game?password=swordfish",
    "PostgreSQL://game:swordfish@db.invalid/game",
    "POSTGRES://db.invalid",
    "postgresql+psycopg2://game:swordfish@db.invalid/game",
    "jdbc:postgresql://db.invalid/game?password=swordfish",
    "mongodb+srv://game:swordfish@db.invalid",
    " postgresql://game:swordfish@db.invalid/game",
    "\"postgresql://game:swordfish@db.invalid/game\"",
    "\xEF\xBB\xBFpostgres://db.invalid",
    "'host=db.invalid'",
    "DATABASE_URL=postgres://game:swordfish@db.invalid",
    "postgresql//game:swordfish@db.invalid/game",
    "postgresql//db.invalid/game",
    "postgresql/game:swordfish@db.invalid/game",
    "://db.invalid/game",
    "//game:swordfish@db.invalid/game",
    "game:swordfish@db.invalid/game",
    "Game_1:sword/fish@db.invalid",
    "g:swordfish@db.invalid",
    "game@db.invalid:5432/game",
    "SQLite:saves.db",
    "\tsqlite:saves.db",
    "sqlite+pysqlite:saves.db",
    "sqlite:Data Source=saves.db;Password=swordfish",
    "sqlite:postgresql://game:swordfish@db.invalid/game",
    "Memory:",
    ":memory:",
};

static void assert_refusal(const char *message)
{
    assert_contains(message, "'./'");
    assert_lacks(message, "sword");
    assert_lacks(message, "fish");
}

START_TEST(a_mistyped_database_is_no_folder)
{
    static const char *const commands[] = {
        "list \"$S\"",        "get \"$S\" hero Bank -o -", "put \"$S\" hero Bank /dev/null",
        "delete \"$S\" hero", "restore \"$S\" hero",       "copy \"$S\" .",
        "copy . \"$S\"",
    };
    svl_store *store;
    svl_store_options options = options_for(FILES);
    options.scratch = mistyped[_i];
    options.mode = SVL_MODE_IMPORT;
    assert_status(svl_store_open(&store, &coins_schema, &options, &error), SVL_INVALID);
    assert_refusal(error.message);
    options = options_for(FILES);
    options.location = mistyped[_i];
    assert_status(svl_store_open(&store, &coins_schema, &options, &error), SVL_INVALID);
    assert_refusal(error.message);
    ck_assert_int_eq(setenv("S", mistyped[_i], 1), 0);
    const char *const command = commands[(size_t)_i % (sizeof commands / sizeof *commands)];
    assert_refusal(run_expecting(2, "savelore store %s", command).err);
    ck_assert_str_eq(run("ls -A").out, "");
}
END_TEST

START_TEST(a_folder_with_an_odd_name_is_a_folder)
{
    static const char *const folders[] = {
        "job=linux",
        "C:\\x",
        "C:\\Users\\ada@home",
        "./host=db",
        "./game:pass@db",
        "out/host=db",
        "ghost=1",
        "user=ada",
        "server=eu/saves",
        "ada@example.com",
        "postgres/saves",
        "Postgres saves",
        "Saves:old",
        "2026-01-01T10:00:00",
        " saves",
        "Bob's D&D",
        "passwords",
    };
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        const svl_backend backend = open_location(folders[i]);
        assert_ok(write_change(&backend, &hero, (struct change){.id = 1, .roots = "A=1"}));
        close_backend(&backend);
        ck_assert_int_eq(setenv("S", folders[i], 1), 0);
        run_expecting(0, "test -f \"$S/hero.save\" && savelore store list \"$S\" hero");
    }
    run_expecting(0, "savelore store copy job=linux sqlite:./host=db.db && test -f host=db.db");
    run_expecting(0, "savelore store copy job=linux \"$PWD/password=x\" && test -d password=x");
}
END_TEST

START_TEST(a_location_in_the_wrong_place_is_not_shown)
{
    static const char *const commands[] = {
        "list saves \"$S\"",          "get saves \"$S\" Bank -o -", "get saves hero \"$S\" -o -",
        "put saves hero Bank \"$S\"", "copy saves other \"$S\"",
    };
    run_expecting(0, "echo '{}' | savelore store put saves hero Bank -");
    ck_assert_int_eq(setenv("S", "postgresql://game:swordfish@db.invalid/game", 1), 0);
    const char *const message = run_expecting(2, "savelore store %s", commands[_i]).err;
    assert_contains(message, "looks like a database's location");
    assert_lacks(message, "sword");
}
END_TEST

START_TEST(a_connection_string_that_the_shell_has_split_is_not_shown)
{
    const char *const message =
        run_expecting(2, "savelore store list host=db password=sword fish dbname=game").err;
    assert_contains(message, "too many arguments");
    ck_assert(!strstr(message, "sword") && !strstr(message, "fish"));
}
END_TEST

TCase *locations_case(void)
{
    TCase *const tests = places_case("locations");
    tcase_add_loop_test(tests, a_mistyped_database_is_no_folder, 0,
                        sizeof mistyped / sizeof *mistyped);
    tcase_add_test(tests, a_folder_with_an_odd_name_is_a_folder);
    tcase_add_loop_test(tests, a_location_in_the_wrong_place_is_not_shown, 0, 5);
    tcase_add_test(tests, a_connection_string_that_the_shell_has_split_is_not_shown);
    return tests;
}
