/* How many bytes of payload an initial value takes: an int or float 8, a logic or char 1, a char32
 * or enum 4; a string, array or map 4 and its contents; an option or class 1 and its contents; an
 * empty struct or tuple 1. */
#ifndef MODEL_SIZES_H
#define MODEL_SIZES_H

#include "model/schema.h"
#include "support/diagnostics.h"

/* Works out every field of a valid schema, once. */
const struct sizes *sizes_new(struct pool *pool, const struct schema *schema);

/* The same for any schema whose defaults match their types. Reports each initial value that cannot
 * be made or is past a limit, whose size is then SIZE_MAX. */
const struct sizes *sizes_check(const struct schema *schema, struct report *report);

/* What `_init` gives: each field's default, and zero where there is none. */
size_t initial_size_of_type(const struct sizes *sizes, const struct type *type);

/* `field` is one of `definition`'s. */
size_t initial_size_of_field(const struct sizes *sizes, const struct definition *definition,
                             const struct field *field);

#endif
