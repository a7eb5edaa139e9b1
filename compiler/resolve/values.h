/* Makes values within the limits, and converts them between types. */
#ifndef RESOLVE_VALUES_H
#define RESOLVE_VALUES_H

#include "resolve/resolver.h"

/* Copies a value into the pool. Returns NULL if it is too large or deep, or has a NULL item. Its
 * items must have come from this function too. */
const struct value *value_new(struct resolver *resolver, struct value value, struct location where);

/* Reports a value that only the engine can compute, where its contents are needed. Returns NULL. */
const struct value *refuse_engine_value(struct resolver *resolver, const struct value *value,
                                        struct location where);

static inline bool is_number(const struct value *value)
{
    return value->kind == SVL_TYPE_INT || value->kind == SVL_TYPE_FLOAT;
}

/* Makes an array of the items, or joins them as characters if the type is `string`. */
const struct value *sequence_new(struct resolver *resolver, const struct type *type,
                                 const struct value **items, size_t count, struct location where);

/* The type of each item of an array or string, or NULL. */
const struct type *element_type(const struct type *type);

/* Whether a value of one type will do for the other, as a tuple does for an array. The
 * conversion still refuses a number that is out of range. `node` names the constant. */
bool is_convertible(const struct type *from, const struct type *to);
const struct value *value_convert(struct resolver *resolver, const struct value *value,
                                  const struct type *to, const struct syntax_node *node);

#endif
