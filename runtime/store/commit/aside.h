/* Setting copies aside. A copy that is about to be overwritten, and holds what exists nowhere else,
 * first gets a name that nothing overwrites:
 *
 *     @replaced-ID, @previous-ID and so on    for one of the store's own copies
 *     @checkpoint-ID-NAME                     for the checkpoint NAME
 *
 * The copy is written under its new name before the old name changes, so a crash loses nothing. A
 * save that has been set aside before gets no second copy. */
#ifndef SVL_STORE_COMMIT_ASIDE_H
#define SVL_STORE_COMMIT_ASIDE_H

#include "store/commit/whole_save.h"

/* Sets aside `save`, which is or was the owner's copy `copy`, and sets `name` to its new name. */
svl_status svl_aside_keep(const svl_raw_store *raw_store, const char *owner, const char *copy,
                          const svl_whole_save *save, svl_name_text name, svl_error *error);

/* Writes `save` as the owner's copy `copy`, after setting aside any other save of that name. */
svl_status svl_aside_replace(const svl_raw_store *raw_store, const char *owner, const char *copy,
                             const svl_whole_save *save, svl_error *error);

/* A change of an owner's current save, which decides whose checkpoints are set aside. */
typedef struct svl_save_change {
    const svl_id *old_id; /* NULL if the old save is missing or damaged */
    const svl_id *new_id; /* only its origin matters */
    bool needs_certainty; /* playthroughs differ only if both are certain: see origin.h */
} svl_save_change;

/* Whether the new save may be of another playthrough than the owner's checkpoints. */
bool svl_changes_playthrough(const svl_save_change *change);

/* Comes before the change, and sets aside the checkpoints of other playthroughs. */
svl_status svl_aside_move_checkpoints(const svl_raw_store *raw_store, const char *owner,
                                      const svl_save_change *change, svl_error *error);

/* Comes after the change, and gives the checkpoints of the current save's playthrough their names
 * back. If that fails they stay aside, which loses nothing. */
void svl_aside_return_checkpoints(const svl_raw_store *raw_store, const char *owner);

/* Returns the name under which to read a copy. That is `copy` itself, unless it is a checkpoint of
 * the current playthrough that is still set aside, as after a crash. */
const char *svl_aside_find(const svl_raw_store *raw_store, const char *owner, const char *copy,
                           svl_arena *arena);

#endif
