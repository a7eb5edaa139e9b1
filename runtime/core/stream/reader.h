/* The public reader's state, for the command, which also reads damaged and partial records. */
#ifndef SVL_CORE_STREAM_READER_H
#define SVL_CORE_STREAM_READER_H

#include "core/stream/field_index.h"
#include "core/stream/nesting.h"

struct svl_reader {
    svl_cursor cursor;
    svl_nesting *nesting;
    svl_nesting top;
    svl_field whole;
    svl_field_indexes indexes;
    svl_error *failure; /* in a migration hook, for svl_error_keep_failure; else NULL */
    bool is_lenient;    /* allows bytes after the value, and counts that run past the end */
    char hashed[12];    /* the name of the last enum value, if it has only a hash */
};

/* Sets a reader before a value of `type` at the cursor. The struct may not be moved afterwards. */
void svl_reader_start(svl_reader *reader, svl_cursor cursor, const svl_type *type,
                      svl_arena *arena);

/* Goes back to the first member of the value that was last entered. JSON reads a map twice. */
SVL_API void svl_reader_rewind(svl_reader *reader);

#endif
