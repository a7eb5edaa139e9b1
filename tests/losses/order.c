/* The order of saves under a clock that jumps. `_i` is the kind of backend. */
#include "play.h"

static void autosave(int64_t gold)
{
    launch();
    svl_owner *const game = join(NULL);
    assert_ok(svl_autosave_rotate(game, "auto", 3, &error));
    one_Bank_edit(game)->Coins = gold;
    assert_ok(svl_leave(game, &error));
}

START_TEST(a_rotation_keeps_its_order_when_the_clock_goes_back)
{
    choose(_i);
    for (int64_t gold = 1; gold <= 6; gold++) {
        machine.clock_error = gold > 3 ? -DAY : 0;
        autosave(gold);
    }
    ck_assert_str_eq(golds(NULL), "6 5 4 ");
}
END_TEST

START_TEST(the_slot_that_was_saved_last_is_listed_first)
{
    static const long errors[] = {0, 3650L * DAY, 0, -DAY, -1};
    static const char *const slots[] = {"c", "a", "d", "b", "c"};
    choose(_i);
    for (int i = 0; i < 5; i++) {
        machine.clock_error = errors[i];
        launch();
        play(slots[i], i + 1);
    }
    ck_assert_str_eq(golds(NULL), "5 4 3 2 ");
    if (_i == MEMORY)
        return;
    write_bank("edit.sav", 6);
    run_expecting(0, "savelore store put \"$S\" new Bank edit.sav");
    ck_assert_str_eq(golds(NULL), "6 5 4 3 2 ");
}
END_TEST

static void conflict_at(int64_t gold, long clock_error)
{
    const svl_address address = {"", "hero", ""};
    svl_commit commit = {.whole = true};
    machine.clock_error = clock_error;
    launch();
    svl_owner *const hero = join("hero");
    assert_ok(backend()->read(backend()->self, &address, NULL, &commit.saved, &arena, &error));
    commit.saved.head.id.bytes[15]++;
    assert_ok(backend()->write(backend()->self, &address, &commit, &error));
    one_Bank_edit(hero)->Coins = gold;
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    svl_abandon(hero);
}

START_TEST(the_newest_conflict_is_the_last_one)
{
    choose(_i);
    play("hero", 1);
    conflict_at(2, DAY);
    conflict_at(3, 0);
    ck_assert_int_eq(gold_in("hero", SVL_COPY_CONFLICT), 3);
}
END_TEST

START_TEST(a_time_that_no_clock_gives_is_not_followed)
{
    const svl_address address = {"", "odd", ""};
    const svl_commit commit = {.whole = true, .saved.head = {{{1}}, INT64_MAX, ""}};
    choose(MEMORY);
    assert_ok(backend()->write(backend()->self, &address, &commit, &error));
    play("b", 1);
    play("a", 2);
    ck_assert_str_eq(golds(NULL), "0 2 1 ");
}
END_TEST

START_TEST(a_running_game_follows_what_another_has_saved_meanwhile)
{
    svl_store *other = NULL;
    svl_owner *owner = NULL;
    choose(_i);
    play("a", 1);
    machine.clock_error = DAY;
    assert_ok(svl_store_open(&other, &one_schema, &options, &error));
    assert_ok(svl_join(other, "b", &owner, &error));
    one_Bank_edit(owner)->Coins = 2;
    assert_ok(svl_store_close(other, &error));
    machine.clock_error = 0;
    play("a", 3);
    ck_assert_str_eq(golds(NULL), "3 2 ");
}
END_TEST

TCase *order_case(void)
{
    TCase *const tests = play_case("order");
    tcase_add_loop_test(tests, a_rotation_keeps_its_order_when_the_clock_goes_back, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, the_slot_that_was_saved_last_is_listed_first, 0, BACKEND_COUNT);
    tcase_add_loop_test(tests, the_newest_conflict_is_the_last_one, 0, BACKEND_COUNT);
    tcase_add_test(tests, a_time_that_no_clock_gives_is_not_followed);
    tcase_add_loop_test(tests, a_running_game_follows_what_another_has_saved_meanwhile, 0,
                        BACKEND_COUNT);
    return tests;
}
