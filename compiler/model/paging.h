/* Which roots can be paged, so that the store keeps each entry of their map as a record. */
#ifndef MODEL_PAGING_H
#define MODEL_PAGING_H

#include "model/schema.h"
#include "support/diagnostics.h"

/* Checks that the root is stored, holds a map, and has keys that the store can spell as names. The
 * schema must be valid. Returns false once it has reported an error at `location`. */
bool root_check_paging(const struct schema *schema, const struct root *root,
                       struct location location, struct report *report);

#endif
