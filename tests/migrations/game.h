/* The releases that these suites share, and what the functions in game.c have been through. */
#ifndef TESTS_MIGRATIONS_GAME_H
#define TESTS_MIGRATIONS_GAME_H

#include "one.h"
#include "support/fixture.h"
#include "three.h"
#include "two.h"

extern int native_calls;
extern char steps_taken[64]; /* such as "1>2 2>3 " */

/* The native function Text fails on this string, and the step AddOne on this price. */
#define BAD_TEXT "bad"
enum {
    BAD_PRICE = -2,
    RESET_PRICE = -4
};

/* A hero of the first release, in which no field has its default. */
one_hero first_hero(void);

#endif
