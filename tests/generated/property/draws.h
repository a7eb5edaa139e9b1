/* The value at any place in a save follows from a key, and each part's key from its parent's. So
 * the schema's defaults, the build that fills a value and the builds that check it all agree on it
 * with no help from the runtime. */
#ifndef PROPERTY_DRAWS_H
#define PROPERTY_DRAWS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#include "support/dice.h"

enum {
    RELEASES = 4,
    LONGEST_STRING = 48,
};

/* An odd key never draws an edge value, so a map's keys differ. */
static inline uint64_t draw_entry_key(uint64_t key, size_t index)
{
    return dice_mix(~key, index) | 1;
}

/* A tuple's first member has the tuple's own key, so tuples differ as a map's keys too. */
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

static inline double draw_float(uint64_t key)
{
    static const double edges[] = {0.0, -0.0, 0.1, 5e-324, 1e300, INFINITY, -INFINITY, NAN};
    return key % 4 == 0 ? edges[draw_count(key, 7)] : (double)(int64_t)key / 1e12;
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
