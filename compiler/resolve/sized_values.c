/* Converts numbers between their sizes, checks their ranges, and reads lists of bytes. */
#include "resolve/sized_values.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "model/ranges.h"
#include "model/spell.h"
#include "resolve/evaluate.h"
#include "resolve/values.h"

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

const struct value *refuse_out_of_range(struct resolver *resolver, const char *number,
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

/* A literal is read again, since rounding it to a float first could give the wrong neighbour. */
static double nearest_float32(double real, const struct syntax_node *node)
{
    const double first_too_large = 0x1.FFFFFFp127; /* halfway from FLT_MAX to the next power of 2 */
    while ((node = without_parentheses(node))->kind == NODE_PREFIXED)
        node = node->last;
    if (node->kind == NODE_FLOAT)
        return copysign(strtof(node->text, NULL), real);
    if (fabs(real) > FLT_MAX)
        return copysign(fabs(real) < first_too_large ? FLT_MAX : INFINITY, real);
    return (float)real;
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

/* Unlike an array's, each line may have several items, as the lines of a hex dump do. */
const struct value *evaluate_bytes(struct resolver *resolver, const struct syntax_node *node)
{
    struct text bytes = text_new(resolver->pool);
    bool is_whole = true;
    for (const struct syntax_node *row = node->last->first; row; row = row->next) {
        for (const struct syntax_node *item = row->first; item; item = item->next) {
            const struct value *byte = evaluate(resolver, item, scalar_type(SVL_TYPE_UINT8));
            if (byte && byte->engine_text)
                byte = refuse_engine_value(resolver, byte, item->location);
            is_whole &= byte != NULL;
            if (byte)
                text_add_char(&bytes, (char)byte->integer);
        }
    }
    const struct value value = {.kind = SVL_TYPE_BYTES, .bytes = bytes.data, .count = bytes.size};
    return is_whole ? value_new(resolver, value, node->location) : NULL;
}
