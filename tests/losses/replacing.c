/* Restores, copies and edits keep what they replace. `_i` is the kind of backend. */
#include <savelore/memory.h>
#include <stdlib.h>

#include "play.h"

#define STORE "savelore store "

static void play_to_999(enum backend_kind kind)
{
    choose(kind);
    play("hero", 1);
    play("hero", 999);
}

static bool undo_restore(const void *job)
{
    (void)job;
    return svl_store_open(&store, NULL, &options, NULL) == SVL_OK &&
           svl_slot_restore(store, "hero", SVL_COPY_REPLACED, NULL) == SVL_OK;
}

START_TEST(undoing_a_restore_may_be_cut_off_at_any_step_and_given_again)
{
    play_to_999(_i);
    quit();
    run_expecting(0, STORE "restore \"$S\" hero && cp -R saves before");
    int cuts = 0;
    for (enum mishap mishap = 0; mishap < MISHAP_COUNT; mishap++) {
        for (int step = 1; run_cut_off(mishap, step, undo_restore, NULL).happened; step++, cuts++) {
            ck_assert_msg(is_kept("hero", 999), "lost at step %d", step);
            if (gold_in("hero", NULL) != 999)
                assert_ok(svl_slot_restore(store, "hero", SVL_COPY_REPLACED, &error));
            ck_assert_int_eq(gold_in("hero", NULL), 999);
            quit();
            run_expecting(0, "rm -r saves && cp -R before saves");
        }
        ck_assert_str_eq(copy_names("hero"), "@previous @replaced ");
        ck_assert(gold_in("hero", NULL) == 999 && gold_in("hero", SVL_COPY_REPLACED) == 1);
        quit();
        run_expecting(0, "rm -r saves && cp -R before saves");
    }
    ck_assert_int_gt(cuts, 20);
}
END_TEST

START_TEST(a_repeated_command_can_still_be_undone)
{
    static const char *const commands[][2] = {
        {"restore \"$S\" hero", SVL_COPY_REPLACED},
        {"copy other \"$S\"", SVL_COPY_REPLACED},
        {"put \"$S\" hero Bank five.sav", SVL_COPY_PREVIOUS},
    };
    play_to_999(_i);
    write_bank("five.sav", 5);
    run_expecting(0, STORE "put other hero Bank five.sav");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        run_expecting(0, STORE "%s", commands[i][0]);
        const char *const after_one = copy_names("hero");
        run_expecting(0, STORE "%s && " STORE "%s", commands[i][0], commands[i][0]);
        ck_assert_str_eq(copy_names("hero"), after_one);
        run_expecting(0, STORE "restore \"$S\" hero --copy %s", commands[i][1]);
        ck_assert_int_eq(gold_in("hero", NULL), 999);
    }
}
END_TEST

START_TEST(a_second_restore_or_copy_keeps_what_the_first_replaced)
{
    choose(_i);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 7;
    assert_ok(svl_checkpoint(hero, "gate", &error));
    assert_ok(svl_leave(hero, &error));
    play("hero", 1);
    play("hero", 999);
    for (int i = 0; i < 5; i++) {
        assert_ok(svl_slot_restore(store, "hero", NULL, &error));
        assert_ok(svl_slot_restore(store, "hero", "gate", &error));
    }
    /* However often 1 and 7 take turns, neither piles up. */
    ck_assert_str_eq(copy_names("hero"), "@previous @replaced @replaced- gate ");

    play("other", 20);
    play("other", 21);
    play("hero", 2);
    play("hero", 3);
    assert_ok(svl_slot_copy(store, "other", "hero", &error));
    play("other", 22);
    assert_ok(svl_slot_copy(store, "other", "hero", &error));
    static const int64_t all[] = {999, 1, 7, 2, 3, 20, 21, 22};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        ck_assert_msg(is_kept("hero", all[i]), "%d is lost", (int)all[i]);
}
END_TEST

START_TEST(a_row_of_edits_keeps_the_games_last_save_and_no_more)
{
    play_to_999(_i);
    for (int gold = 2; gold <= 6; gold++) {
        write_bank("edit.sav", gold);
        run_expecting(0, STORE "put \"$S\" hero Bank edit.sav");
    }
    ck_assert_str_eq(golds("hero"), "5 999 ");
}
END_TEST

START_TEST(an_edit_can_name_the_save_that_it_replaces)
{
    play_to_999(_i);
    write_bank("new.sav", 5);
    run_expecting(0, STORE "get \"$S\" hero Bank -o old.sav");
    play("hero", 1000);
    assert_contains(run_expecting(2, STORE "put \"$S\" hero Bank new.sav --replaces old.sav").err,
                    "new.sav was not stored: the root 'Bank' has changed since it was read");
    assert_contains(run_expecting(2, STORE "put \"$S\" nobody Bank new.sav --replaces old.sav").err,
                    "has been deleted");
    assert_contains(run_expecting(2, STORE "put \"$S\" hero Bank - --replaces -").err, "only one");
    assert_contains(run_expecting(2, STORE "put \"$S\" hero Bank new.sav --replaces no.sav").err,
                    "no.sav");
    ck_assert(gold_in("hero", NULL) == 1000 && gold_in("hero", SVL_COPY_PREVIOUS) == 999);

    /* Play that changed only other roots is kept, and the command may be repeated. */
    run_expecting(0, STORE "get \"$S\" hero Bank -o old.sav");
    svl_owner *hero = join("hero");
    one_Purse_edit(hero)->Coins = 3;
    assert_ok(svl_leave(hero, &error));
    for (int i = 0; i < 2; i++)
        run_expecting(0, STORE "put \"$S\" hero Bank new.sav --replaces old.sav");
    hero = join("hero");
    ck_assert(one_Bank_get(hero)->Coins == 5 && one_Purse_get(hero)->Coins == 3);
    ck_assert_int_eq(gold_in("hero", SVL_COPY_PREVIOUS), 1000);
}
END_TEST

static long salvaged_gold(const char *copy)
{
    run_expecting(0, STORE "get \"$S\" hero Bank --copy %s -o wreck.sav", copy);
    return strtol(run_expecting(0, "savelore save show --salvage wreck.sav | jq .value.Coins").out,
                  NULL, 10);
}

START_TEST(damaged_bytes_are_kept_for_salvage)
{
    play_to_999(_i);
    damage_save("hero");
    run_expecting(0, STORE "restore \"$S\" hero");
    ck_assert_int_eq(gold_in("hero", NULL), 1);
    ck_assert_int_eq(salvaged_gold(SVL_COPY_DAMAGED), 999);
    run_expecting(2, STORE "restore \"$S\" hero --copy @damaged");

    /* Later damage keeps the earlier, whatever replaces it. */
    play("hero", 50);
    damage_save("hero");
    svl_owner *const game = join(NULL);
    for (int i = 0; i < 3; i++) {
        one_Bank_edit(game)->Coins = 60 + i;
        assert_ok(svl_save_as(game, "hero", &error));
    }
    ck_assert_str_eq(copy_names("hero"), "@damaged @damaged- @previous @previous- ");
    ck_assert(is_kept("hero", 1));
    ck_assert_int_eq(salvaged_gold(SVL_COPY_DAMAGED), 50);
    ck_assert_int_eq(salvaged_gold("$(" STORE "list -l \"$S\" hero | grep -o '@damaged-.*')"), 999);
}
END_TEST

START_TEST(a_damaged_file_is_kept_byte_for_byte)
{
    static const char *const harms[] = {"printf x | dd of=$f bs=1 seek=20 conv=notrunc",
                                        "truncate --size -9 $f", "echo oops >$f"};
    char name[200] = "hero";
    if (_i == 1)
        memset(name, 'x', sizeof name - 1);
    choose(FILES);
    play(name, 1);
    for (size_t i = 0; i < sizeof harms / sizeof *harms; i++) {
        play(name, 999);
        run_expecting(0, "f=$(echo saves/*.save) && %s && cp $f wreck%zu", harms[i], i);
        assert_ok(svl_slot_restore(store, name, NULL, &error));
        run_expecting(0, "cmp wreck%zu saves/*.copies/@damaged.save", i);
    }
    ck_assert_str_eq(run("cat saves/*.copies/@damaged* | wc -c").out,
                     run("cat wreck? | wc -c").out);
    assert_ok(svl_slot_delete(store, name, NULL, &error));
    ck_assert_str_eq(run("ls saves").out, "");
}
END_TEST

START_TEST(the_memory_backend_keeps_an_unreadable_save_too)
{
    const svl_address hero = {"", "hero", ""};
    const svl_address kept = {"", "hero", SVL_COPY_DAMAGED};
    svl_saved saved;
    one_account bank;
    play_to_999(MEMORY);
    for (int64_t gold = 50; gold <= 51; gold++) {
        play("hero", gold);
        ck_assert(svl_memory_damage(backend(), &hero, NULL));
        assert_ok(svl_slot_restore(store, "hero", NULL, &error));
    }
    ck_assert_str_eq(copy_names("hero"), "@damaged @damaged- @previous ");
    assert_ok(backend()->read(backend()->self, &kept, "Bank", &saved, &arena, &error));
    assert_ok(one_account_deserialize(&bank, saved.blobs->data, saved.blobs->size, &arena, &error));
    ck_assert_int_eq(bank.Coins, 51);
}
END_TEST

TCase *replacing_case(void)
{
    TCase *const tests = play_case("replacing");
    tcase_add_loop_test(tests, undoing_a_restore_may_be_cut_off_at_any_step_and_given_again, 0,
                        POSTGRES);
    tcase_add_loop_test(tests, a_repeated_command_can_still_be_undone, 0, MEMORY);
    tcase_add_loop_test(tests, a_second_restore_or_copy_keeps_what_the_first_replaced, 0,
                        BACKEND_COUNT);
    tcase_add_loop_test(tests, a_row_of_edits_keeps_the_games_last_save_and_no_more, 0, MEMORY);
    tcase_add_loop_test(tests, an_edit_can_name_the_save_that_it_replaces, 0, MEMORY);
    tcase_add_loop_test(tests, damaged_bytes_are_kept_for_salvage, 0, MEMORY);
    tcase_add_loop_test(tests, a_damaged_file_is_kept_byte_for_byte, 0, 2);
    tcase_add_test(tests, the_memory_backend_keeps_an_unreadable_save_too);
    return tests;
}
