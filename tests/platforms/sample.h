/* The world that the saves in tests/frozen/sized-and-unions hold. */
#ifndef TESTS_PLATFORMS_SAMPLE_H
#define TESTS_PLATFORMS_SAMPLE_H

#include "first.h"
#include "late.h"

late_world make_sample(svl_arena *arena);

/* Does what the game that was built with Savelore 1.0 did: it takes a turn and swaps its pets. */
void play_first_release(first_world *world);

/* Ends the program unless each value is the sample's, or what that game made of it. */
void expect_sample(const late_world *world, bool was_played);

#endif
