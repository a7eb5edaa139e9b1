/* Reads numbers from their text, converts them between their sizes, and checks their ranges. */
#include "resolve/numbers.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/value/number.h"
#include "model/ranges.h"
#include "model/spell.h"
#include "resolve/values.h"
#include "support/bounds.h"

static bool is_past_ints(const struct value *value)
{
    return value->kind == SVL_TYPE_UINT64 && value->integer < 0;
}

static const struct value *with_kind(struct resolver *resolver, struct value value,
                                     svl_type_kind kind, struct location where)
{
    value.kind = kind;
    return value_new(resolver, value, where);
}

const struct value *number_widen(struct resolver *resolver, const struct value *value,
                                 struct location where)
{
    if (!svl_is_sized(value->kind) || value->kind == SVL_TYPE_BYTES || is_past_ints(value))
        return value;
    return with_kind(resolver, *value, unsized_kind(value->kind), where);
}

bool number_suits(const struct value *value, const struct type *type)
{
    return svl_is_scalar(value->kind) && type_same_sort(scalar_type(value->kind), type);
}

static const struct value *refuse_out_of_range(struct resolver *resolver, const char *number,
                                               const struct type *type, struct location where)
{
    struct pool *const pool = resolver->pool;
    if (type_is_scalar(type, SVL_TYPE_FLOAT32))
        report_error(resolver->report, where, "%s does not fit in a float32", number)->help =
            pool_format(pool, "the largest is %s; infinity is written `Inf`",
                        float32_spell(pool, FLT_MAX));
    else if (type_is_refined(type))
        report_error(resolver->report, where, "%s is outside its type's range, which is %s", number,
                     range_show(pool, type))
            ->help = "write a number in that range, or widen the bounds";
    else
        report_error(resolver->report, where, "%s is outside the range of %s, which is %s", number,
                     type_show(pool, type), range_show(pool, type))
            ->help = "write a number in that range, or choose a type that holds this one";
    return NULL;
}

static const struct value *refuse_large_int(struct resolver *resolver,
                                            const struct syntax_node *node,
                                            const struct type *wanted)
{
    if (type_is_integer(wanted) && svl_is_sized(wanted->scalar))
        return refuse_out_of_range(resolver, "this number", wanted, node->location);
    report_error(resolver->report, node->location, "this number does not fit in an int")->help =
        INT_RANGE_HELP;
    return NULL;
}

const struct value *evaluate_int(struct resolver *resolver, const struct syntax_node *node,
                                 bool is_negated, const struct type *wanted)
{
    errno = 0;
    const uintmax_t magnitude = strtoumax(node->text, NULL, node->text[1] == 'x' ? 16 : 10);
    const bool is_int = magnitude <= (uintmax_t)INT64_MAX + is_negated;
    if (errno != 0 || (!is_int && (is_negated || !type_is_scalar(wanted, SVL_TYPE_UINT64))))
        return refuse_large_int(resolver, node, wanted);
    const int64_t integer =
        is_negated && magnitude > 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return value_new(
        resolver,
        (struct value){.kind = is_int ? SVL_TYPE_INT : SVL_TYPE_UINT64, .integer = integer},
        node->location);
}

const struct value *evaluate_float(struct resolver *resolver, const struct syntax_node *node)
{
    const double real = strtod(node->text, NULL);
    if (isinf(real)) {
        report_error(resolver->report, node->location, "this number does not fit in a float")
            ->help = "the largest is 1.7976931348623157e308; infinity is written `Inf`";
        return NULL;
    }
    return value_new(resolver, (struct value){.kind = SVL_TYPE_FLOAT, .real = real},
                     node->location);
}

/* A literal is read again, since rounding it to a float first could give the wrong neighbour. */
static double nearest_float32(double real, const struct syntax_node *node)
{
    while ((node = without_parentheses(node))->kind == NODE_PREFIXED)
        node = node->last;
    if (node->kind == NODE_FLOAT)
        return copysign(strtof(node->text, NULL), real);
    float nearest;
    if (svl_number_convert(SVL_TYPE_FLOAT, &real, SVL_TYPE_FLOAT32, &nearest) == SVL_CLAMPED)
        return copysign(INFINITY, real);
    return nearest;
}

const struct value *number_fit(struct resolver *resolver, const struct value *value,
                               const struct type *type, const struct syntax_node *node)
{
    if (value->kind == type->scalar && !type_is_refined(type))
        return value;
    struct value fitted = *value;
    bool fits;
    if (value->engine_text) {
        fits = true;
    } else if (type_is_integer(type)) {
        fits = !is_past_ints(value) && type_allows_int(type, value->integer);
    } else if (type->scalar == SVL_TYPE_FLOAT32) {
        fitted.real = nearest_float32(value->real, node);
        fits = isfinite(fitted.real) || !isfinite(value->real);
    } else {
        fits = type_allows_float(type, value->real);
    }
    return fits ? with_kind(resolver, fitted, type->scalar, node->location)
                : refuse_out_of_range(resolver, value_show(resolver->pool, value), type,
                                      node->location);
}
