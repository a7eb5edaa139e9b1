/* What release 3 does with the hero's pack, besides all that items.h declares. */
#ifndef DUNGEON_PACK_H
#define DUNGEON_PACK_H

#include "items.h"

int64_t count_scrolls(const save_hero *hero);
void gain_scrolls(struct game *game);
bool use_scroll(struct game *game); /* returns whether that took a turn */

/* Spells the items from the newest on, as many as fit. */
void spell_pack(const save_hero *hero, char *text, size_t size);

#endif
