/* Backups, slots, checkpoints and conflicts all cover the entries. */
#include "world.h"

static void save_ore(svl_owner *owner, int64_t key, int64_t ore)
{
    set_ore(owner, key, ore);
    assert_ok(paged_Chunks_unload(owner, key, &error));
    assert_ok(svl_save(owner, &error));
}

/* Does what a second server does once this one's lease has ended. */
static void take_over(int64_t saves)
{
    svl_store *other = NULL;
    svl_owner *hero = NULL;
    svl_backend lawless = *options.backend;
    svl_store_options own = options;
    lawless.lease = NULL;
    lawless.release = NULL;
    own.backend = &lawless;
    assert_ok(svl_store_open(&other, &paged_schema, &own, &error));
    assert_ok(svl_join(other, "hero", &hero, &error));
    for (int64_t i = 1; i <= saves; i++)
        save_ore(hero, 3, 900 + i);
    assert_ok(svl_store_close(other, &error));
}

static void begin_without_leases(int kind)
{
    static svl_backend lawless;
    begin(kind);
    lawless = *options.backend;
    lawless.lease = NULL;
    lawless.release = NULL;
    options.backend = &lawless;
    start(&paged_schema);
}

START_TEST(the_backup_is_the_whole_save_before)
{
    begin(_i);
    build_world("hero", 3, 0);
    svl_owner *hero = join("hero");
    save_ore(hero, 1, 11);
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=10 2=20 3=30");
    assert_ok(paged_Chunks_remove(hero, 2, &error));
    save_ore(hero, 4, 40);
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=11 2=20 3=30");
    assert_ok(svl_leave(hero, &error));
    hero = join("hero");
    paged_Hero_edit(hero)->Gold = 5;
    assert_ok(svl_leave(hero, &error));
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=11 3=30 4=40");
    assert_ok(svl_slot_restore(store, "hero", NULL, &error));
    assert_world("hero", NULL, "0: 1=11 3=30 4=40");
    assert_ok(svl_slot_restore(store, "hero", SVL_COPY_REPLACED, &error));
    assert_world("hero", NULL, "5: 1=11 3=30 4=40");
    assert_world("hero", SVL_COPY_REPLACED, "0: 1=11 3=30 4=40");
}
END_TEST

START_TEST(a_quickload_outlives_its_slot)
{
    begin(_i);
    build_world("hero", 3, 0);
    svl_owner *const hero = join("hero");
    set_ore(hero, 1, 11);
    assert_ok(svl_save_as(hero, "quick", &error));
    assert_ok(paged_Chunks_remove(hero, 2, &error));
    save_ore(hero, 4, 40);
    assert_ok(svl_slot_copy(store, "quick", "twin", &error));
    assert_ok(svl_load(hero, "quick", NULL, &error));
    assert_ok(svl_slot_delete(store, "quick", NULL, &error));
    assert_status(svl_load(hero, "quick", NULL, &error), SVL_NOT_FOUND);
    save_ore(hero, 3, 33);
    ck_assert_str_eq(world_of(hero), "0: 1=11 2=20 3=33");
    assert_world("hero", NULL, "0: 1=11 2=20 3=33");
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=11 3=30 4=40");
    assert_world("twin", NULL, "0: 1=11 2=20 3=30");
}
END_TEST

START_TEST(a_checkpoint_from_before_the_world_empties_it)
{
    begin(_i);
    svl_owner *const hero = join("hero");
    paged_Hero_edit(hero)->Gold = 1;
    assert_ok(svl_checkpoint(hero, "start", &error));
    save_ore(hero, 1, 10);
    assert_ok(svl_checkpoint(hero, "boss", &error));
    assert_ok(svl_load(hero, NULL, "start", &error));
    assert_ok(svl_save(hero, &error));
    save_ore(hero, 2, 20);
    assert_world("hero", NULL, "1: 2=20");
    assert_world("hero", "boss", "1: 1=10");
}
END_TEST

START_TEST(a_temporary_owner_keeps_its_world_in_memory)
{
    begin(_i);
    svl_owner *const visitor = join(NULL);
    assert_ok(svl_autosave_rotate(visitor, "auto", 2, &error));
    for (int64_t key = 1; key <= 3; key++) {
        set_ore(visitor, key, key);
        assert_ok(paged_Chunks_unload(visitor, key, &error));
        assert_ok(autosave(visitor));
    }
    ck_assert_str_eq(world_of(visitor), "0: 1=1 2=2 3=3");
    assert_world("auto1", NULL, "0: 1=1 2=2 3=3");
    assert_world("auto2", NULL, "0: 1=1 2=2");
}
END_TEST

START_TEST(a_conflict_keeps_both_worlds_and_never_reads_the_other)
{
    begin_without_leases(_i);
    build_world("hero", 4, 0);
    svl_owner *const hero = join("hero");
    take_over(1);
    const paged_chunk *chunk = NULL;
    assert_status(paged_Chunks_get(hero, 3, &chunk, &error), SVL_CONFLICT);
    assert_contains(error.message, "Chunks[3]: something else has changed");
    set_ore(hero, 1, 11);
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    ck_assert_str_eq(world_of(hero), "0: 1=11 2=20 3=30 4=40");
    assert_ok(paged_Chunks_remove(hero, 4, &error));
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    assert_ok(svl_save_as(hero, "mine", &error));
    assert_world("mine", NULL, "0: 1=11 2=20 3=30");
    assert_ok(svl_reload(hero, &error));
    ck_assert_str_eq(world_of(hero), "0: 1=10 2=20 3=901 4=40");
    assert_ok(svl_load(hero, NULL, SVL_COPY_CONFLICT, &error));
    assert_ok(svl_save(hero, &error));
    assert_world("hero", NULL, "0: 1=11 2=20 3=30");
}
END_TEST

START_TEST(a_side_that_was_overwritten_has_its_entries_in_memory_and_the_rest_of_the_other)
{
    begin_without_leases(_i);
    build_world("hero", 4, 0);
    svl_owner *const hero = join("hero");
    set_ore(hero, 1, 11);
    take_over(2);
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    svl_abandon(hero);
    assert_world("hero", SVL_COPY_CONFLICT, "0: 1=11 2=20 3=902 4=40");
    assert_world("hero", NULL, "0: 1=10 2=20 3=902 4=40");
    assert_world("hero", SVL_COPY_PREVIOUS, "0: 1=10 2=20 3=901 4=40");
}
END_TEST

START_TEST(a_game_that_has_lost_its_save_leaves_the_other_backup_alone)
{
    begin_without_leases(_i);
    build_world("hero", 1, 0);
    svl_owner *const hero = join("hero");
    svl_store *const own = store;
    store = NULL;
    start(&paged_schema);
    svl_owner *const other = join("hero");
    for (int64_t gold = 1; gold <= 2; gold++) {
        paged_Hero_edit(other)->Gold = gold;
        assert_ok(svl_save(other, &error));
    }
    set_ore(hero, 1, 11);
    assert_status(svl_store_close(own, &error), SVL_CONFLICT);
    assert_world("hero", SVL_COPY_PREVIOUS, "1: 1=10");
}
END_TEST

/* The slot gets the other side's entries, so its backup must not be taken to have them already. */
START_TEST(a_slot_from_a_conflict_is_not_taken_for_the_save_before_it)
{
    begin_without_leases(_i);
    build_world("hero", 3, 0);
    svl_owner *hero = join("hero");
    assert_ok(svl_save_as(hero, "quick", &error));
    take_over(2);
    paged_Hero_edit(hero)->Gold = 1;
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    assert_ok(svl_save_as(hero, "quick", &error));
    svl_abandon(hero);
    hero = join("quick");
    save_ore(hero, 1, 11);
    assert_world("quick", SVL_COPY_PREVIOUS, "1: 1=10 2=20 3=902");
}
END_TEST

START_TEST(a_root_that_only_the_other_side_has_begun_stays_there)
{
    begin_without_leases(_i);
    svl_owner *const hero = join("hero");
    assert_ok(paged_Signs_set(hero, &(paged_spot){0}, svl_string_view("mine"), &error));
    assert_ok(svl_save(hero, &error));
    take_over(2);
    assert_status(svl_save_as(hero, "quick", &error), SVL_CONFLICT);
    set_ore(hero, 1, 1);
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    ck_assert_str_eq(world_of(hero), "0: 1=1");
    svl_abandon(hero);
}
END_TEST

START_TEST(a_damaged_root_costs_the_game_none_of_its_entries)
{
    begin(_i);
    build_world("hero", 2, 0);
    svl_owner *const hero = join("hero");
    paged_Hero_edit(hero)->Gold = 1;
    save_ore(hero, 3, 30);
    damage(_i, "", "@Chunks[2]");
    damage(_i, "", "Hero");
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    ck_assert_str_eq(world_of(hero), "1: 1=10 2=-2 3=30");
    svl_abandon(hero);
    assert_world("hero", SVL_COPY_CONFLICT, "1: 1=10 2=-2 3=30");
}
END_TEST

START_TEST(entries_that_went_with_a_deleted_save_are_lost_and_not_missing)
{
    begin(_i);
    build_world("hero", 2, 0);
    svl_owner *const hero = join("hero");
    set_ore(hero, 1, 11);
    assert_ok(paged_Chunks_unload(hero, 1, &error));
    save_ore(hero, 3, 30);
    lose_save("hero");
    assert_ok(paged_Chunks_set(hero, 4, NULL, &error));
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    assert_ok(svl_reload(hero, &error));
    ck_assert_str_eq(world_of(hero), "0: 1=-2 2=20 3=-2 4=0");
}
END_TEST

START_TEST(a_deleted_save_is_made_again_from_memory_and_the_backup)
{
    begin(_i);
    build_world("hero", 3, 0);
    svl_owner *const hero = join("hero");
    set_ore(hero, 1, 11);
    assert_ok(svl_save(hero, &error));
    lose_save("hero");
    const paged_chunk *chunk = NULL;
    assert_status(paged_Chunks_get(hero, 2, &chunk, &error), SVL_CONFLICT);
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    set_ore(hero, 2, 22);
    assert_status(svl_save(hero, &error), SVL_CONFLICT);
    assert_ok(svl_reload(hero, &error));
    ck_assert_str_eq(world_of(hero), "0: 1=11 2=22 3=30");
    assert_world("hero", SVL_COPY_CONFLICT, "0: 1=11 2=22 3=30");
}
END_TEST

TCase *copies_case(void)
{
    TCase *const tests = play_case("copies");
    ADD(the_backup_is_the_whole_save_before);
    ADD(a_quickload_outlives_its_slot);
    ADD(a_checkpoint_from_before_the_world_empties_it);
    ADD(a_temporary_owner_keeps_its_world_in_memory);
    ADD(a_conflict_keeps_both_worlds_and_never_reads_the_other);
    ADD(a_side_that_was_overwritten_has_its_entries_in_memory_and_the_rest_of_the_other);
    ADD(a_game_that_has_lost_its_save_leaves_the_other_backup_alone);
    ADD(a_slot_from_a_conflict_is_not_taken_for_the_save_before_it);
    ADD(a_root_that_only_the_other_side_has_begun_stays_there);
    ADD(a_damaged_root_costs_the_game_none_of_its_entries);
    ADD(entries_that_went_with_a_deleted_save_are_lost_and_not_missing);
    ADD(a_deleted_save_is_made_again_from_memory_and_the_backup);
    return tests;
}
