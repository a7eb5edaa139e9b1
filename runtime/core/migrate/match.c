/* Makes each line's match once, and keeps it with the layout's plans. */
#include "core/migrate/match.h"

#include "core/base/arena.h"

static bool index_by_name(const svl_type *type, svl_name_table *names, svl_arena *arena)
{
    for (uint32_t i = 0; i < type->count; i++)
        if (!svl_name_table_set(names, type->fields[i].name, &type->fields[i], arena))
            return false;
    return true;
}

static bool make_match(const svl_layout *layout, const svl_type *shape, const svl_type *to,
                       svl_match *match, svl_arena *arena)
{
    const svl_type *const first = (const svl_type *)svl_name_table_get(&layout->names, shape->name);
    svl_matched_field *const stored =
        (svl_matched_field *)svl_arena_array(arena, shape->count, sizeof *stored);
    bool *const is_held = (bool *)svl_arena_zeros(arena, to->count, sizeof *is_held);
    const svl_arena mark = *arena;
    svl_name_table ours = {NULL, 0, 0};
    svl_name_table writers = {NULL, 0, 0};
    if (!stored || !is_held || !index_by_name(to, &ours, arena) ||
        (!(first->flags & SVL_FLAG_CARRIED) && !index_by_name(first, &writers, arena)))
        return false;
    for (uint32_t i = 0; i < shape->count; i++) {
        const svl_field *const field = &shape->fields[i];
        const svl_field *const target = (const svl_field *)svl_name_table_get(&ours, field->name);
        stored[i].target = target;
        stored[i].has_same_type = target && svl_type_matches(field->type, target->type);
        stored[i].is_writers_own = svl_name_table_get(&writers, field->name) != NULL;
        if (target)
            is_held[target - to->fields] = true;
    }
    svl_arena_rewind(arena, &mark);
    match->to = to;
    match->stored = stored;
    match->is_held = is_held;
    return true;
}

bool svl_match_line(svl_plans *plans, const svl_layout *layout, const svl_type *shape,
                    const svl_type *to, svl_match *match)
{
    if (!plans->matches)
        plans->matches =
            (svl_match *)svl_arena_zeros(plans->arena, layout->line_count, sizeof *plans->matches);
    if (!plans->matches)
        return false;
    svl_match *const kept = &plans->matches[svl_line_of(shape)->index];
    if (kept->to != to && !make_match(layout, shape, to, kept, plans->arena))
        return false;
    *match = *kept;
    return true;
}
