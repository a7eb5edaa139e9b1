/* A record's value as JSON text. */
#ifndef SVL_JSON_PRINT_H
#define SVL_JSON_PRINT_H

#include <savelore/json.h>

enum {
    SVL_JSON_FORMAT = 1
};

/* Appends the reader's next value; after a failure, that is not valid JSON. `salvaged`, unless it
 * is NULL, says in the document's heading how it was salvaged. */
svl_status svl_json_print(svl_reader *reader, svl_json_options options, const char *salvaged,
                          svl_buffer *json, svl_error *error);

svl_status svl_json_too_large(svl_error *error);

#endif
