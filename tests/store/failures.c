/* Full disks, failed loads, damage, lost replies, lost leases and conflicts. */
#include "rig.h"

static const svl_address hero_save = {"", "hero", ""};

STORE_TEST(a_full_disk_is_reported_each_time_and_loses_nothing)
{
    save_coins("other", 1);
    save_coins("hero", 1);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 2;
    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 0);
    for (int i = 1; i <= 5; i++) {
        assert_status(pass(30), SVL_IO);
        ck_assert_int_eq(heard.failures[SVL_EVENT_SAVE], i);
        ck_assert(stored_coins("hero", "", "Bank") == 1 && stored_coins("other", "", "Bank") == 1);
    }
    assert_status(svl_leave(hero, &error), SVL_IO);
    stop_failing();
    assert_ok(pass(30));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 2);
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 1);
}

/* Autosave and shutdown follow a join that fails, and neither writes. */
static void expect_no_join(svl_status expected)
{
    svl_owner *hero = NULL;
    const int before = writes.count;
    assert_status(svl_join(store, "hero", &hero, &error), expected);
    ck_assert(hero == NULL && error.status == expected);
    assert_contains(error.message, "cannot load 'hero'");
    assert_ok(svl_join_async(store, "hero", NULL, NULL, &error));
    assert_status(pass(60), expected);
    ck_assert_ptr_null(heard.owner);
    assert_ok(pass(60));
    stop_failing();
    reopen(&one_schema);
    ck_assert_int_eq(writes.count, before);
}

STORE_TEST(a_load_that_is_denied_makes_no_new_player)
{
    const svl_status refusals[] = {SVL_IO, SVL_BUSY, SVL_NEWER, SVL_NO_MEMORY};
    save_coins("hero", 1);
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        svl_memory_fail(&memory,
                        &(svl_memory_fault){.calls = SVL_MEMORY_CALL_READ, .status = refusals[i]});
        expect_no_join(refusals[i]);
    }
    svl_memory_fail(&memory,
                    &(svl_memory_fault){.calls = SVL_MEMORY_CALL_LEASE, .lose_reply = true});
    expect_no_join(SVL_IO);
    svl_memory_fail(&memory,
                    &(svl_memory_fault){.calls = SVL_MEMORY_CALL_LEASE, .status = SVL_NOT_FOUND});
    svl_owner *hero = NULL;
    ck_assert(svl_join(store, "hero", &hero, &error) != SVL_OK);
    stop_failing();
    ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 1);
}

STORE_TEST(a_load_that_is_corrupt_makes_no_new_player)
{
    svl_buffer other = {0};
    save_coins("hero", 1);
    ck_assert(svl_memory_damage(&memory, &hero_save, "Bank"));
    expect_no_join(SVL_DAMAGED);
    ck_assert_str_eq(heard.error.path, "Bank");
    put_behind_back("hero", "Bank", "", 0);
    expect_no_join(SVL_DAMAGED);
    put_behind_back("hero", "Bank", "\0\0\0\0", 4);
    expect_no_join(SVL_DAMAGED);
    put_behind_back("hero", "Bank", "\x89SVL\1", 5);
    expect_no_join(SVL_DAMAGED);
    assert_contains(heard.error.message, "truncated");
    assert_ok(one_settings_serialize(one_Settings_get(store), &other, &error));
    put_behind_back("hero", "Bank", other.data, other.size);
    expect_no_join(SVL_WRONG_TYPE);
    ck_assert(svl_memory_damage(&memory, &hero_save, NULL));
    expect_no_join(SVL_DAMAGED);
    svl_buffer_free(&other);
}

STORE_TEST(closing_ends_a_join_that_is_under_way)
{
    save_coins("hero", 1);
    assert_ok(svl_join_async(store, "hero", NULL, NULL, &error));
    reopen(&one_schema);
    ck_assert(heard.failures[SVL_EVENT_JOIN] == 1 && writes.count == 1);
    ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 1);
}

STORE_TEST(the_generation_before_a_damaged_one_can_be_restored)
{
    svl_owner *hero = NULL;
    save_coins("hero", 1);
    save_coins("hero", 2);
    ck_assert(svl_memory_damage(&memory, &hero_save, "Bank"));
    assert_status(svl_join(store, "hero", &hero, &error), SVL_DAMAGED);
    assert_ok(svl_slot_restore(store, "hero", SVL_COPY_PREVIOUS, &error));
    ck_assert_str_eq(listed("hero"), "@damaged @previous ");
    assert_status(svl_slot_restore(store, "hero", SVL_COPY_DAMAGED, &error), SVL_DAMAGED);
    assert_status(svl_slot_restore(store, "hero", "nothing", &error), SVL_NOT_FOUND);
    assert_status(svl_slot_restore(store, "hero", "", &error), SVL_INVALID);
    ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 1);
}

STORE_TEST(a_damaged_save_never_replaces_a_good_backup)
{
    save_coins("hero", 1);
    save_coins("hero", 2);
    svl_owner *const hero = join("hero");
    ck_assert(svl_memory_damage(&memory, &hero_save, "Bank"));
    one_Bank_edit(hero)->Coins = 3;
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 2);

    svl_owner *const other = join(NULL);
    for (int whole = 0; whole < 2; whole++) {
        one_Bank_edit(other)->Coins = 4 + whole;
        ck_assert(svl_memory_damage(&memory, &hero_save, whole ? NULL : "Bank"));
        assert_ok(svl_save_as(other, "hero", &error));
        ck_assert_int_eq(stored_coins("hero", "", "Bank"), 4 + whole);
        ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 2);
    }
}

STORE_TEST(damaged_global_roots_are_restored_without_a_schema)
{
    for (int volume = 1; volume <= 2; volume++) {
        one_Settings_edit(store)->Volume = volume;
        reopen(&one_schema);
    }
    assert_status(svl_slot_restore(store, "", SVL_COPY_PREVIOUS, &error), SVL_BUSY);
    ck_assert(svl_memory_damage(&memory, &(svl_address){"", "", ""}, "Settings"));
    svl_store *refused = NULL;
    assert_status(svl_store_open(&refused, &one_schema, &options, &error), SVL_DAMAGED);
    assert_contains(error.message, "cannot load the global roots: Settings");
    reopen(NULL);
    svl_owner *hero = NULL;
    assert_status(svl_join(store, "hero", &hero, &error), SVL_INVALID);
    assert_contains(error.message, "no schema");
    assert_status(svl_join(store, NULL, &hero, &error), SVL_INVALID);
    assert_status(svl_join_async(store, "hero", NULL, NULL, &error), SVL_INVALID);
    ck_assert_ptr_null(hero);
    one_account bank;
    assert_status(one_Bank_peek(store, "hero", &bank, &arena, &error), SVL_INVALID);
    assert_status(svl_slot_restore(store, "hero", NULL, &error), SVL_NOT_FOUND);
    assert_contains(error.message, "no copy '@previous'");
    assert_ok(svl_slot_restore(store, "", NULL, &error));
    reopen(&one_schema);
    ck_assert_int_eq(one_Settings_get(store)->Volume, 1);
}

STORE_TEST(a_backup_that_fails_is_reported_and_made_good)
{
    svl_owner *const hero = join("hero");
    for (int64_t coins = 1; coins <= 2; coins++) {
        one_Bank_edit(hero)->Coins = coins;
        assert_ok(svl_save(hero, &error));
    }
    fail_calls(SVL_MEMORY_CALL_WRITE, 1, 1);
    one_Purse_edit(hero)->Coins = 3;
    assert_ok(svl_save(hero, &error));
    assert_status(svl_store_wait(store), SVL_IO);
    ck_assert_int_eq(heard.failures[SVL_EVENT_BACKUP], 1);
    one_Profile_edit(hero)->Gold = 4;
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 2);

    assert_ok(svl_slot_delete(store, "hero", SVL_COPY_PREVIOUS, &error));
    one_Profile_edit(hero)->Gold = 5;
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Purse"), 3);
}

STORE_TEST(a_commit_whose_reply_is_lost_is_no_conflict)
{
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 1;
    svl_memory_fail(&memory, &(svl_memory_fault){
                                 .calls = SVL_MEMORY_CALL_WRITE, .count = 1, .lose_reply = true});
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(writes.to_current, 2); /* since the first may not have been durable */

    one_Bank_edit(hero)->Coins = 2;
    svl_memory_fail(&memory,
                    &(svl_memory_fault){SVL_MEMORY_CALL_WRITE, 0, 1, SVL_CONFLICT, true, false});
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(writes.to_current, 3);

    one_Bank_edit(hero)->Coins = 3;
    svl_memory_fail(&memory,
                    &(svl_memory_fault){.calls = SVL_MEMORY_CALL_WRITE, .lose_reply = true});
    assert_status(svl_save(hero, &error), SVL_IO);
    stop_failing();
    assert_ok(svl_leave(hero, &error));
    ck_assert_str_eq(listed("hero"), "@previous ");
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 2);
}

STORE_TEST(a_change_that_was_stored_unawares_can_be_undone)
{
    save_coins("hero", 1);
    svl_owner *const hero = join("hero");
    one_Bank_edit(hero)->Coins = 2;
    one_Purse_edit(hero)->Coins = 2;
    svl_memory_fail(&memory,
                    &(svl_memory_fault){.calls = SVL_MEMORY_CALL_WRITE | SVL_MEMORY_CALL_READ,
                                        .lose_reply = true});
    assert_status(svl_save(hero, &error), SVL_IO);
    assert_status(svl_save(hero, &error), SVL_IO);
    stop_failing();
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 2);
    one_Bank_edit(hero)->Coins = 1;
    assert_ok(one_Purse_clear(hero));
    assert_ok(svl_leave(hero, &error));
    ck_assert(stored_coins("hero", "", "Bank") == 1 && stored_coins("hero", "", "Purse") == -1);
}

STORE_TEST(a_stalled_server_cannot_overwrite_its_successor)
{
    save_coins("hero", 1);
    svl_owner *const stalled = join("hero");
    svl_store *const second = open_store(&one_schema);
    svl_owner *fresh = NULL;
    assert_status(svl_join(second, "hero", &fresh, &error), SVL_BUSY);
    svl_memory_advance(&memory, 31);
    assert_ok(svl_join(second, "hero", &fresh, &error));

    one_Bank_edit(stalled)->Coins = 2;
    assert_status(svl_save(stalled, &error), SVL_BUSY);
    assert_status(pass(10), SVL_BUSY);
    ck_assert(heard.failures[SVL_EVENT_LEASE] == 1 && heard.owner == stalled);
    one_Bank_edit(fresh)->Coins = 3;
    assert_ok(svl_save(fresh, &error));
    assert_status(svl_save(stalled, &error), SVL_CONFLICT);
    assert_status(svl_reload(stalled, &error), SVL_BUSY);
    assert_ok(svl_store_close(second, &error));
    assert_status(svl_leave(stalled, &error), SVL_CONFLICT);
    svl_abandon(stalled);
    ck_assert_int_eq(one_Bank_get(join("hero"))->Coins, 3);
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 1);
}

STORE_TEST(ticking_keeps_a_lease_and_looking_takes_none)
{
    save_coins("hero", 1);
    svl_store *const second = open_store(&one_schema);
    svl_owner *other = NULL;
    one_account peeked;
    assert_ok(one_Bank_peek(second, "hero", &peeked, &arena, &error));
    assert_ok(svl_join(second, NULL, &other, &error));
    assert_ok(svl_load(other, "hero", NULL, &error));
    svl_owner *const hero = join("hero");
    for (int i = 0; i < 20; i++) {
        svl_memory_advance(&memory, 5);
        assert_ok(pass(5));
        assert_status(svl_join(second, "hero", &other, &error), SVL_BUSY);
    }
    assert_ok(one_Bank_peek(second, "hero", &peeked, &arena, &error));
    assert_status(svl_slot_delete(second, "hero", NULL, &error), SVL_BUSY);
    assert_status(svl_save_as(other, "hero", &error), SVL_BUSY);
    assert_ok(svl_leave_async(hero, NULL, NULL, &error));
    assert_ok(pass(20));
    assert_ok(svl_join(second, "hero", &other, &error));
    assert_ok(svl_store_close(second, &error));
}

STORE_TEST(a_conflict_keeps_both_sides_until_the_game_chooses)
{
    save_coins("hero", 1);
    svl_owner *const hero = join("hero");
    put_coins_behind_back("hero", 50);
    one_Bank_edit(hero)->Coins = 2;
    assert_status(pass(30), SVL_CONFLICT);
    assert_ok(pass(30));
    one_Bank_edit(hero)->Coins = 3;
    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 1);
    assert_status(svl_save(hero, &error), SVL_IO);
    assert_contains(error.message, "could not be kept");
    assert_status(svl_checkpoint(hero, "boss", &error), SVL_CONFLICT);
    ck_assert_str_eq(listed("hero"), "@conflict ");

    assert_ok(svl_reload(hero, &error));
    ck_assert_int_eq(one_Bank_get(hero)->Coins, 50);
    assert_ok(svl_load(hero, NULL, SVL_COPY_CONFLICT, &error));
    assert_ok(svl_leave(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Bank"), 3);
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 50);
}

STORE_TEST(a_save_that_is_deleted_or_damaged_in_play_is_a_conflict)
{
    for (int damages = 0; damages < 2; damages++) {
        save_coins("hero", 1);
        svl_owner *const hero = join("hero");
        if (damages)
            ck_assert(svl_memory_damage(&memory, &hero_save, NULL));
        else
            assert_ok(memory.erase(memory.self, &hero_save, NULL, &error));
        one_Purse_edit(hero)->Coins = 2 + damages;
        assert_status(svl_save(hero, &error), SVL_CONFLICT);
        svl_abandon(hero);
        assert_ok(svl_slot_restore(store, "hero", SVL_COPY_CONFLICT, &error));
        ck_assert_int_eq(stored_coins("hero", "", "Bank"), 1);
        ck_assert_int_eq(stored_coins("hero", "", "Purse"), 2 + damages);
    }
}

STORE_TEST(a_cloud_sync_that_swaps_the_file_is_a_conflict_whatever_its_time)
{
    static const char *const times[] = {"200001010000", "203701010000"};
    options.backend = NULL;
    reopen(&one_schema);
    for (int i = 0; i < 2; i++) {
        /* What comes back is even a save that this session wrote. */
        svl_owner *const hero = join("hero");
        one_Bank_edit(hero)->Coins = 10 + i;
        assert_ok(svl_save(hero, &error));
        run_expecting(0, "cp saves/hero.save cloud");
        one_Bank_edit(hero)->Coins = 20;
        assert_ok(svl_save(hero, &error));
        run_expecting(0, "touch -t %s cloud && cp -p cloud swap && mv swap saves/hero.save",
                      times[i]);
        one_Bank_edit(hero)->Coins = 30 + i;
        assert_status(svl_save(hero, &error), SVL_CONFLICT);
        run_expecting(0, "cmp cloud saves/hero.save");
        assert_ok(svl_reload(hero, &error));
        ck_assert_int_eq(one_Bank_get(hero)->Coins, 10 + i);
        assert_ok(svl_load(hero, NULL, SVL_COPY_CONFLICT, &error));
        ck_assert_int_eq(one_Bank_get(hero)->Coins, 30 + i);
        svl_abandon(hero);
    }
}

STORE_TEST(a_reload_keeps_pointers_and_backs_up_the_other_side_whole)
{
    svl_owner *const hero = join("hero");
    one_account *const purse = one_Purse_edit(hero);
    for (purse->Coins = 1; purse->Coins <= 3; purse->Coins++)
        assert_ok(svl_save(hero, &error));
    put_coins_behind_back("hero", 50);
    assert_ok(svl_reload(hero, &error));
    purse->Coins += 10;
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(stored_coins("hero", "", "Purse"), 13);
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Bank"), 50);
}

STORE_TEST(a_file_whose_other_root_rots_in_play_loses_nothing)
{
    options.backend = NULL;
    reopen(&one_schema);
    save_coins("hero", 1);
    svl_owner *const hero = join("hero");
    size_t size = 0;
    const char *const bytes = read_file("saves/hero.save", &size);
    char *const rotten = memcpy(svl_arena_allocate(&arena, size), bytes, size);
    rotten[size - 1] ^= 1;
    write_bytes("saves/hero.save", rotten, size);
    one_Purse_edit(hero)->Coins = 2;
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    assert_ok(svl_load(hero, NULL, SVL_COPY_CONFLICT, &error));
    ck_assert(one_Bank_get(hero)->Coins == 1 && one_Purse_get(hero)->Coins == 2);
    svl_abandon(hero);
}

static void rescue(void *user, const svl_event *event)
{
    svl_owner *late = NULL;
    hear(user, event);
    assert_status(svl_join(store, "late", &late, &error), SVL_INVALID);
    assert_ok(svl_save_as(event->owner, "rescued", &error));
}

STORE_TEST(closing_saves_every_owner_that_it_can)
{
    options.on_event = rescue;
    reopen(&one_schema);
    one_Bank_edit(join("first"))->Coins = 1;
    one_Bank_edit(join("second"))->Coins = 2;
    one_Settings_edit(store)->Volume = 3;
    fail_calls(SVL_MEMORY_CALL_WRITE, 0, 1);
    assert_status(svl_store_close(store, &error), SVL_IO);
    ck_assert(heard.failures[SVL_EVENT_LEAVE] == 1 && error.status == SVL_IO);
    store = open_store(&one_schema);
    ck_assert_int_eq(one_Bank_get(join("first"))->Coins, 1);
    ck_assert(!one_Bank_has(join("second")));
    ck_assert_int_eq(stored_coins("rescued", "", "Bank"), 2);
    ck_assert_int_eq(one_Settings_get(store)->Volume, 3);
}

void add_failure_tests(TCase *tests)
{
    ADD(a_full_disk_is_reported_each_time_and_loses_nothing);
    ADD(a_load_that_is_denied_makes_no_new_player);
    ADD(a_load_that_is_corrupt_makes_no_new_player);
    ADD(closing_ends_a_join_that_is_under_way);
    ADD(the_generation_before_a_damaged_one_can_be_restored);
    ADD(a_damaged_save_never_replaces_a_good_backup);
    ADD(damaged_global_roots_are_restored_without_a_schema);
    ADD(a_backup_that_fails_is_reported_and_made_good);
    ADD(a_commit_whose_reply_is_lost_is_no_conflict);
    ADD(a_change_that_was_stored_unawares_can_be_undone);
    ADD(a_stalled_server_cannot_overwrite_its_successor);
    ADD(ticking_keeps_a_lease_and_looking_takes_none);
    ADD(a_conflict_keeps_both_sides_until_the_game_chooses);
    ADD(a_save_that_is_deleted_or_damaged_in_play_is_a_conflict);
    ADD(a_cloud_sync_that_swaps_the_file_is_a_conflict_whatever_its_time);
    ADD(a_reload_keeps_pointers_and_backs_up_the_other_side_whole);
    ADD(a_file_whose_other_root_rots_in_play_loses_nothing);
    ADD(closing_saves_every_owner_that_it_can);
}
