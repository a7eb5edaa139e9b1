/* The functions that each kind of type gets. One table feeds the header, the source and the check
 * that no two names clash. */
#ifndef EMIT_FUNCTIONS_H
#define EMIT_FUNCTIONS_H

#include "emit/printer.h"
#include "lower/lower.h"

/* In its texts, `$` and a letter stand for something of the type in hand:
 *   $T  its C type            $t  its table        $D  its descriptor     $M  PREFIX_migrations
 *   $K  a map's key parameter $k  that's address
 *   $I  an item parameter     $i  that's address   $V  an item's C type */
struct function {
    const char *result;
    const char *suffix;
    const char *parameters;
    const char *body;
};

/* Both lists end in a function with no suffix. */
const struct function *functions_of_node(const struct lowered_type *node);
const struct function *functions_of_records(void);

/* The type whose functions are written, under a root's name or its own. */
struct subject {
    const struct lowered_type *node;
    const char *c_name;
    const char *prefix;
};

void declare_functions(struct printer *out, const struct function *functions,
                       struct subject subject);
void define_functions(struct printer *out, const struct function *functions,
                      struct subject subject);

#endif
