/* The shortest way from a stored root to each type. */
#ifndef COMPAT_ROUTES_H
#define COMPAT_ROUTES_H

#include "model/schema.h"

struct route {
    const struct definition *type;
    const struct root *root;
    const struct route *holder;      /* to the type whose field holds it; NULL if the root does */
    const struct field *field;       /* that field */
    const struct definition *grower; /* the last class on the way, or NULL */
};

/* From a type's name to its route. A type that no root reaches has none. */
struct table routes_find(struct pool *pool, const struct schema *schema);

/* Such as "Worlds > world.Grid > cell". */
const char *route_show(struct pool *pool, const struct route *route);

#endif
