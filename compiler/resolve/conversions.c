/* Wraps an expression in the operations that convert it. */
#include "resolve/conversions.h"

#include "model/ranges.h"

const struct expression *operation_new(struct pool *pool, enum operation operation,
                                       const struct type *result, const struct expression *first,
                                       const struct expression *second)
{
    struct expression *const made = NEW(pool, struct expression);
    *made = (struct expression){.kind = EXPRESSION_OPERATION,
                                .type = result,
                                .operation = operation,
                                .operands = pool_allocate(pool, 2, sizeof *made->operands),
                                .operand_count = second ? 2 : 1};
    made->operands[0] = first;
    made->operands[1] = second;
    return made;
}

const struct expression *expression_widen(struct pool *pool, const struct expression *expression)
{
    const struct type *const type = expression->type;
    if (!type_is_number(type) || !svl_is_sized(type->scalar))
        return expression;
    return operation_new(pool, OPERATION_WIDEN, scalar_type(unsized_kind(type->scalar)), expression,
                         NULL);
}

/* A copy between fields of one type is exact, even of a uint64 that no int holds. But bounds always
 * clamp, since a later release may widen the source's and must still work out the same result. */
const struct expression *expression_convert(struct pool *pool, const struct expression *expression,
                                            const struct type *type)
{
    if (!type_is_refined(type) && type_equal(expression->type, type) &&
        type_range_holds(type, expression->type))
        return expression;
    if (!type_same_sort(expression->type, type))
        return NULL;
    const struct expression *const wide = expression_widen(pool, expression);
    return svl_is_sized(type->scalar) || type_is_refined(type)
               ? operation_new(pool, OPERATION_CLAMP, type, wide, NULL)
               : wide;
}
