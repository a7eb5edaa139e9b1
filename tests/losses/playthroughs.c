/* A checkpoint stays with its playthrough. `_i` is the kind of backend. */
#include "play.h"

static void reach(const char *slot, const char *checkpoint, int64_t gold)
{
    svl_owner *const owner = join(slot);
    one_Bank_edit(owner)->Coins = gold;
    assert_ok(svl_checkpoint(owner, checkpoint, &error));
    one_Bank_edit(owner)->Coins = gold + 1;
    assert_ok(svl_leave(owner, &error));
}

static void save_new_game_as(void)
{
    svl_owner *const game = join(NULL);
    one_Bank_edit(game)->Coins = 1;
    /* The second must not push out the last save of the other playthrough. */
    assert_ok(svl_save_as(game, "slot1", &error));
    assert_ok(svl_save_as(game, "slot1", &error));
}

static void rotate_new_game(void)
{
    svl_owner *const game = join("new");
    assert_ok(svl_autosave_rotate(game, "slot", 1, &error));
    one_Bank_edit(game)->Coins = 1;
    assert_ok(svl_store_tick(store, 30));
    assert_ok(svl_leave(game, &error));
}

static void copy_template(void)
{
    assert_ok(svl_slot_copy(store, "template", "slot1", &error));
}

START_TEST(a_new_game_in_a_slot_sets_the_old_checkpoints_aside_until_it_is_undone)
{
    static const struct {
        void (*start)(void);
        const char *undo;
    } ways[] = {{save_new_game_as, SVL_COPY_PREVIOUS},
                {rotate_new_game, SVL_COPY_PREVIOUS},
                {copy_template, SVL_COPY_REPLACED}};
    choose(_i);
    play("template", 1);
    copy_template();
    reach("slot1", "boss", 500);
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        ways[i].start();
        ck_assert(gold_in("slot1", NULL) == 1 && gold_in("slot1", "boss") == ABSENT);
        ck_assert(is_kept("slot1", 500));
        assert_ok(svl_slot_restore(store, "slot1", ways[i].undo, &error));
        ck_assert(gold_in("slot1", NULL) == 501 && gold_in("slot1", "boss") == 500);
        assert_lacks(copy_names("slot1"), "@checkpoint");
    }
}
END_TEST

START_TEST(checkpoints_of_one_name_take_turns)
{
    choose(_i);
    reach("slot1", "boss", 500);
    reach("other", "boss", 20);
    assert_ok(svl_slot_copy(store, "other", "slot1", &error));
    reach("slot1", "gate", 30);
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(gold_in("slot1", "boss"), i % 2 ? 500 : 20);
        ck_assert_int_eq(gold_in("slot1", "gate"), i % 2 ? ABSENT : 30);
        assert_ok(svl_slot_restore(store, "slot1", SVL_COPY_REPLACED, &error));
    }
}
END_TEST

START_TEST(saving_within_one_playthrough_keeps_its_checkpoints)
{
    choose(_i);
    reach("slot1", "boss", 500);
    launch();
    svl_owner *game = join(NULL);
    assert_ok(svl_load(game, "slot1", NULL, &error));
    assert_ok(svl_save_as(game, "quick", &error));
    launch();
    game = join("quick");
    one_Bank_edit(game)->Coins = 600;
    assert_ok(svl_save_as(game, "slot1", &error));
    ck_assert_str_eq(copy_names("slot1"), "@previous boss ");
    assert_ok(svl_slot_restore(store, "slot1", NULL, &error));
    assert_ok(svl_slot_restore(store, "slot1", "boss", &error));
    ck_assert_int_eq(gold_in("slot1", "boss"), 500);
}
END_TEST

START_TEST(a_new_player_does_not_get_the_checkpoints_of_a_missing_save)
{
    choose(_i);
    reach("hero", "boss", 500);
    lose_save("hero");
    play("hero", 1);
    ck_assert(gold_in("hero", "boss") == ABSENT && is_kept("hero", 500));
}
END_TEST

START_TEST(a_checkpoint_with_the_longest_name_is_kept)
{
    char name[SVL_MAX_NAME_BYTES + 1] = "";
    for (size_t i = 0; i < SVL_MAX_NAME_BYTES; i += 2)
        memcpy(name + i, "é", 3);
    choose(_i);
    reach("slot1", name, 500);
    play("slot1", 502);
    save_new_game_as();
    ck_assert(gold_in("slot1", name) == ABSENT && is_kept("slot1", 500));
}
END_TEST

START_TEST(a_checkpoint_comes_back_if_its_name_has_at_most_463_bytes)
{
    char name[465] = "";
    memset(name, 'n', 464);
    choose(_i);
    reach("slot1", name, 400);
    reach("slot1", name + 1, 500);
    save_new_game_as();
    assert_ok(svl_slot_restore(store, "slot1", SVL_COPY_PREVIOUS, &error));
    ck_assert_int_eq(gold_in("slot1", name + 1), 500);
    ck_assert(gold_in("slot1", name) == ABSENT && is_kept("slot1", 400));
}
END_TEST

/* Their ids are random, and say nothing of a playthrough. */
START_TEST(restoring_within_a_store_of_the_first_release_keeps_its_checkpoints)
{
    choose(FILES);
    run_expecting(0, "cp -R \"$SOURCE_ROOT/tests/frozen/stores/saves\" saves");
    for (int i = 0; i < 2; i++)
        run_expecting(0, "savelore store restore saves Épée/1 --copy Boss && "
                         "savelore store restore saves Épée/1 --copy @replaced && "
                         "savelore store restore saves Épée/1 && "
                         "savelore store get saves Épée/1 Bank --copy Boss -o -");
}
END_TEST

/* Writes a save again under a random id, as the first release does. */
static void roll_back_and_play(const char *slot, uint8_t id)
{
    const svl_address address = {"", slot, ""};
    svl_commit commit = {.whole = true};
    assert_ok(backend()->read(backend()->self, &address, NULL, &commit.saved, &arena, &error));
    memset(&commit.saved.head.id, id, sizeof commit.saved.head.id);
    assert_ok(backend()->write(backend()->self, &address, &commit, &error));
}

START_TEST(a_restore_across_a_rollback_keeps_the_checkpoints)
{
    choose(MEMORY);
    reach("hero", "gate", 10);
    roll_back_and_play("hero", 77);
    reach("hero", "boss", 20);
    assert_ok(svl_slot_restore(store, "hero", "gate", &error));
    assert_ok(svl_slot_restore(store, "hero", SVL_COPY_REPLACED, &error));
    ck_assert_str_eq(copy_names("hero"), "@previous @replaced boss gate ");

    /* A new game is still told apart, and can be undone. */
    svl_owner *const game = join(NULL);
    one_Bank_edit(game)->Coins = 1;
    assert_ok(svl_save_as(game, "hero", &error));
    ck_assert_int_eq(gold_in("hero", "boss"), ABSENT);
    assert_ok(svl_slot_restore(store, "hero", NULL, &error));
    ck_assert_str_eq(copy_names("hero"), "@previous @replaced @replaced- boss gate ");
}
END_TEST

static bool start_new_game(const void *job)
{
    (void)job;
    svl_owner *game = NULL;
    if (svl_store_open(&store, &one_schema, &options, NULL) || svl_join(store, NULL, &game, NULL))
        return false;
    one_Bank_edit(game)->Coins = 1;
    return svl_save_as(game, "slot1", NULL) == SVL_OK;
}

START_TEST(a_new_game_that_is_cut_off_leaves_the_old_one_its_checkpoints)
{
    choose(_i);
    reach("slot1", "boss", 500);
    quit();
    run_expecting(0, "cp -R saves before");
    int step = 1;
    for (; run_cut_off(KILL, step, start_new_game, NULL).happened; step++) {
        ck_assert_int_eq(gold_in("slot1", "boss"), gold_in("slot1", NULL) == 1 ? ABSENT : 500);
        quit();
        run_expecting(0, "rm -r saves && cp -R before saves");
    }
    ck_assert_int_gt(step, 10);
}
END_TEST

TCase *playthroughs_case(void)
{
    TCase *const tests = play_case("playthroughs");
    tcase_add_loop_test(tests,
                        a_new_game_in_a_slot_sets_the_old_checkpoints_aside_until_it_is_undone, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, checkpoints_of_one_name_take_turns, 0, BACKEND_COUNT);
    tcase_add_loop_test(tests, saving_within_one_playthrough_keeps_its_checkpoints, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, a_new_player_does_not_get_the_checkpoints_of_a_missing_save, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, a_checkpoint_with_the_longest_name_is_kept, 0, BACKEND_COUNT);
    tcase_add_loop_test(tests, a_checkpoint_comes_back_if_its_name_has_at_most_463_bytes, 0,
                        BACKEND_COUNT);
    tcase_add_test(tests, restoring_within_a_store_of_the_first_release_keeps_its_checkpoints);
    tcase_add_test(tests, a_restore_across_a_rollback_keeps_the_checkpoints);
    tcase_add_loop_test(tests, a_new_game_that_is_cut_off_leaves_the_old_one_its_checkpoints, 0,
                        POSTGRES);
    return tests;
}
