/* Where a save comes from. Format 1 has no field for this, so it is part of the commit id:
 *
 *     bytes 0 to 2     a mark for who made the save's contents: a game, or a command that edits
 *     bytes 3 to 7     the playthrough: random for a new game, and passed on from save to save
 *     bytes 8 to 15    what makes the id unique within the playthrough
 *
 * Savelore 1.0 writes random bytes in all of these, so its saves have no mark, and two of them may
 * seem to be of different playthroughs when they are not. */
#ifndef SVL_STORE_ORIGIN_H
#define SVL_STORE_ORIGIN_H

#include <savelore/backend.h>

/* The bytes of an id that hold its origin. */
#define SVL_ORIGIN_BYTES 8

void svl_origin_mark(svl_id *id, bool is_edit);
bool svl_origin_is_marked(const svl_id *id);
bool svl_origin_is_edit(const svl_id *id);

/* Puts `id` into the playthrough of `from`. An id with no mark is marked as a game's. */
void svl_origin_follow(svl_id *id, const svl_id *from);
bool svl_origin_same_playthrough(const svl_id *a, const svl_id *b);

/* Gives `id` new unique bytes, and keeps its origin. */
svl_status svl_origin_renew(svl_id *id, svl_error *error);

#endif
