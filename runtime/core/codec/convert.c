/* The converter walks the stored type and this build's together. It writes straight into the C
 * value, fills missing fields with defaults, and keeps unknown fields. */
#include "core/codec/convert.h"

#include <savelore/internal/migrations.h>

#include "core/record/unknown.h"
#include "core/value/builder.h"

/* For a shorter array, comparing the two types of item takes longer than converting each item. */
enum {
    FEWEST_COPIED_AT_ONCE = 4
};

typedef struct converter {
    svl_cursor cursor;
    svl_builder builder;
    svl_plans *plans;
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
    const svl_field *const listed = number < from->count ? &from->fields[number] : NULL;
    const svl_field *const known =
        listed ? plan->targets[number] : svl_plan_find_hash(plan, to, number);
    if (!known && !(to->flags & SVL_FLAG_OPEN))
        return svl_error_set(state->cursor.error, SVL_MISMATCH,
                             "the closed enum %s has no value %s in this build", to->name,
                             listed ? listed->name : "like the record's");
    number = known ? (uint32_t)(known - to->fields) : listed ? listed->offset : number;
    svl_number_store(to, value, number);
    return SVL_OK;
}

/* Most values are ints and floats, which need no call. */
static inline svl_status convert_member(converter *state, const svl_field *from,
                                        const svl_field *to, void *holder, uint32_t depth)
{
    void *const value = svl_member(holder, to);
    if (svl_is_word(to->type->kind))
        return svl_cursor_number(&state->cursor, value, sizeof(int64_t)) ? SVL_OK : SVL_DAMAGED;
    return convert_value(state, from->type, to->type, value, depth + 1);
}

/* Converts the members of a tuple or of a container's item, which pair up by position. */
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

/* Whether `size` bytes of numbers may be copied. If not, they are left to the member by member
 * walk, which counts depth exactly and finds where a payload ends early. */
static bool can_copy(const converter *state, uint64_t size, uint32_t depth)
{
    return depth < SVL_MAX_DEPTH - SVL_SHALLOW_DEPTH &&
           (uint64_t)(state->cursor.end - state->cursor.at) >= size;
}

static void copy_whole(converter *state, const svl_type *to, void *values, size_t size)
{
    svl_copy_plain(values, state->cursor.at, size, to);
    state->cursor.at += size;
}

/* The items of an array, which have padding in C and none in the payload. */
typedef struct padded_items {
    size_t count;
    size_t size;
    size_t stored_size;
} padded_items;

/* Copies one member of every item, a number at a time. `member` and `at` are those of the first
 * item. Returns the position of that item's next member. */
static const uint8_t *copy_column(padded_items items, const svl_type *type, unsigned char *member,
                                  const uint8_t *at)
{
    const uint32_t width = type->size;
    if (type->count > 0) {
        for (const svl_field *field = type->fields; field < type->fields + type->count; field++)
            at = copy_column(items, field->type, member + field->offset, at);
        return at;
    }
    for (size_t i = 0; i < items.count; i++) {
        unsigned char *const to = member + i * items.size;
        const uint8_t *const from = at + i * items.stored_size;
        /* A width that is a constant needs no call. */
        if (width == 1)
            svl_copy_numbers(to, from, 1, 1);
        else if (width == 2)
            svl_copy_numbers(to, from, 1, 2);
        else if (width == 4)
            svl_copy_numbers(to, from, 1, 4);
        else
            svl_copy_words(to, from, 1);
    }
    return at + width;
}

/* Fills an array whose items have the same numbers in both builds, or else returns false. */
static bool copy_items(converter *state, const svl_type *from, const svl_type *to,
                       unsigned char *items, size_t count, uint32_t depth)
{
    const uint32_t stored_size = svl_same_numbers_size(from, to);
    if (stored_size == 0 || !can_copy(state, (uint64_t)count * stored_size, depth))
        return false;
    if (stored_size == to->size) {
        copy_whole(state, to, items, count * stored_size);
    } else {
        copy_column((padded_items){count, to->size, stored_size}, to, items, state->cursor.at);
        state->cursor.at += count * stored_size;
    }
    return true;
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
    if (to->kind == SVL_TYPE_ARRAY && count >= FEWEST_COPIED_AT_ONCE &&
        copy_items(state, from->fields->type, to->fields->type, items, count, depth))
        return SVL_OK;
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
    if (plan->is_plain && can_copy(state, to->size, depth)) {
        copy_whole(state, to, value, to->size);
        return SVL_OK;
    }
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

/* A field of this type that has no default, and so starts as the type's initial value. */
static svl_field without_default(const svl_type *type)
{
    const svl_field field = {NULL, NULL, type, 0, 0, 0, NULL};
    return field;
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
    if (from->count == 0) {
        const svl_field whole = without_default(to);
        return svl_build_default(&state->builder, &whole, value, depth);
    }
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

static svl_status convert_within(const svl_conversion *conversion, uint64_t budget, void *value,
                                 svl_error *error)
{
    converter state = {
        conversion->cursor, {conversion->plans->arena, budget, error}, conversion->plans};
    state.cursor.error = error;
    const svl_status status =
        convert_value(&state, conversion->from, conversion->to->type, value, 0);
    return status == SVL_OK && !svl_cursor_finish(&state.cursor) ? SVL_DAMAGED : status;
}

/* The state of a second walk, which adds up the memory cost of a conversion but builds nothing. */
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
        const svl_field whole = without_default(to);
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

/* Adding up the memory cost takes another walk, so that waits until the base budget has run out. */
svl_status svl_convert(const svl_conversion *conversion, void *value)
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
