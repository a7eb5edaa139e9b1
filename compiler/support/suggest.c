/* Picks the nearest name by the runtime's measure, which JSON errors use too. */
#include "support/suggest.h"

#include "core/base/spelling.h"

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    const size_t distance = svl_spelling_distance(suggestion->typed, candidate);
    if (distance != SIZE_MAX && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
