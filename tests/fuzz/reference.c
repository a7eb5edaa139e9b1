/* Walks the stored type and this build's together, a field at a time, and takes no shortcuts. */
#include "reference.h"

#include "core/record/unknown.h"
#include "core/value/builder.h"

typedef struct converter {
    svl_cursor cursor;
    svl_builder builder;
    svl_plans *plans;
    bool is_shallow;
} converter;

static svl_status convert_value(converter *state, const svl_type *from, const svl_type *to,
                                void *value, uint32_t depth);

/* A stored string is no larger than its record, so it does not count against the budget. */
static svl_status convert_string(converter *state, svl_string *string)
{
    svl_string stored;
    if (!svl_cursor_string(&state->cursor, &stored))
        return SVL_DAMAGED;
    if (svl_string_set_bytes(string, stored.data, stored.size, state->builder.arena) != SVL_OK)
        return svl_error_no_memory(state->cursor.error);
    return SVL_OK;
}

static svl_status convert_enum(converter *state, const svl_type *from, const svl_type *to,
                               void *value)
{
    uint32_t number;
    const svl_plan *plan;
    if (!svl_cursor_enum(&state->cursor, from, &number))
        return SVL_DAMAGED;
    const svl_status status = svl_plan_find(state->plans, from, to, &plan, state->cursor.error);
    if (status != SVL_OK)
        return status;
    const char *const name = number < from->count ? from->fields[number].name : "like the record's";
    if (!svl_plan_convert_enum(plan, from, &number))
        return svl_error_set(state->cursor.error, SVL_MISMATCH,
                             "the closed enum %s has no value %s in this build", to->name, name);
    svl_number_store(to, value, number);
    return SVL_OK;
}

static svl_status convert_member(converter *state, const svl_field *from, const svl_field *to,
                                 void *holder, uint32_t depth)
{
    return convert_value(state, from->type, to->type, svl_member(holder, to), depth + 1);
}

/* Converts the members of a tuple or of a container's item, which pair up by position. */
static svl_status convert_members(converter *state, const svl_type *from, const svl_type *to,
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

static svl_status convert_option(converter *state, const svl_type *from, const svl_type *to,
                                 void *value, uint32_t depth)
{
    bool present;
    void *item;
    if (!svl_cursor_flag(&state->cursor, &present))
        return SVL_DAMAGED;
    if (!present) {
        memset(value, 0, to->size);
        return SVL_OK;
    }
    const svl_status status = svl_build_option(&state->builder, to, value, &item);
    if (status != SVL_OK)
        return status;
    return convert_value(state, from->fields->type, to->fields->type, item, depth + 1);
}

static svl_status convert_list(converter *state, const svl_type *from, const svl_type *to,
                               void *value, uint32_t depth)
{
    uint32_t count;
    unsigned char *items;
    if (!svl_cursor_count(&state->cursor, &count))
        return SVL_DAMAGED;
    svl_status status = svl_build_list(&state->builder, to, value, count, &items);
    if (status != SVL_OK)
        return status;
    for (size_t i = 0; i < count; i++) {
        status = convert_members(state, from, to, items + i * to->item_size, depth);
        if (status != SVL_OK)
            return svl_error_in_item(state->cursor.error, status, i);
    }
    return to->kind == SVL_TYPE_MAP ? svl_build_index(&state->builder, to, value) : SVL_OK;
}

static svl_status fill_missing(converter *state, const svl_plan *plan, const svl_type *to,
                               void *value, uint32_t depth)
{
    for (uint32_t i = 0; i < plan->missing_count; i++) {
        const svl_field *const field = plan->missing[i];
        const uint32_t index = (uint32_t)(field - to->fields);
        svl_status status = SVL_OK;
        /* An instance from before its class had a Version must not skip its migrations. */
        if (svl_is_version_field(to, index))
            memset(svl_member(value, field), 0, sizeof(int64_t));
        else
            status = svl_build_default(&state->builder, field, svl_member(value, field), depth + 1);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, to, index);
    }
    return SVL_OK;
}

static svl_status convert_object(converter *state, const svl_type *from, const svl_type *to,
                                 void *value, uint32_t depth)
{
    void *end = svl_unknown_link(to, value);
    const svl_plan *plan;
    if (!svl_cursor_enter(&state->cursor, from, &from))
        return SVL_DAMAGED;
    if (to->kind == SVL_TYPE_CLASS)
        svl_pointer_store(end, NULL);
    else if (to->count == 0)
        memset(value, 0, to->size);
    if (to->kind == SVL_TYPE_TUPLE)
        return convert_members(state, from, to, value, depth);

    svl_status status = svl_plan_find(state->plans, from, to, &plan, state->cursor.error);
    if (status != SVL_OK)
        return status;
    for (uint32_t i = 0; i < from->count; i++) {
        const svl_field *const target = plan->targets[i];
        status = target ? convert_member(state, &from->fields[i], target, value, depth)
                        : svl_unknown_keep(&state->cursor, from, i, &end, depth + 1,
                                           state->builder.arena);
        if (status != SVL_OK)
            return svl_error_in_member(state->cursor.error, status, target ? to : from,
                                       target ? (uint32_t)(target - to->fields) : i);
    }
    return fill_missing(state, plan, to, value, depth);
}

static svl_status convert_union(converter *state, const svl_type *from, const svl_type *to,
                                void *value, uint32_t depth)
{
    const svl_plan *plan;
    if (!svl_cursor_enter(&state->cursor, from, &from))
        return SVL_DAMAGED;
    svl_status status = svl_plan_find(state->plans, from, to, &plan, state->cursor.error);
    if (status != SVL_OK)
        return status;
    if (from->count == 0)
        return svl_build_default(&state->builder, &(svl_field){.type = to}, value, depth);
    const svl_field *const variant = plan->targets[0];
    void *payload = svl_unknown_link(to, value);
    if (!variant) {
        svl_tag_store(to, value, to->count);
        status =
            svl_unknown_keep(&state->cursor, from, 0, &payload, depth + 1, state->builder.arena);
        return status == SVL_OK ? SVL_OK
                                : svl_error_in_member(state->cursor.error, status, from, 0);
    }
    status = svl_build_variant(&state->builder, to, value, variant, &payload);
    if (status == SVL_OK)
        status = convert_value(state, from->fields->type, variant->type, payload, depth + 1);
    return status == SVL_OK ? SVL_OK
                            : svl_error_in_member(state->cursor.error, status, to,
                                                  (uint32_t)(variant - to->fields));
}

static svl_status convert_value(converter *state, const svl_type *from, const svl_type *to,
                                void *value, uint32_t depth)
{
    state->is_shallow = state->is_shallow && depth < SVL_MAX_DEPTH / 2;
    if (svl_is_too_deep(to, depth))
        return svl_error_too_deep(state->cursor.error);
    switch (svl_kind_of(to)) {
    case SVL_TYPE_INT:
    case SVL_TYPE_FLOAT:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
    case SVL_TYPE_FLOAT32:
        break;
    case SVL_TYPE_LOGIC:
        return svl_cursor_flag(&state->cursor, (bool *)value) ? SVL_OK : SVL_DAMAGED;
    case SVL_TYPE_UNION:
        return convert_union(state, from, to, value, depth);
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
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
    }
    return svl_cursor_number(&state->cursor, value, svl_width_of(to)) ? SVL_OK : SVL_DAMAGED;
}

svl_status convert_plainly(const svl_conversion *conversion, void *value, bool *is_shallow,
                           svl_error *error)
{
    converter state = {conversion->cursor,
                       {conversion->plans->arena, svl_base_budget(conversion->payload_size), error},
                       conversion->plans,
                       true};
    state.cursor.error = error;
    const svl_status status =
        convert_value(&state, conversion->from, conversion->to->type, value, 0);
    *is_shallow = state.is_shallow;
    return status == SVL_OK && !svl_cursor_finish(&state.cursor) ? SVL_DAMAGED : status;
}
