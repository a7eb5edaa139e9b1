/* What the markers of paged roots tell about an owner's copies. `roots` is a save of this game's,
 * without its entries. */
#ifndef SVL_STORE_COMMIT_ENTRY_COPIES_H
#define SVL_STORE_COMMIT_ENTRY_COPIES_H

#include "store/commit/whole_save.h"

/* Makes SVL_COPY_PREVIOUS equal to the current save, which must still have the id of `roots`. It
 * writes only what differs, if the markers tell what that is. */
svl_status svl_entry_copies_back_up(const svl_raw_store *raw_store, const char *owner,
                                    const svl_saved *roots, svl_error *error);

/* In a conflict, the entries of this game's save that are not in memory may have been overwritten.
 * This picks the save that comes closest: the copy `own` if that is not "", or else the current or
 * the previous save. `source` is left alone if none of them can be read. */
svl_status svl_entry_copies_choose(const svl_raw_store *raw_store, const char *owner,
                                   const char *own, const svl_saved *roots,
                                   svl_entry_source *source, svl_error *error);

#endif
