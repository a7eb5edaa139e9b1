/* Players pay each other at random, while saves fail, replies are lost, and owners come and go.
 * Whatever happens, the stored gold must add up, since a crash may come at any moment. */
#include "market.h"
#include "support/dice.h"

enum {
    PLAYERS = 6,
    GOLD = 100,
    STEPS = 600
};

static const char *const names[PLAYERS] = {"a", "b", "c", "d", "e", "f"};
static svl_owner *players[PLAYERS]; /* NULL unless it is joined, and not leaving */
static int trades;

static void take_owner(void *user, const svl_event *event)
{
    *(svl_owner **)user = event->owner;
}

static void count_trade(void *user, const svl_event *event)
{
    (void)user;
    trades += !event->error;
}

/* The entry is there so that some players have a paged save. */
static void trade(svl_owner *from, svl_owner *to, uint64_t dice)
{
    svl_owner *const pair[] = {from, to};
    paged_Hero_edit(from)->Gold -= 1 + (int64_t)(dice % 9);
    paged_Hero_edit(to)->Gold += 1 + (int64_t)(dice % 9);
    if (to == players[0] || to == players[1])
        assert_ok(paged_Chunks_set(to, (int64_t)(dice % 3), &(paged_chunk){.Ore = trades}, &error));
    if (dice / 9 % 4 == 0)
        trades += svl_save_together(pair, 2, NULL) == SVL_OK;
    else
        assert_ok(svl_save_together_async(pair, 2, count_trade, NULL, &error));
}

static void disturb(size_t player, uint64_t dice)
{
    const unsigned calls = SVL_MEMORY_CALL_WRITE | (dice / 8 % 2 ? SVL_MEMORY_CALL_READ : 0);
    if (dice % 8 > 0) {
        fail_calls(calls, 1 + dice / 16 % 4, dice / 64 % 2);
        return;
    }
    svl_store_wait(store);
    svl_memory_fail(&behind, NULL);
    touch_behind_back(names[player], 1);
}

static void take_step(uint64_t dice)
{
    const size_t player = dice % PLAYERS;
    svl_owner *const owner = players[player];
    svl_owner *const other = players[(player + 1 + dice / 8 % (PLAYERS - 1)) % PLAYERS];
    const uint64_t choice = (dice >> 16) % 16;
    if (!owner) {
        svl_join_async(store, names[player], take_owner, &players[player], NULL);
    } else if (choice < 6 && other) {
        trade(owner, other, dice >> 24);
    } else if (choice < 8) {
        assert_ok(svl_save_async(owner, NULL, NULL, NULL, &error));
    } else if (choice == 8) {
        players[player] = NULL;
        assert_ok(svl_leave_async(owner, take_owner, &players[player], &error));
    } else if (choice == 9) {
        players[player] = NULL;
        svl_abandon(owner);
    } else if (choice < 13) {
        svl_reload(owner, NULL);
    } else if (choice == 13) {
        disturb(player, dice >> 24);
    } else {
        svl_store_tick(store, 20);
    }
}

static void assert_gold_adds_up(int step)
{
    int64_t sum = 0;
    svl_memory_fail(&behind, NULL);
    for (size_t i = 0; i < PLAYERS; i++) {
        svl_arena arena = {0};
        svl_saved saved;
        paged_hero value;
        const svl_address address = {"", names[i], ""};
        assert_ok(behind.read(behind.self, &address, "Hero", &saved, &arena, &error));
        assert_ok(paged_hero_deserialize(&value, saved.blobs[0].data, saved.blobs[0].size, &arena,
                                         &error));
        sum += value.Gold;
        svl_arena_free(&arena);
    }
    ck_assert_msg(sum == (int64_t)PLAYERS * GOLD, "%ld gold at step %d", (long)sum, step);
}

START_TEST(no_gold_is_doubled_or_lost)
{
    choose(MEMORY);
    options.autosave = SVL_AUTOSAVE_TIMER;
    options.no_threads = _i % 3 == 0;
    if (_i % 3 == 1)
        overlap_in_memory();
    store = open_store(&paged_schema);
    for (size_t i = 0; i < PLAYERS; i++)
        players[i] = join_with(names[i], GOLD);
    for (int step = 0; step < STEPS; step++) {
        take_step(dice_mix((uint64_t)_i, (uint64_t)step));
        if (step % 10 == 9) {
            svl_store_wait(store);
            assert_gold_adds_up(step);
        }
    }
    svl_store_close(store, NULL);
    store = NULL;
    assert_gold_adds_up(STEPS);
    ck_assert_int_gt(trades, 5);
    end();
}
END_TEST

TCase *random_trades_case(void)
{
    TCase *const tests = places_case("random_trades");
    tcase_add_loop_test(tests, no_gold_is_doubled_or_lost, 0, 18);
    return tests;
}
