/* How many bytes of payload an initial value takes: the width of its kind, and its contents. */
#ifndef MODEL_SIZES_H
#define MODEL_SIZES_H

#include "model/schema.h"
#include "support/diagnostics.h"

/* Measures every field of a valid schema, once. */
const struct sizes *sizes_new(struct pool *pool, const struct schema *schema);

/* Measures a schema that may be invalid, as long as its defaults match their types. Reports each
 * initial value that cannot be made or is past a limit. The size of such a value is SIZE_MAX. */
const struct sizes *sizes_check(const struct schema *schema, struct report *report);

/* The size of what the generated `_init` makes: each field's default, or zero if it has none.
 * Legacy fields are left out, as they are from a record's limit. */
size_t initial_size_of_type(const struct sizes *sizes, const struct type *type);

/* `field` is one of `definition`'s. */
size_t initial_size_of_field(const struct sizes *sizes, const struct definition *definition,
                             const struct field *field);

#endif
