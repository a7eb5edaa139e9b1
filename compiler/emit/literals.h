/* Numbers as literals, which C and C++ write alike. */
#ifndef EMIT_LITERALS_H
#define EMIT_LITERALS_H

#include "model/schema.h"

const char *int_literal(struct pool *pool, int64_t integer);

/* `value` is a logic, a character or a finite number. */
const char *number_literal(struct pool *pool, const struct value *value);

#endif
