/* Quicksaves, checkpoints, and what a title screen does. */
#include <time.h>

#include "rig.h"

STORE_TEST(a_quickload_is_an_edit_in_place)
{
    svl_owner *const hero = join("hero");
    one_account *const bank = one_Bank_edit(hero);
    assert_status(svl_load(hero, "quick", NULL, &error), SVL_NOT_FOUND);
    bank->Coins = 1;
    assert_ok(svl_owner_set_group(hero, "cave", &error));
    assert_ok(svl_save_async(hero, "quick", NULL, NULL, &error));
    bank->Coins = 2;
    one_Purse_edit(hero)->Coins = 2;
    assert_ok(svl_owner_set_group(hero, "tower", &error));
    assert_ok(svl_save_as(hero, "hero", &error));

    assert_ok(svl_load(hero, "quick", NULL, &error));
    ck_assert(bank->Coins == 1 && !one_Purse_has(hero));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 2);
    assert_ok(svl_leave(hero, &error));
    ck_assert(stored_coins("hero", "", "Bank") == 1 && stored_coins("hero", "", "Purse") == -1);
    svl_slots slots;
    assert_ok(svl_slot_list(store, "cave", &slots, &arena, &error));
    ck_assert_uint_eq(slots.count, 2);
}

STORE_TEST(a_named_save_holds_roots_that_were_never_touched)
{
    save_coins("hero", 1);
    save_coins("manual", 9);
    svl_owner *const hero = join("hero");
    one_Purse_edit(hero)->Coins = 2;
    assert_ok(svl_save_as(hero, "manual", &error));
    ck_assert(stored_coins("manual", "", "Bank") == 1 && stored_coins("manual", "", "Purse") == 2);
    ck_assert_int_eq(stored_coins("manual", SVL_COPY_PREVIOUS, "Bank"), 9);
    ck_assert_int_eq(stored_coins("hero", "", "Purse"), -1);
    join("manual");
    assert_status(svl_save_as(hero, "manual", &error), SVL_BUSY);
}

STORE_TEST(checkpoints_can_be_gone_back_to_and_dropped)
{
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    assert_ok(svl_checkpoint(hero, "gate", &error));
    one_Bank_edit(hero)->Coins = 2;
    assert_ok(svl_checkpoint(hero, "boss", &error));
    ck_assert_str_eq(listed("hero"), "boss gate @previous ");
    assert_ok(svl_load(hero, NULL, "gate", &error));
    ck_assert_int_eq(one_Bank_get(hero)->Coins, 1);
    assert_ok(svl_reload(hero, &error));
    ck_assert_int_eq(one_Bank_get(hero)->Coins, 2);
    assert_ok(svl_slot_delete(store, "hero", "gate", &error));
    assert_status(svl_load(hero, NULL, "gate", &error), SVL_NOT_FOUND);
    assert_contains(error.message, "'hero' has no copy 'gate'");
    assert_status(svl_slot_delete(store, "hero", "", &error), SVL_INVALID);
}

STORE_TEST(slots_are_listed_newest_first_and_by_group)
{
    static const char *const saves[][2] = {{"b", "cave"}, {"c", "tower"}, {"a", "cave"}, {"d", ""}};
    const int64_t start = (int64_t)time(NULL) * 1000;
    for (size_t i = 0; i < 4; i++) {
        svl_owner *const owner = join(saves[i][0]);
        one_Bank_edit(owner);
        assert_ok(svl_owner_set_group(owner, saves[i][1], &error));
        assert_ok(svl_leave(owner, &error));
    }
    ck_assert_str_eq(listed(NULL), "d a c b ");
    save_coins("b", 1);
    svl_owner *const moved = join("c");
    assert_ok(svl_owner_set_group(moved, "cave", &error));
    assert_ok(svl_leave(moved, &error));
    ck_assert(svl_memory_damage(&memory, &(svl_address){"", "a", ""}, NULL));

    svl_slots slots;
    assert_ok(svl_slot_list(store, "cave", &slots, &arena, &error));
    ck_assert(slots.count == 2 && slots.items[1].saved_at >= start);
    ck_assert_str_eq(slots.items[0].name, "c");
    assert_ok(svl_slot_list(store, NULL, &slots, &arena, &error));
    ck_assert(slots.count == 4 && slots.items[3].damaged && !slots.items[2].damaged);
    fail_calls(SVL_MEMORY_CALL_LIST, 0, 1);
    assert_status(svl_slot_list(store, NULL, &slots, &arena, &error), SVL_IO);
}

STORE_TEST(a_save_is_dated_after_the_one_that_it_was_loaded_from)
{
    svl_owner *const burst = join("hero");
    for (int64_t coins = 0; coins < 200; coins++) {
        one_Bank_edit(burst)->Coins = coins;
        assert_ok(svl_save(burst, &error));
    }
    reopen(&one_schema);
    assert_ok(svl_save_as(join("hero"), "later", &error));
    ck_assert_str_eq(listed(NULL), "later hero ");
}

STORE_TEST(a_slot_that_changes_while_it_is_replaced_is_a_conflict)
{
    svl_owner *const game = join(NULL);
    one_Bank_edit(game)->Coins = 1;
    svl_memory_fail(&memory,
                    &(svl_memory_fault){SVL_MEMORY_CALL_WRITE, 0, 1, SVL_CONFLICT, false, false});
    assert_status(svl_save_as(game, "quick", &error), SVL_CONFLICT);
    /* It is no conflict if the backend only sent the commit twice. */
    svl_memory_fail(&memory,
                    &(svl_memory_fault){SVL_MEMORY_CALL_WRITE, 0, 1, SVL_CONFLICT, true, false});
    assert_ok(svl_save_as(game, "quick", &error));
    ck_assert_int_eq(stored_coins("quick", "", "Bank"), 1);
}

STORE_TEST(a_peek_reads_one_root_and_no_other)
{
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    one_Profile_edit(hero);
    assert_ok(svl_leave(hero, &error));
    ck_assert(svl_memory_damage(&memory, &(svl_address){"", "hero", ""}, "Profile"));
    one_account account;
    one_profile profile;
    assert_ok(one_Bank_peek(store, "hero", &account, &arena, &error));
    assert_status(one_Purse_peek(store, "hero", &account, &arena, &error), SVL_NOT_FOUND);
    assert_status(one_Bank_peek(store, "nobody", &account, &arena, NULL), SVL_NOT_FOUND);
    assert_status(one_Profile_peek(store, "hero", &profile, &arena, &error), SVL_DAMAGED);
    ck_assert_int_eq(account.Coins, 1);
}

static bool exists(const char *slot)
{
    bool found = false;
    assert_ok(svl_slot_exists(store, slot, &found, &error));
    return found;
}

STORE_TEST(slots_are_copied_and_deleted_with_their_copies)
{
    save_coins("hero", 1);
    save_coins("hero", 2);
    save_coins("twin", 9);
    assert_ok(svl_slot_copy(store, "hero", "twin", &error));
    ck_assert_int_eq(stored_coins("twin", "", "Bank"), 2);
    ck_assert_int_eq(stored_coins("twin", SVL_COPY_PREVIOUS, "Bank"), 1);
    ck_assert_int_eq(stored_coins("twin", SVL_COPY_REPLACED, "Bank"), 9);
    ck_assert(svl_memory_damage(&memory, &(svl_address){"", "hero", SVL_COPY_PREVIOUS}, "Bank"));
    assert_ok(svl_slot_copy(store, "hero", "twin", &error));
    ck_assert_int_eq(stored_coins("twin", SVL_COPY_PREVIOUS, "Bank"), 1);
    assert_status(svl_slot_copy(store, "nobody", "twin", &error), SVL_NOT_FOUND);
    assert_status(svl_slot_copy(store, "twin", "twin", &error), SVL_INVALID);
    assert_status(svl_slot_copy(store, "", "twin", &error), SVL_INVALID);

    join("hero");
    assert_status(svl_slot_copy(store, "twin", "hero", &error), SVL_BUSY);
    assert_status(svl_slot_delete(store, "hero", NULL, &error), SVL_BUSY);
    assert_status(svl_slot_restore(store, "hero", SVL_COPY_PREVIOUS, &error), SVL_BUSY);

    ck_assert(svl_memory_damage(&memory, &(svl_address){"", "twin", ""}, NULL));
    ck_assert(exists("twin"));
    assert_ok(svl_slot_delete(store, "twin", NULL, &error));
    ck_assert(exists("hero") && !exists("twin"));
    ck_assert_str_eq(listed("twin"), "");
    assert_status(svl_slot_delete(store, "twin", NULL, &error), SVL_NOT_FOUND);
    bool found = true;
    fail_calls(SVL_MEMORY_CALL_READ, 0, 1);
    assert_status(svl_slot_exists(store, "hero", &found, &error), SVL_IO);
}

STORE_TEST(a_backend_needs_no_leases)
{
    static svl_backend plain;
    plain = memory;
    plain.lease = NULL;
    options.backend = &plain;
    svl_store *second = NULL;
    assert_status(svl_store_open(&second, &one_schema, &options, &error), SVL_INVALID);
    plain.release = NULL;
    reopen(&one_schema);
    svl_owner *const hero = join("hero");
    assert_status(svl_slot_delete(store, "hero", NULL, &error), SVL_BUSY);
    second = open_store(&one_schema);
    svl_owner *twin = NULL;
    assert_ok(svl_join(second, "hero", &twin, &error));
    one_Bank_edit(twin)->Coins = 1;
    assert_ok(svl_store_close(second, &error));
    one_Bank_edit(hero)->Coins = 2;
    assert_status(pass(30), SVL_CONFLICT);
    svl_abandon(hero);
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 1);
}

void add_slot_tests(TCase *tests)
{
    ADD(a_quickload_is_an_edit_in_place);
    ADD(a_named_save_holds_roots_that_were_never_touched);
    ADD(checkpoints_can_be_gone_back_to_and_dropped);
    ADD(slots_are_listed_newest_first_and_by_group);
    ADD(a_save_is_dated_after_the_one_that_it_was_loaded_from);
    ADD(a_slot_that_changes_while_it_is_replaced_is_a_conflict);
    ADD(a_peek_reads_one_root_and_no_other);
    ADD(slots_are_copied_and_deleted_with_their_copies);
    ADD(a_backend_needs_no_leases);
}
