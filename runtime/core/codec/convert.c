/* The converter tries a program, and then the walk, which also finds what is wrong with a record.
 * It keeps both within the memory budget. */
#include "core/codec/convert.h"

#include <savelore/internal/migrations.h>

#include "core/base/cold.h"
#include "core/codec/interpret.h"
#include "core/codec/walk.h"
#include "core/value/builder.h"

/* The state of a pass that adds up the memory cost of a conversion, but builds nothing. */
typedef struct cost_counter {
    svl_cursor cursor;
    svl_plans *plans;
    uint64_t *defaults; /* for each line, 1 plus the cost of its missing fields; 0 until known */
    uint64_t cost;
    svl_growth growth;
} cost_counter;

static svl_status add_value_cost(cost_counter *state, const svl_type *from, const svl_type *to,
                                 uint32_t depth);

static void add_item_costs(cost_counter *state, const svl_type *container, uint32_t count)
{
    state->cost += (uint64_t)count * container->item_cost;
    svl_growth_add(&state->growth, container, count);
}

/* Adds the cost of a shape's stored fields, and of the defaults of its missing ones. */
static svl_status add_field_costs(cost_counter *state, const svl_type *shape, const svl_type *to,
                                  uint32_t depth)
{
    const svl_plan *plan;
    svl_status status = svl_plan_find(state->plans, shape, to, &plan, state->cursor.error);
    if (status != SVL_OK)
        return status;
    for (uint32_t i = 0; i < shape->count; i++) {
        const svl_type *const stored = shape->fields[i].type;
        const svl_field *const target = plan->targets[i];
        if (target && target->flags & SVL_FIELD_BOXED)
            add_item_costs(state, to, 1);
        status = target ? add_value_cost(state, stored, target->type, depth + 1)
                        : svl_cursor_skip(&state->cursor, stored, depth + 1, NULL);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, shape, i);
    }
    uint64_t *const defaults = &state->defaults[svl_line_of(shape)->index];
    if (*defaults == 0) {
        const bool lacks_variant = to->kind == SVL_TYPE_UNION && shape->count == 0;
        const svl_field whole = svl_field_without_default(to);
        uint64_t cost = lacks_variant ? svl_default_cost(&whole) : 0;
        for (uint32_t i = 0; i < plan->missing_count; i++)
            cost += svl_default_cost(plan->missing[i]);
        *defaults = 1 + (cost < UINT32_MAX ? cost : UINT32_MAX);
    }
    state->cost += *defaults - 1;
    return SVL_OK;
}

static svl_status add_value_cost(cost_counter *state, const svl_type *from, const svl_type *to,
                                 uint32_t depth)
{
    svl_cursor *const cursor = &state->cursor;
    if (!svl_is_composite(to->kind) || svl_is_too_deep(to, depth))
        return svl_cursor_skip(cursor, from, depth, NULL);
    uint32_t count;
    if (!svl_cursor_open(cursor, &from, &count))
        return SVL_DAMAGED;
    if (svl_is_named(to->kind))
        return add_field_costs(state, from, to, depth);
    if (svl_is_container(to->kind))
        add_item_costs(state, to, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < to->count; j++) {
            const svl_status status =
                add_value_cost(state, from->fields[j].type, to->fields[j].type, depth + 1);
            if (status != SVL_OK)
                return svl_error_in_part(cursor->error, status, to, i, j);
        }
    }
    return SVL_OK;
}

/* Fails with SVL_TOO_LARGE if the value is over the whole budget, or as converting it would. */
static svl_status check_memory_cost(const svl_conversion *conversion, svl_error *error)
{
    cost_counter state = {.cursor = conversion->cursor, .plans = conversion->plans};
    state.cursor.error = error;
    state.defaults = (uint64_t *)svl_arena_zeros(
        state.plans->arena, state.cursor.layout->line_count, sizeof *state.defaults);
    if (!state.defaults)
        return svl_error_no_memory(error);
    const svl_status status = add_value_cost(&state, conversion->from, conversion->to->type, 0);
    return status == SVL_OK ? svl_budget_check(conversion->to, conversion->payload_size,
                                               &state.growth, state.cost, error)
                            : status;
}

SVL_COLD static svl_status convert_within(const svl_conversion *conversion, uint64_t budget, void *value,
                                 svl_error *error)
{
    svl_plans *const plans = conversion->plans;
    const svl_plan *const newest = plans->newest;
    const svl_arena mark = *plans->arena;
    if (svl_interpret(conversion, budget, value))
        return SVL_OK;
    svl_plans_rewind(plans, newest, &mark);
    return svl_walk(conversion, budget, value, error);
}

/* Adding up the memory cost takes another pass, so that waits until the base budget has run out. */
SVL_COLD svl_status svl_convert(const svl_conversion *conversion, void *value)
{
    svl_plans *const plans = conversion->plans;
    const svl_plan *const newest = plans->newest;
    const svl_arena mark = *plans->arena;
    svl_error error;
    svl_status status =
        convert_within(conversion, svl_base_budget(conversion->payload_size), value, &error);
    if (status == SVL_TOO_LARGE) {
        svl_plans_rewind(plans, newest, &mark);
        status = check_memory_cost(conversion, &error);
        if (status == SVL_OK)
            status = convert_within(conversion, UINT64_MAX, value, &error);
    }
    if (status == SVL_OK && conversion->to->type->flags & SVL_FLAG_FORMULAS)
        status = svl_formulas_of(conversion->to->type)->migrate(conversion, value, &error);
    if (status == SVL_OK)
        return SVL_OK;
    svl_plans_rewind(plans, newest, &mark);
    if (conversion->cursor.error)
        *conversion->cursor.error = error;
    return status;
}
