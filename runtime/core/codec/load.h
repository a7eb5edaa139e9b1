/* The first steps of loading, for code that needs a record's layout but not its value. */
#ifndef SVL_CORE_CODEC_LOAD_H
#define SVL_CORE_CODEC_LOAD_H

#include "core/record/cursor.h"

/* Fails with SVL_WRONG_TYPE unless a record of the stored type can load as `type`. */
svl_status svl_expect_type(const svl_type *stored, const svl_type *type, svl_error *error);

/* Checks a record and that it holds `type`, and sets a cursor at its payload. */
svl_status svl_record_open(const svl_type *type, const void *data, size_t size, svl_cursor *cursor,
                           svl_arena *arena, svl_error *error);

#endif
