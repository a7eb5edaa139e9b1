/* The digits of floats, held against the C library's printf and strtod. */
#include "json/numbers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/dice.h"
#include "support/fixture.h"

static const char *spell(double real)
{
    static char text[SVL_NUMBER_TEXT + 1];
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    text[svl_float_spell(bits, text)] = '\0';
    return text;
}

static int significant_digits(const char *text)
{
    int count = 0;
    int zeros = 0;
    for (text += strcspn(text, "123456789"); *text && *text != 'e'; text++) {
        count += *text != '.';
        zeros = *text == '0' ? zeros + 1 : *text == '.' ? zeros : 0;
    }
    return count - zeros;
}

/* Checks that a float's text reads back, that one digit fewer would not, and that no nearer text of
 * its length does. */
static void check_shortest(double real)
{
    if (!isfinite(real) || real == 0)
        return;
    const char *const text = spell(real);
    const int count = significant_digits(text);
    char shorter[40];
    char nearest[40];
    snprintf(shorter, sizeof shorter, "%.*e", count > 1 ? count - 2 : 0, real);
    snprintf(nearest, sizeof nearest, "%.*e", count - 1, real);
    if (strtod(text, NULL) != real || (count > 1 && strtod(shorter, NULL) == real) ||
        (strtod(nearest, NULL) == real && strtold(nearest, NULL) != strtold(text, NULL)))
        ck_abort_msg("%a came out as %s", real, text);
}

START_TEST(a_float_always_has_a_point_or_an_exponent)
{
    static const struct {
        double real;
        const char *text;
    } cases[] = {
        {0.0, "0.0"},
        {-0.0, "-0.0"},
        {1, "1.0"},
        {-1200, "-1200.0"},
        {0.1, "0.1"},
        {0.30000000000000004, "0.30000000000000004"},
        {0.00001, "0.00001"},
        {0.0000015, "1.5e-6"},
        {1e15, "1000000000000000.0"},
        {1e16, "1e16"},
        {1e23, "1e23"},
        {DBL_MAX, "1.7976931348623157e308"},
        {-DBL_MIN, "-2.2250738585072014e-308"},
        {5e-324, "5e-324"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_str_eq(spell(cases[i].real), cases[i].text);
}
END_TEST

START_TEST(every_power_of_two_and_its_neighbours_are_shortest)
{
    for (int exponent = -1074; exponent < 1024; exponent++) {
        const double real = ldexp(1, exponent);
        check_shortest(real);
        check_shortest(nextafter(real, 0));
        check_shortest(nextafter(real, INFINITY));
    }
}
END_TEST

START_TEST(random_bits_and_short_decimals_are_shortest)
{
    for (uint64_t i = 0; i < 15000; i++) {
        const uint64_t bits = dice_mix(1, i);
        char text[40];
        double real;
        memcpy(&real, &bits, sizeof real);
        check_shortest(real);
        check_shortest((double)(bits >> 11) / (double)((uint64_t)1 << bits % 64));
        snprintf(text, sizeof text, "%ue%d", (unsigned)(bits % 100000),
                 (int)((bits >> 32) % 640) - 330);
        check_shortest(strtod(text, NULL));
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("numbers", (const TTest *[]){
                                   a_float_always_has_a_point_or_an_exponent,
                                   every_power_of_two_and_its_neighbours_are_shortest,
                                   random_bits_and_short_decimals_are_shortest,
                                   NULL,
                               });
}
