/* Saves that go missing, between launches and during play. `_i` is the kind of backend. */
#include "play.h"

static void lose_999(enum backend_kind kind)
{
    choose(kind);
    play("hero", 1);
    play("hero", 999);
    play("hero", 1000);
    lose_save("hero");
    launch();
}

START_TEST(the_game_hears_of_a_missing_save_whose_backup_outlives_the_new_ones)
{
    lose_999(_i);
    svl_owner *const hero = join("hero");
    ck_assert(!one_Bank_has(hero));
    for (int64_t gold = 2; gold <= 5; gold++) {
        one_Bank_edit(hero)->Coins = gold;
        assert_ok(svl_save(hero, &error));
    }
    assert_ok(svl_store_tick(store, 0));
    ck_assert(heard.failures[SVL_EVENT_MISSING] == 1 && heard.owner == hero);
    ck_assert_int_eq(heard.error.status, SVL_NOT_FOUND);
    assert_contains(heard.error.message, "the save of 'hero' is missing");
    ck_assert_str_eq(golds("hero"), "4 999 ");
    launch();
    join("hero");
    join("newcomer");
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(heard.failures[SVL_EVENT_MISSING], 1);
}
END_TEST

static void go_on_from_newest_copy(void *user, const svl_event *event)
{
    svl_slots copies;
    if (event->kind != SVL_EVENT_MISSING)
        return;
    *(svl_owner **)user = event->owner;
    assert_ok(svl_slot_list_copies(store, event->name, &copies, &arena, &error));
    assert_ok(svl_load(event->owner, NULL, copies.items[0].name, &error));
}

START_TEST(a_game_can_go_on_from_the_copy_that_is_left)
{
    svl_owner *hero = NULL;
    choose(_i);
    hero = join("hero");
    one_Bank_edit(hero)->Coins = 999;
    assert_ok(svl_checkpoint(hero, "gate", &error));
    options.on_event = go_on_from_newest_copy;
    options.user = &hero;
    options.no_threads = false;
    launch();
    lose_save("hero");
    hero = NULL;
    assert_ok(svl_join_async(store, "hero", NULL, NULL, &error));
    assert_ok(svl_store_wait(store));
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(gold_in("hero", NULL), 999);
    ck_assert_str_eq(copy_names("hero"), "gate ");
}
END_TEST

START_TEST(missing_global_roots_are_reported_too)
{
    choose(_i);
    for (int64_t volume = 1; volume <= 4; volume++) {
        launch();
        one_Settings_edit(store)->Volume = volume;
        quit();
        if (volume == 2)
            lose_save("");
    }
    ck_assert_int_eq(heard.failures[SVL_EVENT_MISSING], 1);
    ck_assert_str_eq(copy_names(""), "@previous @previous- ");
}
END_TEST

START_TEST(a_checkpoint_from_before_any_progress_is_no_missing_save)
{
    choose(MEMORY);
    assert_ok(svl_checkpoint(join("hero"), "start", &error));
    launch();
    play("hero", 1);
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(heard.failures[SVL_EVENT_MISSING], 0);
    ck_assert_str_eq(copy_names("hero"), "start ");
}
END_TEST

START_TEST(the_backup_of_a_missing_save_outlives_other_writers_too)
{
    lose_999(_i);
    svl_owner *const game = join(NULL);
    for (int64_t gold = 2; gold <= 4; gold++) {
        one_Bank_edit(game)->Coins = gold;
        assert_ok(svl_save_as(game, "hero", &error));
    }
    ck_assert_str_eq(golds("hero"), "3 999 ");
    lose_save("hero");
    for (int64_t gold = 5; gold <= 7; gold++) {
        write_bank("edit.sav", gold);
        run_expecting(0, "savelore store put \"$S\" hero Bank edit.sav");
    }
    ck_assert_str_eq(golds("hero"), "6 3 999 ");
}
END_TEST

static void delete_store(enum backend_kind kind)
{
    if (kind == FILES || kind == SQLITE) {
        run_expecting(0, "rm -r saves");
    } else {
        lose_save("hero");
        lose_save("");
    }
}

START_TEST(a_save_that_is_deleted_in_play_can_be_continued)
{
    choose(_i);
    play("hero", 1);
    svl_owner *const hero = join("hero");
    for (int64_t gold = 2; gold <= 5; gold++) {
        if (gold % 2 == 0)
            delete_store(_i);
        one_Bank_edit(hero)->Coins = gold;
        assert_status(svl_save(hero, &error), SVL_CONFLICT);
        assert_contains(error.message, "deleted the save of 'hero'");
    }
    svl_abandon(hero);
    launch();
    ck_assert_str_eq(golds(NULL), "5 ");
    ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 5);
}
END_TEST

START_TEST(a_save_with_no_changes_is_not_acknowledged_once_it_is_gone)
{
    choose(_i);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 999;
    one_Settings_edit(store)->Volume = 9;
    assert_ok(svl_save(hero, &error));
    assert_ok(svl_save(svl_store_globals(store), &error));
    assert_ok(svl_save(hero, &error));
    delete_store(_i);
    assert_status(svl_leave(hero, &error), SVL_CONFLICT);
    assert_ok(svl_reload(hero, &error));
    assert_status(svl_store_close(store, &error), SVL_CONFLICT);
    store = NULL;
    ck_assert_str_eq(golds(NULL), "999 ");
    ck_assert_int_eq(one_Settings_get(store)->Volume, 9);
}
END_TEST

START_TEST(a_folder_that_is_swapped_for_an_older_copy_is_a_conflict)
{
    choose(_i / 2);
    play("hero", 1);
    quit();
    run_expecting(0, "cp -R saves older");
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 2;
    assert_ok(svl_save(hero, &error));
    run_expecting(0, "rm -r saves && mv older saves");
    const int64_t gold = one_Bank_edit(hero)->Coins += _i % 2;
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    svl_abandon(hero);
    launch();
    ck_assert(gold_in("hero", NULL) == 1 && gold_in("hero", SVL_COPY_CONFLICT) == gold);
}
END_TEST

START_TEST(a_server_may_close_after_another_has_changed_the_global_roots)
{
    svl_store *other = NULL;
    choose(_i);
    launch();
    one_Settings_edit(store)->Volume = 1;
    assert_ok(svl_save(svl_store_globals(store), &error));
    assert_ok(svl_store_open(&other, &one_schema, &options, &error));
    one_Settings_edit(other)->Volume = 2;
    assert_ok(svl_store_close(other, &error));
    launch();
    ck_assert_int_eq(one_Settings_get(store)->Volume, 2);
}
END_TEST

START_TEST(a_game_that_only_rotates_saves_again_if_its_last_slot_is_gone)
{
    choose(FILES);
    svl_owner *const game = join(NULL);
    assert_ok(svl_autosave_rotate(game, "auto", 3, &error));
    one_Bank_edit(game)->Coins = 999;
    assert_ok(svl_store_tick(store, 30));
    if (_i == 1)
        delete_store(FILES);
    assert_ok(svl_leave(game, &error));
    ck_assert_str_eq(golds(NULL), "999 ");
}
END_TEST

START_TEST(a_new_games_first_checkpoint_keeps_the_one_that_is_left)
{
    choose(_i);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 999;
    assert_ok(svl_checkpoint(hero, "level", &error));
    launch();
    lose_save("hero");
    assert_ok(svl_checkpoint(join("hero"), "level", &error));
    ck_assert(gold_in("hero", "level") == 0 && is_kept("hero", 999));
}
END_TEST

START_TEST(the_event_names_a_copy_that_loads)
{
    choose(_i);
    play("hero", 1);
    play("hero", 2);
    damage_save("hero");
    assert_ok(svl_slot_restore(store, "hero", NULL, &error));
    lose_save("hero");
    join("hero");
    assert_ok(svl_store_wait(store));
    assert_contains(heard.error.message, "its copy '@previous'");
}
END_TEST

START_TEST(a_save_with_no_changes_is_not_acknowledged_once_it_is_damaged)
{
    choose(_i);
    play("hero", 999);
    svl_owner *const hero = join("hero");
    damage_save("hero");
    assert_status(svl_leave(hero, &error), SVL_CONFLICT);
    svl_abandon(hero);
    ck_assert_int_eq(gold_in("hero", SVL_COPY_CONFLICT), 999);
}
END_TEST

START_TEST(global_roots_that_were_only_read_come_back_only_with_a_lost_store)
{
    choose(FILES);
    launch();
    one_Settings_edit(store)->Volume = 9;
    play("hero", 1);
    launch();
    join("hero");
    run_expecting(0, _i ? "rm -r saves" : "savelore store delete saves ''");
    assert_status(svl_store_close(store, &error), _i ? SVL_CONFLICT : SVL_OK);
    store = NULL;
    launch();
    ck_assert_int_eq(one_Settings_get(store)->Volume, _i ? 9 : 5);
}
END_TEST

START_TEST(a_database_that_is_emptied_in_place_gets_the_games_save)
{
    choose(SQLITE);
    play("hero", 1);
    svl_owner *const hero = join("hero");
    run_expecting(0, ": >saves/saves.db");
    one_Bank_edit(hero)->Coins = 999;
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    svl_abandon(hero);
    launch();
    ck_assert_str_eq(golds(NULL), "999 ");
}
END_TEST

START_TEST(a_lease_that_was_deleted_is_taken_again)
{
    choose(_i);
    join("hero");
    delete_store(_i);
    assert_ok(svl_store_tick(store, 10));
    write_bank("edit.sav", 5);
    assert_contains(run_expecting(2, "savelore store put \"$S\" hero Bank edit.sav").err,
                    "a running game holds");
}
END_TEST

TCase *vanishing_case(void)
{
    TCase *const tests = play_case("vanishing");
    tcase_add_loop_test(tests, the_game_hears_of_a_missing_save_whose_backup_outlives_the_new_ones,
                        0, BACKEND_COUNT);
    tcase_add_loop_test(tests, a_game_can_go_on_from_the_copy_that_is_left, 0, BACKEND_COUNT);
    tcase_add_loop_test(tests, missing_global_roots_are_reported_too, 0, BACKEND_COUNT);
    tcase_add_test(tests, a_checkpoint_from_before_any_progress_is_no_missing_save);
    tcase_add_loop_test(tests, the_backup_of_a_missing_save_outlives_other_writers_too, 0, MEMORY);
    tcase_add_loop_test(tests, a_save_that_is_deleted_in_play_can_be_continued, 0, BACKEND_COUNT);
    tcase_add_loop_test(tests, a_save_with_no_changes_is_not_acknowledged_once_it_is_gone, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, a_folder_that_is_swapped_for_an_older_copy_is_a_conflict, 0,
                        2 * POSTGRES);
    tcase_add_loop_test(tests, a_server_may_close_after_another_has_changed_the_global_roots, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, a_game_that_only_rotates_saves_again_if_its_last_slot_is_gone, 0, 2);
    tcase_add_loop_test(tests, a_new_games_first_checkpoint_keeps_the_one_that_is_left, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, the_event_names_a_copy_that_loads, 0, BACKEND_COUNT);
    tcase_add_loop_test(tests, a_save_with_no_changes_is_not_acknowledged_once_it_is_damaged, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, global_roots_that_were_only_read_come_back_only_with_a_lost_store, 0,
                        2);
    tcase_add_test(tests, a_database_that_is_emptied_in_place_gets_the_games_save);
    tcase_add_loop_test(tests, a_lease_that_was_deleted_is_taken_again, 0, POSTGRES);
    return tests;
}
