/* Copies a payload value by value, and repairs whatever packing or loading would refuse.
 *
 * A lost field of a class is left out, so that the game fills in its default; the layout gains a
 * shape without it. A lost value that cannot be left out, such as a member of a struct, is made up.
 * A union looks like a class, but never gains a shape: it is lost or made up as a whole.
 * The functions that copy or make up a value return whether they left one in the output. */
#include "saves/salvage.h"

#include "core/record/frame.h"
#include "core/record/layout_print.h"
#include "core/stream/field_index.h"
#include "saves/resync.h"
#include "saves/values.h"
#include "support/bounds.h"

/* The shapes that one class gains. */
struct new_shapes {
    uint32_t count;
    uint32_t pending;     /* instances that are being copied, and may each need another */
    struct table by_line; /* the number of each shape, by its line of layout text */
};

struct salvager {
    struct pool *pool;
    svl_cursor cursor;
    svl_field_indexes field_indexes;
    bool is_truncated;
    bool skips;            /* reading goes on after a wrong logic, enum or shape number */
    bool has_stopped;      /* nothing more can be read */
    size_t make_up_budget; /* values that may still be made up; a layout can ask for billions */
    const struct resync_point *points; /* indexed by depth, or NULL */
    struct salvage result;
    struct new_shapes *shapes; /* for each line of the layout */
    bool *is_being_made_up;    /* for each line, whether it is a union that make_up is inside */
    svl_printer lines;         /* the text that the new shapes add to the layout */
};

static bool copy_value(struct salvager *state, const svl_type *type, uint32_t depth);
static bool make_up(struct salvager *state, const svl_type *type, uint32_t depth);

static void put(struct salvager *state, const void *data, size_t size)
{
    expect_memory(svl_buffer_append(&state->result.record, data, size) == SVL_OK);
}

static void put_zeros(struct salvager *state, uint8_t size)
{
    static const uint8_t zeros[UINT8_MAX];
    put(state, zeros, size);
}

static bool stop(struct salvager *state)
{
    state->has_stopped = true;
    return false;
}

/* Passes a wrong value of a known size and returns true, or else stops the reading. */
static bool skip(struct salvager *state, size_t size)
{
    if (!state->skips || !svl_cursor_has(&state->cursor, size))
        return stop(state);
    state->cursor.at += size;
    state->result.skipped++;
    return true;
}

/* If reading has stopped, and this member of a value has a resync point, moves the cursor there and
 * returns the point. `members` is where the value's members start. A list asks for member 0. */
static const struct resync_point *resync(struct salvager *state, const uint8_t *members,
                                         uint32_t member, uint32_t depth)
{
    const struct resync_point *const point = state->points ? &state->points[depth] : NULL;
    if (!state->has_stopped || !point || point->members != members || point->member != member)
        return NULL;
    state->cursor.at = point->at;
    state->has_stopped = false;
    state->result.has_resynced = true;
    return point;
}

static const svl_field_index *field_index_of(struct salvager *state, const svl_type *type)
{
    const svl_field_index *const index = svl_field_index_of(&state->field_indexes, type);
    expect_memory(index != NULL);
    return index;
}

/* The field that the schema has for a field of the layout, or NULL. */
static const svl_field *schema_field(struct salvager *state, const svl_type *type,
                                     const svl_field *field)
{
    if (!type->name)
        return NULL;
    const svl_listing *const listing =
        svl_name_table_get(&field_index_of(state, type)->listings, field->name);
    return listing->own;
}

/* Without the schema, a type with one shape is taken for a class. If it is a union after all, the
 * empty instance that it may become still loads. */
static bool is_taken_for_union(struct salvager *state, const svl_type *type)
{
    if (!value_may_be_union(type))
        return false;
    const svl_type *const own = field_index_of(state, type)->own;
    return own ? own->kind == SVL_TYPE_UNION : svl_line_of(type)->shape_count > 1;
}

/* Whether an enum's number is more likely a value than damage. The cursor takes any number with its
 * top bit set for a hash, even all ones, which is what erased flash memory holds. */
static bool is_likely_enum(struct salvager *state, const svl_type *type, uint32_t number)
{
    if (number < type->count)
        return true;
    const svl_type *const own = field_index_of(state, type)->own;
    bool is_likely = number != UINT32_MAX && (!own || own->flags & SVL_FLAG_OPEN);
    for (uint32_t i = 0; own && !is_likely && i < own->count; i++)
        is_likely = own->fields[i].offset == number;
    return is_likely;
}

static bool copy_scalar(struct salvager *state, const svl_type *type)
{
    const uint8_t *const start = state->cursor.at;
    if (svl_cursor_skip(&state->cursor, type, 0, &(svl_skipping){0}) == SVL_OK &&
        (type->kind != SVL_TYPE_ENUM || is_likely_enum(state, type, svl_get_u32(start)))) {
        put(state, start, (size_t)(state->cursor.at - start));
        return true;
    }
    state->cursor.at = start;
    /* A string whose count is wrong has no known end. */
    if (svl_is_string(svl_value_kind(type)))
        return stop(state);
    skip(state, svl_kinds[svl_value_kind(type)].width);
    return false;
}

/* Copies a value that cannot be left out, or makes one up unless reading has stopped. */
static bool copy_or_make_up(struct salvager *state, const svl_type *type, uint32_t depth)
{
    return copy_value(state, type, depth) || (!state->has_stopped && make_up(state, type, depth));
}

static bool copy_option(struct salvager *state, const svl_type *type, uint32_t depth)
{
    bool present;
    if (!svl_cursor_flag(&state->cursor, &present))
        return stop(state);
    put(state, &(uint8_t){present}, 1);
    return !present || copy_value(state, type->fields->type, depth + 1);
}

/* The items of an array or map that are still to be read. */
struct items {
    const uint8_t *start; /* NULL once reading has started again among them */
    uint32_t left;
};

static bool next_item(struct salvager *state, struct items *items, uint32_t depth)
{
    const struct resync_point *const point =
        items->start ? resync(state, items->start, 0, depth) : NULL;
    if (point)
        *items = (struct items){NULL, point->count};
    return !state->has_stopped && items->left-- > 0;
}

static uint32_t copy_items(struct salvager *state, const svl_type *type, uint32_t count,
                           uint32_t depth)
{
    uint32_t kept = 0;
    for (struct items items = {state->cursor.at, count}; next_item(state, &items, depth);)
        kept += copy_or_make_up(state, type->fields->type, depth + 1);
    return kept;
}

/* A map's entry that has been copied, as offsets in the output. */
struct copied_entry {
    size_t start;
    size_t value;
    size_t end;
    const char *identity; /* of its key */
};

static bool has_zero_value(const svl_buffer *out, const struct copied_entry *entry)
{
    size_t at = entry->value;
    while (at < entry->end && out->data[at] == 0)
        at++;
    return at == entry->end;
}

/* Leaves one entry for each key at the end of the output, and returns how many that is. The first
 * with a key is kept, unless its value is all zeros. Such an entry probably comes from a zeroed
 * block, and must not hide the real entry of key 0. */
static size_t drop_repeated_keys(struct salvager *state, const svl_type *key_type,
                                 struct copied_entry *entries, size_t count)
{
    svl_buffer *const out = &state->result.record;
    struct pool scratch = {0};
    struct table chosen = {0};
    for (struct copied_entry *entry = entries; entry < entries + count; entry++) {
        svl_cursor key = svl_cursor_new(out->data + entry->start, entry->value - entry->start,
                                        state->cursor.layout, NULL);
        struct text identity = text_new(&scratch);
        value_add_identity(&identity, &key, key_type);
        entry->identity = identity.data;
        const struct copied_entry *const earlier = table_get(&chosen, entry->identity);
        if (!earlier || (has_zero_value(out, earlier) && !has_zero_value(out, entry)))
            table_set(&scratch, &chosen, entry->identity, entry);
    }
    size_t kept = 0;
    out->size = entries[0].start;
    for (const struct copied_entry *entry = entries; entry < entries + count; entry++) {
        if (table_get(&chosen, entry->identity) != entry)
            continue;
        memmove(out->data + out->size, out->data + entry->start, entry->end - entry->start);
        out->size += entry->end - entry->start;
        kept++;
    }
    pool_free(&scratch);
    return kept;
}

/* A damaged key would put its value under another name, so its entry is dropped. */
static uint32_t copy_entries(struct salvager *state, const svl_type *type, uint32_t count,
                             uint32_t depth)
{
    svl_buffer *const out = &state->result.record;
    struct copied_entry *entries = NULL;
    size_t read = 0;
    for (struct items items = {state->cursor.at, count}; next_item(state, &items, depth);) {
        struct copied_entry entry = {.start = out->size};
        const size_t skipped = state->result.skipped;
        const bool has_key = copy_value(state, type->fields[0].type, depth + 1) &&
                             !state->has_stopped && state->result.skipped == skipped;
        entry.value = out->size;
        const bool has_value = copy_or_make_up(state, type->fields[1].type, depth + 1);
        entry.end = out->size;
        if (has_key && has_value)
            PUSH(state->pool, entries, read, entry);
        else
            out->size = entry.start;
    }
    const size_t kept =
        read < 2 ? read : drop_repeated_keys(state, type->fields->type, entries, read);
    state->result.repeated_keys += read - kept;
    return (uint32_t)kept;
}

static bool copy_list(struct salvager *state, const svl_type *type, uint32_t depth)
{
    const size_t start = state->result.record.size;
    uint32_t count;
    if (!(state->is_truncated ? svl_cursor_number(&state->cursor, &count, sizeof count)
                              : svl_cursor_count(&state->cursor, &count)))
        return stop(state);
    put_zeros(state, sizeof count);
    const uint32_t kept =
        (type->kind == SVL_TYPE_MAP ? copy_entries : copy_items)(state, type, count, depth);
    svl_put_u32(state->result.record.data + start, kept);
    return true;
}

/* Makes up a member, from the schema's default if it can. Only a scalar has the same bytes in every
 * layout, so only a scalar's default can be used. */
static bool make_up_member(struct salvager *state, const svl_type *owner, const svl_field *field,
                           uint32_t depth)
{
    const svl_field *const own = schema_field(state, owner, field);
    if (!own || !own->initial || !svl_is_scalar(own->type->kind) ||
        svl_kind_of(own->type) != svl_value_kind(field->type))
        return make_up(state, field->type, depth);
    put(state, own->initial, own->initial_size);
    return true;
}

/* Supplies a lost field of a class, or returns false if it is better left to its default. */
static bool supply_field(struct salvager *state, const svl_type *type, const svl_field *field,
                         uint32_t depth)
{
    /* Without its Version, an instance would be migrated a second time. */
    if (type->version && field->type->kind == SVL_TYPE_INT && strcmp(field->name, "Version") == 0) {
        uint8_t bytes[8];
        svl_copy_words(bytes, &type->version->current, 1);
        put(state, bytes, sizeof bytes);
        return true;
    }
    const svl_field *const own = schema_field(state, type, field);
    return own && !(own->flags & SVL_FIELD_DEFAULT) && make_up(state, field->type, depth);
}

/* Finds or adds the shape that has the fields of `shape` but those left out. Returns its number. */
static uint8_t add_shape(struct salvager *state, const svl_line *class_line, const svl_type *shape,
                         const bool *is_left_out)
{
    struct new_shapes *const shapes = &state->shapes[class_line->index];
    svl_arena scratch = {0};
    svl_printer line = svl_printer_new(&scratch);
    svl_print(&line, "class ");
    svl_print(&line, class_line->type.name);
    for (uint32_t i = 0; i < shape->count; i++)
        if (!is_left_out[i])
            svl_print_field(&line, &shape->fields[i], 0);
    svl_print(&line, "\n");
    expect_memory(!line.failed);
    const char *const text = (const char *)line.text.data;
    uint8_t *number = table_get(&shapes->by_line, text);
    if (!number) {
        number = NEW(state->pool, uint8_t);
        *number = (uint8_t)(class_line->shape_count + shapes->count++);
        table_set(state->pool, &shapes->by_line, pool_string(state->pool, text), number);
        svl_print(&state->lines, text);
    }
    svl_arena_free(&scratch);
    return *number;
}

/* Copies the members of a class, struct or tuple, or without `reads` makes them up. A struct or
 * tuple of which nothing could be read is lost as a whole. For a class, the last byte of the output
 * must be the number of `shape`, which is replaced if fields are left out. */
static bool fill_members(struct salvager *state, const svl_type *type, const svl_type *shape,
                         bool reads, uint32_t depth)
{
    const svl_line *const class_line = type->kind == SVL_TYPE_CLASS ? svl_line_of(type) : NULL;
    struct new_shapes *const shapes = class_line ? &state->shapes[class_line->index] : NULL;
    const size_t start = state->result.record.size;
    const uint8_t *const members = state->cursor.at;
    bool is_kept = class_line || !reads || shape->count == 0;
    bool *is_left_out = NULL;
    for (uint32_t i = 0; i < shape->count; i++) {
        const svl_field *const field = &shape->fields[i];
        if (reads)
            resync(state, members, i, depth);
        if ((reads && copy_value(state, field->type, depth + 1)) ||
            (class_line && supply_field(state, type, field, depth + 1))) {
            is_kept = true;
            continue;
        }
        if (class_line && !is_left_out &&
            class_line->shape_count + shapes->count + shapes->pending < SVL_MAX_SHAPES) {
            is_left_out = pool_allocate(state->pool, shape->count, sizeof *is_left_out);
            shapes->pending++;
        }
        if (is_left_out)
            is_left_out[i] = true;
        else if (!make_up_member(state, type, field, depth + 1))
            return false;
    }
    if (is_left_out) {
        shapes->pending--;
        state->result.record.data[start - 1] = add_shape(state, class_line, shape, is_left_out);
    }
    return is_kept;
}

static bool copy_members(struct salvager *state, const svl_type *type, uint32_t depth)
{
    const uint8_t *const start = state->cursor.at;
    const bool is_union = is_taken_for_union(state, type);
    const svl_type *shape;
    if (svl_cursor_enter(&state->cursor, type, &shape)) {
        put(state, start, (size_t)(state->cursor.at - start));
    } else if (is_union && svl_line_of(type)->shape_count > 1) {
        /* A guess at the variant could pass one payload off as another. */
        return stop(state);
    } else if (depth == 0 && svl_cursor_has(&state->cursor, 1)) {
        /* Stopping here would lose everything, so try shape 0, which the saving build had. */
        state->cursor.at++;
        put_zeros(state, 1);
    } else if (skip(state, 1)) {
        put_zeros(state, 1);
    } else {
        return false;
    }
    return is_union ? copy_or_make_up(state, shape->fields->type, depth + 1)
                    : fill_members(state, type, shape, true, depth);
}

static bool copy_value(struct salvager *state, const svl_type *type, uint32_t depth)
{
    const size_t start = state->result.record.size;
    const size_t zeroed = state->result.zeroed;
    if (state->has_stopped || svl_is_too_deep(type, depth))
        return stop(state);
    const bool is_kept = !value_is_composite(type)       ? copy_scalar(state, type)
                         : type->kind == SVL_TYPE_OPTION ? copy_option(state, type, depth)
                         : svl_is_container(type->kind)  ? copy_list(state, type, depth)
                                                         : copy_members(state, type, depth);
    if (!is_kept) {
        state->result.record.size = start;
        state->result.zeroed = zeroed;
    }
    return is_kept;
}

/* Makes up the first variant that does not need another of the same union. The shapes may be in any
 * order, so the first of them may never end. The output's last byte must be the shape's number. */
static bool make_up_variant(struct salvager *state, const svl_line *line, uint32_t depth)
{
    const size_t start = state->result.record.size;
    bool is_made = false;
    if (state->is_being_made_up[line->index])
        return false;
    state->is_being_made_up[line->index] = true;
    for (uint32_t i = 0; !is_made && i < line->shape_count; i++) {
        state->result.record.data[start - 1] = (uint8_t)i;
        is_made = make_up(state, line->shapes[i]->type.fields->type, depth + 1);
    }
    state->is_being_made_up[line->index] = false;
    return is_made;
}

static bool make_up(struct salvager *state, const svl_type *type, uint32_t depth)
{
    const size_t start = state->result.record.size;
    const size_t zeroed = state->result.zeroed;
    const svl_type_kind kind = svl_value_kind(type);
    if (state->make_up_budget == 0 || svl_is_too_deep(type, depth) ||
        (type->kind == SVL_TYPE_ENUM && type->count == 0))
        return false;
    state->make_up_budget--;
    put_zeros(state, svl_is_sized(kind) ? svl_kinds[kind].width : (uint8_t)svl_width_of(type));
    if (!svl_has_members(kind)) {
        state->result.zeroed++;
        return true;
    }
    const bool is_union = is_taken_for_union(state, type);
    const bool is_made = is_union ? make_up_variant(state, svl_line_of(type), depth)
                                  : fill_members(state, type, type, false, depth);
    if (!is_made)
        state->result.record.size = start;
    if (!is_made || is_union)
        state->result.zeroed = zeroed + is_made;
    return is_made;
}

static bool copy_payload(struct salvager *state)
{
    const svl_layout *const layout = state->cursor.layout;
    state->make_up_budget = (size_t)(state->cursor.end - state->cursor.at) + MAX_INITIAL_BYTES;
    state->result.record = pool_buffer(state->pool);
    state->shapes = pool_allocate(state->pool, layout->line_count, sizeof *state->shapes);
    state->is_being_made_up = pool_allocate(state->pool, layout->line_count, sizeof(bool));
    state->lines = svl_printer_new(&state->pool->arena);
    return copy_value(state, layout->root, 0) || make_up(state, layout->root, 0);
}

static bool add_frame(struct salvager *state)
{
    const char *const stored = state->cursor.layout->text;
    struct text layout = text_new(state->pool);
    expect_memory(!state->lines.failed);
    text_add(&layout, stored);
    if (state->lines.text.size > 0) {
        text_add(&layout, strstr(stored, "\ncarried\n") ? "" : "carried\n");
        text_add(&layout, (const char *)state->lines.text.data);
    }
    const svl_status status =
        svl_frame_wrap(&state->result.record, 0, layout.data, layout.size, NULL);
    expect_memory(status != SVL_NO_MEMORY);
    return status == SVL_OK;
}

bool salvage_payload(struct pool *pool, svl_cursor payload, bool is_truncated,
                     const struct catalog *catalog, struct salvage *result)
{
    payload.error = NULL;
    const struct salvager fresh = {
        .pool = pool,
        .cursor = payload,
        .field_indexes = {payload.layout, &pool->arena, catalog->named_types.names, NULL},
        .is_truncated = is_truncated,
    };
    struct salvager state = fresh;
    state.skips = true;
    bool has_value = copy_payload(&state);
    /* A wrong value may also mean that reading is out of step with the payload. So what follows it
     * is believed only if reading then ends exactly where the payload does. */
    if (state.has_stopped || (state.result.skipped > 0 && state.cursor.at != payload.end)) {
        state = fresh;
        state.points = is_truncated ? NULL : resync_find(pool, payload);
        has_value = copy_payload(&state);
    }
    const bool is_salvaged = has_value && add_frame(&state);
    *result = state.result;
    return is_salvaged;
}
