/* A walk that adds up a value's size and memory cost, and checks its depth, enums and unions. */
#include "core/value/measure.h"

#include "core/base/cold.h"
#include "core/base/error.h"
#include "core/record/frame.h"
#include "core/record/unknown.h"
#include "core/value/budget.h"

typedef struct measurer {
    uint64_t size;        /* of the payload, without unknown and legacy fields */
    uint64_t unseen_size; /* of those fields, which the game does not see */
    uint64_t cost;
    svl_growth *growth; /* NULL unless the value is past the base budget */
    svl_repeat repeat;
    bool checks_values;
    svl_error *error;
} measurer;

static svl_status measure_value(measurer *state, const svl_type *type, const void *value,
                                uint32_t depth);

static svl_status add_size(measurer *state, uint64_t count, uint32_t size)
{
    if (count > SVL_MAX_RECORD_BYTES ||
        (state->size += count * size) + state->unseen_size > SVL_MAX_RECORD_BYTES)
        return svl_error_record_too_large(state->error);
    return SVL_OK;
}

static void add_items(measurer *state, const svl_type *container, uint64_t count)
{
    state->cost += count * container->item_cost;
    if (state->growth)
        svl_growth_add(state->growth, container, count);
}

/* A sized number counts as a level, so at the limit of depth every value is looked at. */
static bool is_fixed_within_depth(const svl_type *type, uint32_t depth)
{
    return svl_kind_is(type->kind, SVL_CATEGORY_FIXED) && depth < SVL_MAX_DEPTH;
}

/* A mirrored member is all zeros between a load and a save, which for a union may be no value. */
static svl_status measure_legacy(measurer *state, const svl_field *field, const void *value,
                                 uint32_t depth)
{
    const uint64_t size_before = state->size;
    const bool checks_values = state->checks_values;
    state->checks_values = checks_values && !(field->flags & SVL_FIELD_MIRRORED);
    const svl_status status = measure_value(state, field->type, value, depth);
    state->checks_values = checks_values;
    state->unseen_size += state->size - size_before;
    state->size = size_before;
    return status;
}

static svl_status measure_members(measurer *state, const svl_type *type, const void *value,
                                  uint32_t depth)
{
    for (uint32_t i = 0; i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        svl_status status = SVL_OK;
        /* Most members are numbers, which need no call. */
        if (field->flags & SVL_FIELD_LEGACY)
            status = measure_legacy(state, field, svl_member(value, field), depth + 1);
        else if (is_fixed_within_depth(field->type, depth + 1))
            state->size += svl_kinds[field->type->kind].width;
        else
            status = measure_value(state, field->type, svl_member(value, field), depth + 1);
        if (status != SVL_OK)
            return svl_error_in_member(state->error, status, type, i);
    }
    return SVL_OK;
}

static svl_status measure_list(measurer *state, const svl_type *type, const void *value,
                               uint32_t depth)
{
    const svl_array list = svl_array_load(value);
    if (list.count > SVL_MAX_RECORD_BYTES)
        return svl_error_record_too_large(state->error);
    if (value == state->repeat.map) {
        svl_error_set(state->error, SVL_INVALID,
                      "a map has a repeated key: change keys only through its functions");
        return svl_error_in_item(state->error, SVL_INVALID, state->repeat.entry);
    }
    add_items(state, type, list.count);
    if (type->kind == SVL_TYPE_ARRAY && is_fixed_within_depth(type->fields->type, depth + 1))
        return add_size(state, list.count, svl_width_of(type->fields->type));
    const uint64_t size_before = state->size;
    for (size_t i = 0; i < list.count; i++) {
        const svl_status status =
            measure_members(state, type, list.items + i * type->item_size, depth);
        if (status != SVL_OK)
            return svl_error_in_item(state->error, status, i);
        if (i == 0 && list.count > 1 && svl_holds_only_numbers(type))
            return add_size(state, list.count - 1, (uint32_t)(state->size - size_before));
    }
    return add_size(state, 0, 0);
}

static svl_status measure_unknown(measurer *state, const svl_unknown *kept, uint32_t depth)
{
    for (; kept; kept = kept->next) {
        state->unseen_size += kept->size;
        if (depth + 1 + kept->height > SVL_MAX_DEPTH)
            return svl_error_in_field(state->error, svl_error_too_deep(state->error),
                                      svl_unknown_field(kept)->name);
    }
    return SVL_OK;
}

static svl_status measure_object(measurer *state, const svl_type *type, const void *value,
                                 uint32_t depth)
{
    svl_status status = measure_unknown(state, svl_unknown_of(type, value), depth);
    /* An empty struct or tuple takes a byte, which the table's width does not count. */
    if (status == SVL_OK)
        status = add_size(state, type->count == 0 && type->kind != SVL_TYPE_CLASS, 1);
    return status == SVL_OK ? measure_members(state, type, value, depth) : status;
}

static svl_status measure_union(measurer *state, const svl_type *type, const void *value,
                                uint32_t depth)
{
    const svl_items held = svl_items_of(type, value);
    const svl_unknown *const unknown = svl_unknown_of(type, value);
    if (held.count == 0 && (unknown || !state->checks_values))
        return measure_unknown(state, unknown, depth);
    if (held.first >= type->count)
        return svl_error_set(state->error, SVL_INVALID, "%lu is not a tag of the union %s",
                             (unsigned long)held.first, type->name);
    const svl_field *const variant = &type->fields[held.first];
    add_items(state, type, (variant->flags & SVL_FIELD_BOXED) != 0);
    const svl_status status =
        held.count > 0
            ? measure_value(state, variant->type, svl_member(held.items, variant), depth + 1)
            : svl_error_set(state->error, SVL_INVALID,
                            "this variant's pointer is NULL: set it through its function");
    return status == SVL_OK ? add_size(state, 0, 0)
                            : svl_error_in_member(state->error, status, type, held.first);
}

static svl_status measure_enum(measurer *state, const svl_type *type, const void *value)
{
    const uint32_t number = svl_number_load(type, value);
    if (!state->checks_values || number < type->count ||
        (type->flags & SVL_FLAG_OPEN && svl_open_enum_holds(number, type->count)))
        return SVL_OK;
    return svl_error_set(state->error, SVL_INVALID, "%lu is not a value of the enum %s",
                         (unsigned long)number, type->name);
}

static svl_status measure_value(measurer *state, const svl_type *type, const void *value,
                                uint32_t depth)
{
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(state->error);
    state->size += svl_kinds[type->kind].width;
    if (svl_kind_is(type->kind, SVL_CATEGORY_FIXED))
        return SVL_OK;
    if (svl_is_string(type->kind))
        return add_size(state, ((const svl_string *)value)->size, 1);
    if (type->kind == SVL_TYPE_ENUM)
        return measure_enum(state, type, value);
    if (type->kind == SVL_TYPE_UNION)
        return measure_union(state, type, value, depth);
    if (svl_is_list(type->kind))
        return measure_list(state, type, value, depth);
    if (svl_has_members(type->kind))
        return measure_object(state, type, value, depth);
    value = svl_option_item(type, value);
    add_items(state, type, value != NULL);
    return value ? measure_value(state, type->fields->type, value, depth + 1) : SVL_OK;
}

size_t svl_value_size(const svl_type *type, const void *value)
{
    measurer state = {0, 0, 0, NULL, {NULL, 0}, false, NULL};
    return measure_value(&state, type, value, 0) == SVL_OK ? (size_t)state.size : SIZE_MAX;
}

/* Sets the error's path to the value's largest field, and returns that field's size. It looks
 * further into a field that is more than half of the value that holds it. */
SVL_COLD static size_t find_largest(const svl_type *type, const void *value, size_t size,
                                    svl_error *error)
{
    if (!svl_has_members(type->kind) || type->count == 0)
        return size;
    uint32_t largest = 0;
    size_t most = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        const size_t own = field->flags & SVL_FIELD_LEGACY
                               ? 0
                               : svl_value_size(field->type, svl_member(value, field));
        largest = own > most ? i : largest;
        most = own > most ? own : most;
    }
    const svl_field *const field = &type->fields[largest];
    if (most > size / 2)
        most = find_largest(field->type, svl_member(value, field), most, error);
    svl_error_in_member(error, SVL_TOO_LARGE, type, largest);
    return most;
}

static svl_status explain_excess(const svl_type *type, const void *value, size_t size, size_t limit,
                                 svl_error *error)
{
    char path[sizeof error->path];
    if (!error)
        return SVL_TOO_LARGE;
    svl_error_set(error, SVL_TOO_LARGE,
                  "the value has %lu bytes, over the limit of %lu (limits.record_bytes)",
                  (unsigned long)size, (unsigned long)limit);
    /* The entry of a paged root is a map with one item. */
    const bool is_entry = type->kind == SVL_TYPE_MAP && svl_array_load(value).count == 1;
    const size_t largest =
        is_entry
            ? find_largest(type->fields[1].type,
                           svl_member(svl_array_load(value).items, &type->fields[1]), size, error)
            : find_largest(type, value, size, error);
    if (error->path[0] == '\0')
        return SVL_TOO_LARGE;
    memcpy(path, error->path, strlen(error->path) + 1);
    svl_error_set(error, SVL_TOO_LARGE, "%s; its largest field is %s, with %lu", error->message,
                  path, (unsigned long)largest);
    memcpy(error->path, path, strlen(path) + 1);
    return is_entry ? svl_error_in_part(error, SVL_TOO_LARGE, type, 0, 1) : SVL_TOO_LARGE;
}

/* Measures again a sound value that is past the base budget, to find its room for growth. */
static svl_status check_with_growth(const svl_descriptor *descriptor, const void *value,
                                    svl_error *error)
{
    svl_growth growth;
    memset(&growth, 0, sizeof growth);
    measurer state = {0, 0, 0, &growth, {NULL, 0}, false, NULL};
    measure_value(&state, descriptor->type, value, 0);
    return svl_budget_check(descriptor, state.size + state.unseen_size, &growth, state.cost, error);
}

SVL_COLD svl_status svl_measure(const svl_descriptor *descriptor, const void *value, size_t limit,
                                svl_repeat repeat, svl_error *error)
{
    measurer state = {0, 0, 0, NULL, repeat, true, error};
    const svl_status status = measure_value(&state, descriptor->type, value, 0);
    if (status != SVL_OK)
        return status;
    if (state.size > limit)
        return explain_excess(descriptor->type, value, (size_t)state.size, limit, error);
    return state.cost <= svl_base_budget(state.size + state.unseen_size)
               ? SVL_OK
               : check_with_growth(descriptor, value, error);
}

svl_status svl_record_check(const svl_descriptor *descriptor, const void *value, size_t limit,
                            svl_error *error)
{
    const svl_repeat none = {NULL, 0};
    return svl_measure(descriptor, value, limit, none, error);
}
