/* A seeded hash for tables in memory. No stored byte depends on it.
 *
 * Tables seed it with their own address, which differs from run to run, so that a save cannot be
 * made of keys that are known to collide. */
#ifndef SVL_CORE_BASE_HASH_H
#define SVL_CORE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Multiplies to 128 bits, and combines the two halves of the product. */
static inline uint64_t svl_hash_fold(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    /* Given one product for both halves, gcc passes it through the stack. */
    return a * b ^ __extension__(uint64_t)((unsigned __int128)a * b >> 64);
#else
    const uint64_t low = (a & 0xFFFFFFFFU) * (b & 0xFFFFFFFFU);
    const uint64_t left = (a >> 32) * (b & 0xFFFFFFFFU) + (low >> 32);
    const uint64_t right = (a & 0xFFFFFFFFU) * (b >> 32) + (left & 0xFFFFFFFFU);
    return a * b ^ ((a >> 32) * (b >> 32) + (left >> 32) + (right >> 32));
#endif
}

static inline uint64_t svl_hash_word(uint64_t seed, uint64_t word)
{
    return svl_hash_fold(svl_hash_fold(seed ^ word, 0x9E3779B97F4A7C15U), 0xD1B54A32D192ED03U);
}

static inline uint64_t svl_hash_seed(const void *table)
{
    return svl_hash_word(0x2545F4914F6CDD1DU, (uint64_t)(uintptr_t)table);
}

static inline uint64_t svl_hash_pair(uint64_t hash, uint64_t other, const unsigned char *first,
                                     const unsigned char *second)
{
    uint64_t a;
    uint64_t b;
    memcpy(&a, first, 8);
    memcpy(&b, second, 8);
    return svl_hash_fold(a ^ hash, b ^ other);
}

/* The last 8 to 32 bytes are four words that may overlap, so most keys take no branch on size. */
static inline uint64_t svl_hash_bytes(uint64_t seed, const void *data, size_t size)
{
    const unsigned char *at = (const unsigned char *)data;
    const uint64_t other = seed * 0x9E3779B97F4A7C15U;
    uint64_t hash = seed + size * (other | 1);
    if (size >= 8) {
        for (; size > 32; at += 16, size -= 16)
            hash = svl_hash_pair(hash, other, at, at + 8);
        const size_t last = size - 8;
        const size_t step = last < 8 ? last : 8;
        hash = svl_hash_pair(hash, other, at, at + step);
        return svl_hash_pair(hash, other, at + last - step, at + last);
    }
    uint32_t halves[2] = {0, 0};
    if (size >= 4) {
        memcpy(&halves[0], at, 4);
        memcpy(&halves[1], at + size - 4, 4);
    } else if (size > 0) {
        halves[0] = (uint32_t)at[0] << 16 | (uint32_t)at[size / 2] << 8 | at[size - 1];
    }
    return svl_hash_word(hash, (uint64_t)halves[0] << 32 | halves[1]);
}

#endif
