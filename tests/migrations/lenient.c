/* The lenient load, by itself and in a store. */
#define SVL_API_LEVEL 2

#include <savelore/json.h>
#include <savelore/memory.h>
#include <savelore/store.h>

#include "after.h"
#include "before.h"
#include "support/fixture.h"

static const char testers_save[] =
    "{\"Kept\": \"yes\", \"XP\": 5, \"Speed\": 2.5, \"Name\": 1, \"Mount\": 3, \"Best\": [9, 8],"
    " \"Scores\": {\"a\": [1, 2]}, \"Keys\": [[1.25, 1], [0.75, 2]], \"Rank\": \"Top\","
    " \"Cell\": {\"X\": 6}, \"Spot\": {\"X\": 7}, \"Pet\": {\"Age\": 2, \"Years\": 2},"
    " \"Pets\": [{\"Age\": 1, \"Years\": 1}], \"Bird\": {\"Age\": 1}, \"Extra\": 42}";

static before_hero old_hero(void)
{
    before_hero hero;
    assert_ok(svl_json_deserialize(&before_hero_descriptor, &hero, testers_save,
                                   strlen(testers_save), &arena, &error));
    assert_ok(before_hero_serialize(&hero, &bytes, &error));
    return hero;
}

START_TEST(it_converts_what_it_can_and_lists_every_path)
{
    svl_buffer changes = {0};
    after_hero hero;
    old_hero();
    assert_status(LOAD(after_hero, &hero), SVL_MISMATCH);
    assert_ok(svl_lenient_deserialize(&after_hero_descriptor, &hero, bytes.data, bytes.size,
                                      &changes, &arena, &error));
    ck_assert_str_eq((const char *)changes.data,
                     "XP: was int and is now float; converted\n"
                     "Speed: was float and is now int; converted\n"
                     "Name: was int and is now string; given its default\n"
                     "Mount: was int and is now ?float; converted\n"
                     "Best: was []int and is now int; converted\n"
                     "Best: kept only its first item\n"
                     "None: was ?int and is now int; converted\n"
                     "None: was empty; given its default\n"
                     "Scores: was [string][]int and is now [string][]float; converted\n"
                     "Keys: was [float]int and is now [int]int; converted\n"
                     "Keys: two of its keys became the same; given its default\n"
                     "Rank: held a value that its enum lacks; given its default\n"
                     "Cell.X: was int and is now float; converted\n"
                     "Cell.Gone: dropped\n"
                     "Spot: was spot and is now tile; converted\n"
                     "Pet: was pet and is now []pet; converted\n"
                     "Pet[0].Age: was int and is now float; converted\n"
                     "Pets[0].Age: was int and is now float; converted\n"
                     "Bird: was pet and is now owl; given its default\n"
                     "Initial: was char and is now string; converted\n"
                     "Word: was string and is now char; converted\n"
                     "Word: kept only its first item\n"
                     "Needed: was missing, and has no default; given zero or empty\n");
    ck_assert_str_eq(hero.Kept.data, "yes");
    ck_assert_str_eq(hero.Name.data, "Ann");
    ck_assert(strcmp(hero.Initial.data, "z") == 0 && hero.Word == 'y');
    ck_assert(hero.XP == 5.0 && hero.Speed == 2 && hero.Mount.has && hero.Mount.value == 3.0);
    ck_assert(hero.Best == 9 && hero.None == 8 && hero.Keys.count == 0 && hero.Needed == 0);
    ck_assert(
        after_map_of_string_to_array_of_float_find(&hero.Scores, svl_string_view("a"))->items[1] ==
        2.0);
    ck_assert(hero.Rank == after_rank_High && hero.Cell.X == 6.0 && hero.Bird.Age == 4);
    ck_assert(hero.Spot.X == 7 && hero.Spot.Lit);
    ck_assert(hero.Pet.items[0].Age == 2.0 && hero.Pet.items[0].Months == 24);
    ck_assert_int_eq(hero.Pets.items[0].Months, 12);

    /* It now loads as it is, and still has the field that this build lacks. */
    before_hero old;
    assert_ok(after_hero_serialize(&hero, &bytes, &error));
    assert_ok(svl_lenient_deserialize(&after_hero_descriptor, &hero, bytes.data, bytes.size,
                                      &changes, &arena, &error));
    ck_assert_str_eq((const char *)changes.data, "");
    assert_ok(svl_lenient_deserialize(&before_hero_descriptor, &old, bytes.data, bytes.size,
                                      &changes, &arena, &error));
    ck_assert(old.Extra == 42 && old.XP == 5 && old.Pet.Age == 2 && old.Spot.X == 7);
    svl_buffer_free(&changes);
}
END_TEST

START_TEST(it_refuses_damage_and_records_of_another_type)
{
    svl_buffer changes = {0};
    after_hero hero;
    after_owl owl;
    old_hero();
    assert_status(svl_lenient_deserialize(&after_owl_descriptor, &owl, bytes.data, bytes.size,
                                          &changes, &arena, &error),
                  SVL_WRONG_TYPE);
    /* Each byte is changed in turn, under a right checksum. */
    for (size_t i = 0; i + 4 < bytes.size; i++) {
        for (uint8_t bit = 1; bit < 8; bit *= 2) {
            bytes.data[i] ^= bit;
            mend_checksum(bytes.data, bytes.size);
            const size_t used = svl_arena_size(&arena);
            if (svl_lenient_deserialize(&after_hero_descriptor, &hero, bytes.data, bytes.size,
                                        &changes, &arena, &error) == SVL_OK)
                ck_assert(after_hero_fits(&hero));
            else
                ck_assert(svl_arena_size(&arena) == used && changes.size == 0);
            bytes.data[i] ^= bit;
        }
    }
    assert_status(svl_lenient_deserialize(&after_hero_descriptor, &hero, bytes.data, bytes.size,
                                          &changes, &arena, &error),
                  SVL_DAMAGED);
    svl_buffer_free(&changes);
}
END_TEST

START_TEST(it_survives_running_out_of_memory)
{
    static uint64_t memory[4096];
    svl_buffer changes = {0};
    after_hero expected;
    old_hero();
    assert_ok(svl_lenient_deserialize(&after_hero_descriptor, &expected, bytes.data, bytes.size,
                                      &changes, &arena, &error));
    svl_status status = SVL_NO_MEMORY;
    for (size_t size = 0; status != SVL_OK; size += 8) {
        svl_arena small = svl_arena_fixed(memory, size);
        after_hero hero;
        ck_assert(status == SVL_NO_MEMORY && size <= sizeof memory);
        status = svl_lenient_deserialize(&after_hero_descriptor, &hero, bytes.data, bytes.size,
                                         &changes, &small, &error);
        ck_assert(status != SVL_OK || after_hero_equal(&hero, &expected));
    }
    svl_buffer_free(&changes);
}
END_TEST

START_TEST(a_store_keeps_a_copy_before_it_saves_what_was_changed)
{
    const before_hero old = old_hero();
    svl_backend memory = {0};
    svl_store_options options = {
        .backend = &memory, .allocator = metered(&meter), .no_threads = true};
    svl_store *store;
    svl_owner *owner;
    after_hero peeked;
    assert_ok(svl_memory_open(&memory, NULL, &error));
    assert_ok(svl_store_open(&store, &before_schema, &options, &error));
    assert_ok(svl_join(store, "Ada", &owner, &error));
    assert_ok(before_Hero_set(owner, &old, &error));
    assert_ok(svl_store_close(store, &error));

    assert_ok(svl_store_open(&store, &after_schema, &options, &error));
    assert_status(svl_join(store, "Ada", &owner, &error), SVL_MISMATCH);
    assert_ok(svl_store_close(store, &error));
    options.lenient = svl_lenient_deserialize;
    assert_ok(svl_store_open(&store, &after_schema, &options, &error));
    assert_ok(after_Hero_peek(store, "Ada", &peeked, &arena, &error));
    assert_ok(svl_join(store, "Ada", &owner, &error));
    ck_assert(after_hero_equal(&peeked, after_Hero_get(owner)) && svl_owner_migrated(owner));
    assert_contains(svl_owner_lenient_changes(owner),
                    "converted\nHero.Name: was int and is now string");
    assert_ok(svl_save(owner, &error));
    assert_ok(svl_reload(owner, &error));
    ck_assert_str_eq(svl_owner_lenient_changes(owner), "");
    assert_ok(svl_store_close(store, &error));

    options.lenient = NULL;
    assert_ok(svl_store_open(&store, &before_schema, &options, &error));
    assert_ok(svl_slot_restore(store, "Ada", SVL_COPY_MIGRATION, &error));
    assert_ok(svl_join(store, "Ada", &owner, &error));
    ck_assert(before_hero_equal(&old, before_Hero_get(owner)));
    assert_ok(svl_store_close(store, &error));
    memory.close(memory.self);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("lenient", (const TTest *[]){
                                   it_converts_what_it_can_and_lists_every_path,
                                   it_refuses_damage_and_records_of_another_type,
                                   it_survives_running_out_of_memory,
                                   a_store_keeps_a_copy_before_it_saves_what_was_changed,
                                   NULL,
                               });
}
