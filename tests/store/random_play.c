/* Seeded play with random faults. Every edit gives the roots a new state that names itself, so any
 * stored save can be told from a mixture of two. */
#include "rig.h"

static struct {
    uint64_t random;
    svl_owner *hero;
    int64_t turn;
    int64_t acknowledged; /* the newest turn that a save reported as stored */
} game;

static unsigned pick(unsigned count)
{
    game.random = game.random * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(game.random >> 33) % count;
}

/* The Purse changes at every third turn, and is sometimes gone. */
static int64_t purse_at(int64_t turn)
{
    return turn / 3 % 2 == 0 ? -1 : turn / 3;
}

static void play_turn(void)
{
    one_Bank_edit(game.hero)->Coins = ++game.turn;
    if (purse_at(game.turn) < 0)
        assert_ok(one_Purse_clear(game.hero));
    else
        one_Purse_edit(game.hero)->Coins = purse_at(game.turn);
}

static int64_t stored_turn(const char *slot, const char *copy)
{
    const int64_t turn = stored_coins(slot, copy, "Bank");
    ck_assert_int_eq(stored_coins(slot, copy, "Purse"), purse_at(turn));
    return turn;
}

static void check_stored(void)
{
    svl_store_wait(store);
    stop_failing();
    ck_assert_int_ge(stored_turn("hero", ""), game.acknowledged);
    ck_assert_int_le(stored_turn("hero", SVL_COPY_PREVIOUS), stored_turn("hero", ""));
    stored_turn("quick", "");
    stored_turn("auto1", SVL_COPY_PREVIOUS);
    svl_arena_reset(&arena);
}

static void note_save(svl_status status)
{
    ck_assert_msg(status == SVL_OK || status == SVL_IO, "%s", error.message);
    if (status == SVL_OK)
        game.acknowledged = game.turn;
}

static void rejoin(void)
{
    check_stored();
    if (pick(2))
        svl_abandon(game.hero);
    else
        assert_ok(svl_leave(game.hero, &error));
    game.hero = join("hero");
    game.turn = one_Bank_get(game.hero)->Coins;
    assert_ok(svl_autosave_rotate(game.hero, "auto", 2, &error));
}

static void take_step(void)
{
    const unsigned calls =
        pick(2) ? SVL_MEMORY_CALL_WRITE : SVL_MEMORY_CALL_WRITE | SVL_MEMORY_CALL_READ;
    const unsigned skip = pick(3);
    const unsigned count = pick(5);
    switch (pick(12)) {
    case 0:
        svl_memory_fail(&memory, &(svl_memory_fault){calls, skip, count, SVL_IO, pick(2), false});
        break;
    case 1:
        note_save(svl_save(game.hero, &error));
        break;
    case 2:
        assert_ok(svl_save_async(game.hero, pick(2) ? "quick" : NULL, NULL, NULL, &error));
        break;
    case 3:
    case 4:
        ck_assert(svl_store_tick(store, 20) != SVL_CONFLICT);
        break;
    case 5:
        check_stored();
        break;
    case 6:
        if (count == 0)
            rejoin();
        break;
    default:
        play_turn();
    }
}

STORE_TEST(every_stored_save_is_whole_and_none_that_was_acknowledged_is_lost)
{
    game.random = 1;
    game.turn = 0;
    game.acknowledged = -1;
    game.hero = join("hero");
    for (int step = 0; step < 5000; step++)
        take_step();
    check_stored();
    note_save(svl_leave(game.hero, &error));
    ck_assert_int_eq(stored_turn("hero", ""), game.turn);
    ck_assert(heard.failures[SVL_EVENT_SAVE] > 20 && heard.failures[SVL_EVENT_BACKUP] > 0);
    assert_lacks(listed("hero"), SVL_COPY_CONFLICT);
}

void add_random_tests(TCase *tests)
{
    ADD(every_stored_save_is_whole_and_none_that_was_acknowledged_is_lost);
}
