/* Damaged entries, a backend that fails, and memory that runs out. */
#include "support/meter.h"
#include "world.h"

START_TEST(a_failed_read_names_the_entry_and_is_no_missing_one)
{
    begin(_i);
    build_world("hero", 1, 0);
    svl_owner *const hero = join("hero");
    paged_chunk *chunk = NULL;
    traffic = (struct traffic){.fail_at = 1, .fail_for = 1};
    assert_status(paged_Chunks_edit(hero, 1, &chunk, &error), SVL_IO);
    ck_assert_str_eq(error.message, "Chunks[1]: the disk is gone");
    ck_assert_str_eq(error.path, "Chunks[1]");
    assert_ok(paged_Chunks_load_async(hero, 1, NULL, NULL, &error));
    assert_status(svl_store_wait(store), SVL_IO);
    ck_assert_int_eq(heard.failures[SVL_EVENT_ENTRY], 1);
    ck_assert_str_eq(heard.error.path, "Chunks[1]");
    assert_ok(svl_save(hero, &error));
    ck_assert_int_eq(ore_at(hero, 1), 10);
}
END_TEST

START_TEST(a_damaged_entry_stops_neither_the_game_nor_its_saves_and_reaches_no_copy)
{
    begin(_i);
    build_world("hero", 3, 0);
    svl_owner *hero = join("hero");
    set_ore(hero, 2, 22);
    assert_ok(svl_leave(hero, &error));
    damage(_i, "", "@Chunks[2]");

    hero = join("hero");
    paged_chunk *chunk = NULL;
    assert_status(paged_Chunks_edit(hero, 2, &chunk, &error), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Chunks[2]");
    for (int64_t ore = 11; ore <= 12; ore++) {
        set_ore(hero, 1, ore);
        assert_ok(svl_save(hero, &error));
        assert_status(svl_store_wait(store), SVL_DAMAGED);
        assert_contains(heard.error.message, "Chunks[2]");
    }
    ck_assert_int_eq(heard.failures[SVL_EVENT_BACKUP], 2);
    ck_assert_str_eq(world_of(hero), "0: 1=12 2=-2 3=30");
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=10 2=20 3=30");
    assert_world("hero", NULL, "0: 1=12 2=-2 3=30");
    assert_status(svl_save_as(hero, "quick", &error), SVL_DAMAGED);
    assert_status(svl_checkpoint(hero, "boss", &error), SVL_DAMAGED);
    assert_status(svl_slot_copy(store, "hero", "twin", &error), SVL_DAMAGED);
    assert_contains(error.message, "Chunks[2]");

    assert_ok(paged_Chunks_set(hero, 2, &(paged_chunk){.Ore = 20}, &error));
    assert_ok(svl_save(hero, &error));
    set_ore(hero, 3, 33);
    assert_ok(svl_save(hero, &error));
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=12 2=20 3=30");
}
END_TEST

START_TEST(a_restore_refuses_a_damaged_entry_and_keeps_one_that_it_replaces)
{
    begin(_i);
    build_world("hero", 2, 0);
    svl_owner *const hero = join("hero");
    assert_ok(svl_checkpoint(hero, "boss", &error));
    set_ore(hero, 1, 11);
    assert_ok(svl_leave(hero, &error));
    damage(_i, "boss", "@Chunks[2]");
    assert_status(svl_slot_restore(store, "hero", "boss", &error), SVL_DAMAGED);
    damage(_i, "", "@Chunks[2]");
    assert_ok(svl_slot_restore(store, "hero", NULL, &error));
    assert_world("hero", NULL, "0: 1=10 2=20");
    svl_saved kept;
    assert_ok(backend()->read(backend()->self, &(svl_address){"", "hero", SVL_COPY_DAMAGED},
                              "@Chunks[1]", &kept, &arena, &error));
    ck_assert_uint_eq(kept.count, 1);
}
END_TEST

START_TEST(setting_a_loaded_entry_to_its_own_value_mends_it)
{
    begin(_i);
    build_world("hero", 1, 0);
    svl_owner *const hero = join("hero");
    ck_assert_int_eq(ore_at(hero, 1), 10);
    damage(_i, "", "@Chunks[1]");
    assert_ok(paged_Chunks_set(hero, 1, paged_Chunks_find(hero, 1), &error));
    assert_ok(svl_leave(hero, &error));
    assert_world("hero", NULL, "0: 1=10");
}
END_TEST

START_TEST(a_damaged_entry_that_is_loaded_stays_lost_and_out_of_the_backup)
{
    begin(_i);
    build_world("hero", 2, 0);
    svl_owner *hero = join("hero");
    assert_ok(svl_checkpoint(hero, "boss", &error));
    damage(_i, "boss", "@Chunks[2]");
    assert_ok(svl_load(hero, NULL, "boss", &error));
    ck_assert_int_eq(ore_at(hero, 2), DAMAGED);
    assert_status(svl_save_as(hero, "quick", &error), SVL_DAMAGED);
    assert_ok(svl_leave(hero, &error));
    hero = join("hero");
    ck_assert_int_eq(ore_at(hero, 2), DAMAGED);
    assert_contains(error.message, "Chunks[2]: the entry was lost");
    set_ore(hero, 1, 11);
    assert_ok(svl_save(hero, &error));
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=10 2=20");
}
END_TEST

START_TEST(entries_whose_marker_is_gone_fail_the_join)
{
    begin(_i);
    build_world("hero", 1, 0);
    const svl_address address = {"", "hero", ""};
    svl_commit commit = {.expected = &commit.saved.head.id};
    assert_ok(backend()->read(backend()->self, &address, "Chunks", &commit.saved, &arena, &error));
    commit.saved.blobs = &(svl_blob){"Chunks", NULL, 0};
    assert_ok(backend()->write(backend()->self, &address, &commit, &error));
    svl_owner *hero = NULL;
    assert_status(svl_join(store, "hero", &hero, &error), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Chunks");
}
END_TEST

START_TEST(any_damage_to_the_marker_fails_the_join)
{
    begin(MEMORY);
    build_world("hero", 1, 0);
    const svl_address address = {"", "hero", ""};
    svl_commit commit = {.expected = &commit.saved.head.id};
    assert_ok(backend()->read(backend()->self, &address, "Chunks", &commit.saved, &arena, &error));
    uint8_t *const bytes = (uint8_t *)commit.saved.blobs->data;
    for (size_t bit = 0; bit < 8 * commit.saved.blobs->size; bit++) {
        svl_owner *hero = NULL;
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_ok(backend()->write(backend()->self, &address, &commit, &error));
        assert_status(svl_join(store, "hero", &hero, &error), SVL_DAMAGED);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}
END_TEST

/* ---- Each allocation fails in turn, and the step that needed it is tried again. ---- */

static bool lacks_memory(svl_status status)
{
    ck_assert_msg(status == SVL_OK || status == SVL_NO_MEMORY, "%s", error.message);
    return status != SVL_OK;
}

#define INSIST(call) while (lacks_memory(call))

static void play_sparingly(void)
{
    svl_owner *hero = NULL;
    paged_chunk *chunk = NULL;
    int64_t *keys = NULL;
    size_t count = 0;
    INSIST(svl_store_open(&store, &paged_schema, &options, &error));
    INSIST(svl_join(store, "hero", &hero, &error));
    INSIST(svl_save(hero, &error));
    INSIST(paged_Chunks_edit(hero, 1, &chunk, &error));
    chunk->Ore = 11;
    INSIST(paged_Chunks_unload(hero, 1, &error));
    INSIST(paged_Chunks_load_async(hero, 2, NULL, NULL, &error));
    lacks_memory(svl_store_wait(store));
    INSIST(paged_Chunks_remove(hero, 2, &error));
    INSIST(paged_Chunks_set(hero, 4, &(paged_chunk){.Ore = 40}, &error));
    INSIST(paged_Chunks_keys(hero, &keys, &count, &arena, &error));
    ck_assert_uint_eq(count, 3);
    lacks_memory(autosave(hero));
    INSIST(svl_checkpoint(hero, "boss", &error));
    INSIST(svl_save_as(hero, "quick", &error));
    INSIST(paged_Chunks_remove(hero, 3, &error));
    INSIST(svl_load(hero, "quick", NULL, &error));
    INSIST(svl_leave(hero, &error));
    lacks_memory(svl_store_close(store, &error));
    store = NULL;
}

START_TEST(each_allocation_may_fail)
{
    begin(MEMORY);
    struct meter meter = {0};
    for (size_t failing = 1; failing <= meter.calls + 1; failing++) {
        start(&flat_schema);
        svl_slot_delete(store, "hero", NULL, NULL);
        svl_slot_delete(store, "quick", NULL, NULL);
        svl_owner *const hero = join("hero");
        for (int64_t key = 1; key <= 3; key++)
            assert_ok(flat_map_of_int_to_chunk_set(flat_Chunks_edit(hero), key,
                                                   &(flat_chunk){.Ore = 10 * key},
                                                   flat_Chunks_arena(hero)));
        quit();
        meter = (struct meter){.fail_at = failing};
        options.allocator = metered(&meter);
        play_sparingly();
        ck_assert_uint_eq(meter.held, 0);
        options.allocator = (svl_allocator){0};
        start(&paged_schema);
        assert_world("hero", NULL, "0: 1=11 3=30 4=40");
        assert_world("hero", "boss", "0: 1=11 3=30 4=40");
    }
    ck_assert_uint_gt(meter.calls, 100);
}
END_TEST

TCase *failures_case(void)
{
    TCase *const tests = play_case("failures");
    ADD(a_failed_read_names_the_entry_and_is_no_missing_one);
    ADD(a_damaged_entry_stops_neither_the_game_nor_its_saves_and_reaches_no_copy);
    ADD(a_restore_refuses_a_damaged_entry_and_keeps_one_that_it_replaces);
    ADD(setting_a_loaded_entry_to_its_own_value_mends_it);
    ADD(a_damaged_entry_that_is_loaded_stays_lost_and_out_of_the_backup);
    ADD(entries_whose_marker_is_gone_fail_the_join);
    tcase_add_test(tests, any_damage_to_the_marker_fails_the_join);
    tcase_add_test(tests, each_allocation_may_fail);
    return tests;
}
