/* Finds the values that a save holds twice: in a new field, and in the legacy field that mirrors it
 * for older builds. The commands run no migrations, so they cannot keep the two in step. */
#ifndef SAVES_MIRRORS_H
#define SAVES_MIRRORS_H

#include "saves/save.h"

/* Gives a line for each mirrored field that a sound save has together with a field that it is
 * worked out from, in stored names. Returns NULL if there is none. */
const char *mirrors_list(struct pool *pool, const struct catalog *catalog, const struct save *save);

#endif
