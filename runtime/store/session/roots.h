/* What the rest of the store needs to know of accessors that were misused. */
#ifndef SVL_STORE_SESSION_ROOTS_H
#define SVL_STORE_SESSION_ROOTS_H

#include "store/session/state.h"

/* Fails with SVL_INVALID, and a message that an accessor of `root` was given the wrong owner. */
svl_status svl_misuse_report(const svl_root *root, svl_error *error);

void svl_spares_free(svl_owner *owner);

#endif
