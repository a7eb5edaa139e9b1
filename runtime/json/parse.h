/* JSON text as jansson's tree. */
#ifndef SVL_JSON_PARSE_H
#define SVL_JSON_PARSE_H

#include <jansson.h>
#include <savelore/savelore.h>

/* Whether the bytes start as an object or an array does, or as UTF-16. */
bool svl_json_recognize(const void *data, size_t size);

/* The caller releases `*tree`. An integer that no int holds comes back as a real. */
svl_status svl_json_parse(const char *text, size_t size, json_t **tree,
                          const svl_allocator *allocator, svl_error *error);

#endif
