/* The catalog: the types of a `save` command's schema, indexed by the names that saves use. */
#ifndef SAVES_CATALOG_H
#define SAVES_CATALOG_H

#include "model/schema.h"
#include "support/diagnostics.h"

/* `{0}` is a catalog with no schema, which is enough for any save that carries its layout. */
struct catalog {
    struct table by_root;         /* the descriptors of stored roots, by stored name */
    struct table by_spelling;     /* descriptors, by their types as a layout spells them */
    struct table named_types;     /* the tables of classes, structs and enums, by stored name */
    const char *chosen_name;      /* the type or root that --type names, or NULL */
    const svl_descriptor *chosen; /* its descriptor, or NULL if there is no schema */
    bool has_migrations;          /* the schema declares field migrations or steps */
};

/* Indexes a schema, and finds `chosen_name` in it. Returns false after reporting an error, and for
 * a NULL schema, whose errors are already in the report. */
bool catalog_fill(struct catalog *catalog, const struct schema *schema, struct report *report);

#endif
