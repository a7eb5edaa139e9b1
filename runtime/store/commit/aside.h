/* Setting copies aside. A copy that is in the way of another, and holds what exists nowhere else,
 * gets a name that nothing overwrites:
 *
 *     @replaced-ID, @previous-ID and so on    for one of the store's own copies
 *     @checkpoint-ID-NAME                     for the checkpoint NAME
 *
 * The new copy is written before the old one changes, so a crash loses nothing. A save that has
 * been set aside before gets no second copy. */
#ifndef SVL_STORE_COMMIT_ASIDE_H
#define SVL_STORE_COMMIT_ASIDE_H

#include "store/base/basics.h"
#include "store/commit/raw_store.h"

/* Keeps `saved`, which is or was the owner's copy `copy`, under such a name, and sets `name` to it.
 */
svl_status svl_aside_keep(const svl_raw_store *raw_store, const char *owner, const char *copy,
                          const svl_saved *saved, svl_name_text name, svl_error *error);

/* Writes `saved` as the owner's copy `copy`, and sets aside any other save that is there. */
svl_status svl_aside_replace(const svl_raw_store *raw_store, const char *owner, const char *copy,
                             const svl_saved *saved, svl_error *error);

/* Says which checkpoints a change of the current save leaves behind. */
typedef struct svl_handover {
    const svl_id *from; /* the id of the save that is replaced; NULL if it is missing or damaged */
    const svl_id *to;   /* the origin of the new one */
    bool needs_certainty; /* playthroughs differ only if both are certain: see origin.h */
} svl_handover;

/* Whether the new save may be of another playthrough than the slot's checkpoints. */
bool svl_handover_changes_playthrough(const svl_handover *handover);

/* Before the change: sets aside the checkpoints of other playthroughs. */
svl_status svl_aside_hide_checkpoints(const svl_raw_store *raw_store, const char *owner,
                                      const svl_handover *handover, svl_error *error);

/* After it: gives those of the current save's playthrough their names back. If that fails they
 * stay aside, which loses nothing. */
void svl_aside_return_checkpoints(const svl_raw_store *raw_store, const char *owner);

/* svl_raw_store_read, which also finds a checkpoint of the current playthrough that is still aside,
 * as after a crash. */
svl_status svl_aside_read(const svl_raw_store *raw_store, const char *owner, const char *copy,
                          const char *root, svl_saved *saved, svl_arena *arena, svl_error *error);

#endif
