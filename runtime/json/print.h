/* Prints a record's value as JSON text. Unless the options ask for the bare value, it is wrapped in
 * a document: {"$savelore": a heading with the format and layout, "type": ..., "value": ...}. */
#ifndef SVL_JSON_PRINT_H
#define SVL_JSON_PRINT_H

#include <savelore/json.h>

enum {
    SVL_JSON_FORMAT = 1
};

/* Appends the reader's next value. After a failure, the buffer does not hold valid JSON.
 * `salvaged` is NULL, or a note for the heading on how the value was salvaged. */
svl_status svl_json_print(svl_reader *reader, svl_json_options options, const char *salvaged,
                          svl_buffer *json, svl_error *error);

svl_status svl_json_too_large(svl_error *error);

#endif
