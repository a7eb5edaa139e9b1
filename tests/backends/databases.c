/* What SQLite and PostgreSQL stores do when their database is not as the backend left it. */
#include <stdio.h>

#include "places.h"

static svl_backend open_with_hero(enum kind kind)
{
    const svl_backend backend = open_place(kind);
    assert_ok(write_change(&backend, &hero_backup, (struct change){.id = 1, .roots = "A=1"}));
    assert_ok(write_change(&backend, &hero, (struct change){.id = 2, .roots = "A=2"}));
    return backend;
}

START_TEST(a_newer_format_is_left_alone)
{
    svl_backend backend = open_with_hero(_i);
    sql(_i, "UPDATE savelore_format SET version = 2");
    assert_status(write_change(&backend, &hero, (struct change){3, ANY, .roots = ""}), SVL_NEWER);
    assert_status(erase_as(&backend, &hero, ANY), SVL_NEWER);
    close_backend(&backend);
    assert_status(try_open(&backend, location_of(_i), NULL), SVL_NEWER);
    assert_contains(error.message, "newer version");
}
END_TEST

START_TEST(a_missing_table_is_not_a_new_player)
{
    svl_backend backend = open_with_hero(_i);
    sql(_i, "DROP TABLE savelore_saves");
    assert_unreadable(&backend, &hero, SVL_IO);
    close_backend(&backend);
    backend = open_place(_i);
    assert_unreadable(&backend, &hero, SVL_IO);
    assert_contains(error.message, "savelore_saves");
    close_backend(&backend);
}
END_TEST

START_TEST(a_damaged_row_takes_no_other_save_with_it)
{
    const svl_backend backend = open_with_hero(_i);
    sql(_i, "UPDATE savelore_saves SET commit_id = 'short' WHERE copy = ''");
    assert_unreadable(&backend, &hero, SVL_DAMAGED);
    assert_shows(&backend, &hero_backup, "1: A=1");
    ck_assert_str_eq(listed(&backend, "", "hero"), "/hero/ ?\n/hero/@previous 1\n");
    assert_status(write_change(&backend, &hero, (struct change){3, 0, .roots = ""}), SVL_DAMAGED);
    assert_ok(write_change(&backend, &hero, (struct change){3, ANY, .roots = "B=3"}));
    assert_shows(&backend, &hero, "3: B=3");
    close_backend(&backend);
}
END_TEST

#define ZEROS "000000000000000000000000000000"

static const svl_address hero_damaged = {"", "hero", SVL_COPY_DAMAGED};

/* Each statement damages a save, which damage() chooses by adding a WHERE clause. */
static const struct {
    enum kind kind;
    const char *statement;
} damages[] = {
    {SQLITE, "UPDATE savelore_saves SET commit_id = 'short'"},
    {POSTGRES, "UPDATE savelore_saves SET commit_id = 'short'"},
    {SQLITE, "DELETE FROM savelore_saves"},
    {POSTGRES, "DELETE FROM savelore_saves"},
    {SQLITE, "UPDATE savelore_saves SET saved_at = 'noon'"},
    {SQLITE, "UPDATE savelore_saves SET group_name = x'00'"},
};

static void damage(int index, const char *copy)
{
    char text[200];
    snprintf(text, sizeof text, "%s WHERE copy = '%s'", damages[index].statement, copy);
    sql(damages[index].kind, text);
}

START_TEST(a_damaged_save_that_is_replaced_is_kept)
{
    const svl_backend backend = open_with_hero(damages[_i].kind);
    damage(_i, "");
    assert_unreadable(&backend, &hero, SVL_DAMAGED);
    ck_assert_str_eq(shown_root(&backend, &hero, "A"), svl_status_text(SVL_DAMAGED));
    assert_ok(write_change(&backend, &hero, (struct change){3, ANY, .roots = "B=3"}));
    assert_shows(&backend, &hero, "3: B=3");
    assert_unreadable(&backend, &hero_damaged, SVL_DAMAGED);
    ck_assert_str_eq(shown_root(&backend, &hero_damaged, ""), svl_status_text(SVL_DAMAGED));
    ck_assert_str_eq(shown_root(&backend, &hero_damaged, "A"), "0: A=2");

    damage(_i, "");
    assert_ok(write_change(&backend, &hero, (struct change){4, ANY, .roots = "C=4"}));
    damage(_i, SVL_COPY_PREVIOUS);
    assert_ok(write_change(&backend, &hero_backup, (struct change){5, ANY, .roots = "D=5"}));
    assert_ok(write_change(&backend, &hero, (struct change){6, ANY, .roots = "E=6"}));
    ck_assert_str_eq(listed(&backend, "", "hero"),
                     "/hero/ 6\n/hero/@damaged ?\n/hero/@damaged-" ZEROS "04 ?\n"
                     "/hero/@damaged-" ZEROS "05 ?\n/hero/@previous 5\n");
    ck_assert_str_eq(shown_root(&backend, &hero_damaged, "B"), "0: B=3");
    ck_assert_str_eq(shown_root(&backend, &(svl_address){"", "hero", "@damaged-" ZEROS "04"}, "A"),
                     "0: A=2");
    ck_assert_str_eq(shown_root(&backend, &(svl_address){"", "hero", "@damaged-" ZEROS "05"}, "A"),
                     "0: A=1");
    close_backend(&backend);
    ck_assert_str_eq(run_expecting(0, "savelore store get '%s' hero B --copy @damaged -o -",
                                   location_of(damages[_i].kind))
                         .out,
                     "3");
}
END_TEST

START_TEST(a_save_with_one_unreadable_root_is_kept)
{
    const svl_backend backend = open_with_hero(SQLITE);
    sql(SQLITE, _i ? "INSERT INTO savelore_roots VALUES ('', 'hero', '', x'42', x'00')"
                   : "INSERT INTO savelore_roots VALUES ('', 'hero', '', 'B', 7)");
    assert_unreadable(&backend, &hero, SVL_DAMAGED);
    assert_ok(write_change(&backend, &hero, (struct change){3, ANY, .roots = "C=3"}));
    assert_shows(&backend, &hero, "3: C=3");
    ck_assert_str_eq(shown_root(&backend, &hero_damaged, "A"), "2: A=2");
    close_backend(&backend);
}
END_TEST

START_TEST(a_damaged_save_stays_if_its_replacement_fails)
{
    const svl_backend backend = open_with_hero(_i);
    sql(_i, "UPDATE savelore_saves SET commit_id = 'short' WHERE copy = '';"
            "CREATE UNIQUE INDEX no_repeats ON savelore_roots (data)");
    assert_status(write_change(&backend, &hero, (struct change){3, ANY, .roots = "B=1"}), SVL_IO);
    ck_assert_str_eq(listed(&backend, "", "hero"), "/hero/ ?\n/hero/@previous 1\n");
    close_backend(&backend);
}
END_TEST

START_TEST(roots_that_lost_their_head_are_not_a_new_player)
{
    const svl_backend backend = open_with_hero(_i);
    assert_ok(write_change(&backend, &hero, (struct change){3, 2, .roots = "B=3"}));
    sql(_i, "DELETE FROM savelore_saves WHERE copy = ''");
    ck_assert_str_eq(shown_root(&backend, &hero, ""), svl_status_text(SVL_DAMAGED));
    ck_assert_str_eq(listed(&backend, "", NULL), "/hero/ ?\n");
    ck_assert_str_eq(listed(&backend, NULL, NULL), "/hero/ ?\n");
    assert_status(write_change(&backend, &hero, (struct change){4, 0, .roots = "A=4"}),
                  SVL_DAMAGED);
    assert_status(write_change(&backend, &hero, (struct change){4, 0, .whole = true, .roots = ""}),
                  SVL_DAMAGED);
    ck_assert_str_eq(sql(_i, "SELECT count(*) FROM savelore_roots WHERE copy = ''"), "2\n");
    assert_ok(erase_as(&backend, &hero, 0));
    assert_unreadable(&backend, &hero, SVL_NOT_FOUND);
    close_backend(&backend);
}
END_TEST

START_TEST(a_commit_that_fails_halfway_changes_nothing)
{
    const svl_backend backend = open_with_hero(_i);
    sql(_i, "CREATE UNIQUE INDEX no_repeats ON savelore_roots (data)");
    assert_status(write_change(&backend, &hero, (struct change){3, 2, .roots = "A=3 B=1"}), SVL_IO);
    assert_shows(&backend, &hero, "2: A=2");
    assert_ok(write_change(&backend, &hero, (struct change){3, 2, .roots = "A=3"}));
    close_backend(&backend);
}
END_TEST

START_TEST(sqlite_refuses_what_is_no_database_file)
{
    static const char text[] = "These are someone's notes, and more than a header long.\n";
    svl_backend backend;
    write_file("notes.txt", text);
    assert_status(try_open(&backend, "sqlite:notes.txt", NULL), SVL_IO);
    assert_contains(error.message, "notes.txt: file is not a database");
    ck_assert_str_eq(read_file("notes.txt", NULL), text);
    assert_status(try_open(&backend, "sqlite:.", NULL), SVL_IO);
    assert_status(try_open(&backend, "sqlite:", NULL), SVL_INVALID);
    assert_status(try_open(&backend, "sqlite::memory:", NULL), SVL_INVALID);
    assert_status(try_open(&backend, "sqlite://saves.db", NULL), SVL_INVALID);
}
END_TEST

START_TEST(sqlite_shares_a_file_with_the_games_own_tables)
{
    run_expecting(0, "mkdir '存档 ü'");
    sql(SQLITE, "CREATE TABLE scores (points); INSERT INTO scores VALUES (40)");
    const svl_backend backend = open_with_hero(SQLITE);
    assert_ok(lease_as(&backend, &hero, 7, 60));
    close_backend(&backend);
    ck_assert_str_eq(run("ls '存档 ü'").out, "saves.db\n");
    ck_assert_str_eq(sql(SQLITE, "SELECT * FROM scores"), "40\n");
}
END_TEST

START_TEST(sqlite_leases_hold_through_a_link)
{
    const svl_backend backend = open_place(SQLITE);
    svl_backend linked;
    assert_ok(lease_as(&backend, &hero, 7, 60));
    run_expecting(0, "ln -s '存档 ü/saves.db' link.db");
    assert_ok(try_open(&linked, "sqlite:link.db", NULL));
    assert_status(lease_as(&linked, &hero, 8, 60), SVL_BUSY);
    close_backend(&linked);
    close_backend(&backend);
}
END_TEST

TCase *databases_case(void)
{
    TCase *const tests = places_case("databases");
    tcase_add_loop_test(tests, a_newer_format_is_left_alone, SQLITE, KIND_COUNT);
    tcase_add_loop_test(tests, a_missing_table_is_not_a_new_player, SQLITE, KIND_COUNT);
    tcase_add_loop_test(tests, a_damaged_row_takes_no_other_save_with_it, SQLITE, KIND_COUNT);
    tcase_add_loop_test(tests, a_damaged_save_that_is_replaced_is_kept, 0,
                        sizeof damages / sizeof *damages);
    tcase_add_loop_test(tests, a_save_with_one_unreadable_root_is_kept, 0, 2);
    tcase_add_loop_test(tests, a_damaged_save_stays_if_its_replacement_fails, SQLITE, KIND_COUNT);
    tcase_add_loop_test(tests, roots_that_lost_their_head_are_not_a_new_player, SQLITE, KIND_COUNT);
    tcase_add_loop_test(tests, a_commit_that_fails_halfway_changes_nothing, SQLITE, KIND_COUNT);
    tcase_add_test(tests, sqlite_refuses_what_is_no_database_file);
    tcase_add_test(tests, sqlite_shares_a_file_with_the_games_own_tables);
    tcase_add_test(tests, sqlite_leases_hold_through_a_link);
    return tests;
}
