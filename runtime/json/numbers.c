/* The shortest digits of a float, by Giulietti's Schubfach method: scale the interval that rounds
 * to the float by a power of ten, so that it holds at least one whole number and at most one
 * multiple of ten. The scaling here is exact, with long numbers in place of the method's table. */
#include "json/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FLOAT_SIGN ((uint64_t)1 << 63)
#define FLOAT_INFINITY ((uint64_t)0x7FF << 52)
#define FLOAT_NAN ((uint64_t)0xFFF << 51)

enum {
    FIVES_PER_LIMB = 13,
    MOST_LIMBS = 28 /* enough for 55 bits times 5^324 */
};

/* A number of many 32-bit limbs, with the least significant one first. */
typedef struct long_number {
    uint32_t limbs[MOST_LIMBS];
    int count;
    bool is_inexact; /* a division left something over */
} long_number;

static uint32_t power_of_five(int exponent)
{
    static const uint32_t powers[FIVES_PER_LIMB + 1] = {
        1,     5,      25,      125,     625,      3125,      15625,
        78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
    return powers[exponent < FIVES_PER_LIMB ? exponent : FIVES_PER_LIMB];
}

static void multiply_long(long_number *number, uint32_t factor)
{
    uint64_t carry = 0;
    for (int i = 0; i < number->count; i++, carry >>= 32) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
    }
    if (carry)
        number->limbs[number->count++] = (uint32_t)carry;
}

static void divide_long(long_number *number, uint32_t divisor)
{
    uint64_t rest = 0;
    for (int i = number->count - 1; i >= 0; i--, rest %= divisor) {
        rest = rest << 32 | number->limbs[i];
        number->limbs[i] = (uint32_t)(rest / divisor);
    }
    number->is_inexact |= rest != 0;
}

/* Returns value * 2^twos * 5^fives, which must be below 2^64. It is rounded down, and then made odd
 * unless it was whole, so it compares with any even number as the exact result would. */
static uint64_t scale_exactly(uint64_t value, int twos, int fives)
{
    long_number number;
    number.limbs[0] = (uint32_t)value;
    number.limbs[1] = (uint32_t)(value >> 32);
    number.count = 2;
    number.is_inexact = false;
    const int dropped = twos < 0 ? (31 - twos) / 32 : 0;
    for (twos += 32 * dropped; twos > 0; twos -= 31)
        multiply_long(&number, (uint32_t)1 << (twos < 31 ? twos : 31));
    for (int left = fives; left > 0; left -= FIVES_PER_LIMB)
        multiply_long(&number, power_of_five(left));
    for (int left = -fives; left > 0; left -= FIVES_PER_LIMB)
        divide_long(&number, power_of_five(left));
    uint64_t result = 0;
    for (int i = 0; i < number.count && i < dropped + 2; i++) {
        if (i < dropped)
            number.is_inexact |= number.limbs[i] != 0;
        else
            result |= (uint64_t)number.limbs[i] << 32 * (i - dropped);
    }
    return result | number.is_inexact;
}

/* A positive, finite float or float32, as whole * 2^twos with all of its type's precision. */
typedef struct binary_number {
    uint64_t whole;
    int twos;
    bool is_lopsided; /* the number below is nearer than the one above */
    bool is_float32;
} binary_number;

static binary_number split_float(uint64_t bits, bool is_float32)
{
    const int biased = (int)(bits >> 52);
    const uint64_t fraction = bits & (((uint64_t)1 << 52) - 1);
    const uint64_t whole = biased > 0 ? fraction | (uint64_t)1 << 52 : fraction;
    const int twos = (biased > 0 ? biased : 1) - 1075;
    const int least = is_float32 ? -149 : -1074; /* the twos of the smallest number */
    const int unused = is_float32 ? 29 : 0;      /* the bits of a float that a float32 lacks */
    const int own_twos = twos + unused > least ? twos + unused : least;
    return (binary_number){whole >> (own_twos - twos), own_twos, fraction == 0 && own_twos > least,
                           is_float32};
}

/* Scales an end of the interval that rounds to the number, which is `quarters` away from it.
 *
 * Ties round to even, so the interval of an odd number lacks its ends. A reader of JSON rounds to a
 * float first, so that of an odd float32 also lacks whatever rounds to those ends as a float. */
static uint64_t scale_end(binary_number number, int quarters, int tens)
{
    const int finer = number.is_float32 ? 27 : 0; /* from quarters to a float's last place */
    const uint64_t inwards = (uint64_t)(quarters < 0 ? 1 : -1) * (number.whole % 2);
    const uint64_t end = (4 * number.whole + (uint64_t)quarters) << finer;
    return scale_exactly(end + (number.is_float32 ? inwards : 0), number.twos - tens - finer,
                         -tens) +
           inwards;
}

/* Returns the digits for which the number is digits * 10^exponent. */
static uint64_t shortest_digits(binary_number number, int *exponent)
{
    const int twos = number.twos;
    const bool is_lopsided = number.is_lopsided;
    /* This is log10 of the interval's width, rounded down, in fixed point with a bias. */
    const int tens =
        (int)(((int64_t)twos * 1262611 - (is_lopsided ? 524031 : 0) + ((int64_t)400 << 22)) >> 22) -
        400;
    /* These count quarters. */
    const uint64_t middle = scale_exactly(4 * number.whole, twos - tens, -tens);
    const uint64_t low = scale_end(number, is_lopsided ? -1 : -2, tens);
    const uint64_t high = scale_end(number, 2, tens);

    const uint64_t below = middle / 4;
    const uint64_t round = below - below % 10;
    *exponent = tens;
    if (below >= 10 && (low <= 4 * round) != (4 * (round + 10) <= high))
        return low <= 4 * round ? round : round + 10;
    if ((low <= 4 * below) != (4 * (below + 1) <= high))
        return low <= 4 * below ? below : below + 1;
    return middle == 4 * below + 2 ? below + below % 2 : below + (middle > 4 * below + 2);
}

size_t svl_uint64_spell(uint64_t value, char *text)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + value % 10);
    while ((value /= 10) > 0);
    memcpy(text, digits + start, sizeof digits - start);
    return sizeof digits - start;
}

size_t svl_int_spell(int64_t value, char *text)
{
    const bool is_negative = value < 0;
    text[0] = '-';
    return is_negative + svl_uint64_spell(is_negative ? 0 - (uint64_t)value : (uint64_t)value,
                                          text + is_negative);
}

static int fewest_digits(uint64_t bits, bool is_float32, char *digits, int *point)
{
    const uint64_t magnitude = bits & ~FLOAT_SIGN;
    int exponent = 0;
    int count = (int)svl_uint64_spell(
        magnitude ? shortest_digits(split_float(magnitude, is_float32), &exponent) : 0, digits);
    *point = count + exponent;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    return count;
}

int svl_float_digits(uint64_t bits, char *digits, int *point)
{
    return fewest_digits(bits, false, digits, point);
}

static size_t place_point(const char *digits, int count, int point, char *text)
{
    const bool is_scientific = point > 16 || point < -4;
    const int before = is_scientific ? 1 : point;
    const int end = count > before ? count : before + 1;
    size_t size = 0;
    for (int i = before > 0 ? 0 : before - 1; i < end; i++) {
        if (i == before)
            text[size++] = '.';
        text[size++] = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (!is_scientific)
        return size;
    size = count > 1 ? size : 1;
    text[size++] = 'e';
    return size + svl_int_spell(point - 1, text + size);
}

static size_t spell_real(uint64_t bits, bool is_float32, char *text)
{
    const uint64_t magnitude = bits & ~FLOAT_SIGN;
    const bool is_negative = bits != magnitude;
    if (magnitude == FLOAT_INFINITY || magnitude == FLOAT_NAN)
        return (size_t)snprintf(text, SVL_NUMBER_TEXT, "\"%s%s\"", is_negative ? "-" : "",
                                magnitude == FLOAT_NAN ? "NaN" : "Inf");
    if (magnitude > FLOAT_INFINITY)
        return (size_t)snprintf(text, SVL_NUMBER_TEXT, "\"NaN:%08lx%08lx\"",
                                (unsigned long)(bits >> 32), (unsigned long)(bits & 0xFFFFFFFFU));
    char digits[SVL_NUMBER_TEXT];
    int point;
    const int count = fewest_digits(bits, is_float32, digits, &point);
    text[0] = '-';
    return is_negative + place_point(digits, count, point, text + is_negative);
}

size_t svl_float_spell(uint64_t bits, char *text)
{
    return spell_real(bits, false, text);
}

size_t svl_float32_spell(uint64_t bits, char *text)
{
    return spell_real(bits, true, text);
}

bool svl_float_named(const char *name, uint64_t *bits)
{
    if (strncmp(name, "NaN:", 4) == 0) {
        *bits = strtoull(name + 4, NULL, 16);
        return strspn(name + 4, "0123456789abcdef") == 16 && name[20] == '\0' &&
               (*bits & ~FLOAT_SIGN) > FLOAT_INFINITY;
    }
    const char *const word = name + (name[0] == '-');
    const bool is_nan = strcmp(word, "NaN") == 0;
    *bits = (word > name ? FLOAT_SIGN : 0) | (is_nan ? FLOAT_NAN : FLOAT_INFINITY);
    return is_nan || strcmp(word, "Inf") == 0 || strcmp(word, "Infinity") == 0;
}
