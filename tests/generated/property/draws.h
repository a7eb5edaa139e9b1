/* The value at any place in a save follows from a key, and each part's key from its parent's. So
 * the schema's defaults, the build that fills a value and the builds that check it all agree on it
 * with no help from the runtime. */
#ifndef PROPERTY_DRAWS_H
#define PROPERTY_DRAWS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "support/dice.h"

enum {
    RELEASES = 4,
    LONGEST_STRING = 48,
    MOST_ITEMS = 12,
};

/* An odd key never draws an edge value, and the index is in its lowest byte. So a map's keys
 * differ, however narrow their type is. */
static inline uint64_t draw_entry_key(uint64_t key, size_t index)
{
    return dice_mix(~key, index) << 5 | index << 1 | 1;
}

/* A tuple's first member has the tuple's own key, so tuples differ as a map's keys too. A
 * variant's payload has the union's key for the same reason. */
static inline uint64_t draw_member_key(uint64_t key, size_t index)
{
    return index == 0 ? key : dice_mix(key, index);
}

static inline size_t draw_count(uint64_t key, size_t most)
{
    return (size_t)(key >> 32) % (most + 1);
}

static inline int64_t draw_int(uint64_t key)
{
    static const int64_t edges[] = {0, -1, INT64_MIN, INT64_MAX, 9007199254740993};
    return key % 4 == 0 ? edges[draw_count(key, 4)] : (int64_t)key;
}

/* A sized integer of `width` bytes is in the low end of the result. */
static inline uint64_t draw_bits(uint64_t key, size_t width)
{
    const uint64_t top = (uint64_t)1 << (8 * width - 1);
    const uint64_t edges[] = {0, 1, top - 1, top, UINT64_MAX};
    return (key % 4 == 0 ? edges[draw_count(key, 4)] : key) & (top | (top - 1));
}

/* The last two edges are NaNs with payloads, of which the first is a signalling one. */
static inline double draw_float(uint64_t key)
{
    static const double edges[] = {0.0, -0.0, 0.1, 5e-324, 1e300, INFINITY, -INFINITY, NAN};
    static const uint64_t nans[] = {0x7FF0000000000001, 0xFFF8123456789ABC};
    const size_t edge = draw_count(key, 9);
    double value = key % 4 == 0 && edge < 8 ? edges[edge] : (double)(int64_t)key / 1e12;
    if (key % 4 == 0 && edge >= 8)
        memcpy(&value, &nans[edge - 8], sizeof value);
    return value;
}

/* Returns the bits. The edges are the zeros, the ends of the denormal and the normal numbers, the
 * infinities and three NaNs. Any other value is finite, since its exponent is even. */
static inline uint32_t draw_float32(uint64_t key)
{
    static const uint32_t edges[] = {0,          0x80000000, 1,          0x807FFFFF,
                                     0x00800000, 0x7F7FFFFF, 0xFF7FFFFF, 0x7F800000,
                                     0xFF800000, 0x7FC00000, 0x7F800001, 0xFFC12345};
    return key % 4 == 0 ? edges[draw_count(key, 11)] : (uint32_t)key & ~0x00800000U;
}

/* These two are within the bounds that the refinement types have in every release. */
static inline int64_t draw_digit(uint64_t key)
{
    return (int64_t)draw_count(key, 9);
}

static inline double draw_share(uint64_t key)
{
    return (double)draw_count(key, 8) / 8;
}

/* This uses other bits of the key than draw_count does, since the payload has the same key. */
static inline size_t draw_variant(uint64_t key, size_t count)
{
    return (size_t)(key >> 8 & 0xFFFF) % count;
}

static inline bool draw_logic(uint64_t key)
{
    return draw_count(key, 1);
}

static inline uint8_t draw_char(uint64_t key)
{
    return (uint8_t)draw_count(key, 255);
}

static inline uint32_t draw_char32(uint64_t key)
{
    return (key % 2 ? 0x100U : 0x10000U) + (uint32_t)draw_count(key, 0xD000);
}

/* Returns the size. A quarter of the strings hold any bytes. */
static inline size_t draw_string(uint64_t key, char *text)
{
    const size_t size = key % 2 ? 10 + draw_count(key, LONGEST_STRING - 10) : draw_count(key, 9);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(key % 8 < 2 ? dice_mix(key, i) : 'a' + dice_mix(key, i) % 26);
    return size;
}

#endif
