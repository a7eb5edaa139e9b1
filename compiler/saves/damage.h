/* Where a record is damaged, and what can still be read of it. */
#ifndef SAVES_DAMAGE_H
#define SAVES_DAMAGE_H

#include "saves/save.h"

/* Whether the save is a binary record that is truncated or damaged. The others are only for one. */
bool save_is_damaged(const struct save *save);

/* A sentence on where the damage is, or NULL if its error says all that is known. */
const char *damage_locate(struct pool *pool, const struct save *save);

/* Appends JSON that is marked as salvaged. False if not even the layout can be read. */
bool damage_salvage(const struct save *save, struct text *out);

#endif
