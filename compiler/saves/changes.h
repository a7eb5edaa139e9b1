/* What differs between two saves. */
#ifndef SAVES_CHANGES_H
#define SAVES_CHANGES_H

#include "saves/save.h"

/* Adds a line for each changed path, which starts with `prefix`, and returns how many. The saves
 * are sound; one may be NULL, for a root that only the other file has. */
size_t changes_list(const struct save *before, const struct save *after, const char *prefix,
                    bool colour, struct text *out);

#endif
