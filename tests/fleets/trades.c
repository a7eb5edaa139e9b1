/* Saving several owners in one commit, and what becomes of them when that fails. */
#include "backends/relay.h"
#include "market.h"
#include "one.h"

static const enum kind kinds[] = {MEMORY, SQLITE, POSTGRES};

static svl_owner *pair[2];

static void meet(void)
{
    pair[0] = join_with("ada", 10);
    pair[1] = join_with("bob", 20);
}

static void pay(svl_owner *from, svl_owner *to, int64_t gold)
{
    paged_Hero_edit(from)->Gold -= gold;
    paged_Hero_edit(to)->Gold += gold;
}

static void assert_stored(int64_t ada, int64_t bob)
{
    ck_assert_int_eq(stored_gold("ada", ""), ada);
    ck_assert_int_eq(stored_gold("bob", ""), bob);
}

START_TEST(a_trade_stores_roots_and_entries_and_keeps_backups)
{
    const paged_chunk *found = NULL;
    begin(kinds[_i]);
    meet();
    assert_ok(paged_Chunks_set(pair[0], 7, &(paged_chunk){.Ore = 3}, &error));
    assert_ok(svl_save(pair[0], &error));
    pay(pair[1], pair[0], 5);
    assert_ok(paged_Chunks_remove(pair[0], 7, &error));
    assert_ok(paged_Chunks_set(pair[1], 7, &(paged_chunk){.Ore = 3}, &error));
    assert_ok(svl_save_together_async(pair, 2, NULL, NULL, &error));
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(heard.successes[SVL_EVENT_SAVE], 1);
    assert_stored(15, 15);
    ck_assert(stored_gold("ada", "@previous") == 10 && stored_gold("bob", "@previous") == 20);
    svl_abandon(pair[0]);
    svl_abandon(pair[1]);
    assert_status(paged_Chunks_get(join("ada"), 7, &found, &error), SVL_NOT_FOUND);
    assert_ok(paged_Chunks_get(join("bob"), 7, &found, &error));
    ck_assert_int_eq(found->Ore, 3);
    end();
}
END_TEST

START_TEST(the_global_roots_can_trade_and_an_owner_can_be_named_twice)
{
    const int64_t *found = NULL;
    const paged_tuple2_of_int_int zone = {1, 2};
    begin(kinds[_i]);
    svl_owner *const ada = join_with("ada", 10);
    paged_Hero_edit(ada)->Gold = 4;
    assert_ok(paged_Zones_set(store, &zone, 6, &error));
    assert_ok(svl_save_together((svl_owner *[]){ada, svl_store_globals(store), ada}, 3, &error));
    svl_store *const second = open_store(&paged_schema);
    assert_ok(paged_Zones_get(second, &zone, &found, &error));
    ck_assert(*found == 6 && stored_gold("ada", "") == 4);
    assert_ok(svl_store_close(second, &error));
    end();
}
END_TEST

/* The new player has no save, which in any other conflict would make room for the game's side. */
START_TEST(a_conflict_of_one_is_a_conflict_of_all)
{
    begin(kinds[_i]);
    meet();
    svl_owner *const three[] = {pair[0], join("new"), pair[1]};
    touch_behind_back("bob", 1);
    pay(pair[1], three[0], 5);
    pay(pair[1], three[1], 1);
    assert_status(svl_save_together(three, 3, &error), SVL_CONFLICT);
    assert_contains(error.message, "a trade of 'ada' could not be saved");
    for (size_t i = 0; i < 3; i++)
        assert_status(svl_save(three[i], &error), SVL_CONFLICT);
    assert_stored(10, 20);
    ck_assert_int_eq(stored_gold("new", ""), -1);
    for (size_t i = 0; i < 3; i++)
        assert_ok(svl_reload(three[i], &error));
    ck_assert_int_eq(paged_Hero_get(pair[0])->Gold, 10);
    assert_ok(svl_load(pair[0], NULL, SVL_COPY_CONFLICT, &error));
    ck_assert_int_eq(paged_Hero_get(pair[0])->Gold, 15);
    end();
    ck_assert(heard.failures[SVL_EVENT_LEAVE] == 0 && heard.failures[SVL_EVENT_MISSING] == 0);
}
END_TEST

START_TEST(an_owner_that_is_lost_takes_the_trade_with_it)
{
    svl_owner *taken = NULL;
    begin(MEMORY);
    meet();
    svl_store *const second = open_store(&paged_schema);
    svl_memory_advance(&behind, 31);
    assert_ok(svl_join(second, "bob", &taken, &error));
    pay(pair[1], pair[0], 5);
    assert_status(svl_save_together(pair, 2, &error), SVL_BUSY);
    assert_status(svl_leave(pair[0], &error), SVL_BUSY);
    svl_abandon(pair[1]);
    assert_status(svl_leave(pair[0], &error), SVL_CONFLICT);
    assert_stored(10, 20);
    assert_ok(svl_reload(pair[0], &error));
    assert_ok(svl_store_close(second, &error));
    end();
}
END_TEST

START_TEST(a_new_player_is_never_left_with_only_half_a_trade)
{
    begin(MEMORY);
    pair[0] = join("ada");
    pair[1] = join_with("bob", 20);
    svl_memory_advance(&behind, 31);
    assert_ok(lease_as(&behind, &(svl_address){"", "ada", ""}, 7, 1));
    pay(pair[1], pair[0], 5);
    assert_status(svl_save_together(pair, 2, &error), SVL_BUSY);
    svl_abandon(pair[1]);
    assert_status(svl_save(pair[0], &error), SVL_BUSY);
    svl_abandon(pair[0]);
    svl_memory_advance(&behind, 2);
    join("ada");
    end();
    ck_assert_int_eq(heard.failures[SVL_EVENT_MISSING], 0);
}
END_TEST

START_TEST(loading_an_owner_again_ends_its_failed_trade)
{
    begin(MEMORY);
    meet();
    fail_calls(SVL_MEMORY_CALL_WRITE, 1, false);
    pay(pair[1], pair[0], 5);
    assert_status(svl_save_together(pair, 2, &error), SVL_IO);
    assert_ok(_i ? svl_reload(pair[1], &error) : svl_load(pair[1], NULL, NULL, &error));
    assert_ok(svl_save(pair[1], &error));
    assert_status(svl_save(pair[0], &error), SVL_CONFLICT);
    assert_stored(10, 20);
    assert_ok(svl_reload(pair[0], &error));
    end();
}
END_TEST

START_TEST(abandoning_an_owner_does_not_stop_a_trade_that_was_started)
{
    begin(kinds[_i]);
    meet();
    pay(pair[1], pair[0], 5);
    assert_ok(svl_save_together_async(pair, 2, NULL, NULL, &error));
    svl_abandon(pair[1]);
    paged_Hero_edit(pair[0])->Gold += 100;
    assert_ok(svl_leave(pair[0], &error));
    assert_stored(115, 15);
    end();
}
END_TEST

/* With a lost reply, the trade is stored though it has failed. */
START_TEST(after_a_failure_any_save_finishes_the_trade)
{
    begin(MEMORY);
    meet();
    svl_owner *const cat = join_with("cat", 30);
    fail_calls(SVL_MEMORY_CALL_WRITE | SVL_MEMORY_CALL_READ, 0, _i);
    pay(pair[1], pair[0], 5);
    assert_status(svl_save_together(pair, 2, &error), SVL_IO);
    pay(cat, pair[1], 1);
    assert_status(svl_save_together((svl_owner *[]){cat, pair[1]}, 2, &error), SVL_IO);
    svl_memory_fail(&behind, NULL);
    assert_stored(_i ? 15 : 10, _i ? 15 : 20);
    svl_autosave_now(pair[0]);
    assert_ok(pass(0));
    assert_stored(15, 16);
    ck_assert_int_eq(stored_gold("cat", ""), 29);

    /* They are no longer tied. */
    paged_Hero_edit(cat)->Gold = 0;
    assert_ok(svl_leave(pair[1], &error));
    ck_assert_int_eq(stored_gold("cat", ""), 29);
    end();
}
END_TEST

/* The second trade is already waiting when the first fails. */
START_TEST(a_trade_is_not_stored_without_the_one_before)
{
    begin(MEMORY);
    meet();
    svl_owner *const next[] = {join_with("cat", 30), pair[1]};
    fail_calls(SVL_MEMORY_CALL_WRITE, 1, false);
    pay(pair[0], pair[1], 5);
    assert_ok(svl_save_together_async(pair, 2, NULL, NULL, &error));
    pay(next[1], next[0], 25);
    assert_ok(svl_save_together_async(next, 2, NULL, NULL, &error));
    assert_status(svl_store_wait(store), SVL_IO);
    assert_contains(heard.error.message, "an earlier trade has not been stored");
    assert_stored(10, 20);
    assert_ok(svl_save_async(next[0], NULL, NULL, NULL, &error));
    assert_ok(svl_store_wait(store));
    assert_stored(5, 0);
    ck_assert(stored_gold("cat", "") == 55 && svl_store_stats(store)->unsaved_seconds == 0);
    end();
}
END_TEST

START_TEST(a_busy_trader_saves_only_the_owners_of_each_trade)
{
    begin(MEMORY);
    svl_owner *const shop = join("shop");
    svl_owner *buyers[20];
    for (int i = 0; i < 20; i++)
        buyers[i] = join((char[]){(char)('a' + i), '\0'});
    svl_memory_fail(&behind, &(svl_memory_fault){.calls = SVL_MEMORY_CALL_WRITE, .block = true});
    for (int i = 0; i < 20; i++) {
        pay(buyers[i], shop, 1);
        assert_ok(svl_save_together_async((svl_owner *[]){buyers[i], shop}, 2, NULL, NULL, &error));
        paged_Hero_edit(buyers[0])->Gold = 100 + i;
    }
    svl_memory_fail(&behind, NULL);
    assert_ok(svl_store_wait(store));
    ck_assert(stored_gold("shop", "") == 20 && svl_store_stats(store)->saves == 40);
    ck_assert_int_eq(paged_Hero_get(buyers[0])->Gold, 119);
    ck_assert_int_eq(stored_gold("a", "@previous"), -1);
    end();
}
END_TEST

/* No event is delivered meanwhile, so each owner has all the ties at once. */
START_TEST(a_payout_of_thousands_of_waiting_trades_is_stored)
{
    begin(MEMORY);
    meet();
    for (int i = 0; i < 2000; i++) {
        pay(pair[0], pair[1], 1);
        assert_ok(svl_save_together_async(pair, 2, NULL, NULL, &error));
    }
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(heard.successes[SVL_EVENT_SAVE], 2000);
    assert_stored(10 - 2000, 20 + 2000);
    end();
}
END_TEST

/* The first trade's event has not been delivered when the second fails. */
START_TEST(a_stored_trade_passes_on_no_failure)
{
    begin(MEMORY);
    meet();
    svl_owner *const next[] = {join_with("cat", 30), pair[1]};
    svl_owner *const last[] = {join_with("dan", 40), pair[0]};
    pay(pair[0], pair[1], 5);
    assert_ok(svl_save_together_async(pair, 2, NULL, NULL, &error));
    assert_ok(svl_save(last[0], &error));
    fail_calls(SVL_MEMORY_CALL_WRITE, 1, false);
    assert_status(svl_save_together(next, 2, &error), SVL_IO);
    svl_abandon(next[0]);
    pay(last[0], last[1], 1);
    assert_ok(_i ? svl_save_together(last, 2, &error)
                 : svl_save_together_async(last, 2, NULL, NULL, &error));
    assert_ok(svl_store_wait(store));
    assert_stored(6, 25);
    assert_ok(svl_reload(pair[1], &error));
    end();
}
END_TEST

START_TEST(a_misuse_does_not_fail_a_trade_that_is_stored)
{
    begin(MEMORY);
    meet();
    one_Bank_edit(pair[0])->Coins = 1;
    pay(pair[1], pair[0], 5);
    assert_ok(svl_save_together(pair, 2, &error));
    assert_status(svl_save(pair[0], &error), SVL_INVALID);
    assert_stored(15, 15);
    end();
}
END_TEST

START_TEST(an_oversized_owner_holds_up_only_its_own_trade)
{
    static uint8_t tiles[9000];
    paged_chunk *chunk = NULL;
    begin(MEMORY);
    meet();
    assert_ok(paged_Chunks_edit(pair[1], 1, &chunk, &error));
    chunk->Tiles = (paged_array_of_uint8){tiles, sizeof tiles, 0};
    pay(pair[1], pair[0], 5);
    assert_status(svl_save_together_async(pair, 2, NULL, NULL, &error), SVL_TOO_LARGE);
    assert_contains(error.message, "cannot save 'bob' for its trade");
    assert_status(svl_save(pair[0], &error), SVL_TOO_LARGE);
    join_with("cat", 30);
    assert_stored(10, 20);
    chunk->Tiles.count = 1;
    assert_ok(svl_save(pair[0], &error));
    assert_stored(15, 15);
    end();
}
END_TEST

START_TEST(a_trade_that_is_cut_off_lands_whole)
{
    static const enum mishap mishaps[] = {LOSE_REQUEST, LOSE_REPLY, DELAY_REQUEST};
    begin(POSTGRES);
    meet();
    assert_ok(svl_store_close(store, &error));
    options.location = relay_start(mishaps[_i], "INSERT INTO savelore_roots", 2);
    store = open_store(&paged_schema);
    pair[0] = join("ada");
    pair[1] = join("bob");
    pay(pair[1], pair[0], 5);
    assert_ok(svl_save_together_async(pair, 2, NULL, NULL, &error));
    assert_ok(svl_store_wait(store));
    assert_stored(15, 15);
    ck_assert_int_eq(stored_gold("ada", "@previous"), 10);
    end();
    relay_finish();
}
END_TEST

START_TEST(what_cannot_be_a_trade_is_refused)
{
    begin(FILES);
    meet();
    svl_store *const second = open_store(&paged_schema);
    assert_status(svl_save_together(pair, 2, &error), SVL_INVALID);
    assert_contains(error.message, "cannot save several owners in one commit");
    assert_status(svl_save_together(pair, 0, &error), SVL_INVALID);
    assert_status(svl_save_together((svl_owner *[]){pair[0], join(NULL)}, 2, &error), SVL_INVALID);
    assert_contains(error.message, "temporary");
    assert_status(svl_save_together((svl_owner *[]){pair[0], svl_store_globals(second)}, 2, &error),
                  SVL_INVALID);
    assert_contains(error.message, "one store");
    assert_ok(svl_store_close(second, &error));
    end();
}
END_TEST

START_TEST(a_trade_has_at_most_256_owners)
{
    svl_owner *owners[257];
    begin(MEMORY);
    for (int i = 0; i < 257; i++)
        owners[i] = join((char[]){(char)('a' + i / 26), (char)('a' + i % 26), '\0'});
    assert_status(svl_save_together(owners, 257, &error), SVL_INVALID);
    assert_ok(svl_save_together(owners, 256, &error));
    end();
}
END_TEST

/* Deleting a save in the mode `import` leaves a marker in its place. */
START_TEST(the_testing_modes_take_trades)
{
    begin(FILES);
    meet();
    assert_ok(svl_store_close(store, &error));
    options.mode = (svl_mode)_i;
    store = open_store(&paged_schema);
    svl_slot_delete(store, "bob", NULL, NULL);
    pair[0] = join("ada");
    pair[1] = join("bob");
    pay(pair[0], pair[1], 5);
    assert_ok(svl_save_together(pair, 2, &error));
    assert_ok(svl_reload(pair[1], &error));
    ck_assert_int_eq(paged_Hero_get(pair[1])->Gold, _i == SVL_MODE_OFF ? 0 : 5);
    assert_stored(10, 20);
    end();
}
END_TEST

TCase *trades_case(void)
{
    TCase *const tests = places_case("trades");
    tcase_add_loop_test(tests, a_trade_stores_roots_and_entries_and_keeps_backups, 0, 3);
    tcase_add_loop_test(tests, the_global_roots_can_trade_and_an_owner_can_be_named_twice, 0, 3);
    tcase_add_loop_test(tests, a_conflict_of_one_is_a_conflict_of_all, 0, 3);
    tcase_add_test(tests, an_owner_that_is_lost_takes_the_trade_with_it);
    tcase_add_test(tests, a_new_player_is_never_left_with_only_half_a_trade);
    tcase_add_loop_test(tests, loading_an_owner_again_ends_its_failed_trade, 0, 2);
    tcase_add_loop_test(tests, abandoning_an_owner_does_not_stop_a_trade_that_was_started, 0, 3);
    tcase_add_loop_test(tests, after_a_failure_any_save_finishes_the_trade, 0, 2);
    tcase_add_test(tests, a_trade_is_not_stored_without_the_one_before);
    tcase_add_test(tests, a_busy_trader_saves_only_the_owners_of_each_trade);
    tcase_add_test(tests, a_payout_of_thousands_of_waiting_trades_is_stored);
    tcase_add_loop_test(tests, a_stored_trade_passes_on_no_failure, 0, 2);
    tcase_add_test(tests, a_misuse_does_not_fail_a_trade_that_is_stored);
    tcase_add_test(tests, an_oversized_owner_holds_up_only_its_own_trade);
    tcase_add_loop_test(tests, a_trade_that_is_cut_off_lands_whole, 0, 3);
    tcase_add_test(tests, what_cannot_be_a_trade_is_refused);
    tcase_add_test(tests, a_trade_has_at_most_256_owners);
    tcase_add_loop_test(tests, the_testing_modes_take_trades, SVL_MODE_OFF, SVL_MODE_IMPORT + 1);
    return tests;
}
