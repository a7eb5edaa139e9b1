/* Where a save comes from. Format 1 has no field for this, so it is part of the commit id:
 *
 *     bytes 0 and 1    a mark that says that the next byte holds flags
 *     byte 2           the flags: whether the playthrough is certain, and whether it is an edit
 *     bytes 3 to 7     the playthrough: random for a new game, and passed on from save to save
 *     bytes 8 to 15    what makes the id unique within the playthrough
 *
 * A game built with the first release of Savelore writes random bytes in all of these. So the
 * playthrough of its saves, and of all that continue them, is uncertain: one may seem to be two. */
#ifndef SVL_STORE_COMMIT_ORIGIN_H
#define SVL_STORE_COMMIT_ORIGIN_H

#include <savelore/backend.h>

/* How many of an id's first bytes hold its origin. */
#define SVL_ORIGIN_BYTES 8

enum {
    SVL_ORIGIN_CERTAIN = 1,
    SVL_ORIGIN_EDIT = 2 /* a command made the save's contents, and not a game */
};

bool svl_origin_has(const svl_id *id, unsigned flag);
void svl_origin_add(svl_id *id, unsigned flag);

/* Makes a new id, which starts a playthrough. */
svl_status svl_origin_start(svl_id *id, svl_error *error);

/* Puts `id` into the playthrough of `from`, and makes it certain only if `from` is. */
void svl_origin_follow(svl_id *id, const svl_id *from);
bool svl_origin_same_playthrough(const svl_id *a, const svl_id *b);

#endif
