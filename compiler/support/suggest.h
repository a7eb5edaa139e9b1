/* Finds the name for "did you mean", by the same measure that the runtime's JSON errors use. */
#ifndef SUPPORT_SUGGEST_H
#define SUPPORT_SUGGEST_H

#include "core/base/spelling.h"

/* Start with `{.typed = name}`, offer each candidate, and read `best`, which stays NULL unless one
 * is near enough to be a typo. */
struct suggestion {
    const char *typed;
    const char *best;
    size_t distance;
};

static inline void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    const size_t distance = svl_spelling_distance(suggestion->typed, candidate);
    if (distance != SIZE_MAX && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

#endif
