/* The start of the slow path, for those who need a record's layout but not its value. */
#ifndef SVL_CORE_LOAD_H
#define SVL_CORE_LOAD_H

#include "cursor.h"

/* Checks a record and that it holds `type`, and sets a cursor at its payload. */
svl_status svl_record_open(const svl_type *type, const void *data, size_t size, svl_cursor *cursor,
                           svl_arena *arena, svl_error *error);

#endif
