/* Starts from the base type's range, and lets each condition narrow it. */
#include "resolve/refinements.h"

#include <math.h>
#include <string.h>

#include "model/ranges.h"
#include "resolve/mismatch.h"
#include "resolve/numbers.h"
#include "resolve/types.h"
#include "resolve/unknown_types.h"

struct refiner {
    struct resolver *resolver;
    const char *variable;
    struct type type;
    bool is_empty; /* a bound lies past every int */
};

static bool refuse(const struct refiner *refiner, const struct syntax_node *node,
                   const char *reason, const char *help)
{
    refuse_type(refiner->resolver, node, reason, help);
    return false;
}

/* Reads a literal number of the base type, which may have a sign. Returns false after an error. */
static bool read_limit(const struct refiner *refiner, const struct syntax_node *limit,
                       struct value *number)
{
    struct resolver *const resolver = refiner->resolver;
    const struct type *const base = scalar_type(refiner->type.scalar);
    const struct syntax_node *digits = without_parentheses(limit);
    const bool has_one_prefix = digits->kind == NODE_PREFIXED && digits->count == 2;
    const bool is_negated = has_one_prefix && digits->first->kind == NODE_MINUS;
    if (is_negated || (has_one_prefix && digits->first->kind == NODE_PLUS))
        digits = digits->last;
    if (node_is_word(digits, "NaN"))
        return refuse(refiner, limit, "cannot be a bound",
                      "remove the condition; any other bound leaves NaN out already");
    if (digits->kind != NODE_INT && digits->kind != NODE_FLOAT && !node_is_word(digits, "Inf"))
        return refuse(refiner, limit, "cannot be a bound", "write the number itself, as a literal");
    const struct value infinity = {.kind = SVL_TYPE_FLOAT, .real = INFINITY};
    const struct value *value = digits->kind == NODE_INT
                                    ? evaluate_int(resolver, digits, is_negated, base)
                                : digits->kind == NODE_FLOAT ? evaluate_float(resolver, digits)
                                                             : &infinity;
    if (value && value->kind != base->scalar)
        value = refuse_mismatch(resolver, limit, base, scalar_type(value->kind));
    if (!value)
        return false;
    *number = *value;
    number->real = is_negated ? -value->real : value->real;
    return true;
}

static void add_int_bound(struct refiner *refiner, int64_t limit, bool is_upper, bool is_exclusive)
{
    struct bound *const bound = is_upper ? &refiner->type.most : &refiner->type.least;
    if (is_exclusive && __builtin_add_overflow(limit, is_upper ? -1 : 1, &limit))
        refiner->is_empty = true;
    else if (!bound->is_set || (is_upper ? limit < bound->integer : limit > bound->integer))
        *bound = (struct bound){.is_set = true, .integer = limit};
}

static void add_float_bound(struct refiner *refiner, double limit, bool is_upper, bool is_exclusive)
{
    struct bound *const bound = is_upper ? &refiner->type.most : &refiner->type.least;
    if (!bound->is_set || (is_upper ? limit < bound->real : limit > bound->real) ||
        (limit == bound->real && is_exclusive))
        *bound = (struct bound){
            .is_set = true, .is_exclusive = is_exclusive, .real = limit == 0 ? 0.0 : limit};
}

static bool is_ordering(const char *sign)
{
    return (sign[0] == '<' || sign[0] == '>') && (!sign[1] || strcmp(sign + 1, "=") == 0);
}

/* Returns the side of the condition that is not the variable, or reports why there is none. */
static const struct syntax_node *find_limit(const struct refiner *refiner,
                                            const struct syntax_node *condition)
{
    const char *const variable = refiner->variable;
    const bool is_left = node_is_word(without_parentheses(condition->first), variable);
    const bool is_right = node_is_word(without_parentheses(condition->last), variable);
    if (condition->count == 3 && is_ordering(condition->first->next->text) && is_left != is_right)
        return is_left ? condition->last : condition->first;
    const char *const point = type_is_real(&refiner->type) ? ".0" : "";
    refuse(refiner, condition, "is not a bound",
           pool_format(refiner->resolver->pool,
                       "compare %s with one number at a time, by `<`, `<=`, `>` or `>=`, as in "
                       "`0%s <= %s, %s < 10%s`",
                       variable, point, variable, variable, point));
    return NULL;
}

static bool add_condition(struct refiner *refiner, const struct syntax_node *condition)
{
    const struct syntax_node *const limit = find_limit(refiner, condition);
    struct value number = {0};
    if (!limit || !read_limit(refiner, limit, &number))
        return false;
    const char *const sign = condition->first->next->text;
    const bool is_upper = (sign[0] == '<') == (limit == condition->last);
    if (number.kind == SVL_TYPE_INT)
        add_int_bound(refiner, number.integer, is_upper, !sign[1]);
    else
        add_float_bound(refiner, number.real, is_upper, !sign[1]);
    return true;
}

static bool has_values(const struct type *type)
{
    return type_is_integer(type) ? type_int_range(type).least <= type_int_range(type).most
                                 : type_float_range(type).least <= type_float_range(type).most;
}

const struct type *resolve_refinement(struct resolver *resolver, const struct syntax_node *node)
{
    const struct syntax_node *const written_base = node->first->next;
    const struct type *const base = resolve_type(resolver, written_base);
    if (!base)
        return NULL;
    if (!type_is_scalar(base, SVL_TYPE_INT) && !type_is_scalar(base, SVL_TYPE_FLOAT))
        return refuse_type(resolver, written_base, "cannot have bounds",
                           "only `int` and `float` can");
    struct refiner refiner = {resolver, node->first->text, *base, false};
    for (const struct syntax_node *at = node->last->first; at; at = at->next)
        if (!add_condition(&refiner, at))
            return NULL;
    if (refiner.is_empty || !has_values(&refiner.type)) {
        report_error(resolver->report, node->last->location, "no %s is within these bounds",
                     svl_kinds[base->scalar].spelling)
            ->help = "check which way each comparison points";
        return NULL;
    }
    struct type *const type = NEW(resolver->pool, struct type);
    *type = refiner.type;
    return type;
}
