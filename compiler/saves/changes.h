/* What differs between two saves. */
#ifndef SAVES_CHANGES_H
#define SAVES_CHANGES_H

#include "saves/save.h"

/* Adds a line for each path that differs, and returns how many. Each path starts with `prefix`. The
 * saves must be sound, but one may be NULL, for a root that only the other file has. */
size_t changes_list(const struct save *before, const struct save *after, const char *prefix,
                    bool colour, struct text *out);

#endif
