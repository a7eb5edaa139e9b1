/* The file backend on the real file system: names, damage, other programs and limits. */
#include <savelore/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "faults.h"
#include "file_requests.h"
#include "saves.h"
#include "store/base/built_in.h"
#include "support/records.h"
#include "support/suite.h"

#define FOLDER "存档 ü"
#define HERO FOLDER "/hero.save"

static svl_backend backend;

static void enter(void)
{
    sandbox_enter();
    assert_ok(svl_files_open(&backend, FOLDER, NULL, &error));
}

static void leave(void)
{
    close_backend(&backend);
    sandbox_leave();
}

static void write_hero(void)
{
    assert_ok(write_change(&backend, &hero_backup, (struct change){.id = 1, .roots = "A=1"}));
    assert_ok(write_change(&backend, &hero, (struct change){.id = 2, .roots = "A=2 B=2"}));
}

/* These spellings are part of the format. */
static const struct {
    const char *owner;
    const char *stem;
} spellings[] = {
    {"hero", "hero"}, {"Hero", "+hero"},      {"épée", "%c3%a9p%c3%a9e"},
    {"a/b", "a%2fb"}, {"..", "%2e%2e"},       {"CON", "+c+o+n"},
    {"con", "%63on"}, {"lpt1", "%6cpt1"},     {"com10", "com10"},
    {"", "%global"},  {"end. ", "end%2e%20"}, {"<>:\"\\|?*", "%3c%3e%3a%22%5c%7c%3f%2a"},
};

START_TEST(a_name_becomes_a_file_that_any_system_takes)
{
    char text[128];
    const svl_address address = {"", spellings[_i].owner, ""};
    assert_ok(write_change(&backend, &address, (struct change){.id = 1, .roots = "A=1"}));
    snprintf(text, sizeof text, "./" FOLDER "/%s.save\n", spellings[_i].stem);
    ck_assert_str_eq(run("find . -type f").out, text);
    snprintf(text, sizeof text, "/%s/ 1\n", spellings[_i].owner);
    ck_assert_str_eq(listed(&backend, "", NULL), text);
}
END_TEST

START_TEST(a_damaged_save_with_a_long_name_is_still_listed_by_it)
{
    char name[200];
    snprintf(name, sizeof name, "%s", repeated("x", 121));
    const svl_address current = {"", name, ""};
    const svl_address copy = {"", name, "boss"};
    assert_ok(write_change(&backend, &current, (struct change){.id = 1, .roots = "A=1"}));
    assert_ok(write_change(&backend, &copy, (struct change){.id = 2, .roots = "A=2"}));
    run_expecting(0, "truncate --size 9 '" FOLDER "'/x*=*.save");
    assert_contains(listed(&backend, "", NULL), name);
    assert_unreadable(&backend, &current, SVL_DAMAGED);
}
END_TEST

START_TEST(every_cut_and_every_flipped_byte_is_damage)
{
    size_t size = 0;
    char bytes[256];
    write_hero();
    const char *const whole = read_file(HERO, &size);
    for (size_t at = 0; at < size; at++) {
        write_bytes(HERO, whole, at);
        assert_unreadable(&backend, &hero, SVL_DAMAGED);
        memcpy(bytes, whole, size);
        bytes[at] ^= 0x10;
        write_bytes(HERO, bytes, size);
        assert_unreadable(&backend, &hero, SVL_DAMAGED);
        assert_contains(error.message, HERO " is damaged");
        assert_status(write_change(&backend, &hero, (struct change){3, 2, .roots = "C=3"}),
                      SVL_DAMAGED);
    }
    ck_assert_str_eq(shown_root(&backend, &hero, "A"), "2: A=2");
    write_file(HERO, "");
    ck_assert_str_eq(listed(&backend, "", "hero"), "/hero/ ?\n/hero/@previous 1\n");
    assert_ok(write_change(&backend, &hero, (struct change){3, ANY, .roots = "A=3"}));
    assert_shows(&backend, &hero, "3: A=3");
}
END_TEST

START_TEST(a_newer_format_or_flag_is_left_alone)
{
    size_t size = 0;
    uint8_t bytes[256];
    write_hero();
    const char *const whole = read_file(HERO, &size);
    memcpy(bytes, whole, size);
    bytes[4 + 2 * _i] = 2;
    mend_checksum(bytes, 12U + bytes[8] + 4);
    write_bytes(HERO, bytes, size);
    assert_unreadable(&backend, &hero, SVL_NEWER);
    assert_status(write_change(&backend, &hero, (struct change){3, ANY, .roots = ""}), SVL_NEWER);
    ck_assert_mem_eq(read_file(HERO, NULL), bytes, size);
}
END_TEST

START_TEST(only_a_file_that_is_not_there_is_not_found)
{
    write_file(FOLDER, "not a folder");
    assert_unreadable(&backend, &hero, SVL_IO);
    ck_assert_str_eq(listed(&backend, "", NULL), svl_status_text(SVL_IO));
    assert_status(lease_as(&backend, &hero, 7, 60), SVL_IO);
    run_expecting(0, "rm '" FOLDER "' && mkdir -p '" HERO "'");
    ck_assert_str_ne(shown(&backend, &hero), svl_status_text(SVL_NOT_FOUND));
    run_expecting(0, "rmdir '" HERO "' && ln -s unplugged/hero.save '" HERO "'");
    assert_unreadable(&backend, &hero, SVL_IO);
    assert_contains(error.message, "a link to a file that is missing");
}
END_TEST

START_TEST(a_swapped_file_conflicts_whatever_its_time)
{
    write_hero();
    run_expecting(0,
                  "cd '" FOLDER "' && cp hero.copies/@previous.save synced && "
                  "touch --date '%s' synced && mv synced hero.save",
                  _i ? "tomorrow" : "yesterday");
    assert_status(write_change(&backend, &hero, (struct change){3, 2, .roots = "A=3"}),
                  SVL_CONFLICT);
    assert_shows(&backend, &hero, "1: A=1");
    run_expecting(0, "touch '" HERO "'");
    assert_ok(write_change(&backend, &hero, (struct change){3, 1, .roots = "A=3"}));
}
END_TEST

START_TEST(a_copied_file_is_a_save_and_other_files_are_not)
{
    write_hero();
    run_expecting(
        0, "cd '" FOLDER "' && cp hero.save twin.save && cp hero.save 'hero (1).save' && "
           "touch steam_autocloud.vdf .save hero.save.bak %%zz.save hero.new hero.copies/.new");
    ck_assert_str_eq(listed(&backend, NULL, NULL), "/hero (1)/ 2\n/hero/ 2\n/twin/ 2\n");
    assert_shows(&backend, &((svl_address){"", "twin", ""}), "2: A=2 B=2");
    assert_ok(erase_as(&backend, &hero_backup, 0));
    assert_ok(erase_as(&backend, &hero, 0));
    ck_assert_str_eq(run("LC_ALL=C ls '" FOLDER "'").out,
                     "%zz.save\nhero (1).save\nhero.save.bak\nsteam_autocloud.vdf\ntwin.save\n");
}
END_TEST

START_TEST(the_folder_stays_when_the_game_changes_its_own)
{
    run_expecting(0, "mkdir assets");
    ck_assert_int_eq(chdir("assets"), 0);
    write_hero();
    run_expecting(0, "test -f '../" HERO "'");
}
END_TEST

START_TEST(leases_leave_room_to_save)
{
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &usual), 0);
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, usual.rlim_max}), 0);
    assert_ok(lease_as(&backend, &hero, 7, 60));
    svl_status status = SVL_OK;
    for (int i = 0; i < 64 && status == SVL_OK; i++) {
        char name[16];
        snprintf(name, sizeof name, "player%d", i);
        status = lease_as(&backend, &(svl_address){"", name, ""}, 7, 60);
    }
    assert_status(status, SVL_IO);
    assert_contains(error.message, "Too many open files");
    assert_ok(write_change(&backend, &hero, (struct change){1, 0, 7, .roots = "A=1"}));
    assert_ok(write_change(&backend, &hero, (struct change){2, 1, 7, .roots = "B=2"}));
    svl_backend_complete(&backend);
    assert_ok(write_and_back_up(&backend, &hero, (struct change){3, 2, 7, .roots = "B=3"}));
    assert_status(backup_error.status, SVL_OK);
    ck_assert_int_eq(truncate(HERO, 20), 0);
    assert_ok(write_with_entries(&backend, &hero, (struct change){4, ANY, 7, .roots = "A=4"},
                                 SVL_COPY_PREVIOUS, 2));
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &usual), 0);
}
END_TEST

START_TEST(the_names_in_a_head_have_a_limit)
{
    /* The id, the time, four texts with "hero" among them, the count, and one root's entry. */
    const size_t longest = (1U << 24) - (16 + 8 + 4 + 4 + 4 + 13);
    char *const root = calloc(longest + 2, 1);
    if (!root)
        abort();
    const svl_blob blob = {memset(root, 'r', longest), "", 0};
    const svl_commit commit = {NULL, NULL, true, {{id_of(1), 0, ""}, &blob, 1}};
    assert_ok(backend.write(backend.self, &hero, &commit, &error));
    root[longest] = 'r';
    assert_status(backend.write(backend.self, &hero, &commit, &error), SVL_TOO_LARGE);
    ck_assert_str_eq(shown_root(&backend, &hero, ""), "1:");
    free(root);
}
END_TEST

START_TEST(the_save_folder_follows_the_environment)
{
    svl_arena arena = {0};
    const char *folder = NULL;
    setenv("HOME", "/home/zoë", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_ok(svl_files_user_folder("Studio/Dungeon", &folder, &arena, &error));
    ck_assert_str_eq(folder, "/data/Studio/Dungeon");
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_ok(svl_files_user_folder("Dungeon", &folder, &arena, &error));
    ck_assert_str_eq(folder, "/home/zoë/.local/share/Dungeon");
    assert_status(svl_files_user_folder("", &folder, &arena, &error), SVL_INVALID);
    unsetenv("HOME");
    assert_status(svl_files_user_folder("Dungeon", &folder, &arena, &error), SVL_NOT_FOUND);
    svl_arena_free(&arena);
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("files");
    TCase *const tests = tcase_create("files");
    tcase_add_checked_fixture(tests, enter, leave);
    tcase_add_loop_test(tests, a_name_becomes_a_file_that_any_system_takes, 0,
                        sizeof spellings / sizeof *spellings);
    tcase_add_test(tests, a_damaged_save_with_a_long_name_is_still_listed_by_it);
    tcase_add_test(tests, every_cut_and_every_flipped_byte_is_damage);
    tcase_add_loop_test(tests, a_newer_format_or_flag_is_left_alone, 0, 2);
    tcase_add_test(tests, only_a_file_that_is_not_there_is_not_found);
    tcase_add_loop_test(tests, a_swapped_file_conflicts_whatever_its_time, 0, 2);
    tcase_add_test(tests, a_copied_file_is_a_save_and_other_files_are_not);
    tcase_add_test(tests, the_folder_stays_when_the_game_changes_its_own);
    tcase_add_test(tests, leases_leave_room_to_save);
    tcase_add_test(tests, the_names_in_a_head_have_a_limit);
    tcase_add_test(tests, the_save_folder_follows_the_environment);
    suite_add_tcase(suite, tests);
    suite_add_tcase(suite, faults_case());
    suite_add_tcase(suite, file_requests_case());
    return suite;
}
