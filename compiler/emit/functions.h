/* The public functions that each type and root gets. The same lists feed the header, the source and
 * the check that no two names clash. */
#ifndef EMIT_FUNCTIONS_H
#define EMIT_FUNCTIONS_H

#include "emit/names.h"
#include "emit/printer.h"

/* In these patterns, `$` and a letter stand for something that depends on the type or root:
 *   $T  its C type             $t  its table          $D  its descriptor    $M  PREFIX_migrations
 *   $K  a key parameter        $k  the key's address  $Y  a key's C type
 *   $I  an item parameter      $i  the item's address $V  an item's C type
 *   $O  the owner parameter    $C  $O, const if it can be
 *   $S  schema and root index  $R  owner and root index
 *   $E  a map entry's C type   $P  the function that calls a map's predicate */
struct function {
    const char *result;
    const char *suffix;
    const char *parameters;
    const char *body;
};

/* These lists end in a function that has no suffix. */
const struct function *functions_of(const struct c_type *type);
const struct function *accessors_of(const struct root *root);

/* The functions that were added after the first release. A schema may already use their names, so
 * each takes its suffix from the type's `later_suffixes`. */
const struct function *later_functions_of(const struct c_type *type);

void declare_functions(struct printer *out, const struct program *program,
                       const struct c_type *type);
void define_functions(struct printer *out, const struct program *program,
                      const struct c_type *type);
void define_accessors(struct printer *out, const struct program *program,
                      const struct c_type *root);

#endif
