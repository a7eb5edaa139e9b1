/* Checks a save against the bounds of refinement types. The runtime does not know them, since a
 * build that was rolled back must keep a value from a wider range. */
#ifndef SAVES_REFINEMENTS_H
#define SAVES_REFINEMENTS_H

#include "saves/save.h"

/* Finds where a schema's types can hold a refined number. Returns NULL if it has no refinement. */
const struct refinements *refinements_find(struct pool *pool, const struct schema *schema);

/* Describes the first number of a sound save that is out of its range, with its path, and counts
 * the others. Returns NULL if there is none, or if the save has no descriptor. */
const char *refinements_check(struct pool *pool, const struct catalog *catalog,
                              const struct save *save);

#endif
