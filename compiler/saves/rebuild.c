/* Copies a payload value by value, and repairs whatever packing or loading would refuse.
 *
 * A lost field of a class is left out, so that the game fills in its default; the layout gains a
 * shape without it. A lost value that cannot be left out, such as a member of a struct, is made up.
 * The functions that copy or make up a value return whether they left one in the output. */
#include "saves/rebuild.h"

#include "core/record/frame.h"
#include "core/stream/field_index.h"
#include "saves/keys.h"
#include "saves/resume.h"
#include "support/bounds.h"

/* The shapes that one class gains. */
struct new_shapes {
    uint32_t count;
    uint32_t pending;     /* instances that are being copied, and may each need another */
    struct table by_line; /* to their numbers */
};

struct rebuilder {
    struct pool *pool;
    svl_cursor cursor;
    svl_field_indexes rosters;
    bool is_truncated;
    bool skips;       /* it goes on after a wrong logic, enum or shape, whose size is known */
    bool has_stopped; /* nothing more can be read */
    size_t patience;  /* how many more values may be made up, since a layout can ask for any */
    const struct resumption *resumptions; /* by depth; or NULL */
    struct rebuilt result;
    struct new_shapes *shapes; /* for each line of the layout */
    svl_printer lines;         /* of those */
};

static bool copy_value(struct rebuilder *state, const svl_type *type, uint32_t depth);
static bool make_up(struct rebuilder *state, const svl_type *type, uint32_t depth);

static void put(struct rebuilder *state, const void *data, size_t size)
{
    expect_memory(svl_buffer_append(&state->result.record, data, size));
}

static void put_zeros(struct rebuilder *state, size_t size)
{
    static const uint8_t zeros[8];
    put(state, zeros, size);
}

static bool stop(struct rebuilder *state)
{
    state->has_stopped = true;
    return false;
}

/* Passes bytes that make no sense, and returns true; or stops. */
static bool skip(struct rebuilder *state, size_t size)
{
    if (!state->skips || !svl_cursor_has(&state->cursor, size))
        return stop(state);
    state->cursor.at += size;
    state->result.skipped++;
    return true;
}

/* If reading has stopped and can start again at this member of the value, moves it there and
 * returns that place. `members` is where the value's members start. An array or map asks for member
 * 0. */
static const struct resumption *resume(struct rebuilder *state, const uint8_t *members,
                                       uint32_t member, uint32_t depth)
{
    const struct resumption *const place = state->resumptions ? &state->resumptions[depth] : NULL;
    if (!state->has_stopped || !place || place->value != members || place->member != member)
        return NULL;
    state->cursor.at = place->at;
    state->has_stopped = false;
    state->result.has_resumed = true;
    return place;
}

static const svl_field_index *roster_of(struct rebuilder *state, const svl_type *type)
{
    const svl_field_index *const roster = svl_field_index_of(&state->rosters, type);
    if (!roster)
        exit_out_of_memory();
    return roster;
}

/* The schema's field of that name, or NULL. */
static const svl_field *own_field(struct rebuilder *state, const svl_type *type,
                                  const svl_field *field)
{
    if (!type->name)
        return NULL;
    const svl_listing *const listing =
        svl_name_table_get(&roster_of(state, type)->listings, field->name);
    return listing->own;
}

/* Any number with its top bit set passes for a hash. All ones is what erased flash memory holds. */
static bool is_likely_enum(struct rebuilder *state, const svl_type *type, uint32_t number)
{
    if (number < type->count)
        return true;
    const svl_type *const own = roster_of(state, type)->own;
    bool is_likely = number != UINT32_MAX && (!own || own->flags & SVL_FLAG_OPEN);
    for (uint32_t i = 0; own && !is_likely && i < own->count; i++)
        is_likely = own->fields[i].offset == number;
    return is_likely;
}

static bool copy_scalar(struct rebuilder *state, const svl_type *type)
{
    const uint8_t *const start = state->cursor.at;
    svl_skipping skipping = {0};
    if (svl_cursor_skip(&state->cursor, type, 0, &skipping) == SVL_OK &&
        (type->kind != SVL_TYPE_ENUM || is_likely_enum(state, type, svl_get_u32(start)))) {
        put(state, start, (size_t)(state->cursor.at - start));
        return true;
    }
    state->cursor.at = start;
    if (type->kind == SVL_TYPE_STRING)
        return stop(state);
    skip(state, svl_scalar_size(type));
    return false;
}

/* For a value that must be there unless reading has stopped. */
static bool copy_or_make_up(struct rebuilder *state, const svl_type *type, uint32_t depth)
{
    return copy_value(state, type, depth) || (!state->has_stopped && make_up(state, type, depth));
}

static bool copy_option(struct rebuilder *state, const svl_type *type, uint32_t depth)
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

static bool next_item(struct rebuilder *state, struct items *items, uint32_t depth)
{
    const struct resumption *const place =
        items->start ? resume(state, items->start, 0, depth) : NULL;
    if (place)
        *items = (struct items){NULL, place->count};
    return !state->has_stopped && items->left-- > 0;
}

static uint32_t copy_items(struct rebuilder *state, const svl_type *type, uint32_t count,
                           uint32_t depth)
{
    uint32_t kept = 0;
    for (struct items items = {state->cursor.at, count}; next_item(state, &items, depth);)
        kept += copy_or_make_up(state, type->fields->type, depth + 1);
    return kept;
}

/* A key that is not whole would put its value under another name, so its entry is dropped. */
static uint32_t copy_entries(struct rebuilder *state, const svl_type *type, uint32_t count,
                             uint32_t depth)
{
    svl_buffer *const out = &state->result.record;
    struct entry *entries = NULL;
    size_t read = 0;
    for (struct items items = {state->cursor.at, count}; next_item(state, &items, depth);) {
        struct entry entry = {.start = out->size};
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
    const size_t kept = keys_drop_repeats(state->pool, out, entries, read, type->fields->type,
                                          state->cursor.layout);
    state->result.repeated_keys += read - kept;
    return (uint32_t)kept;
}

static bool copy_list(struct rebuilder *state, const svl_type *type, uint32_t depth)
{
    const size_t start = state->result.record.size;
    uint32_t count;
    if (!(state->is_truncated ? svl_cursor_number(&state->cursor, &count, sizeof count)
                              : svl_cursor_count(&state->cursor, &count)))
        return stop(state);
    put_zeros(state, 4);
    const uint32_t kept =
        (type->kind == SVL_TYPE_MAP ? copy_entries : copy_items)(state, type, count, depth);
    svl_put_u32(state->result.record.data + start, kept);
    return true;
}

/* Only numbers and strings have the same bytes in every layout, so only their defaults serve. */
static bool make_up_member(struct rebuilder *state, const svl_type *owner, const svl_field *field,
                           uint32_t depth)
{
    const svl_field *const own = own_field(state, owner, field);
    if (!own || !own->initial || own->type->kind >= SVL_TYPE_ENUM ||
        own->type->kind != field->type->kind)
        return make_up(state, field->type, depth);
    put(state, own->initial, own->initial_size);
    return true;
}

/* For a struct or tuple. One of which nothing could be read is lost as a whole. */
static bool fill_members(struct rebuilder *state, const svl_type *type, bool reads, uint32_t depth)
{
    const uint8_t *const members = state->cursor.at;
    bool has_any = !reads || type->count == 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        if (reads)
            resume(state, members, i, depth);
        if (reads && copy_value(state, field->type, depth + 1))
            has_any = true;
        else if (!make_up_member(state, type, field, depth + 1))
            return false;
    }
    return has_any;
}

/* Supplies a lost field of a class, unless it is better left to its default. */
static bool supply_field(struct rebuilder *state, const svl_type *type, const svl_field *field,
                         uint32_t depth)
{
    /* Without its Version, an instance would be migrated a second time. */
    if (type->version && field->type->kind == SVL_TYPE_INT && strcmp(field->name, "Version") == 0) {
        uint8_t bytes[8];
        svl_copy_words(bytes, &type->version->current, 1);
        put(state, bytes, sizeof bytes);
        return true;
    }
    const svl_field *const own = own_field(state, type, field);
    return own && !own->has_default && make_up(state, field->type, depth);
}

/* The number of the shape that has the fields of `shape` that are not left out. */
static uint8_t add_shape(struct rebuilder *state, const svl_line *first, const svl_type *shape,
                         const bool *is_left_out)
{
    struct new_shapes *const shapes = &state->shapes[first->index];
    svl_arena scratch = {0};
    svl_printer line = svl_printer_new(&scratch);
    svl_print(&line, "class ");
    svl_print(&line, first->type.name);
    for (uint32_t i = 0; i < shape->count; i++)
        if (!is_left_out[i])
            svl_print_field(&line, &shape->fields[i], 0);
    svl_print(&line, "\n");
    if (line.failed)
        exit_out_of_memory();
    const char *const text = (const char *)line.text.data;
    uint8_t *number = table_get(&shapes->by_line, text);
    if (!number) {
        number = NEW(state->pool, uint8_t);
        *number = (uint8_t)(first->shape_count + shapes->count++);
        table_set(state->pool, &shapes->by_line, pool_string(state->pool, text), number);
        svl_print(&state->lines, text);
    }
    svl_arena_free(&scratch);
    return *number;
}

/* The number of the instance's shape has just been put. */
static bool fill_fields(struct rebuilder *state, const svl_type *type, const svl_type *shape,
                        bool reads, uint32_t depth)
{
    const svl_line *const first = svl_line_of(type);
    struct new_shapes *const shapes = &state->shapes[first->index];
    const size_t number_at = state->result.record.size - 1;
    const uint8_t *const members = state->cursor.at;
    bool *is_left_out = NULL;
    for (uint32_t i = 0; i < shape->count; i++) {
        const svl_field *const field = &shape->fields[i];
        if (reads)
            resume(state, members, i, depth);
        if ((reads && copy_value(state, field->type, depth + 1)) ||
            supply_field(state, type, field, depth + 1))
            continue;
        if (!is_left_out && first->shape_count + shapes->count + shapes->pending < SVL_MAX_SHAPES) {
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
        state->result.record.data[number_at] = add_shape(state, first, shape, is_left_out);
    }
    return true;
}

static bool copy_object(struct rebuilder *state, const svl_type *type, uint32_t depth)
{
    const bool is_class = type->kind == SVL_TYPE_CLASS;
    const uint8_t *const start = state->cursor.at;
    const svl_type *shape;
    if (svl_cursor_enter(&state->cursor, type, &shape)) {
        put(state, start, (size_t)(state->cursor.at - start));
    } else if (depth == 0 && svl_cursor_has(&state->cursor, 1)) {
        /* To stop here would lose everything, so the writer's own shape is worth a try. */
        state->cursor.at++;
        put_zeros(state, 1);
    } else if (skip(state, 1)) {
        put_zeros(state, 1);
    } else {
        return false;
    }
    return is_class ? fill_fields(state, type, shape, true, depth)
                    : fill_members(state, type, true, depth);
}

static bool copy_value(struct rebuilder *state, const svl_type *type, uint32_t depth)
{
    const size_t start = state->result.record.size;
    const size_t zeroed = state->result.zeroed;
    if (state->has_stopped || svl_is_too_deep(type, depth))
        return stop(state);
    const bool is_kept = type->kind < SVL_TYPE_OPTION    ? copy_scalar(state, type)
                         : type->kind == SVL_TYPE_OPTION ? copy_option(state, type, depth)
                         : type->kind <= SVL_TYPE_MAP    ? copy_list(state, type, depth)
                                                         : copy_object(state, type, depth);
    if (!is_kept) {
        state->result.record.size = start;
        state->result.zeroed = zeroed;
    }
    return is_kept;
}

static bool make_up(struct rebuilder *state, const svl_type *type, uint32_t depth)
{
    const size_t start = state->result.record.size;
    if (state->patience == 0 || svl_is_too_deep(type, depth) ||
        (type->kind == SVL_TYPE_ENUM && type->count == 0))
        return false;
    state->patience--;
    if (type->kind < SVL_TYPE_TUPLE) {
        const uint32_t size = svl_scalar_size(type);
        put_zeros(state, size > 0 ? size : type->kind == SVL_TYPE_OPTION ? 1 : 4);
        state->result.zeroed++;
        return true;
    }
    put_zeros(state, type->kind == SVL_TYPE_CLASS || type->count == 0);
    const bool is_made = type->kind == SVL_TYPE_CLASS ? fill_fields(state, type, type, false, depth)
                                                      : fill_members(state, type, false, depth);
    if (!is_made)
        state->result.record.size = start;
    return is_made;
}

static bool copy_payload(struct rebuilder *state)
{
    const svl_layout *const layout = state->cursor.layout;
    state->patience = (size_t)(state->cursor.end - state->cursor.at) + MAX_INITIAL_BYTES;
    state->result.record = pool_buffer(state->pool);
    state->shapes = pool_allocate(state->pool, layout->line_count, sizeof *state->shapes);
    state->lines = svl_printer_new(&state->pool->arena);
    return copy_value(state, layout->root, 0) || make_up(state, layout->root, 0);
}

static bool add_frame(struct rebuilder *state)
{
    const char *const stored = state->cursor.layout->text;
    struct text layout = text_new(state->pool);
    if (state->lines.failed)
        exit_out_of_memory();
    text_add(&layout, stored);
    if (state->lines.text.size > 0) {
        text_add(&layout, strstr(stored, "\ncarried\n") ? "" : "carried\n");
        text_add(&layout, (const char *)state->lines.text.data);
    }
    const svl_status status =
        svl_frame_wrap(&state->result.record, 0, layout.data, layout.size, NULL);
    if (status == SVL_NO_MEMORY)
        exit_out_of_memory();
    return status == SVL_OK;
}

bool rebuild_record(struct pool *pool, svl_cursor payload, bool is_truncated,
                    const struct catalog *catalog, struct rebuilt *rebuilt)
{
    payload.error = NULL;
    const struct rebuilder fresh = {
        .pool = pool,
        .cursor = payload,
        .rosters = {payload.layout, &pool->arena, catalog->named_types.names, NULL},
        .is_truncated = is_truncated,
    };
    struct rebuilder state = fresh;
    state.skips = true;
    bool has_value = copy_payload(&state);
    /* Nonsense may also mean that reading has lost its place. What follows it is believed only if
     * the value then ends exactly where the payload does. */
    if (state.has_stopped || (state.result.skipped > 0 && state.cursor.at != payload.end)) {
        state = fresh;
        state.resumptions = is_truncated ? NULL : resumptions_find(pool, payload);
        has_value = copy_payload(&state);
    }
    const bool is_rebuilt = has_value && add_frame(&state);
    *rebuilt = state.result;
    return is_rebuilt;
}
