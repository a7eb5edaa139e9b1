/* Packs JSON: turns the tree that jansson parsed into a record. */
#ifndef SVL_JSON_PACK_H
#define SVL_JSON_PACK_H

#include <jansson.h>
#include <savelore/savelore.h>

/* The tree is a whole document, as svl_json_print writes it, or a bare value. JSON with no layout
 * fails with SVL_INVALID if `descriptor` is NULL. */
svl_status svl_json_pack(const svl_descriptor *descriptor, json_t *tree, svl_buffer *record,
                         svl_error *error);

#endif
