/* Unions in generated code: their helpers, rollbacks, limits and failures. */
#include <savelore/internal/tables.h>
#include <string.h>

#include "changed.h"
#include "closed.h"
#include "early.h"
#include "late.h"
#include "plain.h"
#include "support/fixture.h"

/* A hero with variants that the early release lacks, as values and as keys. */
static late_hero late_hero_with(int cells)
{
    late_hero hero;
    late_item item;
    assert_ok(late_hero_init(&hero, &arena));
    assert_ok(late_item_set_Gem(&hero.Hand, NULL, &arena));
    assert_ok(late_item_set_Sword(&item, NULL, &arena));
    item.as.Sword.Runes = svl_string_view("fire");
    assert_ok(late_array_of_item_push(&hero.Bag, &item, &arena));
    assert_ok(late_item_set_Version(&item, 99, &arena));
    assert_ok(late_array_of_item_push(&hero.Bag, &item, &arena));
    assert_ok(late_array_of_item_push(&hero.Bag, NULL, &arena));
    for (int i = 0; i < cells; i++) {
        const late_place cell = {late_place_Cell, {.Cell = {(int16_t)i, 0.5F}}};
        assert_ok(late_map_of_place_to_int_set(&hero.Visits, &cell, i, &arena));
    }
    return hero;
}

START_TEST(a_union_starts_as_its_default_or_its_first_variant)
{
    early_hero hero;
    assert_ok(early_hero_init(&hero, &arena));
    ck_assert(hero.Hand.tag == early_item_Coins && hero.Hand.as.Coins == 5);
    ck_assert(hero.Count.tag == early_peano_Succ && hero.Count.as.Succ->tag == early_peano_Zero);
    assert_ok(early_array_of_item_resize(&hero.Bag, 1, &arena));
    ck_assert_str_eq(early_item_name(hero.Bag.items), "Empty");
    ck_assert_uint_eq(early_item_size(&hero.Hand), 1 + 8);
    ck_assert_uint_eq(early_item_size(hero.Bag.items), 1 + 1);
}
END_TEST

START_TEST(setting_and_copying_share_no_memory)
{
    early_peano number = {early_peano_Small, {.Small = 4}};
    early_peano copy;
    assert_ok(early_peano_set_Succ(&number, &number, &arena));
    assert_ok(early_peano_copy(&copy, &number, &arena));
    ck_assert(early_peano_equal(&copy, &number));
    ck_assert_int_eq(copy.as.Succ->as.Small++, 4);
    ck_assert_int_eq(number.as.Succ->as.Small, 4);
    ck_assert(!early_peano_equal(&copy, &number));
    ck_assert(!early_peano_equal(&number, number.as.Succ));
}
END_TEST

START_TEST(a_rolled_back_build_carries_variants_that_it_lacks)
{
    const late_hero newer = late_hero_with(20);
    early_hero older;
    late_hero again;
    PASS(late_hero, &newer, early_hero, &older);
    ck_assert(older.Hand.tag == early_item_unknown);
    ck_assert_str_eq(early_item_name(&older.Hand), "(unknown)");
    ck_assert_int_eq(older.Bag.items[0].as.Sword.Damage, -3);
    ck_assert(older.Bag.items[2].tag == early_item_Coins);
    ck_assert_uint_eq(svl_value_carried(early_hero_descriptor.type, &older), 2 + 1 + 20);
    ck_assert(!svl_version_is_ahead(&early_hero_descriptor, &older, NULL));

    /* The copy outlives the arena that it was loaded in. */
    svl_arena first = {0};
    assert_ok(early_hero_deserialize(&older, bytes.data, bytes.size, &first, &error));
    assert_ok(early_hero_copy(&older, &older, &arena));
    svl_arena_free(&first);
    PASS(early_hero, &older, late_hero, &again);
    ck_assert(late_hero_equal(&again, &newer));

    assert_ok(early_array_of_item_push(&older.Bag, &older.Hand, &arena));
    assert_ok(early_item_set_Coins(&older.Hand, 8, &arena));
    PASS(early_hero, &older, late_hero, &again);
    ck_assert(again.Hand.tag == late_item_Coins && again.Hand.as.Coins == 8);
    ck_assert(late_item_equal(&again.Bag.items[3], &newer.Hand));
}
END_TEST

START_TEST(a_build_with_no_union_carries_every_variant)
{
    const late_hero newer = late_hero_with(3);
    plain_hero oldest;
    early_hero older;
    late_hero again;
    PASS(late_hero, &newer, plain_hero, &oldest);
    PASS(plain_hero, &oldest, early_hero, &older);
    PASS(early_hero, &older, late_hero, &again);
    ck_assert(late_hero_equal(&again, &newer));
}
END_TEST

/* Were all unknown variants to hash alike, this would take minutes. */
START_TEST(unknown_variants_are_distinct_keys)
{
    const late_hero newer = late_hero_with(60000);
    early_hero older;
    early_hero other;
    PASS(late_hero, &newer, early_hero, &older);
    PASS(early_hero, &older, early_hero, &other);
    const early_place *const key = &other.Visits.items[41000].key;
    ck_assert_int_eq(*early_map_of_place_to_int_find(&older.Visits, key), 41000);
    ck_assert(!early_place_equal(key, &other.Visits.items[41001].key));
}
END_TEST

static svl_age age_for(const svl_descriptor *descriptor)
{
    svl_age age;
    assert_ok(svl_record_age(descriptor, bytes.data, bytes.size, &age, &arena, &error));
    return age;
}

START_TEST(variants_tell_which_build_is_the_newer)
{
    const late_place cell = {late_place_Cell, {.Cell = {1, 2}}};
    early_place older;
    assert_ok(late_place_serialize(&cell, &bytes, &error));
    ck_assert_int_eq(age_for(&late_place_descriptor), SVL_AGE_SAME);
    ck_assert_int_eq(age_for(&early_place_descriptor), SVL_AGE_NEWER);
    assert_ok(LOAD(early_place, &older));
    assert_ok(early_place_serialize(&older, &bytes, &error));
    ck_assert_int_eq(age_for(&early_place_descriptor), SVL_AGE_SAME);
    ck_assert_int_eq(age_for(&late_place_descriptor), SVL_AGE_OLDER);
}
END_TEST

START_TEST(a_value_that_no_variant_matches_is_refused)
{
    early_hero hero;
    FORGE("hero\nclass hero Count:peano\nclass peano Minus:int\n", "\0\0\1\0\0\0\0\0\0\0");
    assert_status(LOAD(early_hero, &hero), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Count");
    ck_assert_str_eq(error.message, "the closed union peano has no variant Minus in this build");
    FORGE("hero\nclass hero Hand:item\nclass item Coins:logic\n", "\0\0\1");
    assert_status(LOAD(early_hero, &hero), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Hand.Coins");
    FORGE("hero\nclass hero Hand:item\nclass item A:logic B:logic\n", "\0\0\1\1");
    assert_status(LOAD(early_hero, &hero), SVL_MISMATCH);
    ck_assert_str_eq(error.message, "item is a class in the record, but a union in this build");

    early_peano number = {early_peano_Small, {.Small = 4}};
    assert_ok(early_peano_serialize(&number, &bytes, &error));
    bytes.data[bytes.size - 4 - 2] = 3;
    mend_checksum(bytes.data, bytes.size);
    assert_status(LOAD(early_peano, &number), SVL_DAMAGED);
}
END_TEST

START_TEST(saving_refuses_a_union_that_holds_nothing)
{
    early_hero hero;
    assert_ok(early_hero_init(&hero, &arena));
    hero.Count.as.Succ->tag = early_peano_Succ;
    hero.Count.as.Succ->as.Succ = NULL;
    assert_status(early_hero_serialize(&hero, &bytes, &error), SVL_INVALID);
    ck_assert_str_eq(error.path, "Count.Succ.Succ");
    hero.Count.tag = (early_peano_tag)3;
    assert_status(early_hero_serialize(&hero, &bytes, &error), SVL_INVALID);
    ck_assert_str_eq(error.message, "3 is not a tag of the union peano");
    hero.Hand = (early_item){early_item_unknown, {.unknown_ = NULL}};
    assert_status(early_hero_serialize(&hero, &bytes, &error), SVL_INVALID);
    ck_assert_str_eq(error.path, "Hand");
}
END_TEST

/* A sized number is a level too, since a build that carries it sees a struct. */
START_TEST(a_chain_of_variants_stops_at_the_limit_of_depth)
{
    static early_peano chain[SVL_MAX_DEPTH];
    early_peano loaded;
    for (size_t i = 0; i + 1 < SVL_MAX_DEPTH; i++)
        chain[i] = (early_peano){early_peano_Succ, {.Succ = &chain[i + 1]}};
    chain[SVL_MAX_DEPTH - 1] = (early_peano){early_peano_Small, {.Small = 9}};
    assert_status(early_peano_serialize(&chain[0], &bytes, &error), SVL_TOO_DEEP);
    PASS(early_peano, &chain[1], early_peano, &loaded);
    ck_assert(early_peano_equal(&loaded, &chain[1]));

    uint8_t payload[SVL_MAX_DEPTH + 1] = {[SVL_MAX_DEPTH - 1] = 1};
    forge_record(&bytes,
                 "peano\nclass peano Succ:peano\nclass peano Small:/Savelore/uint8\n"
                 "struct /Savelore/uint8 Bits:char\n",
                 payload, sizeof payload);
    assert_status(LOAD(early_peano, &loaded), SVL_TOO_DEEP);
}
END_TEST

/* Each item is stored in 2 bytes, and takes 520 once its union has gained a large variant. */
START_TEST(a_larger_variant_never_makes_a_save_unloadable)
{
    early_hero older;
    late_hero newer;
    assert_ok(early_hero_init(&older, &arena));
    assert_ok(early_array_of_item_resize(&older.Bag, 160000, &arena));
    PASS(early_hero, &older, late_hero, &newer);
    ck_assert_uint_gt(newer.Bag.count * sizeof(late_item), (64 << 20) + 32 * bytes.size);
    assert_ok(late_hero_serialize(&newer, &bytes, &error));
}
END_TEST

START_TEST(a_union_that_has_closed_keeps_its_room)
{
    closed_hero hero;
    early_hero older;
    assert_ok(early_hero_init(&older, &arena));
    assert_ok(early_array_of_item_resize(&older.Bag, 160000, &arena));
    PASS(early_hero, &older, closed_hero, &hero);
    ck_assert_uint_gt(hero.Bag.count * sizeof(closed_item), (64 << 20) + 32 * bytes.size);
}
END_TEST

START_TEST(a_union_with_no_variant_loads_as_its_first)
{
    early_hero hero;
    FORGE("hero\nclass hero Count:peano Bag:[]item\nclass peano\nclass item\n", "\0\0\1\0\0\0\0");
    assert_ok(LOAD(early_hero, &hero));
    ck_assert(hero.Count.tag == early_peano_Zero && hero.Bag.items[0].tag == early_item_Empty);
}
END_TEST

START_TEST(the_lenient_load_converts_payloads_and_replaces_lost_variants)
{
    svl_buffer changes = {0};
    late_hero newer = late_hero_with(0);
    changed_hero hero;
    newer.Bag.items[2].as.Coins = 200;
    assert_ok(late_hero_serialize(&newer, &bytes, &error));
    assert_ok(svl_lenient_deserialize(&changed_hero_descriptor, &hero, bytes.data, bytes.size,
                                      &changes, &arena, &error));
    const char *const expected = "Hand: held no variant that its union has; given its default\n"
                                 "Bag[0].Sword: was sword and is now string; given its default\n"
                                 "Bag[1]: held no variant that its union has; given its default\n"
                                 "Bag[2].Coins: was int and is now uint8; converted\n";
    ck_assert_mem_eq(changes.data, expected, strlen(expected));
    ck_assert(hero.Hand.tag == changed_item_Coins && hero.Hand.as.Coins == 1);
    ck_assert(hero.Bag.items[0].tag == changed_item_Sword);
    ck_assert_int_eq(hero.Bag.items[2].as.Coins, 200);
    svl_buffer_free(&changes);
}
END_TEST

static svl_status make_call(int which, early_hero *hero, svl_arena *small)
{
    switch (which) {
    case 0:
        return early_hero_init(hero, small);
    case 1:
        return early_hero_copy(hero, hero, small);
    case 2:
        return early_peano_set_Succ(&hero->Count, &hero->Count, small);
    default:
        return early_hero_deserialize(hero, bytes.data, bytes.size, small, &error);
    }
}

START_TEST(a_call_that_runs_out_of_memory_changes_nothing)
{
    static uint64_t memory[8192];
    const late_hero newer = late_hero_with(2);
    early_hero original;
    PASS(late_hero, &newer, early_hero, &original);
    for (int which = 0; which < 5; which++) {
        early_hero hero = original;
        size_t size = 0;
        if (which == 4) { /* This one is in the build's own layout. */
            assert_ok(early_hero_init(&hero, &arena));
            assert_ok(early_hero_serialize(&hero, &bytes, &error));
            hero = original;
        }
        for (svl_status status = SVL_NO_MEMORY; status != SVL_OK; size += 8) {
            ck_assert(status == SVL_NO_MEMORY && size < sizeof memory &&
                      early_hero_equal(&hero, &original));
            svl_arena small = svl_arena_fixed(memory, size);
            status = make_call(which, &hero, &small);
        }
        ck_assert_msg(size > 8, "call %d never failed", which);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("unions", (const TTest *[]){
                                  a_union_starts_as_its_default_or_its_first_variant,
                                  setting_and_copying_share_no_memory,
                                  a_rolled_back_build_carries_variants_that_it_lacks,
                                  a_build_with_no_union_carries_every_variant,
                                  unknown_variants_are_distinct_keys,
                                  variants_tell_which_build_is_the_newer,
                                  a_value_that_no_variant_matches_is_refused,
                                  saving_refuses_a_union_that_holds_nothing,
                                  a_chain_of_variants_stops_at_the_limit_of_depth,
                                  a_larger_variant_never_makes_a_save_unloadable,
                                  a_union_that_has_closed_keeps_its_room,
                                  a_union_with_no_variant_loads_as_its_first,
                                  the_lenient_load_converts_payloads_and_replaces_lost_variants,
                                  a_call_that_runs_out_of_memory_changes_nothing,
                                  NULL,
                              });
}
