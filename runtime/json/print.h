/* Prints a record's value as JSON text. Unless the options ask for the bare value, it is wrapped in
 * a document: {"$savelore": a heading with the format and layout, "type": ..., "value": ...}. */
#ifndef SVL_JSON_PRINT_H
#define SVL_JSON_PRINT_H

#include <savelore/json.h>
#include <string.h>

#include "core/record/sized.h"

/* Format 1 gives a sized type as the struct that the layout declares. Format 2 gives it as a number
 * or as base64. A document that has no sized type is the same in both, and so says 1. */
enum {
    SVL_JSON_FIRST_FORMAT = 1,
    SVL_JSON_FORMAT = 2
};

/* Zero means the default. */
typedef struct svl_json_style {
    svl_json_options options;
    bool is_first_format;
    const char *salvaged; /* a note for the heading on how the value was salvaged */
} svl_json_style;

/* Appends the reader's next value. After a failure, the buffer does not hold valid JSON. */
svl_status svl_json_print(svl_reader *reader, svl_json_style style, svl_buffer *json,
                          svl_error *error);

static inline bool svl_json_is_uint64(svl_next next)
{
    static const char name[] = SVL_SIZED_PREFIX "uint64";
    return next.type_name && strncmp(next.type_name, name, sizeof name - 1) == 0;
}

svl_status svl_json_too_large(svl_error *error);

#endif
