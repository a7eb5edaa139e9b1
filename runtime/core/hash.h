/* A seeded hash for tables in memory. No stored byte depends on it.
 *
 * Tables seed it with their own address, which differs from run to run, so that a save cannot be
 * made of keys that are known to collide. */
#ifndef SVL_CORE_HASH_H
#define SVL_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Both halves of the 128-bit product, folded together. */
static inline uint64_t svl_hash_fold(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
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

static inline uint64_t svl_hash_bytes(uint64_t seed, const void *data, size_t size)
{
    const unsigned char *at = (const unsigned char *)data;
    const uint64_t other = seed * 0x9E3779B97F4A7C15U;
    uint64_t hash = seed + size * (other | 1);
    uint64_t a = 0;
    uint64_t b = 0;
    if (size >= 8) {
        const unsigned char *const end = at + size;
        for (; end - at > 16; at += 16) {
            memcpy(&a, at, 8);
            memcpy(&b, at + 8, 8);
            hash = svl_hash_fold(a ^ hash, b ^ other);
        }
        memcpy(&a, size >= 16 ? end - 16 : at, 8);
        memcpy(&b, end - 8, 8);
    } else {
        for (size_t i = 0; i < size; i++)
            a = a << 8 | at[i];
    }
    return svl_hash_fold(svl_hash_fold(a ^ hash, b ^ other), 0xD1B54A32D192ED03U);
}

#endif
