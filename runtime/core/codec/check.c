/* Walks the stored type and this build's together, a field at a time, and adds up the memory cost.
 */
#include "core/codec/check.h"

#include "core/base/cold.h"
#include "core/value/builder.h"

typedef struct checker {
    svl_cursor cursor;
    svl_plans *plans;
    uint64_t cost;
    svl_growth growth;
} checker;

static svl_status check_value(checker *state, const svl_type *from, const svl_type *to,
                              uint32_t depth);

static void add_item_costs(checker *state, const svl_type *container, uint32_t count)
{
    state->cost += (uint64_t)count * container->item_cost;
    svl_growth_add(&state->growth, container, count);
}

static void add_default_costs(checker *state, const svl_plan *plan)
{
    uint64_t *const defaults = &((svl_plan *)plan)->missing_cost;
    if (*defaults == 0) {
        uint64_t cost = 0;
        for (uint32_t i = 0; i < plan->missing_count; i++)
            cost += svl_default_cost(plan->missing[i]);
        *defaults = 1 + (cost < UINT32_MAX ? cost : UINT32_MAX);
    }
    state->cost += *defaults - 1;
}

static svl_status check_enum(checker *state, const svl_plan *plan, const svl_type *from)
{
    uint32_t number;
    if (!svl_cursor_enum(&state->cursor, from, &number))
        return SVL_DAMAGED;
    const char *const name = number < from->count ? from->fields[number].name : "like the record's";
    if (svl_plan_convert_enum(plan, from, &number))
        return SVL_OK;
    return svl_error_set(state->cursor.error, SVL_MISMATCH,
                         "the closed enum %s has no value %s in this build", plan->to->name, name);
}

/* Checks an enum's value, or what follows the number of a shape. */
static svl_status check_named(checker *state, const svl_type *from, const svl_type *to,
                              uint32_t depth)
{
    const svl_plan *plan;
    svl_status status = svl_plan_find(state->plans, from, to, &plan, state->cursor.error);
    if (status != SVL_OK)
        return status;
    if (to->kind == SVL_TYPE_ENUM)
        return check_enum(state, plan, from);
    for (uint32_t i = 0; i < from->count; i++) {
        const svl_type *const stored = from->fields[i].type;
        const svl_field *const target = plan->targets[i];
        if (target && target->flags & SVL_FIELD_BOXED)
            add_item_costs(state, to, 1);
        status = target ? check_value(state, stored, target->type, depth + 1)
                        : svl_cursor_skip(&state->cursor, stored, depth + 1, NULL);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, target ? to : from,
                                       target ? (uint32_t)(target - to->fields) : i);
    }
    add_default_costs(state, plan);
    return SVL_OK;
}

SVL_COLD static svl_status check_value(checker *state, const svl_type *from, const svl_type *to,
                                       uint32_t depth)
{
    svl_cursor *const cursor = &state->cursor;
    uint32_t count = 0;
    if (svl_is_too_deep(to, depth))
        return svl_error_too_deep(cursor->error);
    if (svl_is_scalar(to->kind))
        return svl_cursor_skip(cursor, to, depth, NULL);
    if (to->kind != SVL_TYPE_ENUM && !svl_cursor_open(cursor, &from, &count))
        return SVL_DAMAGED;
    if (svl_is_named(to->kind))
        return check_named(state, from, to, depth);
    if (svl_is_container(to->kind))
        add_item_costs(state, to, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < to->count; j++) {
            const svl_status status =
                check_value(state, from->fields[j].type, to->fields[j].type, depth + 1);
            if (status != SVL_OK)
                return svl_error_in_part(cursor->error, status, to, i, j);
        }
    }
    return SVL_OK;
}

SVL_COLD svl_status svl_check_conversion(const svl_conversion *conversion, svl_error *error)
{
    checker state = {.cursor = conversion->cursor, .plans = conversion->plans};
    state.cursor.error = error;
    const svl_status status = check_value(&state, conversion->from, conversion->to->type, 0);
    if (status != SVL_OK)
        return status;
    if (!svl_cursor_finish(&state.cursor))
        return SVL_DAMAGED;
    return svl_budget_check(conversion->to, conversion->payload_size, &state.growth, state.cost,
                            error);
}
