/* Numbers from one kind to another, held against the processor and the C library. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/value/number.h"
#include "support/dice.h"
#include "support/fixture.h"
#include "json/numbers.h"

static uint32_t narrow(double real)
{
    uint32_t bits;
    ck_assert(svl_number_convert(SVL_TYPE_FLOAT, &real, SVL_TYPE_FLOAT32, &bits) == SVL_FITS);
    return bits;
}

static const char *spell(uint32_t bits)
{
    static char text[SVL_NUMBER_TEXT + 1];
    uint64_t wide;
    svl_number_convert(SVL_TYPE_FLOAT32, &bits, SVL_TYPE_FLOAT, &wide);
    text[svl_float32_spell(wide, text)] = '\0';
    return text;
}

static uint32_t bits_of(float real)
{
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static void check_float32(uint32_t bits)
{
    float real;
    double wide;
    memcpy(&real, &bits, sizeof real);
    svl_number_convert(SVL_TYPE_FLOAT32, &bits, SVL_TYPE_FLOAT, &wide);
    ck_assert_uint_eq(narrow(wide), bits);
    if (!isfinite(real) || fabsf(real) == FLT_MAX)
        return;
    const double tie = (wide + nextafterf(real, INFINITY)) / 2;
    const double near[] = {nextafter(tie, -INFINITY), tie, nextafter(tie, INFINITY)};
    for (size_t i = 0; i < 3; i++)
        ck_assert_uint_eq(narrow(near[i]), bits_of((float)near[i]));
    ck_assert_msg(wide == real && narrow(strtod(spell(bits), NULL)) == bits, "%a", wide);
}

START_TEST(every_float32_comes_back_from_a_float_and_from_its_digits)
{
    for (uint32_t exponent = 0; exponent < 512; exponent++)
        for (uint32_t step = 0; step < 3; step++)
            check_float32((exponent << 23) + step - 1);
    for (uint64_t i = 0; i < 5000; i++)
        check_float32((uint32_t)dice_mix(2, i) >> (i % 4 == 0 ? i % 31 : 0));
}
END_TEST

START_TEST(a_float32_has_the_fewest_digits)
{
    ck_assert_str_eq(spell(bits_of(0.1F)), "0.1");
    ck_assert_str_eq(spell(bits_of(-16777216.0F)), "-16777216.0");
    ck_assert_str_eq(spell(bits_of(FLT_MAX)), "3.4028235e38");
    ck_assert_str_eq(spell(1), "1e-45");
    ck_assert_str_eq(spell(0x7FC00000), "\"NaN\"");
    /* 7.038531e-26 is shorter, but by way of a float it rounds to the next float32. */
    ck_assert_str_eq(spell(0x15AE43FD), "7.0385307e-26");
}
END_TEST

START_TEST(a_float_past_float32s_range_is_clamped_and_a_nan_stays_one)
{
    const double large = -1e39;
    const uint64_t low_nan = 0x7FF0000000000001U;
    float real;
    ck_assert(svl_number_convert(SVL_TYPE_FLOAT, &large, SVL_TYPE_FLOAT32, &real) == SVL_CLAMPED);
    ck_assert(real == -FLT_MAX);
    ck_assert(svl_number_convert(SVL_TYPE_FLOAT, &low_nan, SVL_TYPE_FLOAT32, &real) == SVL_FITS);
    ck_assert(isnan(real));
    ck_assert_uint_eq(narrow(3.4028235e38), bits_of(FLT_MAX));
    ck_assert_uint_eq(narrow(DBL_MIN), 0);
}
END_TEST

START_TEST(an_integer_is_rounded_and_clamped)
{
    static const struct {
        double from;
        svl_type_kind kind;
        svl_fit fit;
        double result;
    } cases[] = {
        {-128.5, SVL_TYPE_INT8, SVL_FITS, -128},
        {127.5, SVL_TYPE_INT8, SVL_CLAMPED, 127},
        {-0.5, SVL_TYPE_UINT8, SVL_FITS, 0},
        {-1, SVL_TYPE_UINT16, SVL_CLAMPED, 0},
        {-40000, SVL_TYPE_INT16, SVL_CLAMPED, -32768},
        {4294967295, SVL_TYPE_UINT32, SVL_FITS, 4294967295},
        {4294967295, SVL_TYPE_INT32, SVL_CLAMPED, 2147483647},
        {0x1p63, SVL_TYPE_UINT64, SVL_FITS, 0x1p63},
        {0x1p63, SVL_TYPE_INT, SVL_CLAMPED, 0x1p63},
        {-0x1p63, SVL_TYPE_INT, SVL_FITS, -0x1p63},
        {-INFINITY, SVL_TYPE_INT, SVL_CLAMPED, -0x1p63},
        {0x1p64, SVL_TYPE_UINT64, SVL_CLAMPED, 0x1p64},
        {NAN, SVL_TYPE_INT32, SVL_NO_NUMBER, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t integer = 0;
        double back;
        ck_assert_int_eq(
            svl_number_convert(SVL_TYPE_FLOAT, &cases[i].from, cases[i].kind, &integer),
            cases[i].fit);
        svl_number_convert(cases[i].kind, &integer, SVL_TYPE_FLOAT, &back);
        ck_assert_msg(back == cases[i].result, "case %zu gave %f", i, back);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("conversions", (const TTest *[]){
                                       every_float32_comes_back_from_a_float_and_from_its_digits,
                                       a_float32_has_the_fewest_digits,
                                       a_float_past_float32s_range_is_clamped_and_a_nan_stays_one,
                                       an_integer_is_rounded_and_clamped,
                                       NULL,
                                   });
}
