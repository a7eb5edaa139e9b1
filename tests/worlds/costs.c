/* What passes between the store and its backend, and what the store holds, in bytes. */
#include "support/meter.h"
#include "world.h"

enum {
    CHUNKS = 600,
    TILES = 4000
};

/* The second save of a world makes its first backup. */
static void begin_with_large_world(int kind)
{
    begin(kind);
    build_world("hero", CHUNKS, TILES);
    for (int64_t ore = 1; ore <= 2; ore++) {
        svl_owner *const hero = join("hero");
        set_ore(hero, 1, ore);
        assert_ok(svl_leave(hero, &error));
    }
    traffic = (struct traffic){0};
}

START_TEST(joining_and_saving_cost_what_is_used)
{
    begin_with_large_world(_i);
    svl_owner *const hero = join("hero");
    ck_assert_uint_lt(traffic.bytes_read, 200);
    for (int64_t key = 1; key <= 20; key++)
        ck_assert_int_ne(ore_at(hero, key), ABSENT);
    for (int64_t key = 2; key <= 4; key++) {
        traffic = (struct traffic){0};
        set_ore(hero, key, 0);
        set_ore(hero, 20, 200);
        assert_ok(autosave(hero));
        ck_assert_uint_gt(traffic.bytes_written, TILES);
        ck_assert_uint_lt(traffic.bytes_written, 2 * TILES + 1000);
        ck_assert_uint_lt(traffic.bytes_read, TILES + 1000);
    }
    traffic = (struct traffic){0};
    assert_ok(svl_leave(hero, &error));
    ck_assert_uint_eq(traffic.bytes_written, 0);
    ck_assert_uint_lt(traffic.bytes_read, 200);
}
END_TEST

START_TEST(walking_and_copying_a_world_take_memory_for_a_part_of_it)
{
    static struct meter meter;
    begin_with_large_world(_i);
    meter = (struct meter){0};
    options.allocator = metered(&meter);
    start(&paged_schema);
    svl_owner *const hero = join("hero");
    for (int64_t key = 1; key <= CHUNKS; key++) {
        ck_assert_int_ne(ore_at(hero, key), ABSENT);
        ck_assert_int_eq(ore_at(hero, -key), ABSENT);
        assert_ok(paged_Chunks_unload(hero, key, &error));
    }
    ck_assert_uint_lt(meter.peak, (size_t)40 * TILES);
    assert_ok(svl_checkpoint(hero, "boss", &error));
    assert_ok(svl_save_as(hero, "quick", &error));
    assert_ok(svl_leave(hero, &error));
    assert_ok(svl_slot_restore(store, "hero", "boss", &error));
    assert_ok(svl_slot_copy(store, "hero", "quick", &error));
    ck_assert_uint_lt(meter.peak, CHUNKS * TILES / 2);
}
END_TEST

TCase *costs_case(void)
{
    TCase *const tests = play_case("costs");
    tcase_add_loop_test(tests, joining_and_saving_cost_what_is_used, 0, MEMORY);
    tcase_add_loop_test(tests, walking_and_copying_a_world_take_memory_for_a_part_of_it, 0, MEMORY);
    return tests;
}
