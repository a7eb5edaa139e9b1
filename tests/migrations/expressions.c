/* The arithmetic that the manual defines, and the C that each part of an expression becomes. */
#include <math.h>
#include <savelore/internal/migrations.h>
#include <savelore/json.h>

#include "sums.h"
#include "support/fixture.h"

svl_status sums_Half(double *result, double Number, svl_arena *arena, svl_error *error)
{
    (void)arena, (void)error;
    *result += Number / 2;
    return SVL_OK;
}

svl_status sums_Count(int64_t *result, svl_arena *arena, svl_error *error)
{
    (void)arena, (void)error;
    *result += 10;
    return SVL_OK;
}

svl_status sums_Bank_Pick(sums_option_of_mood *result, sums_mood Mood,
                          const sums_array_of_tuple2_of_int_string *Many, bool Flag,
                          uint32_t error_, svl_arena *arena, svl_error *error)
{
    (void)error;
    ck_assert(!result->has && Flag && error_ == 0xE9 && Many->count == 1);
    ck_assert_str_eq(Many->items[0]._1.data, "a long enough text to need a constant of its own");
    return sums_option_of_mood_set(result, Mood, arena);
}

START_TEST(each_part_of_an_expression_computes_what_it_says)
{
    const char text[] = "{\"Of\": {\"A\": 3, \"B\": 5, \"F\": 5.0, \"At\": {\"Z\": 2.0}}}";
    sums_sums sums;
    assert_ok(
        svl_json_deserialize(&sums_sums_descriptor, &sums, text, strlen(text), &arena, &error));
    ck_assert_int_eq(sums.Ints, 202);
    ck_assert(sums.Floats == 1.25 && sums.Endless == -INFINITY);
    ck_assert_int_eq(sums.Calls, 2 - 50);
    ck_assert(sums.Mood.has && sums.Mood.value == sums_mood_Rowdy);
    ck_assert_str_eq(sums.Text.data, "*/ 100 ?\?/");
    ck_assert(sums_source_equal(&sums.Copy, &sums.Of));
}
END_TEST

__extension__ typedef __int128 wide;

static int64_t clamped(wide number)
{
    return number > INT64_MAX ? INT64_MAX : number < INT64_MIN ? INT64_MIN : (int64_t)number;
}

START_TEST(ints_saturate_and_divide_as_in_verse)
{
    static const int64_t edges[] = {
        0,  1,  2,    7,           100,           3037000500,    INT64_MAX, -1,
        -2, -7, -100, -3037000500, INT64_MIN / 2, INT64_MIN + 1, INT64_MIN};
    const size_t count = sizeof edges / sizeof *edges;
    for (size_t i = 0; i < count * count; i++) {
        const int64_t a = edges[i / count];
        const int64_t b = edges[i % count];
        ck_assert_int_eq(svl_int_add(a, b), clamped((wide)a + b));
        ck_assert_int_eq(svl_int_subtract(a, b), clamped((wide)a - b));
        ck_assert_int_eq(svl_int_multiply(a, b), clamped((wide)a * b));
        const wide rest = svl_int_mod(a, b);
        ck_assert(b == 0 ? rest == a
                         : rest >= 0 && rest < (b < 0 ? -(wide)b : b) && (a - rest) % b == 0);
        ck_assert_int_eq(svl_int_quotient(a, b), b == 0 ? 0 : clamped((a - rest) / b));
    }
    ck_assert_int_eq(svl_int_negate(INT64_MIN), INT64_MAX);
}
END_TEST

START_TEST(floats_become_ints_with_ties_to_even)
{
    static const struct {
        double real;
        int64_t floor, round;
    } rows[] = {
        {0.5, 0, 0},
        {1.5, 1, 2},
        {2.5, 2, 2},
        {-0.5, -1, 0},
        {-1.5, -2, -2},
        {-2.4, -3, -2},
        {0.49999999999999994, 0, 0},
        {-0.49999999999999994, -1, 0},
        {4503599627370495.5, 4503599627370495, 4503599627370496},
        {4503599627370497.0, 4503599627370497, 4503599627370497},
        {9223372036854775808.0, INT64_MAX, INT64_MAX},
        {-9223372036854775808.0, INT64_MIN, INT64_MIN},
        {INFINITY, INT64_MAX, INT64_MAX},
        {-INFINITY, INT64_MIN, INT64_MIN},
        {NAN, 0, 0},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        ck_assert_int_eq(svl_float_floor(rows[i].real), rows[i].floor);
        ck_assert_int_eq(svl_float_round(rows[i].real), rows[i].round);
    }
    ck_assert(svl_float_divide(1, 0) == INFINITY && isnan(svl_float_divide(0, 0)));
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("expressions", (const TTest *[]){
                                       each_part_of_an_expression_computes_what_it_says,
                                       ints_saturate_and_divide_as_in_verse,
                                       floats_become_ints_with_ties_to_even,
                                       NULL,
                                   });
}
