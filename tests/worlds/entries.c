/* Reaching, editing, unloading and listing the entries of a paged root. */
#include <savelore/json.h>

#include "world.h"

static int loads_heard;

static void count_load(void *user, const svl_event *event)
{
    ck_assert_int_eq(event->kind, SVL_EVENT_ENTRY);
    loads_heard++;
    if (user)
        *(svl_status *)user = event->error ? event->error->status : SVL_OK;
}

START_TEST(entries_are_found_by_the_next_start)
{
    begin(_i);
    build_world("hero", 3, 0);
    start(&paged_schema);
    svl_owner *const hero = join("hero");
    ck_assert_ptr_null(paged_Chunks_find(hero, 2));
    ck_assert_ptr_null(paged_Chunks_arena(hero, 2));
    ck_assert_int_eq(ore_at(hero, 2), 20);
    ck_assert_int_eq(paged_Chunks_find(hero, 2)->Ore, 20);
    ck_assert_int_eq(ore_at(hero, 4), ABSENT);
    ck_assert_str_eq(error.message, "Chunks[4]: there is no such entry");
    ck_assert_ptr_null(paged_Chunks_find(hero, 4));
    ck_assert_str_eq(world_of(hero), "0: 1=10 2=20 3=30");
    ck_assert_int_eq(svl_owner_age(hero), SVL_AGE_SAME);
}
END_TEST

START_TEST(the_keys_show_changes_that_are_not_saved_yet)
{
    begin(_i);
    build_world("hero", 3, 0);
    svl_owner *const hero = join("hero");
    set_ore(hero, 4, 40);
    set_ore(hero, 5, 50);
    assert_ok(paged_Chunks_unload(hero, 5, &error));
    assert_ok(paged_Chunks_remove(hero, 1, &error));
    assert_ok(paged_Chunks_remove(hero, 2, &error));
    assert_ok(paged_Chunks_set(hero, 2, &(paged_chunk){.Ore = 21}, &error));
    assert_ok(paged_Chunks_remove(hero, 9, &error));
    ck_assert_int_eq(ore_at(hero, 1), ABSENT);
    ck_assert_str_eq(world_of(hero), "0: 2=21 3=30 4=40 5=50");
    assert_world("hero", NULL, "0: 1=10 2=20 3=30");
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "0: 2=21 3=30 4=40 5=50");
}
END_TEST

START_TEST(an_unloaded_entry_is_saved_with_the_other_roots_and_not_before)
{
    begin(_i);
    build_world("hero", 1, 0);
    svl_owner *hero = join("hero");
    set_ore(hero, 1, 0);
    paged_Hero_edit(hero)->Gold = 10;
    assert_ok(paged_Chunks_unload(hero, 1, &error));
    ck_assert_ptr_null(paged_Chunks_find(hero, 1));
    ck_assert_int_eq(ore_at(hero, 1), 0);
    svl_abandon(hero);
    hero = join("hero");
    ck_assert_str_eq(world_of(hero), "0: 1=10");
    set_ore(hero, 1, 0);
    paged_Hero_edit(hero)->Gold = 10;
    assert_ok(paged_Chunks_unload(hero, 1, &error));
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "10: 1=0");
}
END_TEST

START_TEST(a_kept_pointer_misses_autosaves_but_no_change_is_lost)
{
    begin(_i);
    svl_owner *const hero = join("hero");
    paged_chunk *chunk = NULL;
    assert_ok(paged_Chunks_edit(hero, 1, &chunk, &error));
    assert_ok(autosave(hero));
    chunk->Ore = 1;
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "0: 1=0");
    assert_ok(svl_save(hero, &error));
    assert_world("hero", NULL, "0: 1=1");
    chunk->Ore = 2;
    assert_ok(paged_Chunks_unload(hero, 1, &error));
    assert_ok(paged_Chunks_edit(hero, 2, &chunk, &error));
    assert_ok(autosave(hero));
    chunk->Ore = 3;
    assert_ok(svl_leave_async(hero, NULL, NULL, &error));
    assert_status(paged_Chunks_edit(hero, 2, &chunk, &error), SVL_INVALID);
    assert_ok(svl_store_wait(store));
    assert_world("hero", NULL, "0: 1=2 2=3");
}
END_TEST

START_TEST(a_load_in_the_background_leaves_nothing_to_wait_for)
{
    begin(_i);
    options.no_threads = false;
    start(&paged_schema);
    build_world("hero", 2, 0);
    svl_owner *const hero = join("hero");
    loads_heard = 0;
    for (int64_t key = 1; key <= 4; key++)
        assert_ok(paged_Chunks_load_async(hero, key == 4 ? 1 : key, count_load, NULL, &error));
    ck_assert_ptr_null(paged_Chunks_find(hero, 1));
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(loads_heard, 4);
    const size_t calls = traffic.calls;
    ck_assert(ore_at(hero, 1) == 10 && ore_at(hero, 2) == 20 && ore_at(hero, 3) == ABSENT);
    set_ore(hero, 3, 30);
    assert_ok(paged_Chunks_load_async(hero, 3, count_load, NULL, &error));
    assert_ok(svl_store_wait(store));
    ck_assert(loads_heard == 5 && traffic.calls == calls);
}
END_TEST

START_TEST(a_load_in_the_background_never_undoes_a_later_change)
{
    begin(_i);
    build_world("hero", 4, 0);
    svl_owner *const hero = join("hero");
    for (int64_t key = 1; key <= 4; key++)
        assert_ok(paged_Chunks_load_async(hero, key, count_load, NULL, &error));
    assert_ok(paged_Chunks_set(hero, 1, &(paged_chunk){.Ore = 11}, &error));
    assert_ok(paged_Chunks_remove(hero, 2, &error));
    set_ore(hero, 3, 33);
    assert_ok(paged_Chunks_unload(hero, 3, &error));
    assert_ok(paged_Chunks_load_async(hero, 3, count_load, NULL, &error));
    assert_ok(paged_Chunks_unload(hero, 4, &error));
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(paged_Chunks_find(hero, 3)->Ore, 33);
    ck_assert_ptr_null(paged_Chunks_find(hero, 4));
    ck_assert_str_eq(world_of(hero), "0: 1=11 3=33 4=40");
}
END_TEST

START_TEST(a_load_in_the_background_outlives_its_owner)
{
    begin(_i);
    build_world("hero", 1, 0);
    svl_owner *const hero = join("hero");
    loads_heard = 0;
    assert_ok(paged_Chunks_load_async(hero, 1, count_load, NULL, &error));
    assert_ok(svl_reload(hero, &error));
    assert_ok(paged_Chunks_load_async(hero, 1, count_load, NULL, &error));
    assert_ok(svl_leave(hero, &error));
    quit();
    ck_assert_int_eq(loads_heard, 2);
}
END_TEST

START_TEST(the_limit_is_for_each_entry)
{
    static uint8_t tiles[9000];
    begin(_i);
    build_world("hero", 3, 8000);
    svl_owner *const hero = join("hero");
    const paged_chunk large = {.Tiles = {tiles, sizeof tiles, 0}};
    assert_status(paged_Chunks_set(hero, 1, &large, &error), SVL_TOO_LARGE);
    ck_assert_int_eq(ore_at(hero, 1), 10);
    paged_chunk *chunk = NULL;
    assert_ok(paged_Chunks_edit(hero, 2, &chunk, &error));
    assert_ok(paged_array_of_uint8_resize(&chunk->Tiles, 9000, paged_Chunks_arena(hero, 2)));
    set_ore(hero, 3, 0);
    assert_status(paged_Chunks_unload(hero, 2, &error), SVL_TOO_LARGE);
    assert_status(svl_save(hero, &error), SVL_TOO_LARGE);
    assert_contains(error.message, "Chunks[2]: ");
    ck_assert_str_eq(error.path, "Chunks[2].Tiles");
    assert_world("hero", NULL, "0: 1=10 2=20 3=30");
    chunk->Tiles.count = 1;
    assert_ok(autosave(hero));
    assert_world("hero", NULL, "0: 1=10 2=20 3=0");
}
END_TEST

START_TEST(the_global_roots_can_be_paged)
{
    begin(_i);
    const paged_tuple2_of_int_int key = {3, -4};
    assert_ok(paged_Zones_set(store, &key, 7, &error));
    start(&paged_schema);
    const int64_t *level = NULL;
    assert_ok(paged_Zones_get(store, &key, &level, &error));
    ck_assert_int_eq(*level, 7);
    const paged_chunk *chunk = NULL;
    assert_status(paged_Chunks_get(svl_store_globals(store), 1, &chunk, &error), SVL_INVALID);
}
END_TEST

START_TEST(entries_can_be_json)
{
    begin(_i);
    options.formats[0] = svl_json_format_2();
    options.format = "json";
    start(&paged_schema);
    build_world("hero", 2, 2);
    svl_saved saved;
    assert_ok(backend()->read(backend()->self, &(svl_address){"", "hero", ""}, "@Chunks[2]", &saved,
                              &arena, &error));
    ck_assert_int_eq(*(const char *)saved.blobs->data, '{');
    ck_assert_str_eq(world_of(join("hero")), "0: 1=10 2=20");
    assert_world("hero", NULL, "0: 1=10 2=20");
}
END_TEST

START_TEST(the_testing_modes_leave_the_world_alone)
{
    static const svl_mode modes[] = {SVL_MODE_OFF, SVL_MODE_NEW_USER, SVL_MODE_IMPORT};
    begin(_i);
    build_world("hero", 2, 0);
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        options.mode = modes[i];
        start(&paged_schema);
        svl_owner *const hero = join("hero");
        for (int64_t ore = 1; ore <= 3; ore++) {
            set_ore(hero, 2, ore);
            assert_ok(paged_Chunks_unload(hero, 2, &error));
            assert_ok(svl_checkpoint(hero, "boss", &error));
        }
        ck_assert_str_eq(world_of(hero), modes[i] == SVL_MODE_IMPORT ? "0: 1=10 2=3" : "0: 2=3");
    }
    options.mode = SVL_MODE_LIVE;
    start(&paged_schema);
    assert_world("hero", NULL, "0: 1=10 2=20");
    ck_assert_int_eq(heard.failures[SVL_EVENT_BACKUP], 0);
}
END_TEST

TCase *entries_case(void)
{
    TCase *const tests = play_case("entries");
    ADD(entries_are_found_by_the_next_start);
    ADD(the_keys_show_changes_that_are_not_saved_yet);
    ADD(an_unloaded_entry_is_saved_with_the_other_roots_and_not_before);
    ADD(a_kept_pointer_misses_autosaves_but_no_change_is_lost);
    ADD(a_load_in_the_background_leaves_nothing_to_wait_for);
    ADD(a_load_in_the_background_never_undoes_a_later_change);
    ADD(a_load_in_the_background_outlives_its_owner);
    ADD(the_limit_is_for_each_entry);
    ADD(the_global_roots_can_be_paged);
    ADD(entries_can_be_json);
    ADD(the_testing_modes_leave_the_world_alone);
    return tests;
}
