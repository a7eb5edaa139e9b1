/* Jansson's tree as a record. */
#ifndef SVL_JSON_PACK_H
#define SVL_JSON_PACK_H

#include <jansson.h>
#include <savelore/savelore.h>

/* Takes a whole document or a bare value. A bare one with no descriptor is SVL_INVALID. */
svl_status svl_json_pack(const svl_descriptor *descriptor, json_t *tree, svl_buffer *record,
                         svl_error *error);

#endif
