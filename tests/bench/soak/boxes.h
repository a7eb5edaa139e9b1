/* For most players, a change also edits, replaces and removes entries of the paged root Boxes. */
#ifndef SOAK_BOXES_H
#define SOAK_BOXES_H

#include <savelore/store.h>

bool has_boxes(int player);

/* Makes the receipt's changes to the boxes. Without `may_wait`, the edit is left out unless its box
 * is in memory. If the box cannot be loaded, nothing is changed. */
svl_status boxes_play(svl_owner *owner, int player, long receipt, bool may_wait, svl_error *error);

/* Starts to load some box in the background. Its event goes to `on_event`. */
svl_status boxes_load_any(svl_owner *owner, svl_error *error);

/* Whether the owner has exactly the boxes that its receipts make. They must be in the ledger. */
bool boxes_agree(svl_owner *owner);

#endif
