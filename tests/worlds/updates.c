/* A world across updates and rollbacks. */
#include "world.h"

static int migration_count;

static svl_status count_in_hundredths(later_chunk *chunk, const svl_migration *migration)
{
    migration_count++;
    if (chunk->Ore < 0)
        return svl_error_set(migration->error, SVL_NOT_FOUND, "ore cannot be owed");
    chunk->Ore *= 100;
    return SVL_OK;
}

static void start_later(void)
{
    static const later_migrations hooks = {.chunk = count_in_hundredths};
    options.migrations = &hooks;
    start(&later_schema);
    options.migrations = NULL;
}

static int64_t later_ore(svl_owner *owner, int64_t key)
{
    const later_chunk *chunk = NULL;
    assert_ok(later_Chunks_get(owner, key, &chunk, &error));
    return chunk->Ore;
}

static void save_flat_world(void)
{
    start(&flat_schema);
    svl_owner *const hero = join("hero");
    for (int64_t key = 3; key >= 1; key--)
        assert_ok(flat_map_of_int_to_chunk_set(
            flat_Chunks_edit(hero), key, &(flat_chunk){.Ore = 10 * key}, flat_Chunks_arena(hero)));
    assert_ok(svl_leave(hero, &error));
}

START_TEST(a_map_root_becomes_paged_and_its_old_build_then_leaves_it_alone)
{
    begin(_i);
    save_flat_world();
    start(&paged_schema);
    svl_owner *hero = join("hero");
    ck_assert(svl_owner_migrated(hero));
    ck_assert_str_eq(world_of(hero), "0: 1=10 2=20 3=30");
    assert_ok(svl_leave(hero, &error));
    ck_assert_str_eq(copy_names("hero"), "@migration- @previous ");

    start(&flat_schema);
    assert_status(svl_join(store, "hero", &hero, &error), SVL_NEWER);
    start(&paged_schema);
    hero = join("hero");
    ck_assert(!svl_owner_migrated(hero));
    ck_assert_str_eq(world_of(hero), "0: 1=10 2=20 3=30");
    assert_ok(svl_leave(hero, &error));

    start(&flat_schema);
    assert_ok(svl_slot_restore(store, "hero", SVL_COPY_MIGRATION, &error));
    ck_assert_uint_eq(flat_Chunks_get(join("hero"))->count, 3);
}
END_TEST

START_TEST(a_build_that_lacks_the_root_keeps_it_everywhere)
{
    begin(_i);
    build_world("hero", 2, 0);
    build_world("other", 1, 0);
    start(&early_schema);
    svl_owner *const hero = join("hero");
    ck_assert_int_eq(svl_owner_age(hero), SVL_AGE_NEWER);
    early_Hero_edit(hero)->Gold = 1;
    assert_ok(svl_checkpoint(hero, "boss", &error));
    assert_ok(svl_save_as(hero, "quick", &error));
    assert_ok(svl_load(hero, "other", NULL, &error));
    assert_ok(svl_leave(hero, &error));
    start(&paged_schema);
    assert_world("hero", "boss", "1: 1=10 2=20");
    assert_world("quick", NULL, "1: 1=10 2=20");
    assert_world("hero", SVL_COPY_PREVIOUS, "1: 1=10 2=20");
    assert_world("hero", NULL, "0: 1=10");
}
END_TEST

START_TEST(an_entry_is_migrated_once_when_it_loads_and_one_copy_serves_the_release)
{
    begin(_i);
    build_world("hero", 3, 0);
    start_later();
    migration_count = 0;
    for (int64_t key = 1; key <= 2; key++) {
        svl_owner *const hero = join("hero");
        ck_assert_int_eq(migration_count, key - 1);
        ck_assert(later_ore(hero, 1) == 1000 && later_ore(hero, key) == 1000 * key);
        assert_ok(later_Chunks_unload(hero, key, &error));
        ck_assert_int_eq(later_ore(hero, key), 1000 * key);
        assert_ok(svl_leave(hero, &error));
    }
    ck_assert_int_eq(migration_count, 2);
    ck_assert_str_eq(copy_names("hero"), "@migration- @previous ");
    start(&paged_schema);
    assert_world("hero", SVL_COPY_MIGRATION, "0: 1=10 2=20 3=30");
    assert_world("hero", NULL, "0: 1=1000 2=2000 3=30");
}
END_TEST

START_TEST(a_failed_or_missing_migration_names_the_entry)
{
    begin(_i);
    svl_owner *hero = join("hero");
    set_ore(hero, 1, -5);
    start_later();
    hero = join("hero");
    later_chunk *chunk = NULL;
    assert_status(later_Chunks_edit(hero, 1, &chunk, &error), SVL_FAILED);
    assert_contains(error.message, "ore cannot be owed");
    ck_assert_str_eq(error.path, "Chunks[1]");
    start(&later_schema);
    ck_assert_int_eq(later_ore(join("hero"), 1), -5);
    assert_ok(svl_store_wait(store));
    ck_assert_int_eq(heard.failures[SVL_EVENT_BEHIND], 1);
    assert_contains(heard.error.path, "Chunks[1]");
}
END_TEST

static svl_status refuse_dropping(void *user, svl_owner *owner, svl_error *report)
{
    (void)user;
    assert_status(paged_Chunks_unload(owner, 1, &error), SVL_INVALID);
    return report->status;
}

START_TEST(a_rollback_keeps_newer_fields_or_refuses_them)
{
    begin(_i);
    start_later();
    svl_owner *hero = join("hero");
    later_chunk *chunk = NULL;
    assert_ok(later_Chunks_edit(hero, 1, &chunk, &error));
    assert_ok(svl_string_set(&chunk->Biome, "swamp", later_Chunks_arena(hero, 1)));
    assert_ok(later_Chunks_set(hero, 2, chunk, &error));

    options.before_dropping = refuse_dropping;
    start(&paged_schema);
    hero = join("hero");
    set_ore(hero, 1, 7);
    assert_ok(svl_save(hero, &error));
    assert_ok(paged_Chunks_set(hero, 1, NULL, &error));
    assert_status(svl_save(hero, &error), SVL_NEWER);
    assert_contains(error.message, "Chunks[1]: this save would drop");
    assert_status(paged_Chunks_remove(hero, 2, &error), SVL_NEWER);
    svl_abandon(hero);

    const paged_chunk *old = NULL;
    for (int i = 0; i < 2; i++) {
        options.refuse_newer = i == 0;
        options.refuse_ahead = i == 1;
        start(&paged_schema);
        hero = join("hero");
        assert_status(paged_Chunks_get(hero, 2, &old, &error), SVL_NEWER);
        assert_status(paged_Chunks_set(hero, 2, NULL, &error), SVL_NEWER);
    }
    start_later();
    assert_ok(later_Chunks_edit(join("hero"), 1, &chunk, &error));
    ck_assert(chunk->Ore == 7 && strcmp(chunk->Biome.data, "swamp") == 0);
}
END_TEST

static svl_status sell_first_chunk(void *user, svl_owner *owner, svl_error *cause)
{
    const int64_t ore = ore_at(owner, 1);
    if (ore == ABSENT)
        return SVL_OK;
    paged_Hero_edit(owner)->Gold += ore;
    assert_ok(paged_Chunks_remove(owner, 1, &error));
    return *(const bool *)user ? svl_error_set(cause, SVL_FAILED, "the shop is shut") : SVL_OK;
}

START_TEST(migrate_owner_sees_the_entries_that_are_being_loaded)
{
    static bool fails;
    begin(_i);
    save_flat_world();
    start(&paged_schema);
    build_world("other", 2, 0);
    options.migrate_owner = sell_first_chunk;
    options.user = &fails;
    fails = false;
    start(&paged_schema);
    svl_owner *const hero = join("hero");
    set_ore(hero, 5, 50);
    fails = true;
    assert_status(svl_load(hero, "other", NULL, &error), SVL_FAILED);
    ck_assert_str_eq(world_of(hero), "10: 2=20 3=30 5=50");
    fails = false;
    assert_ok(svl_load(hero, "other", NULL, &error));
    assert_ok(svl_leave(hero, &error));
    assert_world("hero", NULL, "10: 2=20");
}
END_TEST

TCase *updates_case(void)
{
    TCase *const tests = play_case("updates");
    ADD(a_map_root_becomes_paged_and_its_old_build_then_leaves_it_alone);
    ADD(a_build_that_lacks_the_root_keeps_it_everywhere);
    ADD(an_entry_is_migrated_once_when_it_loads_and_one_copy_serves_the_release);
    ADD(a_failed_or_missing_migration_names_the_entry);
    ADD(a_rollback_keeps_newer_fields_or_refuses_them);
    ADD(migrate_owner_sees_the_entries_that_are_being_loaded);
    return tests;
}
