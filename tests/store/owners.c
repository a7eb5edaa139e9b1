/* Joining, leaving, and the accessors of roots. */
#include <stdio.h>

#include "rig.h"
#include "support/meter.h"

STORE_TEST(a_new_owner_has_no_record_until_the_game_makes_one)
{
    svl_owner *hero = join("hero");
    ck_assert(!one_Profile_has(hero));
    ck_assert_str_eq(one_Profile_get(hero)->Name.data, "Nobody");
    assert_ok(svl_owner_set_group(hero, "cave", &error));
    assert_ok(pass(60));
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(writes.count, 0);

    hero = join("hero");
    one_Bank_edit(hero);
    assert_ok(svl_leave(hero, &error));
    hero = join("hero");
    ck_assert(one_Bank_has(hero) && !one_Purse_has(hero) && !one_Profile_has(hero));
}

STORE_TEST(edits_survive_leaving_and_closing)
{
    svl_owner *hero = join("hero");
    one_profile *const profile = one_Profile_edit(hero);
    assert_ok(svl_string_set(&profile->Name, "Zoë", one_Profile_arena(hero)));
    assert_ok(one_map_of_string_to_logic_set(&profile->Doors, svl_string_view("gate"), true,
                                             one_Profile_arena(hero)));
    assert_ok(svl_leave(hero, &error));
    one_Bank_edit(join("other"))->Coins = 7;
    reopen(&one_schema);
    hero = join("hero");
    ck_assert_str_eq(one_Profile_get(hero)->Name.data, "Zoë");
    ck_assert(
        *one_map_of_string_to_logic_find(&one_Profile_get(hero)->Doors, svl_string_view("gate")));
    ck_assert_int_eq(one_Bank_get(join("other"))->Coins, 7);
}

STORE_TEST(only_changed_roots_are_written)
{
    svl_owner *const hero = join("hero");
    one_Profile_edit(hero)->Gold = 1;
    one_Bank_edit(hero)->Coins = 1;
    assert_ok(svl_save(hero, &error));
    ck_assert_str_eq(writes.last_current, "Bank Profile ");
    one_Profile_edit(hero);
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(writes.count, 1);

    one_Bank_edit(hero)->Coins = 2;
    assert_ok(svl_save(hero, &error));
    ck_assert_str_eq(writes.last_current, "Bank ");
    one_Purse_edit(hero)->Coins = 3;
    assert_ok(svl_save(hero, &error));
    ck_assert_str_eq(writes.last_current, "Purse ");
    ck_assert_str_eq(writes.last_previous, "Bank ");
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 2);
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Purse"), -1);
}

STORE_TEST(set_copies_and_clear_removes)
{
    svl_owner *const hero = join("hero");
    const one_profile *const kept = one_Profile_get(hero);
    one_profile mine;
    svl_arena own = {0};
    assert_ok(one_profile_init(&mine, &own));
    assert_ok(svl_string_set(&mine.Name, "Ada", &own));
    assert_ok(one_Profile_set(hero, &mine, &error));
    svl_arena_free(&own);
    assert_ok(one_Profile_set(hero, kept, &error));
    ck_assert_str_eq(kept->Name.data, "Ada");

    one_Bank_edit(hero)->Coins = 4;
    assert_ok(svl_save(hero, &error));
    assert_ok(one_Bank_clear(hero));
    ck_assert(!one_Bank_has(hero) && one_Bank_get(hero)->Coins == 0);
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), -1);
    ck_assert_str_eq(one_Profile_get(join("hero"))->Name.data, "Ada");
}

STORE_TEST(set_refuses_a_value_past_the_limit)
{
    svl_owner *const hero = join("hero");
    svl_owner *const draft = join(NULL);
    grow_profile(draft, 1024);
    assert_ok(one_Profile_set(hero, one_Profile_get(draft), &error));
    grow_profile(draft, 1025);
    assert_status(one_Profile_set(hero, one_Profile_get(draft), &error), SVL_TOO_LARGE);
    ck_assert_str_eq(error.path, "Profile.Name");
    ck_assert_uint_eq(one_profile_size(one_Profile_get(hero)), 1024);
    assert_ok(svl_leave(draft, &error));
}

STORE_TEST(a_change_through_a_kept_pointer_is_saved_on_quitting)
{
    one_account *const bank = one_Bank_edit(join("hero"));
    bank->Coins = 1;
    assert_ok(pass(30));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 1);
    bank->Coins = 2;
    assert_ok(pass(30));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 2);
    bank->Coins = 3;
    reopen(&one_schema);
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 3);
}

STORE_TEST(a_kept_pointer_outlives_a_clear_and_a_load)
{
    svl_owner *const hero = join("hero");
    assert_ok(svl_save_as(hero, "empty", &error));
    one_account *const bank = one_Bank_edit(hero);
    one_account *const purse = one_Purse_edit(hero);
    assert_ok(one_Bank_clear(hero));
    bank->Coins = 5;
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 5);
    assert_ok(svl_load(hero, "empty", NULL, &error));
    purse->Coins = 6;
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), -1);
    ck_assert_int_eq(stored_coins("hero", "", "Purse"), 6);
}

STORE_TEST(compacting_bounds_the_memory_of_endless_edits)
{
    struct meter meter = {0};
    options.allocator = metered(&meter);
    options.no_threads = true;
    reopen(&one_schema);
    svl_owner *const hero = join("hero");
    one_profile *const profile = one_Profile_edit(hero);
    char name[64];
    for (int i = 0; i < 20000; i++) {
        snprintf(name, sizeof name, "a name that is replaced all the time, %d", i);
        if (svl_string_set(&profile->Name, name, one_Profile_arena(hero)) != SVL_OK ||
            one_Profile_compact(hero) != SVL_OK || svl_store_tick(store, 1) != SVL_OK)
            ck_abort();
    }
    ck_assert_str_eq(profile->Name.data, name);
    ck_assert_uint_lt(meter.peak, 100000);
    assert_ok(svl_store_close(store, &error));
    store = NULL;
    ck_assert_uint_eq(meter.held, 0);
}

STORE_TEST(a_session_root_lives_in_memory_only)
{
    options.autosave = SVL_AUTOSAVE_FRAME;
    reopen(&one_schema);
    svl_owner *const hero = join("hero");
    one_Round_edit(hero)->Coins = 9;
    assert_ok(pass(60));
    ck_assert_int_eq(writes.count, 0);
    one_Bank_edit(hero);
    assert_ok(svl_save_as(hero, "quick", &error));
    assert_ok(svl_load(hero, "quick", NULL, &error));
    ck_assert_int_eq(one_Round_get(hero)->Coins, 9);
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Round"), -1);
    ck_assert_int_eq(stored_coins("quick", "", "Round"), -1);
    ck_assert(!one_Round_has(join("hero")));
}

STORE_TEST(global_roots_are_shared_by_slots_and_stores)
{
    ck_assert(!one_Settings_has(store));
    one_Settings_edit(store)->Volume = 9;
    save_coins("hero", 1);
    assert_ok(pass(30));
    ck_assert_str_eq(listed(NULL), "hero ");
    assert_ok(svl_slot_delete(store, "hero", NULL, &error));

    svl_store *const second = open_store(&one_schema);
    ck_assert_int_eq(one_Settings_get(second)->Volume, 9);
    one_Settings_edit(second)->Volume = 1;
    assert_ok(svl_store_close(second, &error));
    svl_owner *const globals = svl_store_globals(store);
    one_Settings_edit(store)->Volume = 2;
    assert_status(svl_save(globals, &error), SVL_CONFLICT);
    assert_contains(error.message, "the save of the global roots");
    assert_ok(svl_reload(globals, &error));
    ck_assert_int_eq(one_Settings_get(store)->Volume, 1);

    assert_status(svl_leave(globals, &error), SVL_INVALID);
    assert_status(svl_save_as(globals, "slot", &error), SVL_INVALID);
    assert_status(svl_load(globals, "slot", NULL, &error), SVL_INVALID);
    assert_status(svl_autosave_rotate(globals, "auto", 2, &error), SVL_INVALID);
    svl_abandon(globals);
    ck_assert(one_Settings_has(store));
}

STORE_TEST(an_owner_is_joined_once)
{
    svl_owner *again = NULL;
    svl_owner *const hero = join("hero");
    assert_status(svl_join(store, "hero", &again, &error), SVL_BUSY);
    assert_status(svl_join_async(store, "hero", NULL, NULL, &error), SVL_BUSY);
    ck_assert_ptr_null(again);
    one_Bank_edit(hero)->Coins = 1;
    assert_ok(svl_save_async(hero, NULL, NULL, NULL, &error));
    one_Bank_edit(hero)->Coins = 2;
    svl_abandon(hero);
    ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 1);
    assert_ok(svl_store_wait(store));
    ck_assert(heard.successes[SVL_EVENT_SAVE] == 1 && heard.owner == NULL);
}

STORE_TEST(names_are_checked)
{
    char name[SVL_MAX_NAME_BYTES + 2] = {0};
    svl_owner *owner = NULL;
    memset(name, 'n', SVL_MAX_NAME_BYTES);
    save_coins(name, 1);
    ck_assert_int_eq(stored_coins(name, "", "Bank"), 1);
    name[SVL_MAX_NAME_BYTES] = 'n';
    const char *const refused[] = {name, "", "\xE9p\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xFF"};
    svl_owner *const hero = join("hero");
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_status(svl_join(store, refused[i], &owner, &error), SVL_INVALID);
        assert_status(svl_save_as(hero, refused[i], &error), SVL_INVALID);
        assert_status(svl_save_async(hero, refused[i], NULL, NULL, &error), SVL_INVALID);
        assert_status(svl_load(hero, refused[i], NULL, &error), SVL_INVALID);
        assert_status(svl_checkpoint(hero, refused[i], &error), SVL_INVALID);
    }
    assert_status(svl_owner_set_group(hero, name, &error), SVL_INVALID);
    assert_status(svl_checkpoint(hero, SVL_COPY_PREVIOUS, &error), SVL_INVALID);
    assert_status(svl_save_as(hero, NULL, &error), SVL_INVALID);
}

static void count_call(void *user, const svl_event *event)
{
    ++*(int *)user;
    hear(NULL, event);
}

STORE_TEST(joining_and_leaving_in_the_background)
{
    int calls = 0;
    save_coins("hero", 3);
    assert_ok(svl_join_async(store, "hero", count_call, &calls, &error));
    ck_assert_int_eq(calls, 0);
    assert_ok(svl_store_wait(store));
    ck_assert(calls == 1 && heard.successes[SVL_EVENT_JOIN] == 1);
    ck_assert_str_eq(heard.name, "hero");
    svl_owner *const hero = heard.owner;
    one_Bank_edit(hero)->Coins += 1;

    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 1);
    assert_ok(svl_leave_async(hero, count_call, &calls, &error));
    assert_status(svl_save(hero, &error), SVL_INVALID);
    assert_status(svl_store_wait(store), SVL_IO);
    ck_assert(calls == 2 && heard.failures[SVL_EVENT_LEAVE] == 1 && heard.owner == hero);

    assert_ok(svl_leave_async(hero, NULL, NULL, &error));
    assert_ok(pass(60));
    ck_assert(calls == 2 && heard.successes[SVL_EVENT_LEAVE] == 1 && heard.owner == NULL);
    reopen(&one_schema);
    ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 4);
}

static void play_and_leave(void *user, const svl_event *event)
{
    (void)user;
    assert_status(svl_store_tick(store, 1), SVL_INVALID);
    assert_status(svl_store_wait(store), SVL_INVALID);
    assert_status(svl_store_close(store, &error), SVL_INVALID);
    const int64_t coins = ++one_Bank_edit(event->owner)->Coins;
    assert_ok(svl_leave(event->owner, &error));
    if (coins < 3)
        assert_ok(svl_join_async(store, event->name, play_and_leave, NULL, &error));
}

STORE_TEST(a_callback_may_use_the_store)
{
    assert_ok(svl_join_async(store, "hero", play_and_leave, NULL, &error));
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 3);
}

STORE_TEST(a_temporary_owner_keeps_only_what_it_saves_elsewhere)
{
    svl_owner *const area = join(NULL);
    one_Bank_edit(area)->Coins = 1;
    assert_ok(pass(60));
    assert_status(svl_save(area, &error), SVL_INVALID);
    assert_status(svl_reload(area, &error), SVL_INVALID);
    ck_assert_int_eq(writes.count, 0);
    assert_ok(svl_save_as(area, "kept", &error));
    one_Bank_edit(area)->Coins = 2;
    grow_profile(area, 2000);
    assert_ok(svl_leave_async(area, NULL, NULL, &error));
    assert_ok(svl_join_async(store, NULL, NULL, NULL, &error));
    assert_ok(svl_store_wait(store));
    ck_assert(!one_Bank_has(heard.owner));
    ck_assert_str_eq(listed(NULL), "kept ");
    ck_assert_int_eq(stored_coins("kept", "", "Bank"), 1);
}

STORE_TEST(two_objects_cannot_claim_one_key)
{
    svl_owner *const hero = join("hero");
    char keys[100][SVL_KEY_SIZE];
    for (size_t i = 0; i < 100; i++) {
        assert_ok(svl_key_make(keys[i], &error));
        ck_assert_uint_eq(strspn(keys[i], "0123456789abcdef"), 32);
        assert_ok(svl_key_claim(hero, keys[i], "the north door", &error));
    }
    assert_status(svl_key_claim(hero, keys[0], "its pasted copy", &error), SVL_CONFLICT);
    assert_contains(error.message, "the north door and its pasted copy");
    assert_contains(error.message, keys[0]);
    assert_ok(svl_key_claim(join("other"), keys[0], "another player's door", &error));
    svl_key_release(hero, keys[0]);
    svl_key_release(hero, keys[0]);
    assert_ok(svl_key_claim(hero, keys[0], "the north door, loaded again", &error));
    assert_status(svl_key_claim(hero, "", "a chest", &error), SVL_INVALID);
    assert_contains(error.message, "a chest has no key");
}

void add_owner_tests(TCase *tests)
{
    ADD(a_new_owner_has_no_record_until_the_game_makes_one);
    ADD(edits_survive_leaving_and_closing);
    ADD(only_changed_roots_are_written);
    ADD(set_copies_and_clear_removes);
    ADD(set_refuses_a_value_past_the_limit);
    ADD(a_change_through_a_kept_pointer_is_saved_on_quitting);
    ADD(a_kept_pointer_outlives_a_clear_and_a_load);
    ADD(compacting_bounds_the_memory_of_endless_edits);
    ADD(a_session_root_lives_in_memory_only);
    ADD(global_roots_are_shared_by_slots_and_stores);
    ADD(an_owner_is_joined_once);
    ADD(names_are_checked);
    ADD(joining_and_leaving_in_the_background);
    ADD(a_callback_may_use_the_store);
    ADD(a_temporary_owner_keeps_only_what_it_saves_elsewhere);
    ADD(two_objects_cannot_claim_one_key);
}
