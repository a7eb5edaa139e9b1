/* Works out, compares and describes the ranges of numbers' types. */
#include "model/ranges.h"

#include <inttypes.h>
#include <math.h>

#include "model/spell.h"

bool type_has_refinement(const struct type *type)
{
    bool found = type_is_refined(type);
    for (size_t i = 0; !found && i < type->part_count; i++)
        found = type_has_refinement(type->parts[i]);
    return found;
}

struct int_range type_int_range(const struct type *type)
{
    const uint64_t most = svl_integer_most(type->scalar);
    return (struct int_range){type->least.is_set ? type->least.integer
                                                 : svl_integer_least(type->scalar),
                              type->most.is_set  ? type->most.integer
                              : most > INT64_MAX ? INT64_MAX
                                                 : (int64_t)most};
}

/* The last float that a bound allows. `inwards` is the infinity on the range's side of it. */
static double last_float(struct bound bound, double inwards)
{
    if (!bound.is_set)
        return -inwards;
    return bound.is_exclusive ? nextafter(bound.real, inwards) : bound.real;
}

struct float_range type_float_range(const struct type *type)
{
    /* No float comes after an infinity. */
    if ((type->least.is_exclusive && type->least.real == INFINITY) ||
        (type->most.is_exclusive && type->most.real == -INFINITY))
        return (struct float_range){INFINITY, -INFINITY};
    return (struct float_range){last_float(type->least, INFINITY),
                                last_float(type->most, -INFINITY)};
}

bool type_allows_int(const struct type *type, int64_t integer)
{
    const struct int_range range = type_int_range(type);
    return integer >= range.least && integer <= range.most;
}

bool type_allows_float(const struct type *type, double real)
{
    const struct float_range range = type_float_range(type);
    return !type_is_refined(type) || (real >= range.least && real <= range.most);
}

static bool holds_integers(const struct type *wide, const struct type *narrow)
{
    const struct int_range range = type_int_range(narrow);
    const bool is_past_ints = narrow->scalar == SVL_TYPE_UINT64;
    if (type_is_real(wide))
        return type_allows_float(wide, (double)range.least) &&
               type_allows_float(wide, is_past_ints ? (double)UINT64_MAX : (double)range.most);
    return is_past_ints ? wide->scalar == SVL_TYPE_UINT64
                        : type_allows_int(wide, range.least) && type_allows_int(wide, range.most);
}

bool type_range_holds(const struct type *wide, const struct type *narrow)
{
    if (type_is_integer(narrow))
        return holds_integers(wide, narrow);
    if (type_is_real(narrow) && type_is_refined(wide)) {
        const struct float_range range = type_float_range(narrow);
        return type_is_refined(narrow) && type_allows_float(wide, range.least) &&
               type_allows_float(wide, range.most);
    }
    for (size_t i = 0; i < narrow->part_count; i++)
        if (!type_range_holds(wide->parts[i], narrow->parts[i]))
            return false;
    return true;
}

const char *range_show(struct pool *pool, const struct type *type)
{
    if (!type_is_refined(type))
        return type_is_integer(type)
                   ? pool_format(pool, "%" PRId64 " to %" PRIu64, svl_integer_least(type->scalar),
                                 svl_integer_most(type->scalar))
                   : "any float";
    const char *const least = bound_spell(pool, type, type->least);
    const char *const most = bound_spell(pool, type, type->most);
    if (!type->most.is_set)
        return pool_format(pool, type->least.is_exclusive ? "above %s" : "%s or more", least);
    if (!type->least.is_set)
        return pool_format(pool, type->most.is_exclusive ? "below %s" : "%s or less", most);
    if (!type->least.is_exclusive && !type->most.is_exclusive)
        return pool_format(pool, "%s to %s", least, most);
    return pool_format(pool, "%s %s and %s %s", type->least.is_exclusive ? "above" : "at least",
                       least, type->most.is_exclusive ? "below" : "at most", most);
}
