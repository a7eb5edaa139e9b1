/* Every number passes through 64 bits. The two reals are converted by their bits, since a game may
 * have set its processor to flush the smallest floats to zero, and a processor may change a NaN. */
#include "core/value/number.h"

#include <savelore/internal/migrations.h>

enum {
    FLOAT_FRACTION_BITS = 52,
    FLOAT32_FRACTION_BITS = 23,
    EXTRA_FRACTION_BITS = FLOAT_FRACTION_BITS - FLOAT32_FRACTION_BITS,
    EXTRA_BIAS = 1023 - 127, /* what a float's stored exponent has over a float32's */
    FLOAT_TOP_EXPONENT = 0x7FF,
    FLOAT32_TOP_EXPONENT = 0xFF,
    FLOAT32_LEADING_ONE = 1 << FLOAT32_FRACTION_BITS,
    FLOAT32_INFINITY = FLOAT32_TOP_EXPONENT << FLOAT32_FRACTION_BITS
};

static uint64_t widen_float32(uint32_t bits)
{
    const uint64_t sign = (uint64_t)(bits >> 31) << 63;
    int exponent = (int)(bits >> FLOAT32_FRACTION_BITS & FLOAT32_TOP_EXPONENT);
    uint64_t fraction = bits % FLOAT32_LEADING_ONE;
    if (exponent == 0 && fraction == 0)
        return sign;
    /* The smallest float32s have no leading one, which every one of them has as a float. */
    if (exponent == 0)
        for (exponent = 1; fraction < FLOAT32_LEADING_ONE; fraction *= 2)
            exponent--;
    exponent = exponent == FLOAT32_TOP_EXPONENT ? FLOAT_TOP_EXPONENT : exponent + EXTRA_BIAS;
    return sign | (uint64_t)exponent << FLOAT_FRACTION_BITS |
           fraction % FLOAT32_LEADING_ONE << EXTRA_FRACTION_BITS;
}

/* Rounds a positive, finite float to the bits of a float32. A carry raises the exponent, and a
 * result from FLOAT32_INFINITY on is out of range. */
static uint64_t round_to_float32(int exponent, uint64_t fraction)
{
    const int dropped = EXTRA_FRACTION_BITS + (exponent < 1 ? 1 - exponent : 0);
    if (dropped > FLOAT_FRACTION_BITS + 1)
        return 0;
    const uint64_t whole = fraction | (uint64_t)1 << FLOAT_FRACTION_BITS;
    const uint64_t half = (uint64_t)1 << (dropped - 1);
    const uint64_t rounded = (whole + half - 1 + (whole >> dropped & 1)) >> dropped;
    return rounded + (exponent < 1 ? 0 : (uint64_t)(exponent - 1) << FLOAT32_FRACTION_BITS);
}

static svl_fit store_real(uint64_t bits, svl_type_kind kind, void *to)
{
    if (kind == SVL_TYPE_FLOAT) {
        memcpy(to, &bits, sizeof bits);
        return SVL_FITS;
    }
    const int exponent = (int)(bits >> FLOAT_FRACTION_BITS & FLOAT_TOP_EXPONENT);
    const uint64_t fraction = bits % ((uint64_t)1 << FLOAT_FRACTION_BITS);
    uint64_t magnitude = FLOAT32_INFINITY | fraction >> EXTRA_FRACTION_BITS;
    if (exponent != FLOAT_TOP_EXPONENT)
        magnitude = round_to_float32(exponent - EXTRA_BIAS, fraction);
    else if (magnitude == FLOAT32_INFINITY && fraction != 0)
        magnitude |=
            FLOAT32_LEADING_ONE / 2; /* A NaN must not lose all the bits that make it one. */
    const bool is_clamped = exponent != FLOAT_TOP_EXPONENT && magnitude >= FLOAT32_INFINITY;
    const uint32_t narrow =
        (uint32_t)(bits >> 63 << 31 | (is_clamped ? FLOAT32_INFINITY - 1 : magnitude));
    memcpy(to, &narrow, sizeof narrow);
    return is_clamped ? SVL_CLAMPED : SVL_FITS;
}

/* Returns the number's bits as they are, in the low end of the result. */
static uint64_t load_bits(const void *from, size_t width)
{
    uint8_t bytes[8] = {0};
    uint64_t bits;
    svl_copy_numbers(bytes, from, 1, width);
    svl_copy_words(&bits, bytes, 1);
    return bits;
}

/* `bits` is an int64_t if it is negative, and else a uint64_t. */
static svl_fit store_integer(uint64_t bits, bool is_negative, svl_type_kind kind, void *to)
{
    const uint64_t least = (uint64_t)svl_integer_least(kind);
    const uint64_t most = svl_integer_most(kind);
    const bool fits = is_negative ? least != 0 && bits >= least : bits <= most;
    uint8_t bytes[8];
    bits = fits ? bits : is_negative ? least : most;
    svl_copy_words(bytes, &bits, 1);
    svl_copy_numbers(to, bytes, 1, svl_kinds[kind].width);
    return fits ? SVL_FITS : SVL_CLAMPED;
}

static svl_fit round_to_integer(uint64_t bits, svl_type_kind kind, void *to)
{
    const double past_ints = 9223372036854775808.0; /* 2 to the power of 63 */
    double real;
    memcpy(&real, &bits, sizeof real);
    if (svl_float_is_nan(real))
        return SVL_NO_NUMBER;
    if (real >= past_ints && real < 2 * past_ints)
        return store_integer((uint64_t)real, false, kind, to);
    const int64_t rounded = svl_float_round(real);
    const svl_fit fit =
        store_integer(real >= past_ints ? UINT64_MAX : (uint64_t)rounded, rounded < 0, kind, to);
    return real >= past_ints || real < -past_ints ? SVL_CLAMPED : fit;
}

svl_fit svl_number_convert(svl_type_kind from_kind, const void *from, svl_type_kind to_kind,
                           void *to)
{
    uint64_t bits = load_bits(from, svl_kinds[from_kind].width);
    if (from_kind == SVL_TYPE_FLOAT32)
        bits = widen_float32((uint32_t)bits);
    if (svl_is_real(from_kind))
        return svl_is_real(to_kind) ? store_real(bits, to_kind, to)
                                    : round_to_integer(bits, to_kind, to);
    const bool is_negative = bits > svl_integer_most(from_kind);
    if (is_negative)
        bits |= (uint64_t)svl_integer_least(from_kind);
    if (svl_is_integer(to_kind))
        return store_integer(bits, is_negative, to_kind, to);
    const double real = svl_float_settle(is_negative ? -(double)(0 - bits) : (double)bits);
    memcpy(&bits, &real, sizeof bits);
    return store_real(bits, to_kind, to);
}
