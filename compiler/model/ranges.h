/* The values that a number's type allows: those of its kind, within any bounds of a refinement.
 * Only the compiler checks those bounds, since a build must keep what a later one has stored. */
#ifndef MODEL_RANGES_H
#define MODEL_RANGES_H

#include "model/schema.h"

/* Both ends are in the range. An empty one has `least` above `most`. */
struct int_range {
    int64_t least, most;
};

struct float_range {
    double least, most;
};

static inline bool type_is_integer(const struct type *type)
{
    return type->form == TYPE_SCALAR && svl_is_integer(type->scalar);
}

static inline bool type_is_real(const struct type *type)
{
    return type->form == TYPE_SCALAR && svl_is_real(type->scalar);
}

static inline bool type_is_number(const struct type *type)
{
    return type_is_integer(type) || type_is_real(type);
}

/* Whether both types are whole numbers, or both are floats, of any size. */
static inline bool type_same_sort(const struct type *a, const struct type *b)
{
    return (type_is_integer(a) && type_is_integer(b)) || (type_is_real(a) && type_is_real(b));
}

static inline bool type_is_refined(const struct type *type)
{
    return type->least.is_set || type->most.is_set;
}

/* Whether the type, or any part of it, is refined. It does not look into definitions. */
bool type_has_refinement(const struct type *type);

/* The ints that a whole number's type allows. A uint64 also allows what is above the largest int.
 */
struct int_range type_int_range(const struct type *type);

/* The floats that a float's type allows, apart from NaN, which only an unrefined one allows. */
struct float_range type_float_range(const struct type *type);

bool type_allows_int(const struct type *type, int64_t integer);
bool type_allows_float(const struct type *type, double real);

/* Whether every value of `narrow` is within the range of `wide`. The two are equal types, whose
 * parts are then compared too; or whole numbers of any kinds; or `wide` is a float, and `narrow`
 * any number. */
bool type_range_holds(const struct type *wide, const struct type *narrow);

/* Describes a number's range for a message: "0 to 9", "1 or more", "above 0.0 and at most 1.0". */
const char *range_show(struct pool *pool, const struct type *type);

#endif
