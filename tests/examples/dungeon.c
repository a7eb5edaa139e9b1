/* The dungeon, played through a real terminal. The dice are seeded by the hero's name, so the same
 * keys always give the same game. */
#include <signal.h>
#include <stdio.h>

#include "support/sandbox.h"
#include "support/suite.h"
#include "tmux.h"

#define START "XDG_DATA_HOME=\"$PWD\" exec \"$BUILD_ROOT/examples/dungeon/release-"
#define SAVES "savelore-dungeon"

/* Ada loots the first chest, opens the east door and kills the rat behind it. */
#define FIRST_ROOM "dddsdddddddd"

static const char *start(int release)
{
    char command[200];
    snprintf(command, sizeof command, START "%d/dungeon\"", release);
    tmux_start(command);
    return tmux_await("q quit");
}

static const char *press(const char *keys, const char *awaited)
{
    tmux_press(keys);
    return tmux_await(awaited);
}

static void quit_from_title(void)
{
    tmux_press("q");
    tmux_await_end(0);
}

static void quit(void)
{
    press("q", "q quit");
    quit_from_title();
}

/* Compares the floor and all that is beside it. */
static void assert_same_scene(const char *screen, const char *expected)
{
    const char *const end = strstr(expected, " Turn ");
    ck_assert_msg(end && strncmp(screen, expected, (size_t)(end - expected)) == 0,
                  "got:\n%.1900s\nnot:\n%.1900s", screen, expected);
}

static void assert_shows(const char *screen, const char *text)
{
    ck_assert_msg(strstr(screen, text), "no \"%s\" on:\n%.3500s", text, screen);
}

START_TEST(a_hero_goes_through_an_update_a_rollback_and_the_update_again)
{
    assert_shows(start(1), "Release 1");
    press("n Ada Enter", "Turn 0 ");
    const char *screen = press(FIRST_ROOM "dsss", "Turn 16 ");
    assert_shows(screen, "##. < . . []. ##");
    assert_shows(screen, "##. . . . . . / . . . . . . . ++");
    assert_shows(screen, "bat 3");
    quit();

    screen = start(2);
    assert_shows(screen, "> Ada               Level 1 Knight     Floor 1    170 silver");
    assert_lacks(screen, "Migrated");
    screen = press("Enter", "Turn 16 ");
    assert_shows(screen, "Migrated from release 1");
    assert_shows(screen, "Scrolls 1");
    assert_shows(screen, "Silver 170");
    screen = press("f", "Turn 17 ");
    assert_shows(screen, "Scrolls 0");
    assert_shows(screen, "bat 1 burning");
    quit();

    start(1);
    screen = press("Enter", "Turn 17 ");
    assert_shows(screen, "A newer release made this save");
    assert_shows(screen, "bat 1\n");
    assert_lacks(screen, "Scrolls");
    assert_shows(screen, "Gold 17 ");
    assert_shows(press("p", "Turn 18 "), "Potions 0");
    quit();

    start(2);
    screen = press("Enter", "Turn 18 ");
    assert_lacks(screen, "Migrated");
    assert_shows(screen, "Potions 0  Scrolls 0");
    assert_shows(screen, "bat 1 burning");
    assert_shows(press(".", "Turn 19 "), "Fire sears the bat, and it dies");
    quit();
}
END_TEST

START_TEST(a_mage_outlasts_a_release_that_has_none)
{
    start(2);
    press("n Zoë/雪 Down Down Enter", "Level 1 Mage");
    quit();
    assert_shows(start(1), "> Zoë/雪            Level 1 Stranger");
    press("Enter ddd", "Gold 15");
    quit();
    assert_shows(start(2), "Level 1 Mage       Floor 1    150 silver");
    assert_shows(press("Enter", "Scrolls 3"), "Silver 150");
    quit();
}
END_TEST

START_TEST(counts_become_a_pack_from_either_older_release)
{
    start(_i);
    press("n Ada Down Enter ddd", "Turn 3 ");
    quit();
    assert_shows(start(3), "150 silver");
    const char *const screen = press("Enter", "Turn 3 ");
    assert_shows(screen, "Migrated from an older release");
    assert_shows(screen, "Potions 3  Scrolls 1");
    assert_shows(screen, "?4 !50% !50% !50%\n");
    quit();
}
END_TEST

START_TEST(items_keep_their_strength_through_a_rollback)
{
    start(3);
    assert_shows(press("n Ada Enter " FIRST_ROOM "dsss", "Turn 16 "), "?5 !60%\n");
    quit();

    start(_i);
    assert_shows(press("Enter", "Turn 16 "), "Potions 1");
    assert_shows(press("p", "Turn 17 "), "Potions 0");
    quit();

    start(3);
    const char *const screen = press("Enter", "Turn 17 ");
    assert_shows(screen, "Potions 0  Scrolls 1");
    assert_shows(screen, " ?5\n");
    assert_shows(press("f", "Turn 18 "), "Scrolls 0");
    quit();
}
END_TEST

#define HERO SAVES " Ada Hero"

START_TEST(an_item_of_a_later_release_stays_in_the_pack)
{
    start(3);
    press("n Ada Enter " FIRST_ROOM "dsss", "Turn 16 ");
    quit();
    run_expecting(0, "savelore store get " HERO " -o - | savelore save show - | jq '"
                     ".[\"$savelore\"].layout += [\"class item Wand:int\"] | .value.Pack += "
                     "[{Wand: 7}]' | savelore save pack - -o later.sav && "
                     "savelore store put " HERO " later.sav");
    start(2);
    press("Enter p", "Turn 17 ");
    quit();
    start(3);
    assert_shows(press("Enter", "Turn 17 "), "relic ?5\n");
    press("f", "Turn 18 ");
    quit();
    ck_assert_str_eq(
        run("savelore store get " HERO " -o - | savelore save show - | jq -c .value.Pack").out,
        "[{\"Wand\":7}]\n");
}
END_TEST

START_TEST(a_quickload_brings_back_doors_chests_and_monsters)
{
    start(1);
    press("n Ada Enter F9", "no quicksave yet");
    const char *const before = press("F5", "Quicksaved");
    const char *const after = press(FIRST_ROOM, "Turn 12 ");
    assert_same_scene(press("F9", "Quickloaded"), before);
    assert_same_scene(press(FIRST_ROOM, "Turn 12 "), after);
    quit();

    start(2);
    press("Enter", "Turn 12 ");
    const char *const screen = press("F9", "Quickloaded");
    assert_shows(screen, "##. @ . . $$. ##");
    assert_shows(screen, "Scrolls 1");
    quit();
}
END_TEST

START_TEST(an_autosave_survives_a_crash)
{
    start(1);
    press("n Ada Enter dd q", "> Ada");
    const char *const screen = press("Enter d", "Turn 3 Autosaved");
    tmux_signal("KILL");
    tmux_await_end(128 + SIGKILL);
    assert_shows(start(1), "15 gold");
    assert_same_scene(press("Enter", "Turn 3 "), screen);
    quit();
}
END_TEST

START_TEST(a_hangup_saves_even_in_a_fight)
{
    start(1);
    const char *const screen = press("n Ada Enter " FIRST_ROOM "dsss", "Turn 16 ");
    tmux_signal("HUP");
    tmux_await_end(0);
    start(1);
    assert_same_scene(press("Enter", "Turn 16 "), screen);
    quit();
}
END_TEST

START_TEST(heroes_share_the_settings_and_nothing_else)
{
    start(1);
    press("n Ada Enter ddd", "Turn 3 ");
    press("o 11", "Plain");
    assert_lacks(press("3 Enter", "Turn 3 "), "F5 save");
    press("q n Ada Enter", "a hero of that name already");
    press("BSpace BSpace BSpace Bo Down Enter", "Level 1 Rogue");
    quit();

    const char *screen = start(2);
    assert_shows(screen, "> Bo                Level 1 Rogue      Floor 1      0 silver");
    assert_shows(screen, "  Ada               Level 1 Knight     Floor 1    150 silver");
    screen = press("Enter", "Turn 0 ");
    assert_shows(screen, "##. @ . . $$. ##");
    assert_shows(screen, "====================");
    assert_lacks(screen, "F5 save");
    press("q Down x", "Delete every save of Ada?");
    press("n Up x", "Delete every save of Bo?");
    assert_lacks(press("y", "> Ada"), "Bo ");
    quit_from_title();
}
END_TEST

START_TEST(a_damaged_save_is_reported_and_its_backup_restored)
{
    start(1);
    press("n Ada Enter ddd q Enter s", "Turn 4 ");
    quit();
    run_expecting(0, "truncate --size=100 " SAVES "/*ada.save && cp " SAVES "/*ada.save cut");
    assert_shows(start(1), "cannot be read");
    press("Enter", "damaged");
    run_expecting(0, "cmp cut " SAVES "/*ada.save");
    press("r y", "15 gold");
    press("Enter", "Turn 3 ");
    quit();
}
END_TEST

START_TEST(damaged_settings_cost_no_hero)
{
    start(1);
    press("n Ada Enter ddd o 1 Enter", "Turn 3 ");
    quit();
    run_expecting(0, "truncate --size=10 " SAVES "/*global.save");
    const char *const screen = start(1);
    assert_shows(screen, "The options were damaged");
    assert_shows(screen, "15 gold");
    press("o", "Torchlight");
    press("Enter", "q quit");
    quit_from_title();
}
END_TEST

START_TEST(the_game_follows_the_size_of_the_window)
{
    start(1);
    tmux_resize(60, 20);
    tmux_await("80 by 24 or larger");
    tmux_resize(120, 40);
    tmux_await("                      Enter play");
    quit_from_title();
    const char *const message = run_expecting(1, START "1/dungeon\"").err;
    assert_contains(message, "needs a terminal");
}
END_TEST

START_TEST(each_lock_continues_the_one_before)
{
    run_expecting(0, "cd \"$SOURCE_ROOT/examples/dungeon/release-1\" && savelore check --published"
                     " && cd ../release-2 && savelore check --published"
                     " && savelore diff 1.0 ../release-1/savelore.lock"
                     " && cd ../release-3 && savelore check --published"
                     " && savelore diff 1.0 ../release-1/savelore.lock"
                     " && savelore diff 2.0 ../release-2/savelore.lock");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("dungeon");
    TCase *const tests = tcase_create("terminal");
    tcase_add_checked_fixture(tests, tmux_enter, tmux_leave);
    tcase_add_test(tests, a_hero_goes_through_an_update_a_rollback_and_the_update_again);
    tcase_add_test(tests, a_mage_outlasts_a_release_that_has_none);
    tcase_add_loop_test(tests, counts_become_a_pack_from_either_older_release, 1, 3);
    tcase_add_loop_test(tests, items_keep_their_strength_through_a_rollback, 1, 3);
    tcase_add_test(tests, an_item_of_a_later_release_stays_in_the_pack);
    tcase_add_test(tests, a_quickload_brings_back_doors_chests_and_monsters);
    tcase_add_test(tests, an_autosave_survives_a_crash);
    tcase_add_test(tests, a_hangup_saves_even_in_a_fight);
    tcase_add_test(tests, heroes_share_the_settings_and_nothing_else);
    tcase_add_test(tests, a_damaged_save_is_reported_and_its_backup_restored);
    tcase_add_test(tests, damaged_settings_cost_no_hero);
    tcase_add_test(tests, the_game_follows_the_size_of_the_window);
    tcase_add_test(tests, each_lock_continues_the_one_before);
    suite_add_tcase(suite, tests);
    return suite;
}
