/* Sized types, refinements and unions in expressions, native functions and moves. */
#include <float.h>
#include <math.h>
#include <savelore/json.h>
#include <stdio.h>

#include "narrow.h"
#include "sizes.h"
#include "support/fixture.h"
#include "wide.h"

svl_status sizes_Mix(uint64_t *result, int8_t Small, uint64_t Large, float Real, svl_string Data,
                     svl_arena *arena, svl_error *error)
{
    (void)arena, (void)error;
    ck_assert(*result == 0 && Real == 0.5F && Data.size == 0);
    *result = Large - (uint64_t)Small;
    return SVL_OK;
}

svl_status sizes_Tail(svl_string *result, svl_string Data, svl_arena *arena, svl_error *error)
{
    (void)arena, (void)error;
    ck_assert(result->size == 0);
    result->data = Data.data + 1;
    result->size = Data.size - 1;
    return SVL_OK;
}

svl_status sizes_Wrap(sizes_item *result, const sizes_item *Old, uint16_t Count, svl_arena *arena,
                      svl_error *error)
{
    (void)arena, (void)error;
    ck_assert(result->tag == sizes_item_Empty && Old->tag == sizes_item_Next);
    result->tag = sizes_item_Coins;
    result->as.Coins = (uint16_t)(Old->as.Next->as.Coins + Count);
    return SVL_OK;
}

svl_status sizes_Third(float *result, svl_arena *arena, svl_error *error)
{
    (void)arena, (void)error;
    *result += 1.0F / 3;
    return SVL_OK;
}

svl_status sizes_Many(int64_t *result, svl_arena *arena, svl_error *error)
{
    (void)arena, (void)error;
    *result = 1000;
    return SVL_OK;
}

/* Takes the members of a `source` as JSON. */
static sizes_sizes worked_out(const char *members)
{
    char text[200];
    sizes_sizes sizes;
    snprintf(text, sizeof text, "{\"Of\": {%s}}", members);
    assert_ok(
        svl_json_deserialize(&sizes_sizes_descriptor, &sizes, text, strlen(text), &arena, &error));
    return sizes;
}

START_TEST(an_int_is_clamped_into_its_field)
{
    sizes_sizes of = worked_out("\"Int\": 5, \"Byte\": 200");
    ck_assert(of.Int8 == 5 && of.Uint32 == 5 && of.Uint64 == 5 && of.Digit == 5);
    ck_assert(of.Doubled == -400 && of.Few == 255);
    of = worked_out("\"Int\": 9223372036854775807");
    ck_assert(of.Int8 == 127 && of.Uint32 == UINT32_MAX && of.Uint64 == INT64_MAX && of.Digit == 9);
    of = worked_out("\"Int\": -129");
    ck_assert(of.Int8 == -128 && of.Uint32 == 0 && of.Uint64 == 0 && of.Digit == 0);
}
END_TEST

START_TEST(a_float_is_clamped_into_its_field)
{
    sizes_sizes of = worked_out("\"Float\": 0.3, \"Real\": 0.1");
    ck_assert(of.Float32 == 0.3F && of.Unit == 0.3 && of.Widened == (double)0.1F);
    ck_assert(of.Whole == (double)(1.0F / 3) * 3);
    of = worked_out("\"Float\": 1e300, \"Real\": -1e30");
    ck_assert(of.Float32 == FLT_MAX && of.Unit == nextafter(1, 0) && of.Rounded == INT16_MIN);
    of = worked_out("\"Float\": \"-Inf\"");
    ck_assert(of.Float32 == -INFINITY && of.Unit == 0.25 && of.Number == -INFINITY);
    of = worked_out("\"Float\": \"NaN\"");
    ck_assert(isnan(of.Float32) && of.Unit == 0.25 && of.Number == 0);
}
END_TEST

START_TEST(a_copy_is_exact_unless_its_type_has_bounds)
{
    const sizes_sizes of = worked_out("\"Large\": \"18446744073709551614\", \"Digit\": 300");
    ck_assert(of.Copy == UINT64_MAX - 1 && of.Signed == INT64_MAX && of.Less == INT64_MAX - 1);
    ck_assert(of.SameDigit == 9 && of.DigitByte == 255);
}
END_TEST

START_TEST(constants_and_native_functions_have_each_type)
{
    const sizes_sizes of =
        worked_out("\"Int\": 1000, \"Byte\": 2, \"Large\": \"18446744073709551615\"");
    ck_assert(of.MostConstant == UINT64_MAX && of.LeastConstant == INT32_MIN);
    ck_assert(of.Tenth == 0.1F && of.Endless == -INFINITY);
    ck_assert(of.Magic.size == 2 && memcmp(of.Magic.data, "\0\xFF", 2) == 0);
    ck_assert(of.Mixed == UINT64_MAX - 127);
    ck_assert(of.Rest.size == 1 && of.Rest.data[0] == '\xFF');
    ck_assert(of.Wrapped.tag == sizes_item_Coins && of.Wrapped.as.Coins == 7);
}
END_TEST

START_TEST(a_move_widens_and_comes_back_unchanged)
{
    narrow_hero old;
    narrow_hero back;
    wide_hero now;
    assert_ok(narrow_hero_init(&old, &arena));
    old.Level = 255;
    old.Debt = INT16_MIN;
    old.Seed = (uint64_t)1 << 63;
    old.Heat = 0.1F;
    old.Steps = UINT16_MAX;
    old.Icon = (svl_string){"\x89P", 2};
    old.Cell.X = -128;
    old.Gold = 9;
    PASS(narrow_hero, &old, wide_hero, &now);
    ck_assert(now.Rank == 255 && now.Debts.count == 1 && now.Debts.items[0] == INT16_MIN);
    ck_assert(now.Luck == 0x1p63 && now.Warmth.value == (double)0.1F && now.Distance == 65535);
    ck_assert(now.Picture.size == 2 && now.Room.X == -128 && now.Coins == 9);
    PASS(wide_hero, &now, narrow_hero, &back);
    ck_assert(back.Level == 255 && back.Debt == INT16_MIN && back.Seed == old.Seed);
    ck_assert(back.Heat == 0.1F && back.Steps == UINT16_MAX && back.Icon.size == 2);
    ck_assert(back.Cell.X == -128 && back.Gold == 9);
}
END_TEST

START_TEST(the_way_back_clamps_and_only_an_edit_comes_forward)
{
    narrow_hero old;
    wide_hero now;
    assert_ok(wide_hero_init(&now, &arena));
    now.Rank = 1000;
    now.Luck = 1e30;
    now.Distance = NAN;
    now.Room.X = -1000;
    assert_ok(wide_option_of_float_set(&now.Warmth, 1e300, &arena));
    PASS(wide_hero, &now, narrow_hero, &old);
    ck_assert(old.Level == 255 && old.Seed == UINT64_MAX && old.Steps == 3);
    ck_assert(old.Cell.X == -128 && old.Heat == FLT_MAX);
    old.Seed = 2;
    old.Gold = 70000;
    PASS(narrow_hero, &old, wide_hero, &now);
    ck_assert(now.Rank == 1000 && isnan(now.Distance) && now.Room.X == -1000);
    ck_assert(now.Warmth.value == 1e300 && now.Luck == 2 && now.Coins == UINT16_MAX);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("sized", (const TTest *[]){
                                 an_int_is_clamped_into_its_field,
                                 a_float_is_clamped_into_its_field,
                                 a_copy_is_exact_unless_its_type_has_bounds,
                                 constants_and_native_functions_have_each_type,
                                 a_move_widens_and_comes_back_unchanged,
                                 the_way_back_clamps_and_only_an_edit_comes_forward,
                                 NULL,
                             });
}
