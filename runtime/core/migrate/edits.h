/* Tells whether an older build has changed a mirrored field. */
#ifndef SVL_CORE_MIGRATE_EDITS_H
#define SVL_CORE_MIGRATE_EDITS_H

#include "core/migrate/forward.h"

/* Sets `*differs` to whether the field differs from what a save would write in its place. */
svl_status svl_detect_edit(const svl_forwarder *state, svl_marked instance, uint32_t index,
                           bool *differs);

#endif
