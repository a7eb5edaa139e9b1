/* Seeded numbers that depend only on where they are asked for. */
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include <stdint.h>

static inline uint64_t dice_mix(uint64_t key, uint64_t step)
{
    uint64_t mixed = key * 0x9E3779B97F4A7C15U + step + 1;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

#endif
