/* The inside of the public reader, for the tool, which also reads parts of records and damaged
 * ones. */
#ifndef SVL_CORE_STREAM_READER_H
#define SVL_CORE_STREAM_READER_H

#include "core/stream/field_index.h"
#include "core/stream/nesting.h"

struct svl_reader {
    svl_cursor cursor;
    svl_nesting *level;
    svl_nesting top;
    svl_field whole;
    svl_field_indexes rosters;
    svl_error *failure; /* in a migration hook, for svl_error_keep_failure; else NULL */
    bool is_lenient;    /* the value may end before the cursor does, and a list after it */
    char hashed[12];    /* the name of the last enum value, if it has only a hash */
};

/* Stands before a value of `type` at the cursor. The reader may not be moved afterwards. */
void svl_reader_start(svl_reader *reader, svl_cursor cursor, const svl_type *type,
                      svl_arena *arena);

/* Goes back to the first member of the value that was last entered, after a look at its keys. */
SVL_API void svl_reader_rewind(svl_reader *reader);

/* Puts the path of the next value before the error's, and returns `status`. */
svl_status svl_reader_locate(const svl_reader *reader, svl_status status);

#endif
