/* Where a record is damaged, and what can still be read of it. */
#ifndef SAVES_DAMAGE_H
#define SAVES_DAMAGE_H

#include "saves/save.h"

/* Whether the save is truncated or damaged, and has a record to look into. */
bool save_is_damaged(const struct save *save);

/* A sentence on where a damaged save's damage is, or NULL if its error says all that is known. */
const char *damage_locate(struct pool *pool, const struct save *save);

/* Appends what can be read of a damaged save, as JSON that is marked as salvaged and that
 * `save pack` takes. Returns false if not even the layout can be read. */
bool damage_salvage(const struct save *save, const struct catalog *catalog, struct text *out);

/* Gives a sound save an error if one of its maps repeats a key. save_open does not compare keys. */
void damage_check_keys(struct pool *pool, struct save *save);

#endif
