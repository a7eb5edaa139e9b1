/* The shortest way from a stored root to each type, or else from a class that no root holds. */
#ifndef COMPAT_ROUTES_H
#define COMPAT_ROUTES_H

#include "model/schema.h"

struct route {
    const struct definition *type;
    const struct root *root;    /* NULL if it starts at a class */
    const struct route *holder; /* the route to the type that holds it, or NULL at the start */
    const struct field *field;  /* the holder's field that holds it */
    const struct definition *last_class; /* the last class on the way, or NULL */
};

/* Returns a table from each type's name to its route. A type that nothing holds may have none. */
struct table routes_find(struct pool *pool, const struct schema *schema);

/* Spells a route from a root, as in "Worlds > world.Grid > cell". */
const char *route_show(struct pool *pool, const struct route *route);

#endif
