/* A CRC is linear, so the difference between the actual and the expected one depends only on the
 * damage. This steps that difference backwards from the end, a byte at a time. Wherever it fits in
 * 8 bits, flipping those bits of that byte would explain it. */
#include "saves/mend.h"

#include <savelore/internal/tables.h>

#define CRC_POLYNOMIAL 0x82F63B78U

/* Wider damage passes for one changed byte by a chance of N in 2^32, where N is the number of such
 * changes that the data allows. This limit on N keeps the chance under 1 in 100. */
#define MOST_CANDIDATES 40000000U

static bool is_unlikely_by_chance(size_t size, uint32_t change)
{
    const bool is_one_bit = (change & (change - 1)) == 0;
    return size <= MOST_CANDIDATES / (is_one_bit ? 8 : 255);
}

const uint8_t *mend_one_byte(struct pool *pool, struct mending mending, size_t *changed)
{
    const size_t size = mending.size;
    uint32_t error = svl_crc32c(0, mending.data, size) ^ mending.crc;
    if (error == 0)
        return NULL;
    /* A change that makes unreadable bytes readable is evidence enough, at any size. */
    const bool made_sense = mending.makes_sense(mending.data, size, mending.context);
    uint8_t *copy = NULL;
    for (size_t at = size; at-- > 0;) {
        for (int bit = 0; bit < 8; bit++)
            error = error >> 31 ? (error ^ CRC_POLYNOMIAL) << 1 | 1 : error << 1;
        if (error > 0xFF || (made_sense && !is_unlikely_by_chance(size, error)))
            continue;
        copy = copy ? copy : (uint8_t *)pool_copy(pool, mending.data, size);
        copy[at] ^= (uint8_t)error;
        if (mending.makes_sense(copy, size, mending.context)) {
            *changed = at;
            return copy;
        }
        copy[at] ^= (uint8_t)error;
    }
    return NULL;
}
