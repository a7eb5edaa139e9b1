/* A SQLite database whose files are deleted, renamed or replaced while it is open. The tests reach
 * them through other processes, since closing a file would end this process's locks on it. */
#include <sqlite3.h>

#include "coins.h"
#include "places.h"

#define LIVE "sqlite:live/saves.db"

/* Returns a backend on live/saves.db, in which hero is at commit 2. The folder `old` has the same
 * store at commit 1, and `live` is a link if `is_link` is set. */
static svl_backend open_beside_old_copy(bool is_link)
{
    if (is_link)
        run_expecting(0, "mkdir real && ln -s real live");
    svl_backend backend = open_location(LIVE);
    assert_ok(write_change(&backend, &hero, (struct change){.id = 1, .roots = "A=1"}));
    close_backend(&backend);
    run_expecting(0, "cp -RL live old");
    backend = open_location(LIVE);
    assert_ok(lease_as(&backend, &hero, 7, 60));
    assert_ok(write_change(&backend, &hero, (struct change){2, 1, 7, .roots = "A=2"}));
    return backend;
}

/* Asks another process, as the next start after a crash would. */
static void assert_stored(const char *file, const char *arguments, const char *expected)
{
    ck_assert_str_eq(run_expecting(0, "savelore store get sqlite:%s %s -o -", file, arguments).out,
                     expected);
    ck_assert_str_eq(
        run_expecting(0, "sqlite3 -init /dev/null %s 'PRAGMA integrity_check'", file).out, "ok\n");
}

/* `left` is hero's commit at the path afterwards, or 0. */
static const struct {
    const char *command;
    int left;
    bool is_link;
} accidents[] = {
    {"rm -r live", 0, false},
    {"mv live moved", 0, false},
    {"rm live/saves.db", 0, false},
    {"mv live/saves.db moved.db", 0, false},
    {"rm live", 0, true},
    {"rm -r live && mv old live", 1, false},
    {"mv live moved && mv old live", 1, false},
    {"mv old/saves.db live", 1, false},
    {"ln -sfn old live", 1, true},
    {"cp -R live new && rm -r live && mv new live", 2, false},
    {"cp live/saves.db new.db && mv new.db live/saves.db", 2, false},
    {"rm live/saves.db-wal", 2, false},
    {"rm live/saves.db-shm", 2, false},
    {"rm live/saves.db-*", 2, false},
    /* The backend cannot notice the commands from here on in the middle of a commit. */
    {"cp old/saves.db live/saves.db", 1, false},
    {"touch -r live/saves.db old/saves.db && cp -p old/saves.db live/saves.db", 1, false},
    {"sqlite3 -init /dev/null old/saves.db 'CREATE TABLE more AS SELECT zeroblob(99999)' && "
     "cp old/saves.db live/saves.db",
     1, false},
};

enum {
    ACCIDENT_COUNT = sizeof accidents / sizeof *accidents,
    MID_COMMIT_ACCIDENT_COUNT = ACCIDENT_COUNT - 3
};

static const struct change third = {3, 2, 7, .roots = "A=3"};

/* Checks the result of writing `third`, and that the backend now saves where the next start
 * looks. */
static void assert_follows(const svl_backend *backend, svl_status status, int left)
{
    static const char *const saves[] = {NULL, "1: A=1", "3: A=3"};
    assert_status(status, left == 2 ? SVL_OK : SVL_CONFLICT);
    assert_shows(backend, &hero, left ? saves[left] : svl_status_text(SVL_NOT_FOUND));
    assert_ok(write_change(backend, &hero_backup, (struct change){4, 0, 7, .roots = "A=4"}));
    for (int is_closed = 0; is_closed < 2; is_closed++) {
        if (is_closed)
            close_backend(backend);
        assert_stored("live/saves.db", "hero A --copy @previous", "4");
        if (left)
            assert_stored("live/saves.db", "hero A", left == 2 ? "3" : "1");
    }
}

START_TEST(a_write_goes_to_what_is_at_the_path)
{
    const svl_backend backend = open_beside_old_copy(accidents[_i].is_link);
    run_expecting(0, "%s", accidents[_i].command);
    assert_follows(&backend, write_change(&backend, &hero, third), accidents[_i].left);
}
END_TEST

START_TEST(a_read_comes_from_what_is_at_the_path)
{
    const char *const saves[] = {svl_status_text(SVL_NOT_FOUND), "1: A=1", "2: A=2"};
    const svl_backend backend = open_beside_old_copy(accidents[_i].is_link);
    assert_shows(&backend, &hero, "2: A=2");
    run_expecting(0, "%s", accidents[_i].command);
    assert_shows(&backend, &hero, saves[accidents[_i].left]);
    close_backend(&backend);
}
END_TEST

/* trap_command runs when SQLite next starts a statement that begins with trap_statement. */
static const char *trap_command;
static const char *trap_statement;

static int spring_trap(unsigned event, void *user, void *statement, void *text)
{
    (void)event, (void)user, (void)statement;
    if (trap_command && strncmp(text, trap_statement, strlen(trap_statement)) == 0) {
        run_expecting(0, "%s", trap_command);
        trap_command = NULL;
    }
    return 0;
}

static int watch_connection(sqlite3 *connection, char **message, const sqlite3_api_routines *api)
{
    (void)message, (void)api;
    return sqlite3_trace_v2(connection, SQLITE_TRACE_STMT, spring_trap, NULL);
}

START_TEST(a_change_of_files_during_a_commit_is_noticed)
{
    const int index = _i / 2;
    ck_assert_int_eq(sqlite3_auto_extension((void (*)(void))watch_connection), SQLITE_OK);
    const svl_backend backend = open_beside_old_copy(accidents[index].is_link);
    trap_command = accidents[index].command;
    trap_statement = _i % 2 ? "COMMIT" : "INSERT INTO savelore_roots";
    const svl_status status = write_change(&backend, &hero, third);
    ck_assert_ptr_null(trap_command);
    sqlite3_reset_auto_extension();
    assert_follows(&backend, status, accidents[index].left);
}
END_TEST

START_TEST(a_database_that_goes_before_the_first_write_is_made_again)
{
    svl_backend backend = open_beside_old_copy(false);
    close_backend(&backend);
    backend = open_location(LIVE);
    run_expecting(0, "rm -r live");
    assert_follows(&backend, write_change(&backend, &hero, third), 0);
}
END_TEST

/* The game's own connection leaves its commits in the log. */
START_TEST(the_old_log_goes_with_the_old_database)
{
    const svl_backend backend = open_beside_old_copy(false);
    run_expecting(0, "sqlite3 -init /dev/null live/saves.db 'CREATE TABLE scores AS SELECT 40'"
                     " && test -s live/saves.db-wal");
    run_expecting(0, "mv live/saves.db moved.db && mv old/saves.db live");
    if (_i)
        assert_shows(&backend, &hero, "1: A=1");
    close_backend(&backend);
    assert_stored("live/saves.db", "hero A", "1");
    assert_stored("moved.db", "hero A", "2");
    ck_assert_str_eq(run("sqlite3 -init /dev/null moved.db 'SELECT * FROM scores'").out, "40\n");
}
END_TEST

START_TEST(commits_in_a_deleted_log_are_rescued)
{
    const svl_backend backend = open_beside_old_copy(false);
    sqlite3 *reader;
    ck_assert_int_eq(sqlite3_open("live/saves.db", &reader), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(reader, "BEGIN; SELECT * FROM savelore_saves", NULL, NULL, NULL),
                     SQLITE_OK);
    assert_ok(write_change(&backend, &hero, third));
    sqlite3_close(reader);
    run_expecting(0, "test -s live/saves.db-wal && rm live/saves.db-wal");
    close_backend(&backend);
    assert_stored("live/saves.db", "hero A", "3");
}
END_TEST

START_TEST(a_swap_is_safe_before_the_game_notices)
{
    const svl_backend backend = open_beside_old_copy(false);
    run_expecting(0, "mv live/saves.db moved.db && mv old/saves.db live");
    assert_stored("moved.db", "hero A", "2");
    assert_stored("live/saves.db", "hero A", "1");
    close_backend(&backend);
}
END_TEST

START_TEST(closing_leaves_the_files_of_a_new_database_alone)
{
    const svl_backend first = open_beside_old_copy(false);
    run_expecting(0, "rm -r live");
    const svl_backend second = open_location(LIVE);
    assert_ok(lease_as(&second, &hero, 8, 60));
    assert_ok(write_change(&second, &hero, (struct change){5, 0, 8, .roots = "A=5"}));
    close_backend(&first);
    ck_assert_str_eq(run("ls live").out, "saves.db\nsaves.db-lock1\nsaves.db-shm\nsaves.db-wal\n");
    assert_stored("live/saves.db", "hero A", "5");
    close_backend(&second);
}
END_TEST

START_TEST(a_renewal_takes_a_lost_lease_again)
{
    static const char *const commands[] = {"rm -r live", "rm live/saves.db-lock1",
                                           "mv old/saves.db live"};
    const svl_backend backend = open_beside_old_copy(false);
    run_expecting(0, "%s", commands[_i]);
    assert_ok(lease_as(&backend, &hero, 7, 60));
    assert_contains(run_expecting(2, "savelore store put " LIVE " hero A /dev/null").err,
                    "holds the lease");
    close_backend(&backend);
}
END_TEST

START_TEST(a_lease_in_a_copy_does_not_outlive_its_holder)
{
    const svl_backend backend = open_beside_old_copy(false);
    run_expecting(0, "cp live/saves.db copy.db");
    assert_ok(release_as(&backend, &hero, 7));
    run_expecting(0, "mv copy.db live/saves.db");
    assert_ok(lease_as(&backend, &hero, 8, 60));
    assert_shows(&backend, &hero, "2: A=2");
    close_backend(&backend);
}
END_TEST

START_TEST(a_game_keeps_its_side_in_the_database_that_replaced_its_own)
{
    svl_store_options options = options_for(SQLITE);
    svl_store *store;
    svl_owner *owner;
    options.location = LIVE;
    assert_ok(svl_store_open(&store, &coins_schema, &options, &error));
    assert_ok(svl_join(store, "hero", &owner, &error));
    for (int gold = 1; gold <= 3; gold++) {
        coins_Bank_edit(owner)->Gold = gold;
        assert_status(svl_save(owner, &error), gold < 3 ? SVL_OK : SVL_CONFLICT);
        if (gold < 3)
            run_expecting(0, gold == 1 ? "cp -R live old" : "rm -r live && mv old live");
    }
    svl_abandon(owner);
    assert_ok(svl_store_close(store, &error));
    ck_assert_str_eq(run("for copy in '' @conflict; do savelore store get " LIVE " hero Bank -o -"
                         " ${copy:+--copy $copy} | savelore save show - | jq .value.Gold; done")
                         .out,
                     "1\n3\n");
}
END_TEST

TCase *sqlite_case(void)
{
    TCase *const tests = places_case("sqlite");
    tcase_add_loop_test(tests, a_write_goes_to_what_is_at_the_path, 0, ACCIDENT_COUNT);
    tcase_add_loop_test(tests, a_read_comes_from_what_is_at_the_path, 0, ACCIDENT_COUNT);
    tcase_add_loop_test(tests, a_change_of_files_during_a_commit_is_noticed, 0,
                        2 * MID_COMMIT_ACCIDENT_COUNT);
    tcase_add_test(tests, a_database_that_goes_before_the_first_write_is_made_again);
    tcase_add_loop_test(tests, the_old_log_goes_with_the_old_database, 0, 2);
    tcase_add_test(tests, commits_in_a_deleted_log_are_rescued);
    tcase_add_test(tests, a_swap_is_safe_before_the_game_notices);
    tcase_add_test(tests, closing_leaves_the_files_of_a_new_database_alone);
    tcase_add_loop_test(tests, a_renewal_takes_a_lost_lease_again, 0, 3);
    tcase_add_test(tests, a_lease_in_a_copy_does_not_outlive_its_holder);
    tcase_add_test(tests, a_game_keeps_its_side_in_the_database_that_replaced_its_own);
    return tests;
}
