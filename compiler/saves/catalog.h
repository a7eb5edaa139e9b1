/* The types that a `save` command may read saves as. */
#ifndef SAVES_CATALOG_H
#define SAVES_CATALOG_H

#include <savelore/internal/tables.h>

#include "model/schema.h"
#include "support/diagnostics.h"

/* `{0}` has no schema, which suits any save that carries its layout. */
struct catalog {
    const struct lowered *lowered;
    struct table by_spelling;     /* a type as a layout spells it, to its descriptor */
    struct table named_types;     /* a stored name, to its class, struct or enum */
    const char *type;             /* that the user asked for, or NULL */
    const svl_descriptor *chosen; /* that type's, if there is a schema */
};

/* Takes in a schema, which may be NULL after an error, and finds `catalog->type` in it. Returns
 * false once the report says why not. */
bool catalog_fill(struct catalog *catalog, const struct schema *schema, struct report *report);

/* The descriptor of a stored root, or NULL. */
const svl_descriptor *catalog_root(const struct catalog *catalog, const char *stored_name);

#endif
