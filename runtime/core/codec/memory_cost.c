/* Walks the stored type and this build's together, as the converter does, but builds nothing. */
#include "core/codec/memory_cost.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/value/budget.h"

typedef struct cost_counter {
    svl_cursor cursor;
    svl_plans *plans;
    uint64_t *defaults; /* for each line, 1 plus the cost of its missing fields; 0 until known */
    uint64_t cost;
    svl_growth growth;
} cost_counter;

static svl_status add_value_cost(cost_counter *state, const svl_type *from, const svl_type *to,
                                 uint32_t depth);

/* Adds the cost of a class's or struct's stored fields, and of the defaults of its missing ones. */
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
        status = target ? add_value_cost(state, stored, target->type, depth + 1)
                        : svl_cursor_skip(&state->cursor, stored, depth + 1, NULL);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, shape, i);
    }
    uint64_t *const defaults = &state->defaults[svl_line_of(shape)->index];
    if (*defaults == 0) {
        uint64_t cost = 0;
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
    if (svl_is_object(to->kind))
        return add_field_costs(state, from, to, depth);
    if (svl_is_container(to->kind)) {
        state->cost += (uint64_t)count * to->item_weight;
        svl_growth_add(&state->growth, to, count);
    }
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

svl_status svl_memory_cost_check(const svl_conversion *conversion, svl_error *error)
{
    cost_counter state;
    memset(&state, 0, sizeof state);
    state.cursor = conversion->cursor;
    state.cursor.error = error;
    state.plans = conversion->plans;
    state.defaults = (uint64_t *)svl_arena_zeros(
        state.plans->arena, state.cursor.layout->line_count, sizeof *state.defaults);
    if (!state.defaults)
        return svl_error_no_memory(error);
    const svl_status status = add_value_cost(&state, conversion->from, conversion->to->type, 0);
    return status == SVL_OK ? svl_budget_check(conversion->to, conversion->payload_size,
                                               &state.growth, state.cost, error)
                            : status;
}
