/* Builds the layout of a record that is being saved with unknown fields in it. This build's lines
 * come first, and then whatever those fields need from the layouts that they were loaded with. */
#ifndef SVL_CORE_CODEC_MERGE_LAYOUTS_H
#define SVL_CORE_CODEC_MERGE_LAYOUTS_H

#include "core/record/unknown.h"

typedef struct svl_layout_merge svl_layout_merge;

/* Starts a merge, in the arena, for a record of this build's `type`. */
svl_status svl_layout_merge_new(const svl_type *type, svl_layout_merge **merge, svl_arena *arena,
                                svl_error *error);

/* Gives the number of the shape for an instance of the class `type` with these unknown fields,
 * or for a union with this unknown variant. */
svl_status svl_layout_merge_shape(svl_layout_merge *merge, const svl_type *type,
                                  const svl_unknown *unknown, uint8_t *number);

/* Renumbers the shapes and enum values in the copy of an unknown field that is at `at`. */
svl_status svl_layout_merge_field(svl_layout_merge *merge, const svl_unknown *unknown, uint8_t *at);

/* Completes the layout, and gives its text. */
svl_status svl_layout_merge_finish(svl_layout_merge *merge, const svl_buffer **layout);

#endif
