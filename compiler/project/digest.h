/* 64-bit FNV-1a, which other tools can compute in three lines. It shows accidents, not forgery. */
#ifndef PROJECT_DIGEST_H
#define PROJECT_DIGEST_H

#include <inttypes.h>

#include "support/pool.h"

#define DIGEST_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t digest_add(uint64_t digest, const char *text)
{
    for (; *text; text++)
        digest = (digest ^ (uint8_t)*text) * UINT64_C(0x100000001B3);
    return digest;
}

static inline const char *digest_spell(struct pool *pool, uint64_t digest)
{
    return pool_format(pool, "%016" PRIx64, digest);
}

#endif
