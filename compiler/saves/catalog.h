/* The catalog: the types of a `save` command's schema, indexed by the names that saves use. */
#ifndef SAVES_CATALOG_H
#define SAVES_CATALOG_H

#include "lower/lower.h"

/* `{0}` is a catalog with no schema, which is enough for any save that carries its layout. */
struct catalog {
    const struct lowered *lowered;
    const struct refinements *refinements; /* NULL if the schema has none */
    struct table by_root;                  /* the descriptors of stored roots, by stored name */
    struct table by_spelling;              /* descriptors, by their types as a layout spells them */
    struct table named_types;              /* the tables of the named types, by stored name */
    const char *chosen_name;               /* the type or root that --type names, or NULL */
    const svl_descriptor *chosen;          /* its descriptor, or NULL if there is no schema */
    bool has_migrations;                   /* the schema declares field migrations or steps */
};

/* Indexes a schema, and finds `chosen_name` in it. Returns false after reporting an error, and for
 * a NULL schema, whose errors are already in the report. */
bool catalog_fill(struct catalog *catalog, const struct schema *schema, struct report *report);

/* Returns the descriptor of a stored root, or of an entry's root, or NULL. */
const svl_descriptor *catalog_find_root(struct pool *pool, const struct catalog *catalog,
                                        const char *name);

/* Returns the declaration of a stored root, or NULL. */
const struct root *catalog_declared_root(const struct catalog *catalog, const char *root);

/* Whether the schema has this stored root, but not as a paged one. */
bool catalog_has_unpaged(const struct catalog *catalog, const char *root);

/* The type of one of the catalog's descriptors as the schema declares it, with its refinements. */
const struct type *catalog_declared_type(struct pool *pool, const struct catalog *catalog,
                                         const svl_descriptor *descriptor);

#endif
