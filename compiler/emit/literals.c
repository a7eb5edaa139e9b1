/* Spells numbers for a C or C++ compiler. */
#include "emit/literals.h"

#include <inttypes.h>

#include "model/spell.h"

const char *int_literal(struct pool *pool, int64_t integer)
{
    return integer == INT64_MIN ? "INT64_MIN" : pool_format(pool, "%" PRId64, integer);
}

const char *number_literal(struct pool *pool, const struct value *value)
{
    if (value->kind == SVL_TYPE_FLOAT || value->kind == SVL_TYPE_LOGIC)
        return value_spell(pool, value);
    if (value->kind == SVL_TYPE_FLOAT32)
        return pool_format(pool, "%sF", value_spell(pool, value));
    if (value->kind == SVL_TYPE_UINT64)
        return pool_format(pool, "%sU", value_spell(pool, value));
    return int_literal(pool, value->integer);
}
