/* What the markers of paged roots tell about an owner's copies. `roots` is a save of this game's,
 * without its entries. */
#ifndef SVL_STORE_COMMIT_ENTRY_COPIES_H
#define SVL_STORE_COMMIT_ENTRY_COPIES_H

#include "store/commit/entries.h"

/* Makes SVL_COPY_PREVIOUS equal to the current save, which must still have the id of `roots`. It
 * writes only what differs, if the markers tell what that is. */
svl_status svl_entry_copies_back_up(const svl_raw_store *raw_store, const char *owner,
                                    const svl_saved *roots, svl_error *error);

/* In a conflict, the entries of `stored`, this game's last save, may have been overwritten. This
 * gives `side` a source for those that are not in memory: whichever comes closest of this game's
 * conflict copy, the current save and the previous one. It may find none. */
svl_status svl_entry_copies_rescue(const svl_entries *entries, const svl_saved *stored,
                                   svl_whole_save *side, svl_arena *arena, svl_error *error);

#endif
