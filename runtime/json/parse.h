/* Parses JSON text into jansson's tree. */
#ifndef SVL_JSON_PARSE_H
#define SVL_JSON_PARSE_H

#include <jansson.h>
#include <savelore/savelore.h>

/* Whether the bytes start as a JSON object or array does, or are text in UTF-16. */
bool svl_json_recognize(const void *data, size_t size);

/* The caller releases `*tree`. An integer that does not fit in 64 bits comes back as a real. */
svl_status svl_json_parse(const char *text, size_t size, json_t **tree,
                          const svl_allocator *allocator, svl_error *error);

#endif
