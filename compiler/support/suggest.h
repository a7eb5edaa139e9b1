/* "Did you mean": the nearest of several names to one that was mistyped. */
#ifndef SUPPORT_SUGGEST_H
#define SUPPORT_SUGGEST_H

#include <stddef.h>

/* Start with `{.typed = name}`, offer each candidate, and read `best`, which stays NULL unless one
 * is near enough to be a typo. */
struct suggestion {
    const char *typed;
    const char *best;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);

#endif
