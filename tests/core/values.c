/* Defaults, copies, equality and the typed helpers of containers. */
#include <math.h>

#include "kinds.h"
#include "support/fixture.h"

static kinds_everything fresh(void)
{
    kinds_everything value;
    memset(&value, 0xAA, sizeof value);
    assert_ok(kinds_everything_init(&value, &arena));
    return value;
}

START_TEST(init_gives_every_default)
{
    const kinds_everything value = fresh();
    ck_assert(value.Int == -7 && value.Float == 0.1 && value.Logic && value.Char == 'k');
    ck_assert(value.Char32 == 0xE9 && value.Side == kinds_side_Right);
    ck_assert(value.Cell.X == 0 && value.Cell.Y == 4 && value.Pair._0 == 1);
    ck_assert_str_eq(value.Pair._1.data, "one");
    ck_assert(value.MaybeInt.has && value.MaybeInt.value == 5 && !value.MaybeText.has);
    ck_assert_str_eq(value.MaybePet->Name.data, "Moss");
    ck_assert(value.Ints.count == 3 && value.Ints.items[2] == 3);
    ck_assert(value.Pets.items[0].Mood == kinds_mood_Rowdy && value.Pets.items[1].Version == 2);
    ck_assert_int_eq(*kinds_map_of_string_to_int_find(&value.Scores, svl_string_view("b")), 2);
    ck_assert_str_eq(kinds_map_of_int_to_string_find(&value.Names, 9)->data, "nine");
    ck_assert_ptr_null(value.unknown_);
}
END_TEST

START_TEST(a_field_without_a_default_starts_as_zero)
{
    kinds_bare value;
    memset(&value, 0xAA, sizeof value);
    assert_ok(kinds_bare_init(&value, &arena));
    ck_assert(value.Number == 0 && value.Pets.count == 0);
    ck_assert_str_eq(value.Text.data, "");
    ck_assert_str_eq(value.Tag.Text.data, "new");
}
END_TEST

START_TEST(a_copy_outlives_its_original)
{
    svl_arena other = {0};
    kinds_everything original;
    kinds_everything copy;
    assert_ok(kinds_everything_init(&original, &other));
    assert_ok(kinds_everything_copy(&copy, &original, &arena));
    svl_arena_free(&other);
    original = fresh();
    ck_assert(kinds_everything_equal(&copy, &original));
    ck_assert_str_eq(kinds_map_of_int_to_string_find(&copy.Names, 9)->data, "nine");
}
END_TEST

static void change_one_thing(kinds_everything *value, int which)
{
    const kinds_map_of_string_to_int_entry first = value->Scores.items[0];
    switch (which) {
    case 0:
        value->Float = -0.1;
        break;
    case 1:
        value->Logic = false;
        break;
    case 2:
        value->Char32 = 0x10000E9;
        break;
    case 3:
        value->String.data[3] = 0;
        break;
    case 4:
        value->Side = kinds_side_Left;
        break;
    case 5:
        value->Pair._1.size--;
        break;
    case 6:
        value->MaybeInt.has = false;
        break;
    case 7:
        value->MaybePet->Mood = kinds_mood_Calm;
        break;
    case 8:
        value->MaybePet = NULL;
        break;
    case 9:
        value->Ints.count--;
        break;
    case 10:
        value->Stable.items[0].value.Version++;
        break;
    default:
        value->Scores.items[0] = value->Scores.items[1];
        value->Scores.items[1] = first;
    }
}

START_TEST(any_change_makes_values_and_their_bytes_differ)
{
    const kinds_everything original = fresh();
    svl_buffer changed = {0};
    assert_ok(kinds_everything_serialize(&original, &bytes, &error));
    for (int which = 0; which < 12; which++) {
        kinds_everything value = fresh();
        change_one_thing(&value, which);
        assert_ok(kinds_everything_serialize(&value, &changed, &error));
        ck_assert_msg(!kinds_everything_equal(&value, &original), "change %d", which);
        ck_assert(changed.size != bytes.size || memcmp(changed.data, bytes.data, bytes.size) != 0);
    }
    svl_buffer_free(&changed);
}
END_TEST

START_TEST(nans_are_equal_and_zeros_are_not)
{
    kinds_everything a = fresh();
    kinds_everything b = fresh();
    a.Float = NAN;
    b.Float = -nan("7");
    b.MaybeText.value = svl_string_view("not saved");
    ck_assert(kinds_everything_equal(&a, &b));
    b.Float = INFINITY;
    ck_assert(!kinds_everything_equal(&a, &b));
    a.Float = 0.0;
    b.Float = -0.0;
    ck_assert(!kinds_everything_equal(&a, &b));

    for (int i = 0; i < 20; i++) {
        assert_ok(
            kinds_map_of_float_to_logic_set(&a.Weights, i % 2 ? NAN : -nan("7"), true, &arena));
        assert_ok(kinds_map_of_float_to_logic_set(&a.Weights, i, true, &arena));
    }
    ck_assert_uint_eq(a.Weights.count, 21);
    ck_assert_ptr_null(kinds_map_of_float_to_logic_find(&a.Weights, -0.0));
}
END_TEST

START_TEST(arrays_grow_and_shrink_with_defaults)
{
    kinds_array_of_pet pets = {0};
    assert_ok(kinds_array_of_pet_push(&pets, NULL, &arena));
    assert_ok(svl_string_set(&pets.items[0].Name, "Ash", &arena));
    for (int i = 0; i < 20; i++)
        assert_ok(kinds_array_of_pet_insert(&pets, 0, &pets.items[pets.count - 1], &arena));
    pets.items[20].Name.data[0] = 'B';
    ck_assert_str_eq(pets.items[0].Name.data, "Ash");
    assert_status(kinds_array_of_pet_insert(&pets, 22, NULL, &arena), SVL_INVALID);
    assert_status(kinds_array_of_pet_remove(&pets, 21), SVL_INVALID);
    assert_ok(kinds_array_of_pet_remove(&pets, 3));
    ck_assert_str_eq(pets.items[19].Name.data, "Bsh");

    assert_ok(kinds_array_of_pet_resize(&pets, 1, &arena));
    assert_ok(kinds_array_of_pet_resize(&pets, 2, &arena));
    ck_assert_str_eq(pets.items[1].Name.data, "Biscuit");
    assert_status(kinds_array_of_pet_resize(&pets, SIZE_MAX / 4, &arena), SVL_NO_MEMORY);
    ck_assert_uint_eq(pets.count, 2);
    kinds_array_of_pet_clear(&pets);
    ck_assert_uint_eq(pets.count, 0);
}
END_TEST

START_TEST(an_array_that_is_refilled_reuses_its_room)
{
    kinds_everything value = fresh();
    const size_t before = svl_arena_size(&arena);
    for (int i = 0; i < 100; i++) {
        assert_ok(kinds_array_of_int_remove(&value.Ints, 0));
        assert_ok(kinds_array_of_int_push(&value.Ints, i, &arena));
    }
    ck_assert(value.Ints.items[0] == 97 && value.Ints.items[2] == 99);
    ck_assert_uint_eq(svl_arena_size(&arena), before);
}
END_TEST

START_TEST(options_are_set_and_cleared)
{
    kinds_everything value = fresh();
    assert_ok(kinds_option_of_string_set(&value.MaybeText, svl_string_view("here"), &arena));
    ck_assert(value.MaybeText.has);
    ck_assert_str_eq(value.MaybeText.value.data, "here");
    assert_ok(kinds_option_of_pet_set(&value.MaybePet, NULL, &arena));
    ck_assert_str_eq(value.MaybePet->Name.data, "Biscuit");
    kinds_option_of_pet_clear(&value.MaybePet);
    kinds_option_of_int_clear(&value.MaybeInt);
    ck_assert(!value.MaybePet && !value.MaybeInt.has);
}
END_TEST

START_TEST(keys_may_be_any_value_without_a_class)
{
    kinds_everything value = fresh();
    kinds_everything loaded;
    kinds_tuple3_of_array_of_int_option_of_side_map_of_int_to_int key = {0};
    for (int round = 0; round < 2; round++) {
        for (int64_t i = 0; i < 40; i++) {
            assert_ok(kinds_array_of_int_resize(&key._0, (size_t)i / 4, &arena));
            key._1 = (kinds_option_of_side){i % 2 != 0, kinds_side_Right};
            assert_ok(kinds_map_of_int_to_int_set(&key._2, 0, i / 2 % 2, &arena));
            assert_ok(
                kinds_map_of_tuple3_of_array_of_int_option_of_side_map_of_int_to_int_to_int_set(
                    &value.Paths, &key, i + round, &arena));
        }
    }
    PASS(kinds_everything, &value, kinds_everything, &loaded);
    ck_assert_uint_eq(loaded.Paths.count, 40);
    ck_assert_int_eq(
        *kinds_map_of_tuple3_of_array_of_int_option_of_side_map_of_int_to_int_to_int_find(
            &loaded.Paths, &key),
        40);
}
END_TEST

START_TEST(a_map_whose_count_was_set_by_hand_still_finds)
{
    kinds_everything value = fresh();
    value.Names.count = 8;
    ck_assert_ptr_null(kinds_map_of_int_to_string_find(&value.Names, 9));
    assert_ok(kinds_map_of_int_to_string_set(&value.Names, 10, svl_string_view("ten"), &arena));
    ck_assert_ptr_null(kinds_map_of_int_to_string_find(&value.Names, 9));
    ck_assert_str_eq(kinds_map_of_int_to_string_find(&value.Names, 10)->data, "ten");
}
END_TEST

START_TEST(saving_refuses_what_could_not_be_loaded)
{
    kinds_everything value = fresh();
    value.Names.items[8].key = 3;
    assert_status(kinds_everything_serialize(&value, &bytes, &error), SVL_INVALID);
    ck_assert_str_eq(error.path, "Names[8]");
    ck_assert_uint_eq(bytes.size, 0);

    value = fresh();
    value.Scores.items[1].key = value.Scores.items[0].key;
    assert_status(kinds_everything_serialize(&value, &bytes, &error), SVL_INVALID);
    ck_assert_str_eq(error.path, "Scores[1]");

    value = fresh();
    value.Stable.items[0].value.Mood = 2;
    ck_assert(!kinds_everything_fits(&value));
    assert_status(kinds_everything_serialize(&value, &bytes, &error), SVL_INVALID);
    ck_assert_str_eq(error.path, "Stable[0].value.Mood");
}
END_TEST

START_TEST(enums_have_names_and_a_count)
{
    ck_assert_int_eq(kinds_mood_count, 2);
    ck_assert_str_eq(kinds_mood_name(kinds_mood_Rowdy), "Rowdy");
    ck_assert_str_eq(kinds_mood_name(0x80000001U), "(unknown)");
    ck_assert(kinds_side_is_known(kinds_side_Right) && !kinds_mood_is_known(0x80000001U));
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("values", (const TTest *[]){
                                  init_gives_every_default,
                                  a_field_without_a_default_starts_as_zero,
                                  a_copy_outlives_its_original,
                                  any_change_makes_values_and_their_bytes_differ,
                                  nans_are_equal_and_zeros_are_not,
                                  arrays_grow_and_shrink_with_defaults,
                                  an_array_that_is_refilled_reuses_its_room,
                                  options_are_set_and_cleared,
                                  keys_may_be_any_value_without_a_class,
                                  a_map_whose_count_was_set_by_hand_still_finds,
                                  saving_refuses_what_could_not_be_loaded,
                                  enums_have_names_and_a_count,
                                  NULL,
                              });
}
