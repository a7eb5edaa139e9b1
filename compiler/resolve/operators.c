/* Arithmetic, and the joining of strings and arrays. */
#include "resolve/operators.h"

#include <string.h>

#include "resolve/evaluate.h"
#include "resolve/literals.h"
#include "resolve/mismatch.h"
#include "resolve/values.h"
#include "support/bounds.h"

static bool is_number(const struct value *value)
{
    return value->kind == SVL_TYPE_INT || value->kind == SVL_TYPE_FLOAT;
}

static const struct value *refuse_overflow(struct resolver *resolver,
                                           const struct syntax_node *node)
{
    report_error(resolver->report, node->location, "the result does not fit in an int")->help =
        INT_RANGE_HELP;
    return NULL;
}

static const struct value *refuse_operand(struct resolver *resolver, const struct syntax_node *node,
                                          const struct type *wanted, char sign)
{
    report_error(resolver->report, node->location, "`%c` does not work on `%s`", sign,
                 node_excerpt(resolver->pool, node))
        ->help = literal_help(resolver, wanted);
    return NULL;
}

const struct value *evaluate_signed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted)
{
    size_t minuses = 0;
    bool takes_last_minus = false; /* An int literal does, so that the least int can be written. */
    for (const struct syntax_node *prefix = node->first; prefix != node->last;
         prefix = prefix->next) {
        if (prefix->kind != NODE_MINUS && prefix->kind != NODE_PLUS)
            return refuse_mismatch(resolver, node, wanted, NULL);
        takes_last_minus = prefix->kind == NODE_MINUS && node->last->kind == NODE_INT;
        minuses += prefix->kind == NODE_MINUS;
    }
    minuses -= takes_last_minus;
    const struct value *const operand = takes_last_minus
                                            ? evaluate_int(resolver, node->last, true)
                                            : evaluate_operand(resolver, node->last, wanted);
    if (operand && !is_number(operand))
        return refuse_operand(resolver, node->last, wanted, minuses > 0 ? '-' : '+');
    if (!operand || minuses % 2 == 0)
        return operand;
    struct value result = *operand;
    if (result.kind == SVL_TYPE_FLOAT)
        result.real = -result.real;
    else if (__builtin_sub_overflow(0, operand->integer, &result.integer))
        return refuse_overflow(resolver, node);
    return value_new(resolver, result, node->location);
}

static double real_of(const struct value *value)
{
    return value->kind == SVL_TYPE_INT ? (double)value->integer : value->real;
}

/* Applies one operator of a chain. `operand` holds that operator, and `right` is its value. */
static const struct value *apply(struct resolver *resolver, const struct syntax_node *chain,
                                 const struct value *left, const struct syntax_node *operand,
                                 const struct value *right)
{
    const char sign = operand->sign;
    if (left->kind != right->kind && sign != '*') {
        report_error(resolver->report, chain->location, "`%c` does not mix an int and a float",
                     sign)
            ->help = "write each number as a float, like `2.0`";
        return NULL;
    }
    struct value result = {.kind = left->kind == right->kind ? left->kind : SVL_TYPE_FLOAT};
    if (result.kind == SVL_TYPE_FLOAT) {
        const double a = real_of(left);
        const double b = real_of(right);
        result.real = sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b : a / b;
    } else if (sign == '/') {
        report_error(resolver->report, chain->location,
                     "dividing ints gives a fraction, not an int")
            ->help = "write the result, or divide floats, like `1.0 / 2.0`";
        return NULL;
    } else if (sign == '+' ? __builtin_add_overflow(left->integer, right->integer, &result.integer)
               : sign == '-'
                   ? __builtin_sub_overflow(left->integer, right->integer, &result.integer)
                   : __builtin_mul_overflow(left->integer, right->integer, &result.integer)) {
        return refuse_overflow(resolver, chain);
    }
    return value_new(resolver, result, chain->location);
}

struct operand {
    const struct syntax_node *node;
    struct value value;
};

static const struct value *calculate(struct resolver *resolver, const struct syntax_node *chain,
                                     const struct type *wanted, const struct operand *operands)
{
    const struct value *result = NULL;
    for (size_t i = 0; i < chain->count; i++) {
        const struct operand *const operand = &operands[i];
        if (!is_number(&operand->value))
            return refuse_operand(resolver, operand->node, wanted,
                                  operands[i == 0 ? 1 : i].node->sign);
        if (i > 0 && !(result = apply(resolver, chain, result ? result : &operands[0].value,
                                      operand->node, &operand->value)))
            break;
    }
    return result;
}

static const struct value *join(struct resolver *resolver, const struct syntax_node *chain,
                                const struct type *wanted, const struct operand *operands)
{
    struct value result = {.kind = operands[0].value.kind};
    const bool is_string = result.kind == SVL_TYPE_STRING;
    const size_t item_size = is_string ? 1 : sizeof *result.items;
    for (size_t i = 0; i < chain->count; i++) {
        const struct syntax_node *const node = operands[i].node;
        const struct value *const part = &operands[i].value;
        if (i > 0 && node->sign != '+')
            return refuse_operand(resolver, node, wanted, node->sign);
        if (part->kind != result.kind)
            return refuse_mismatch(resolver, node,
                                   is_string ? scalar_type(SVL_TYPE_STRING) : wanted,
                                   scalar_type(part->kind));
        if (!resolver_spend(resolver, part->count * item_size, chain->location))
            return NULL;
        result.count += part->count;
    }
    void *const joined = pool_allocate(resolver->pool, result.count + 1, item_size);
    char *end = joined;
    for (size_t i = 0; i < chain->count; i++) {
        const struct value *const part = &operands[i].value;
        if (part->count > 0)
            memcpy(end, is_string ? (const void *)part->bytes : (const void *)part->items,
                   part->count * item_size);
        end += part->count * item_size;
    }
    if (is_string)
        result.bytes = joined;
    else
        result.items = joined;
    return value_new(resolver, result, chain->location);
}

const struct value *evaluate_chain(struct resolver *resolver, const struct syntax_node *node,
                                   const struct type *wanted)
{
    struct operand *const operands = pool_allocate(resolver->pool, node->count, sizeof *operands);
    size_t count = 0;
    for (const struct syntax_node *operand = node->first; operand; operand = operand->next) {
        const struct value *const value = evaluate_operand(resolver, operand, wanted);
        if (value)
            operands[count++] = (struct operand){operand, *value};
    }
    if (count < node->count)
        return NULL;
    if (operands[0].value.kind == SVL_TYPE_STRING || operands[0].value.kind == SVL_TYPE_ARRAY)
        return join(resolver, node, wanted, operands);
    return calculate(resolver, node, wanted, operands);
}
