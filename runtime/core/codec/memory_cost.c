/* Walks the stored type and this build's together, as the converter does, but builds nothing. */
#include "core/codec/memory_cost.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/value/budget.h"

typedef struct weigher {
    svl_cursor cursor;
    svl_plans *plans;
    uint64_t *defaults; /* for each line, 1 more than the weight of its missing fields; or 0 */
    uint64_t weight;
    svl_growth growth;
} weigher;

static svl_status weigh_value(weigher *state, const svl_type *from, const svl_type *to,
                              uint32_t depth);

static svl_status skip_weightless(weigher *state, const svl_type *from, uint32_t depth)
{
    svl_skipping skipping = {NULL, 0};
    return svl_cursor_skip(&state->cursor, from, depth, &skipping);
}

/* For a class or struct. */
static svl_status weigh_fields(weigher *state, const svl_type *shape, const svl_type *to,
                               uint32_t depth)
{
    const svl_plan *plan;
    svl_status status = svl_plan_find(state->plans, shape, to, &plan, state->cursor.error);
    if (status != SVL_OK)
        return status;
    for (uint32_t i = 0; i < shape->count; i++) {
        const svl_type *const stored = shape->fields[i].type;
        const svl_field *const target = plan->targets[i];
        status = target ? weigh_value(state, stored, target->type, depth + 1)
                        : skip_weightless(state, stored, depth + 1);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, shape, i);
    }
    uint64_t *const defaults = &state->defaults[svl_line_of(shape)->index];
    if (*defaults == 0) {
        uint64_t weight = 0;
        for (uint32_t i = 0; i < plan->missing_count; i++)
            weight += svl_default_weight(plan->missing[i]);
        *defaults = 1 + (weight < UINT32_MAX ? weight : UINT32_MAX);
    }
    state->weight += *defaults - 1;
    return SVL_OK;
}

static svl_status weigh_value(weigher *state, const svl_type *from, const svl_type *to,
                              uint32_t depth)
{
    svl_cursor *const cursor = &state->cursor;
    if (to->kind < SVL_TYPE_OPTION || svl_is_too_deep(to, depth))
        return skip_weightless(state, from, depth);
    uint32_t count;
    if (!svl_cursor_open(cursor, &from, &count))
        return SVL_DAMAGED;
    if (to->name)
        return weigh_fields(state, from, to, depth);
    if (to->kind != SVL_TYPE_TUPLE) {
        state->weight += (uint64_t)count * to->item_weight;
        svl_growth_add(&state->growth, to, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < to->count; j++) {
            const svl_status status =
                weigh_value(state, from->fields[j].type, to->fields[j].type, depth + 1);
            if (status == SVL_OK)
                continue;
            svl_error_in_member(cursor->error, status, to, j);
            return to->kind == SVL_TYPE_ARRAY || to->kind == SVL_TYPE_MAP
                       ? svl_error_in_item(cursor->error, status, i)
                       : status;
        }
    }
    return SVL_OK;
}

svl_status svl_weigh(const svl_conversion *conversion, svl_error *error)
{
    weigher state;
    memset(&state, 0, sizeof state);
    state.cursor = conversion->cursor;
    state.cursor.error = error;
    state.plans = conversion->plans;
    state.defaults = (uint64_t *)svl_arena_zeros(
        state.plans->arena, state.cursor.layout->line_count, sizeof *state.defaults);
    if (!state.defaults)
        return svl_error_no_memory(error);
    const svl_status status = weigh_value(&state, conversion->from, conversion->to->type, 0);
    return status == SVL_OK ? svl_budget_check(conversion->to, conversion->payload_size,
                                               &state.growth, state.weight, error)
                            : status;
}
