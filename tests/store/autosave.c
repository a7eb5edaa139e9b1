/* When autosaves happen, and their rotation. */
#include <math.h>

#include "rig.h"

STORE_TEST(the_timer_saves_only_what_changed)
{
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    assert_ok(pass(29));
    assert_ok(pass(NAN));
    assert_ok(pass(-100));
    ck_assert_int_eq(writes.count, 0);
    assert_ok(pass(1));
    ck_assert(heard.successes[SVL_EVENT_SAVE] == 1 && heard.owner == hero);
    assert_ok(pass(30));
    ck_assert(writes.count == 1 && heard.successes[SVL_EVENT_SAVE] == 1);
}

STORE_TEST(a_frame_with_a_change_saves_all_of_it)
{
    options.autosave = SVL_AUTOSAVE_FRAME;
    reopen(&one_schema);
    svl_owner *const hero = join("hero");
    one_account *const bank = one_Bank_edit(hero);
    bank->Coins = 100;
    assert_ok(pass(0));
    bank->Coins -= 40;
    assert_ok(pass(0));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 100);
    one_Purse_edit(hero)->Coins += 40;
    assert_ok(pass(0));
    ck_assert_str_eq(writes.last_current, "Bank Purse ");
    bank->Coins = 7;
    assert_ok(pass(30));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 7);
}

STORE_TEST(without_autosave_only_requests_and_leaving_save)
{
    options.autosave = SVL_AUTOSAVE_OFF;
    reopen(&one_schema);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    assert_ok(pass(1000));
    ck_assert_int_eq(writes.count, 0);
    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 1);
    svl_autosave_now(hero);
    assert_status(pass(0), SVL_IO);
    assert_ok(pass(30));
    one_Bank_edit(hero)->Coins = 2;
    assert_ok(pass(1000));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 1);
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 2);
}

STORE_TEST(a_held_autosave_runs_on_release)
{
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    one_Bank_edit(join("other"))->Coins = 1;
    svl_autosave_hold(hero, true);
    svl_autosave_hold(hero, true); /* holds do not nest */
    assert_ok(pass(100));
    ck_assert_str_eq(listed(NULL), "other ");
    svl_autosave_hold(hero, false);
    assert_ok(pass(0));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 1);
    svl_autosave_hold(hero, true);
    one_Bank_edit(hero)->Coins = 2;
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 2);
}

static void play_to(svl_owner *owner, int64_t coins)
{
    while (one_Bank_get(owner)->Coins < coins) {
        one_Bank_edit(owner)->Coins++;
        assert_ok(pass(30));
    }
}

STORE_TEST(a_rotation_replaces_the_oldest_slot)
{
    svl_owner *hero = join("hero");
    assert_status(svl_autosave_rotate(hero, "auto", 101, &error), SVL_INVALID);
    assert_ok(svl_autosave_rotate(hero, "auto", 3, &error));
    play_to(hero, 4);
    assert_ok(pass(30));
    ck_assert_str_eq(listed(NULL), "auto1 hero auto3 auto2 ");
    ck_assert_int_eq(stored_coins("auto1", "", "Bank"), 4);

    reopen(&one_schema);
    hero = join("hero");
    assert_ok(svl_autosave_rotate(hero, "auto", 3, &error));
    one_Bank_edit(hero)->Coins = 5;
    assert_ok(svl_save(hero, &error));
    assert_ok(pass(30));
    ck_assert_int_eq(stored_coins("auto2", "", "Bank"), 5);
    assert_ok(svl_autosave_rotate(hero, NULL, 0, &error));
    play_to(hero, 6);
    ck_assert_int_eq(stored_coins("auto3", "", "Bank"), 3);
}

STORE_TEST(a_rotation_passes_over_joined_slots)
{
    svl_owner *const continued = join("auto1");
    join("auto2");
    assert_ok(svl_autosave_rotate(continued, "auto", 4, &error));
    play_to(continued, 3);
    ck_assert_int_eq(stored_coins("auto2", "", "Bank"), -1);
    ck_assert_int_eq(stored_coins("auto3", "", "Bank"), 3);
    ck_assert_int_eq(stored_coins("auto4", "", "Bank"), 2);
    ck_assert_int_eq(stored_coins("auto1", "", "Bank"), 3);
}

STORE_TEST(a_temporary_owner_rotates_after_a_failure_and_on_leaving)
{
    svl_owner *const game = join(NULL);
    assert_ok(svl_autosave_rotate(game, "auto", 2, &error));
    one_Bank_edit(game)->Coins = 1;
    fail_calls(SVL_MEMORY_CALL_READ, 0, 1);
    assert_status(pass(30), SVL_IO);
    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 1);
    assert_status(pass(30), SVL_IO);
    assert_ok(pass(30));
    ck_assert_int_eq(heard.successes[SVL_EVENT_SAVE], 1);
    one_Bank_edit(game)->Coins = 2;
    assert_ok(svl_leave(game, &error));
    ck_assert_str_eq(listed(NULL), "auto2 auto1 ");
    ck_assert_int_eq(stored_coins("auto2", "", "Bank"), 2);
}

STORE_TEST(a_root_that_outgrows_its_limit_is_named_and_saving_resumes)
{
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    grow_profile(hero, 1024);
    assert_ok(pass(30));
    const char *const before = stored_id("hero", "");

    one_Bank_edit(hero)->Coins = 2;
    grow_profile(hero, 1025);
    assert_status(pass(30), SVL_TOO_LARGE);
    ck_assert_str_eq(heard.error.path, "Profile.Name");
    assert_contains(heard.error.message, "Profile: the value has 1025 bytes");
    assert_status(svl_leave(hero, &error), SVL_TOO_LARGE);
    assert_status(svl_leave_async(hero, NULL, NULL, &error), SVL_TOO_LARGE);
    ck_assert_str_eq(stored_id("hero", ""), before);

    grow_profile(hero, 100);
    assert_ok(pass(30));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 2);
}

void add_autosave_tests(TCase *tests)
{
    ADD(the_timer_saves_only_what_changed);
    ADD(a_frame_with_a_change_saves_all_of_it);
    ADD(without_autosave_only_requests_and_leaving_save);
    ADD(a_held_autosave_runs_on_release);
    ADD(a_rotation_replaces_the_oldest_slot);
    ADD(a_rotation_passes_over_joined_slots);
    ADD(a_temporary_owner_rotates_after_a_failure_and_on_leaving);
    ADD(a_root_that_outgrows_its_limit_is_named_and_saving_resumes);
}
