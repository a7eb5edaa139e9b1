/* A record's value as JSON text. */
#ifndef SVL_JSON_PRINT_H
#define SVL_JSON_PRINT_H

#include <savelore/json.h>

enum {
    SVL_JSON_FORMAT = 1
};

/* Appends the reader's next value. If the reader fails, so does this, but it leaves valid JSON of
 * all that came before. `salvaged`, unless it is NULL, marks the document as being only that. */
svl_status svl_json_print(svl_reader *reader, svl_json_options options, const char *salvaged,
                          svl_buffer *json, svl_error *error);

svl_status svl_json_too_large(svl_error *error);

#endif
