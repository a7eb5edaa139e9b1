/* An accessor that is given an owner which lacks its root. */
#include "coins.h"
#include "play.h"
#include "two.h"

static svl_owner *join_with_progress(void)
{
    choose(MEMORY);
    svl_owner *const hero = join("hero");
    one_Profile_edit(hero)->Gold = 999;
    one_Bank_edit(hero)->Coins = 999;
    return hero;
}

static void assert_progress(void)
{
    launch();
    const svl_owner *const hero = join("hero");
    ck_assert(one_Profile_get(hero)->Gold == 999 && one_Bank_get(hero)->Coins == 999);
    ck_assert_str_eq(one_Profile_get(hero)->Name.data, "Nobody");
}

START_TEST(an_edit_through_another_schema_touches_no_root_and_is_reported)
{
    svl_owner *const hero = join_with_progress();
    coins_Bank_edit(hero)->Gold = 5;
    coins_Bank_edit(hero)->Serial = 6;
    assert_ok(svl_string_set(&two_Profile_edit(hero)->Title, "Thief", two_Profile_arena(hero)));
    ck_assert(!coins_Bank_has(hero));
    assert_status(svl_store_tick(store, 0), SVL_INVALID);
    ck_assert(heard.failures[SVL_EVENT_MISUSE] == 1 && heard.owner == hero);
    assert_contains(heard.error.message, "accessor of the root Bank");
    assert_status(svl_leave(hero, &error), SVL_INVALID);
    assert_contains(error.message, "accessor of the root Profile");
    ck_assert_int_eq(gold_in("hero", NULL), 999);
    assert_ok(svl_leave(hero, &error));
    assert_progress();
}
END_TEST

START_TEST(the_accessors_that_can_fail_do)
{
    svl_owner *const hero = join_with_progress();
    coins_Bank bank = *coins_Bank_get(hero);
    assert_ok(svl_save(hero, &error));
    assert_status(coins_Bank_set(hero, &bank, &error), SVL_INVALID);
    assert_status(coins_Purse_clear(hero), SVL_INVALID);
    assert_status(coins_Purse_compact(hero), SVL_INVALID);
    assert_status(coins_Bank_peek(store, "hero", &bank, &arena, &error), SVL_INVALID);
    assert_status(svl_save(hero, &error), SVL_INVALID);
    assert_progress();
}
END_TEST

START_TEST(the_wrong_kind_of_owner_is_a_mistake_too)
{
    join_with_progress();
    ck_assert_int_eq(one_Bank_get(svl_store_globals(store))->Coins, 0);
    quit();
    assert_ok(svl_store_open(&store, NULL, &options, &error));
    one_Settings_edit(store)->Volume = 1;
    assert_status(svl_store_close(store, &error), SVL_INVALID);
    store = NULL;
    ck_assert_int_eq(heard.failures[SVL_EVENT_MISUSE], 2);
    assert_progress();
}
END_TEST

static svl_status move_to_wrong_schema(void *user, svl_owner *owner, svl_error *cause)
{
    (void)user, (void)cause;
    coins_Bank_edit(owner)->Gold = one_Bank_get(owner)->Coins;
    return one_Bank_clear(owner);
}

START_TEST(a_hook_that_moves_data_to_another_schema_fails_the_load)
{
    svl_owner *hero = join_with_progress();
    options.migrate_owner = move_to_wrong_schema;
    launch();
    assert_status(svl_join(store, "hero", &hero, &error), SVL_INVALID);
    options.migrate_owner = NULL;
    assert_progress();
}
END_TEST

/* As when a game's program and its plug-in each compile the generated code. */
START_TEST(another_copy_of_the_same_root_is_no_mistake)
{
    svl_owner *const hero = join_with_progress();
    ck_assert_int_eq(two_Bank_edit(hero)->Coins, 999);
    assert_ok(svl_leave(hero, &error));
    assert_ok(svl_store_wait(store));
}
END_TEST

TCase *accessors_case(void)
{
    TCase *const tests = play_case("accessors");
    tcase_add_test(tests, an_edit_through_another_schema_touches_no_root_and_is_reported);
    tcase_add_test(tests, the_accessors_that_can_fail_do);
    tcase_add_test(tests, the_wrong_kind_of_owner_is_a_mistake_too);
    tcase_add_test(tests, a_hook_that_moves_data_to_another_schema_fails_the_load);
    tcase_add_test(tests, another_copy_of_the_same_root_is_no_mistake);
    return tests;
}
