/* From the expression of a `@from` or `@legacy`, or the path of a `@moved`, to a checked formula.
 * Each function returns NULL once it has reported why. */
#ifndef RESOLVE_FORMULAS_H
#define RESOLVE_FORMULAS_H

#include "model/migrations.h"
#include "resolve/resolver.h"

/* The field that has an attribute. */
struct attribute_site {
    struct resolver *resolver;
    const struct scope *scope;
    const struct definition *owner;
    const struct field *field;
};

/* With `may_read_itself`, the expression may use the field that it is for. */
const struct formula *resolve_formula(struct attribute_site site, const struct syntax_node *node,
                                      bool may_read_itself);

const struct formula *resolve_move(struct attribute_site site, const struct syntax_node *node);

#endif
