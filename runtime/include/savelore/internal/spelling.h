/* Not for games: how near two names are, for "did you mean" in the compiler and in JSON errors. */
#ifndef SAVELORE_INTERNAL_SPELLING_H
#define SAVELORE_INTERNAL_SPELLING_H

#include "../savelore.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The letters to add, drop, change or swap to turn one name into the other, case aside; or
 * SIZE_MAX if that is too many for a slip. */
SVL_API size_t svl_spelling_distance(const char *typed, const char *candidate);

#ifdef __cplusplus
}
#endif

#endif
