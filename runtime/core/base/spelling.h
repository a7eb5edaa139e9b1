/* How near two names are, for "did you mean" in the compiler and in JSON errors. */
#ifndef SVL_CORE_BASE_SPELLING_H
#define SVL_CORE_BASE_SPELLING_H

#include <savelore/savelore.h>

/* Counts the letters to add, drop, change or swap to turn one name into the other, ignoring case.
 * Returns SIZE_MAX if that is too many for a typing mistake. */
SVL_API size_t svl_spelling_distance(const char *typed, const char *candidate);

#endif
