/* An ordinary root of some megabytes on files. Its draft is encoded in the memory of its stored
 * record, so the committer has to do without those bytes. `_i` is whether it is compressed. */
#include <savelore/zstd.h>

#include "support/meter.h"
#include "world.h"

enum {
    TILES = 3 << 20
};

static struct meter meter;

static flat_chunk *edit_chunk(svl_owner *owner)
{
    flat_chunk *chunk = NULL;
    assert_ok(
        flat_map_of_int_to_chunk_add(flat_Chunks_edit(owner), 1, &chunk, flat_Chunks_arena(owner)));
    return chunk;
}

static int64_t ore_in(const char *slot, const char *copy)
{
    svl_owner *const looker = join(NULL);
    assert_ok(svl_load(looker, slot, copy, &error));
    const flat_chunk *const chunk = edit_chunk(looker);
    const int64_t ore = chunk->Ore;
    ck_assert_uint_eq(chunk->Tiles.count, TILES);
    svl_abandon(looker);
    return ore;
}

static svl_owner *begin_with_large_root(bool compresses)
{
    begin(FILES);
    options.formats[0] = svl_zstd_format();
    options.compression = compresses ? "zstd" : "none";
    start(&flat_schema);
    svl_owner *const hero = join("hero");
    assert_ok(flat_array_of_uint8_resize(&edit_chunk(hero)->Tiles, TILES, flat_Chunks_arena(hero)));
    meter = (struct meter){0};
    options.allocator = metered(&meter);
    start(&flat_schema);
    traffic = (struct traffic){0};
    return join("hero");
}

START_TEST(it_is_in_memory_once_beside_its_value_and_is_written_only_if_it_changed)
{
    svl_owner *const hero = begin_with_large_root(_i);
    flat_chunk *const chunk = edit_chunk(hero);
    const size_t joined = meter.peak = meter.held;
    assert_ok(autosave(hero));
    assert_ok(svl_save(hero, &error));
    ck_assert_uint_eq(traffic.bytes_written, 0);
    /* Compressing takes room for the worst case, and gives it back. */
    const size_t most = joined + TILES / 2 + (_i ? 3 * TILES / 2 : 0);
    for (int64_t ore = 1; ore <= 3; ore++) {
        chunk->Ore = ore;
        assert_ok(ore == 2 ? svl_save_async(hero, NULL, NULL, NULL, &error) : autosave(hero));
        assert_ok(svl_store_wait(store));
    }
    ck_assert_uint_lt(meter.peak, most);
    ck_assert(ore_in("hero", NULL) == 3 && ore_in("hero", SVL_COPY_PREVIOUS) == 2);
}
END_TEST

START_TEST(it_outlasts_failures_other_slots_and_being_finished)
{
    svl_owner *const hero = begin_with_large_root(_i);
    flat_chunk *const chunk = edit_chunk(hero);
    chunk->Ore = 1;
    traffic = (struct traffic){.fail_at = 1, .fail_for = 100, .loses_reply = true};
    assert_status(autosave(hero), SVL_IO);
    traffic.fail_at = 0;
    chunk->Ore = 0;
    assert_ok(svl_edit_finish(hero, flat_Chunks_get(hero), &error));
    assert_ok(svl_save_async(hero, NULL, NULL, NULL, &error));
    assert_ok(svl_save_as(hero, "quick", &error));
    assert_ok(svl_store_wait(store));
    flat_Hero_edit(hero)->Gold = 1;
    assert_ok(svl_checkpoint(hero, "boss", &error));
    ck_assert(ore_in("hero", NULL) == 0 && ore_in("hero", "boss") == 0 &&
              ore_in("quick", NULL) == 0);
}
END_TEST

START_TEST(a_backup_never_lacks_it)
{
    svl_owner *const hero = begin_with_large_root(_i);
    edit_chunk(hero)->Ore = 1;
    assert_ok(svl_save(hero, &error));
    damage(FILES, "", "Chunks");
    edit_chunk(hero)->Ore = 2;
    assert_ok(svl_save(hero, &error));
    assert_status(svl_store_wait(store), SVL_DAMAGED);
    ck_assert(ore_in("hero", NULL) == 2 && ore_in("hero", SVL_COPY_PREVIOUS) == 0);
}
END_TEST

START_TEST(a_deleted_or_damaged_save_is_noticed_with_no_changes)
{
    svl_owner *const hero = begin_with_large_root(_i);
    edit_chunk(hero);
    _i ? damage(FILES, "", "Chunks") : lose_save("hero");
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    svl_abandon(hero);
    ck_assert_int_eq(ore_in("hero", SVL_COPY_CONFLICT), 0);
}
END_TEST

static svl_status make_first_hero(void *user, svl_owner *owner, svl_error *cause)
{
    (void)user, (void)cause;
    flat_Hero_edit(owner)->Gold = 1;
    edit_chunk(owner)->Ore = 1;
    return SVL_OK;
}

START_TEST(the_copy_from_before_a_migration_has_it)
{
    begin_with_large_root(_i);
    options.migrate_owner = make_first_hero;
    start(&flat_schema);
    assert_ok(svl_leave(join("hero"), &error));
    options.migrate_owner = NULL;
    start(&flat_schema);
    ck_assert(ore_in("hero", NULL) == 1 && ore_in("hero", SVL_COPY_MIGRATION) == 0);
}
END_TEST

TCase *large_roots_case(void)
{
    TCase *const tests = play_case("large roots");
    tcase_add_loop_test(
        tests, it_is_in_memory_once_beside_its_value_and_is_written_only_if_it_changed, 0, 2);
    tcase_add_loop_test(tests, it_outlasts_failures_other_slots_and_being_finished, 0, 2);
    tcase_add_loop_test(tests, a_backup_never_lacks_it, 0, 2);
    tcase_add_loop_test(tests, a_deleted_or_damaged_save_is_noticed_with_no_changes, 0, 2);
    tcase_add_loop_test(tests, the_copy_from_before_a_migration_has_it, 0, 2);
    return tests;
}
