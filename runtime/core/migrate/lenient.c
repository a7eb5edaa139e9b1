/* The lenient load, for saves from unpublished builds. It is a converter of its own, so that the
 * ordinary one stays small and quick. It runs only on a record that the ordinary one refuses. */
#include <savelore/internal/migrations.h>

#include "core/codec/convert.h"
#include "core/migrate/match.h"
#include "core/record/frame.h"
#include "core/record/layout_print.h"
#include "core/record/unknown.h"
#include "core/value/builder.h"
#include "core/value/map.h"
#include "core/value/number.h"

typedef struct lenient_loader {
    svl_cursor cursor;
    svl_builder builder;
    svl_plans plans;
    svl_buffer *changes;
} lenient_loader;

/* Where a value lies: a part of the value at `outer`. */
typedef struct lenient_place {
    const struct lenient_place *outer; /* NULL for the whole record */
    const svl_type *holder;
    size_t item;
    uint32_t index;
    const svl_field *field; /* with the value's type and default */
    uint32_t depth;
    bool is_carried;    /* the record's writer did not know some field on the way */
    bool is_in_retyped; /* the holder has another type in the record */
} lenient_place;

static lenient_place place_inside(const lenient_place *outer, size_t item, uint32_t index)
{
    const svl_type *const holder = outer->field->type;
    const lenient_place inner = {
        outer, holder, item, index, &holder->fields[index], outer->depth + 1, outer->is_carried,
        false};
    return inner;
}

static svl_status locate_place(const lenient_place *place, svl_status status, svl_error *error)
{
    for (; place->outer; place = place->outer)
        svl_error_in_part(error, status, place->holder, place->item, place->index);
    return status;
}

/* Adds the message of `change` to the list of changes, after the path of the place. */
static svl_status note_change(const lenient_loader *state, const lenient_place *place,
                              svl_error *change)
{
    locate_place(place, SVL_MISMATCH, change);
    const char *const parts[] = {change->path, ": ", change->message, "\n"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (state->changes->size > SVL_MAX_RECORD_BYTES)
            return svl_error_over_budget(state->cursor.error);
        if (svl_buffer_append(state->changes, parts[i], strlen(parts[i])) != SVL_OK)
            return svl_error_no_memory(state->cursor.error);
    }
    return SVL_OK;
}

static svl_status note_retyped(const lenient_loader *state, const lenient_place *place,
                               const svl_type *from, const char *outcome)
{
    char held[128];
    char wanted[128];
    svl_error change;
    svl_type_spell(from, held, sizeof held);
    svl_type_spell(place->field->type, wanted, sizeof wanted);
    svl_error_set(&change, SVL_MISMATCH, "was %s and is now %s%s; %s", held,
                  strcmp(held, wanted) == 0 ? "another kind of " : "", wanted, outcome);
    return note_change(state, place, &change);
}

static svl_status note_words(const lenient_loader *state, const lenient_place *place,
                             const char *name, const char *words)
{
    svl_error change;
    svl_error_set(&change, SVL_MISMATCH, "%s", words);
    if (name)
        svl_error_in_field(&change, SVL_MISMATCH, name);
    return note_change(state, place, &change);
}

/* ---- What can be converted ---- */

static bool is_wrapper(const svl_type *type)
{
    return type->kind == SVL_TYPE_OPTION || type->kind == SVL_TYPE_ARRAY;
}

static uint32_t count_wrappers(const svl_type *type)
{
    uint32_t count = 0;
    for (; is_wrapper(type); type = type->fields->type)
        count++;
    return count;
}

static bool has_same_name(const svl_type *from, const svl_type *to)
{
    const size_t size = strcspn(from->name, "'");
    return strlen(to->name) == size && memcmp(from->name, to->name, size) == 0;
}

/* Whether one type is a struct, and the other a class that has all its fields. */
static bool shares_fields(lenient_loader *state, const svl_type *from, const svl_type *to)
{
    svl_match match;
    if (from->kind == to->kind)
        return false;
    /* For lack of memory this says yes, so that converting meets the failure and reports it. */
    if (!svl_match_line(&state->plans, state->cursor.layout, from, to, &match))
        return true;
    const bool is_from_struct = from->kind == SVL_TYPE_STRUCT;
    for (uint32_t i = 0; i < (is_from_struct ? from : to)->count; i++)
        if (is_from_struct ? !match.stored[i].target : !match.is_held[i])
            return false;
    return true;
}

/* Whether two scalars are both numbers, or a string and a char, or a string and `bytes`. */
static bool are_related(svl_type_kind a, svl_type_kind b)
{
    const svl_type_kind other = a == SVL_TYPE_STRING ? b : a;
    return (svl_is_number(a) && svl_is_number(b)) ||
           ((a == SVL_TYPE_STRING || b == SVL_TYPE_STRING) &&
            (other == SVL_TYPE_CHAR || other == SVL_TYPE_BYTES));
}

/* These are the conversions of @moved, in either direction, also for the items of containers. */
static bool can_convert(lenient_loader *state, const svl_type *from, const svl_type *to)
{
    for (; is_wrapper(from); from = from->fields->type)
        continue;
    for (; is_wrapper(to); to = to->fields->type)
        continue;
    if (are_related(svl_value_kind(from), svl_kind_of(to)))
        return true;
    if (svl_is_object(svl_value_kind(from)) && svl_is_object(to->kind))
        return has_same_name(from, to) || shares_fields(state, from, to);
    if (svl_value_kind(from) != svl_kind_of(to) || !svl_is_composite(to->kind) ||
        from->count != to->count)
        return svl_type_matches(from, to);
    for (uint32_t i = 0; i < to->count; i++)
        if (!can_convert(state, from->fields[i].type, to->fields[i].type))
            return false;
    return true;
}

/* ---- Converting ---- */

static svl_status load_leniently(lenient_loader *state, const lenient_place *place,
                                 const svl_type *from, void *value);

static svl_status give_default(lenient_loader *state, const lenient_place *place, void *value)
{
    return svl_build_default(&state->builder, place->field, value, place->depth);
}

/* For a stored value that has no form in the new type. `words` says why. */
static svl_status give_up(lenient_loader *state, const lenient_place *place, void *value,
                          const char *words)
{
    svl_error change;
    svl_error_set(&change, SVL_MISMATCH, "%s; given its default", words);
    const svl_status status = note_change(state, place, &change);
    return status == SVL_OK ? give_default(state, place, value) : status;
}

static svl_status skip_stored(lenient_loader *state, const lenient_place *place,
                              const svl_type *from)
{
    return svl_cursor_skip(&state->cursor, from, place->depth, NULL);
}

/* The ordinary converter's job for the stored value from `start` up to the cursor. */
static svl_conversion conversion_since(lenient_loader *state, svl_cursor start,
                                       const lenient_place *place, const svl_type *from,
                                       const svl_descriptor *to)
{
    start.end = state->cursor.at;
    const svl_conversion conversion = {
        start, from, to, (uint64_t)(start.end - start.at), &state->plans, place->is_carried, NULL};
    return conversion;
}

static svl_status load_unchanged(lenient_loader *state, const lenient_place *place,
                                 const svl_type *from, void *value)
{
    const svl_descriptor to = {place->field->type, 0, NULL, 0, 0, NULL, NULL};
    const svl_cursor start = state->cursor;
    svl_status status = skip_stored(state, place, from);
    if (status != SVL_OK)
        return status;
    const svl_conversion conversion = conversion_since(state, start, place, from, &to);
    status = svl_convert(&conversion, value);
    return status == SVL_MISMATCH ? give_up(state, place, value, "held a value that its enum lacks")
                                  : status;
}

static svl_status load_number(lenient_loader *state, const lenient_place *place,
                              const svl_type *from, void *value)
{
    const svl_type_kind kind = svl_value_kind(from);
    uint64_t number;
    if (!svl_cursor_number(&state->cursor, &number, svl_kinds[kind].width))
        return SVL_DAMAGED;
    const svl_fit fit = svl_number_convert(kind, &number, svl_kind_of(place->field->type), value);
    if (fit == SVL_NO_NUMBER)
        return give_up(state, place, value, "was NaN");
    return fit == SVL_CLAMPED
               ? note_words(state, place, NULL, "was out of range; given the nearest value")
               : SVL_OK;
}

static svl_status copy_text(const lenient_loader *state, svl_string text, void *value)
{
    return svl_string_set_bytes((svl_string *)value, text.data, text.size, state->builder.arena) ==
                   SVL_OK
               ? SVL_OK
               : svl_error_no_memory(state->cursor.error);
}

/* A string is an array of chars, and has the same payload as `bytes`. */
static svl_status load_text(lenient_loader *state, const lenient_place *place, const svl_type *from,
                            void *value)
{
    char letter;
    svl_string text = {&letter, 1};
    if (from->kind == SVL_TYPE_CHAR)
        return svl_cursor_number(&state->cursor, &letter, 1) ? copy_text(state, text, value)
                                                             : SVL_DAMAGED;
    if (!svl_cursor_string(&state->cursor, &text))
        return SVL_DAMAGED;
    if (svl_is_string(place->field->type->kind))
        return copy_text(state, text, value);
    if (text.size == 0)
        return give_up(state, place, value, "was empty");
    *(char *)value = text.data[0];
    return text.size > 1 ? note_words(state, place, NULL, "kept only its first item") : SVL_OK;
}

/* Takes the first item out of a stored option or array. */
static svl_status load_unwrapped(lenient_loader *state, const lenient_place *place,
                                 const svl_type *from, void *value)
{
    lenient_place same = *place;
    uint32_t count;
    same.is_in_retyped = true;
    same.depth++;
    if (!svl_cursor_open(&state->cursor, &from, &count))
        return SVL_DAMAGED;
    svl_status status = count > 0 ? load_leniently(state, &same, from->fields->type, value)
                                  : give_up(state, place, value, "was empty");
    if (status == SVL_OK && count > 1)
        status = note_words(state, place, NULL, "kept only its first item");
    for (uint32_t i = 1; status == SVL_OK && i < count; i++)
        status = skip_stored(state, &same, from->fields->type);
    return status;
}

/* Keys that were different may have become the same, and then the map is given its default. */
static svl_status index_converted(lenient_loader *state, const lenient_place *place, void *map)
{
    size_t repeat;
    if (!svl_map_index(place->field->type, map, &repeat, state->builder.arena))
        return svl_error_no_memory(state->cursor.error);
    return repeat == svl_array_load(map).count
               ? SVL_OK
               : give_up(state, place, map, "two of its keys became the same");
}

/* Fills a tuple or container. If `wraps`, the stored value becomes its one item. */
static svl_status load_items(lenient_loader *state, const lenient_place *place,
                             const svl_type *from, void *value, bool wraps)
{
    const svl_type *const to = place->field->type;
    const bool is_retyped = !svl_type_matches(from, to);
    uint32_t stored = 1;
    if (!wraps && !svl_cursor_open(&state->cursor, &from, &stored))
        return SVL_DAMAGED;
    const uint32_t count = to->kind == SVL_TYPE_OPTION && stored > 1 ? 1 : stored;
    unsigned char *items;
    void *item;
    svl_status status = SVL_OK;
    memset(value, 0, to->size);
    if (svl_is_list(to->kind))
        status = svl_build_list(&state->builder, to, value, count, &items);
    else if (to->kind == SVL_TYPE_OPTION && count > 0)
        status = svl_build_option(&state->builder, to, value, &item);
    if (status == SVL_OK && count < stored)
        status = note_words(state, place, NULL, "kept only its first item");
    items = svl_items_of(to, value).items;
    for (size_t i = 0; i < stored; i++) {
        for (uint32_t j = 0; status == SVL_OK && j < to->count; j++) {
            const svl_type *const part = wraps ? from : from->fields[j].type;
            lenient_place inner = place_inside(place, i, j);
            inner.is_in_retyped = is_retyped;
            status = i < count ? load_leniently(state, &inner, part,
                                                svl_member(items + i * to->item_size, inner.field))
                               : skip_stored(state, &inner, part);
        }
    }
    return status == SVL_OK && to->kind == SVL_TYPE_MAP ? index_converted(state, place, value)
                                                        : status;
}

/* A class keeps a field that this build lacks, as on any load. A struct has nowhere to keep one. */
static svl_status pass_unknown(lenient_loader *state, const lenient_place *place,
                               const svl_type *shape, uint32_t index, void **end)
{
    if (place->field->type->kind == SVL_TYPE_CLASS && shape->kind == SVL_TYPE_CLASS)
        return svl_unknown_keep(&state->cursor, shape, index, end, place->depth + 1,
                                state->builder.arena);
    const svl_status status =
        svl_cursor_skip(&state->cursor, shape->fields[index].type, place->depth + 1, NULL);
    return status == SVL_OK ? note_words(state, place, shape->fields[index].name, "dropped")
                            : status;
}

static svl_status load_missing(lenient_loader *state, const lenient_place *place, void *value)
{
    if (svl_is_version_field(place->holder, place->index)) {
        memset(value, 0, sizeof(int64_t));
        return SVL_OK;
    }
    const svl_status status =
        place->field->flags & SVL_FIELD_DEFAULT
            ? SVL_OK
            : note_words(state, place, NULL,
                         "was missing, and has no default; given zero or empty");
    return status == SVL_OK ? give_default(state, place, value) : status;
}

static svl_status load_fields(lenient_loader *state, const lenient_place *place,
                              const svl_type *from, void *value)
{
    const svl_type *const to = place->field->type;
    void *end = svl_unknown_link(to, value);
    svl_match match;
    svl_status status = SVL_OK;
    const bool is_retyped = !svl_type_matches(from, to);
    if (!svl_cursor_enter(&state->cursor, from, &from))
        return SVL_DAMAGED;
    if (!svl_match_line(&state->plans, state->cursor.layout, from, to, &match))
        return svl_error_no_memory(state->cursor.error);
    memset(value, 0, to->size);
    for (uint32_t i = 0; status == SVL_OK && i < from->count; i++) {
        const svl_field *const target = match.stored[i].target;
        if (!target) {
            status = pass_unknown(state, place, from, i, &end);
            continue;
        }
        lenient_place inner = place_inside(place, 0, (uint32_t)(target - to->fields));
        inner.is_carried = inner.is_carried || !match.stored[i].is_writers_own;
        inner.is_in_retyped = is_retyped && match.stored[i].has_same_type;
        status = load_leniently(state, &inner, from->fields[i].type, svl_member(value, target));
    }
    for (uint32_t i = 0; status == SVL_OK && i < to->count; i++) {
        const lenient_place inner = place_inside(place, 0, i);
        if (!match.is_held[i])
            status = load_missing(state, &inner, svl_member(value, inner.field));
    }
    return status;
}

static svl_status load_variant(lenient_loader *state, const lenient_place *place,
                               const svl_type *from, void *value)
{
    const svl_type *const to = place->field->type;
    const svl_cursor start = state->cursor;
    const svl_type *shape;
    svl_match match;
    if (!svl_cursor_enter(&state->cursor, from, &shape))
        return SVL_DAMAGED;
    if (!svl_match_line(&state->plans, state->cursor.layout, shape, to, &match))
        return svl_error_no_memory(state->cursor.error);
    const svl_field *const variant = shape->count == 1 ? match.stored->target : NULL;
    void *payload = svl_unknown_link(to, value);
    if (variant) {
        lenient_place inner = place_inside(place, 0, (uint32_t)(variant - to->fields));
        inner.is_carried = inner.is_carried || shape->flags & SVL_FLAG_CARRIED;
        const svl_status status = svl_build_variant(&state->builder, to, value, variant, &payload);
        return status == SVL_OK ? load_leniently(state, &inner, shape->fields->type, payload)
                                : status;
    }
    if (shape->count == 1 && to->flags & SVL_FLAG_OPEN) {
        svl_tag_store(to, value, to->count);
        return svl_unknown_keep(&state->cursor, shape, 0, &payload, place->depth + 1,
                                state->builder.arena);
    }
    state->cursor = start;
    const svl_status status = skip_stored(state, place, from);
    return status == SVL_OK ? give_up(state, place, value, "held no variant that its union has")
                            : status;
}

static svl_status load_convertible(lenient_loader *state, const lenient_place *place,
                                   const svl_type *from, void *value)
{
    const svl_type *const to = place->field->type;
    if (svl_is_too_deep(to, place->depth) || svl_is_too_deep(from, place->depth))
        return svl_error_too_deep(state->cursor.error);
    if (count_wrappers(from) > count_wrappers(to))
        return load_unwrapped(state, place, from, value);
    if (svl_is_object(to->kind))
        return load_fields(state, place, from, value);
    if (to->kind == SVL_TYPE_UNION)
        return load_variant(state, place, from, value);
    if (svl_is_composite(to->kind))
        return load_items(state, place, from, value, count_wrappers(from) < count_wrappers(to));
    if (svl_value_kind(from) == svl_kind_of(to))
        return load_unchanged(state, place, from, value);
    return svl_is_number(to->kind) ? load_number(state, place, from, value)
                                   : load_text(state, place, from, value);
}

static svl_status load_leniently(lenient_loader *state, const lenient_place *place,
                                 const svl_type *from, void *value)
{
    const svl_descriptor to = {place->field->type, 0, NULL, 0, 0, NULL, NULL};
    const svl_cursor start = state->cursor;
    const bool has_same_type = svl_type_matches(from, to.type);
    svl_status status = SVL_OK;
    if (!has_same_type && !can_convert(state, from, to.type)) {
        status = skip_stored(state, place, from);
        if (status == SVL_OK)
            status = note_retyped(state, place, from, "given its default");
        return status == SVL_OK ? give_default(state, place, value) : status;
    }
    if (!has_same_type && !place->is_in_retyped)
        status = note_retyped(state, place, from, "converted");
    if (status == SVL_OK)
        status = load_convertible(state, place, from, value);
    /* The pass that runs field migrations stops at a retyped value, so it starts again below. */
    const bool starts_pass = has_same_type && (place->is_in_retyped || !place->outer);
    if (status != SVL_OK || !starts_pass || !(to.type->flags & SVL_FLAG_FORMULAS))
        return status;
    const svl_conversion conversion = conversion_since(state, start, place, from, &to);
    status = svl_formulas_of(to.type)->migrate(&conversion, value, state->cursor.error);
    return status == SVL_OK ? SVL_OK : locate_place(place, status, state->cursor.error);
}

static svl_status load_record_leniently(const svl_descriptor *descriptor, void *value,
                                        const void *data, size_t size, svl_buffer *changes,
                                        svl_arena *arena, svl_error *error)
{
    const svl_field whole = {NULL, NULL, descriptor->type, 0, 0, 0, NULL};
    const lenient_place top = {NULL, NULL, 0, 0, &whole, 0, false, false};
    lenient_loader state = {.builder = {arena, 0, error}, .changes = changes};
    svl_status status = svl_record_open(NULL, data, size, &state.cursor, arena, error);
    if (status != SVL_OK)
        return status;
    if (!svl_plans_start(&state.plans, state.cursor.layout, arena))
        return svl_error_no_memory(error);
    /* A record of an unrelated type is more likely the wrong file than an older form of this. */
    const svl_type *const from = state.cursor.layout->root;
    if (!can_convert(&state, from, descriptor->type))
        return svl_expect_type(from, descriptor->type, error);
    state.builder.budget = svl_base_budget(size) + svl_growth_cap(0, 0);
    status = load_leniently(&state, &top, from, value);
    return status == SVL_OK && !svl_cursor_finish(&state.cursor) ? SVL_DAMAGED : status;
}

svl_status svl_lenient_deserialize(const svl_descriptor *descriptor, void *value, const void *data,
                                   size_t size, svl_buffer *changes, svl_arena *arena,
                                   svl_error *error)
{
    svl_temporary temporary;
    svl_error cause;
    changes->size = 0;
    if (!svl_temporary_begin(&temporary, descriptor->type->size, arena))
        return svl_error_no_memory(error);
    svl_status status = svl_record_load(descriptor, temporary.value, data, size, arena, &cause);
    if (status == SVL_MISMATCH || status == SVL_WRONG_TYPE)
        status =
            load_record_leniently(descriptor, temporary.value, data, size, changes, arena, &cause);
    if (status == SVL_OK && svl_buffer_append(changes, "", 1) != SVL_OK)
        status = svl_error_no_memory(&cause);
    changes->size = status == SVL_OK ? changes->size - 1 : 0;
    if (status != SVL_OK && error)
        *error = cause;
    return svl_temporary_finish(&temporary, status, value, descriptor->type->size, arena);
}
