/* Where a record is damaged, and what can still be read of it. */
#ifndef SAVES_DAMAGE_H
#define SAVES_DAMAGE_H

#include "saves/save.h"

/* Whether the save is truncated or damaged, and has a record to look into. */
bool save_is_damaged(const struct save *save);

/* For such a save: a sentence on where the damage is, or NULL if its error says all that is known.
 */
const char *damage_locate(struct pool *pool, const struct save *save);

/* For such a save: appends JSON that is marked as salvaged, and that `save pack` takes. False if
 * not even the layout can be read. */
bool damage_salvage(const struct save *save, const struct catalog *catalog, struct text *out);

/* For a save that seems sound, since reading one through does not compare its keys. If one is
 * repeated, gives the save that error. */
void damage_check_keys(struct pool *pool, struct save *save);

#endif
