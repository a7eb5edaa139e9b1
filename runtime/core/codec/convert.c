/* The slow path. It walks the stored type and this build's together, writes straight into the C
 * value, fills what is missing with defaults and keeps what is unknown.
 *
 * A default is payload bytes in the build's own layout, so the same walk reads it. */
#include "core/codec/convert.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/codec/memory_cost.h"
#include "core/record/unknown.h"
#include "core/value/budget.h"
#include "core/value/map.h"

typedef struct converter {
    svl_cursor cursor;
    svl_arena *arena;
    uint64_t budget;
    svl_plans *plans;
} converter;

static svl_status convert_value(converter *state, const svl_type *from, const svl_type *to,
                                void *value, uint32_t depth);

static svl_status spend_budget(converter *state, uint64_t weight)
{
    if (weight > state->budget)
        return svl_error_over_budget(state->cursor.error);
    state->budget -= weight;
    return SVL_OK;
}

/* Gives a field its default, or with none, its type's zero value. */
static svl_status fill_default(converter *state, const svl_field *field, void *value,
                               uint32_t depth)
{
    const svl_type *const type = field->type;
    svl_error *const error = state->cursor.error;
    svl_status status = SVL_OK;
    if (field->initial) {
        const svl_cursor stored = state->cursor;
        state->cursor = svl_cursor_new(field->initial, field->initial_size, NULL, error);
        status = convert_value(state, type, type, value, depth);
        state->cursor = stored;
        return status;
    }
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(error);
    if (type->kind == SVL_TYPE_STRING)
        return svl_string_set((svl_string *)value, "", state->arena) == SVL_OK
                   ? SVL_OK
                   : svl_error_no_memory(error);
    if (type->kind < SVL_TYPE_TUPLE || type->count == 0)
        memset(value, 0, type->size);
    if (type->kind == SVL_TYPE_CLASS)
        svl_pointer_store((unsigned char *)value + type->unknown_offset, NULL);
    for (uint32_t i = 0; type->kind >= SVL_TYPE_TUPLE && i < type->count; i++) {
        const svl_field *const member = &type->fields[i];
        status = fill_default(state, member, svl_member(value, member), depth + 1);
        if (status != SVL_OK)
            return svl_error_in_member(error, status, type, i);
    }
    return SVL_OK;
}

static svl_status convert_string(converter *state, svl_string *string)
{
    svl_string stored;
    if (!svl_cursor_string(&state->cursor, &stored))
        return SVL_DAMAGED;
    /* A stored string is no larger than its record, but a default may be filled in many times. */
    if (!state->cursor.layout && spend_budget(state, stored.size) != SVL_OK)
        return SVL_TOO_LARGE;
    if (svl_string_set_bytes(string, stored.data, stored.size, state->arena) != SVL_OK)
        return svl_error_no_memory(state->cursor.error);
    return SVL_OK;
}

static svl_status convert_enum(converter *state, const svl_type *from, const svl_type *to,
                               void *value)
{
    uint32_t number;
    if (!svl_cursor_enum(&state->cursor, from, &number))
        return SVL_DAMAGED;
    if (state->cursor.layout) {
        const svl_plan *plan;
        const svl_status status = svl_plan_find(state->plans, from, to, &plan, state->cursor.error);
        if (status != SVL_OK)
            return status;
        const svl_field *const listed = number < from->count ? &from->fields[number] : NULL;
        const svl_field *const known =
            listed ? plan->targets[number] : svl_plan_find_hash(plan, to, number);
        if (!known && !(to->flags & SVL_FLAG_OPEN))
            return svl_error_set(state->cursor.error, SVL_MISMATCH,
                                 "the closed enum %s has no value %s in this build", to->name,
                                 listed ? listed->name : "like the record's");
        number = known ? (uint32_t)(known - to->fields) : listed ? listed->offset : number;
    }
    svl_enum_store(to, value, number);
    return SVL_OK;
}

static svl_status convert_option(converter *state, const svl_type *from, const svl_type *to,
                                 void *value, uint32_t depth)
{
    bool present;
    if (!svl_cursor_flag(&state->cursor, &present))
        return SVL_DAMAGED;
    if (!present) {
        memset(value, 0, to->size);
        return SVL_OK;
    }
    if (spend_budget(state, to->item_weight) != SVL_OK)
        return SVL_TOO_LARGE;
    void *const item = svl_option_fill(to, value, state->arena);
    if (!item)
        return svl_error_no_memory(state->cursor.error);
    return convert_value(state, from->fields->type, to->fields->type, item, depth + 1);
}

/* Most values are ints and floats, which need no call. */
static inline svl_status convert_member(converter *state, const svl_field *from,
                                        const svl_field *to, void *owner, uint32_t depth)
{
    void *const value = svl_member(owner, to);
    if (to->type->kind <= SVL_TYPE_FLOAT)
        return svl_cursor_number(&state->cursor, value, 8) ? SVL_OK : SVL_DAMAGED;
    return convert_value(state, from->type, to->type, value, depth + 1);
}

/* For members that pair up by position. */
static inline svl_status convert_members(converter *state, const svl_type *from, const svl_type *to,
                                         void *value, uint32_t depth)
{
    for (uint32_t i = 0; i < to->count; i++) {
        const svl_status status =
            convert_member(state, &from->fields[i], &to->fields[i], value, depth);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, to, i);
    }
    return SVL_OK;
}

static svl_status index_entries(converter *state, const svl_type *type, void *map)
{
    svl_error *const error = state->cursor.error;
    size_t repeat;
    if (!svl_map_index(type, map, &repeat, state->arena))
        return svl_error_no_memory(error);
    if (repeat == svl_array_load(map).count)
        return SVL_OK;
    svl_error_set(error, SVL_DAMAGED, "the record is damaged: a map has a repeated key");
    return svl_error_in_item(error, SVL_DAMAGED, repeat);
}

static svl_status convert_list(converter *state, const svl_type *from, const svl_type *to,
                               void *value, uint32_t depth)
{
    uint32_t count;
    if (!svl_cursor_count(&state->cursor, &count))
        return SVL_DAMAGED;
    if (spend_budget(state, (uint64_t)count * to->item_weight) != SVL_OK)
        return SVL_TOO_LARGE;
    svl_array list = {NULL, count, 0};
    if (count > 0) {
        list.items = (unsigned char *)svl_arena_array(state->arena, count, to->item_size);
        if (!list.items)
            return svl_error_no_memory(state->cursor.error);
    }
    svl_array_store(value, list);
    for (size_t i = 0; i < count; i++) {
        const svl_status status =
            convert_members(state, from, to, list.items + i * to->item_size, depth);
        if (status != SVL_OK)
            return svl_error_in_item(state->cursor.error, status, i);
    }
    return to->kind == SVL_TYPE_MAP ? index_entries(state, to, value) : SVL_OK;
}

/* Adds the field at the cursor to a list, whose last link `end` points to. */
static svl_status keep_unknown(converter *state, const svl_type *shape, uint32_t index, void **end,
                               uint32_t depth)
{
    const uint8_t *const start = state->cursor.at;
    svl_skipping skipping = {NULL, depth};
    const svl_status status =
        svl_cursor_skip(&state->cursor, shape->fields[index].type, depth, &skipping);
    if (status != SVL_OK)
        return status;
    const svl_unknown model = {NULL,
                               state->cursor.layout,
                               svl_line_of(shape)->index,
                               index,
                               (uint32_t)(state->cursor.at - start),
                               skipping.deepest - depth};
    svl_unknown *const kept = svl_unknown_new(&model, start, state->arena);
    if (!kept)
        return svl_error_no_memory(state->cursor.error);
    svl_pointer_store(*end, kept);
    *end = &kept->next;
    return SVL_OK;
}

static svl_status fill_missing(converter *state, const svl_plan *plan, const svl_type *to,
                               void *value, uint32_t depth)
{
    for (uint32_t i = 0; i < plan->missing_count; i++) {
        const svl_field *const field = plan->missing[i];
        const uint32_t index = (uint32_t)(field - to->fields);
        svl_status status = SVL_OK;
        /* An instance from before its class had a Version must not skip its migrations. */
        if (to->version && to->version->field == index)
            memset(svl_member(value, field), 0, sizeof(int64_t));
        else
            status = fill_default(state, field, svl_member(value, field), depth + 1);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, to, index);
    }
    return SVL_OK;
}

static svl_status convert_object(converter *state, const svl_type *from, const svl_type *to,
                                 void *value, uint32_t depth)
{
    void *end = (unsigned char *)value + to->unknown_offset;
    const svl_plan *plan;
    if (!svl_cursor_enter(&state->cursor, from, &from))
        return SVL_DAMAGED;
    if (to->kind == SVL_TYPE_CLASS)
        svl_pointer_store(end, NULL);
    else if (to->count == 0)
        memset(value, 0, to->size);
    if (to->kind == SVL_TYPE_TUPLE || !state->cursor.layout)
        return convert_members(state, from, to, value, depth);

    svl_status status = svl_plan_find(state->plans, from, to, &plan, state->cursor.error);
    if (status != SVL_OK)
        return status;
    if (plan->is_words && depth < SVL_MAX_DEPTH - SVL_SHALLOW_DEPTH &&
        (size_t)(state->cursor.end - state->cursor.at) >= to->size) {
        svl_copy_words(value, state->cursor.at, to->size / 8);
        state->cursor.at += to->size;
        return SVL_OK;
    }
    for (uint32_t i = 0; i < from->count; i++) {
        const svl_field *const target = plan->targets[i];
        status = target ? convert_member(state, &from->fields[i], target, value, depth)
                        : keep_unknown(state, from, i, &end, depth + 1);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, target ? to : from,
                                       target ? (uint32_t)(target - to->fields) : i);
    }
    return fill_missing(state, plan, to, value, depth);
}

static svl_status convert_value(converter *state, const svl_type *from, const svl_type *to,
                                void *value, uint32_t depth)
{
    if (svl_is_too_deep(to, depth))
        return svl_error_too_deep(state->cursor.error);
    switch (to->kind) {
    case SVL_TYPE_LOGIC:
        return svl_cursor_flag(&state->cursor, (bool *)value) ? SVL_OK : SVL_DAMAGED;
    case SVL_TYPE_STRING:
        return convert_string(state, (svl_string *)value);
    case SVL_TYPE_ENUM:
        return convert_enum(state, from, to, value);
    case SVL_TYPE_OPTION:
        return convert_option(state, from, to, value, depth);
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
        return convert_list(state, from, to, value, depth);
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
        return convert_object(state, from, to, value, depth);
    default:
        return svl_cursor_number(&state->cursor, value, svl_scalar_size(to)) ? SVL_OK : SVL_DAMAGED;
    }
}

static svl_status convert_within(const svl_conversion *conversion, uint64_t budget, void *value,
                                 svl_error *error)
{
    converter state = {conversion->cursor, conversion->plans->arena, budget, conversion->plans};
    state.cursor.error = error;
    const svl_status status =
        convert_value(&state, conversion->from, conversion->to->type, value, 0);
    if (status == SVL_OK && !svl_cursor_expect(&state.cursor, state.cursor.at == state.cursor.end,
                                               "the payload goes on after its value"))
        return SVL_DAMAGED;
    return status;
}

static void rewind_conversion(svl_plans *plans, const svl_plan *newest, const svl_arena *mark)
{
    svl_plans_rewind(plans, newest);
    svl_arena_rewind(plans->arena, mark);
}

/* Weighing takes a walk of its own, so it is left until the base budget has proved too small. */
svl_status svl_convert(const svl_conversion *conversion, void *value)
{
    svl_plans *const plans = conversion->plans;
    const svl_plan *const newest = plans->newest;
    const svl_arena mark = *plans->arena;
    svl_error error;
    svl_status status =
        convert_within(conversion, svl_base_budget(conversion->payload_size), value, &error);
    if (status == SVL_TOO_LARGE) {
        rewind_conversion(plans, newest, &mark);
        status = svl_weigh(conversion, &error);
        if (status == SVL_OK)
            status = convert_within(conversion, UINT64_MAX, value, &error);
    }
    if (status == SVL_OK)
        return SVL_OK;
    rewind_conversion(plans, newest, &mark);
    if (conversion->cursor.error)
        *conversion->cursor.error = error;
    return status;
}

svl_status svl_convert_nothing(const svl_type *to, void *value, svl_arena *arena)
{
    converter state = {svl_cursor_new("", 0, NULL, NULL), arena, UINT64_MAX, NULL};
    const svl_field whole = {NULL, NULL, to, 0, false, 0, NULL};
    return fill_default(&state, &whole, value, 0);
}
