/* Merges the layouts of unknown fields into the one being saved.
 *
 * Types merge by name: a class gains shapes and an enum gains values, each only once, so that a
 * save does not grow as it passes between builds. Two structs of one name cannot merge. They come
 * only from builds that were never published, and then every name from the later layout gets a
 * prime. */
#include "core/codec/merge_layouts.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/record/frame.h"

/* A name in the layout being saved. */
typedef struct carried_type {
    const svl_type *model; /* the first type to claim the name */
    uint32_t primes;       /* that the model's names get */
    uint32_t count;        /* of shapes or values so far */
    bool is_printed;
    bool is_wanted;
    svl_name_table numbers;      /* a shape's line or a value's name, to its number */
    struct carry_source *source; /* of the model; NULL if it is this build's */
    struct carried_type *next_wanted;
} carried_type;

/* What one line of a loaded layout has become. */
typedef struct carried_line {
    carried_type *type;
    const uint32_t *shape;   /* the number of its shape */
    uint32_t *values;        /* the numbers of its enum's values */
    const svl_unknown *last; /* the unknown fields of the last known instance of this line */
    uint32_t last_shape;     /* and the shape that it got */
} carried_line;

typedef struct carry_source {
    const svl_layout *layout;
    uint32_t primes;
    carried_line *lines;
} carry_source;

struct svl_layout_merge {
    svl_skipping skipping; /* first, so that a visit can find the rest */
    svl_arena *arena;
    svl_error *error;
    svl_printer layout;
    size_t own_size;
    svl_printer line;
    svl_name_table types;
    svl_name_table sources; /* by their text */
    carry_source *source;   /* of the field in hand */
    carried_type *wanted;   /* types that a printed line names */
};

/* Starts the scratch line afresh, and returns it. */
static svl_printer *new_line(svl_layout_merge *carry)
{
    carry->line.text.size = 0;
    return &carry->line;
}

/* A lack of memory anywhere is remembered in the layout's printer, and reported by this. */
static svl_status carry_status(svl_layout_merge *carry)
{
    if (carry->layout.failed || carry->line.failed)
        return svl_error_no_memory(carry->error);
    return carry->layout.text.size > SVL_MAX_LAYOUT_BYTES ? svl_error_layout_too_large(carry->error)
                                                          : SVL_OK;
}

static const char *line_text(const svl_layout_merge *carry)
{
    return carry->line.failed ? "" : (const char *)carry->line.text.data;
}

static void *carry_allocate(svl_layout_merge *carry, size_t count, size_t size)
{
    void *const memory = svl_arena_zeros(carry->arena, count, size);
    carry->layout.failed |= !memory;
    return memory;
}

/* Adds a copy of the key. */
static void remember(svl_layout_merge *carry, svl_name_table *names, const char *key,
                     const void *value)
{
    svl_string copy;
    if (svl_string_set(&copy, key, carry->arena) != SVL_OK ||
        !svl_name_table_set(names, copy.data, value, carry->arena))
        carry->layout.failed = true;
}

/* The number of a shape or value, which is the next one if it is new; NULL for lack of memory. */
static const uint32_t *number_of(svl_layout_merge *carry, carried_type *type, const char *key)
{
    uint32_t *number = (uint32_t *)svl_name_table_get(&type->numbers, key);
    if (!number && (number = (uint32_t *)carry_allocate(carry, 1, sizeof *number)) != NULL) {
        *number = type->count++;
        remember(carry, &type->numbers, key, number);
    }
    return number;
}

static carried_type *find_type(svl_layout_merge *carry, const svl_type *type, uint32_t primes)
{
    svl_print_name(new_line(carry), type, primes);
    return (carried_type *)svl_name_table_get(&carry->types, line_text(carry));
}

static carried_type *claim_name(svl_layout_merge *carry, const svl_type *model,
                                carry_source *source)
{
    const uint32_t primes = source ? source->primes : 0;
    carried_type *type = find_type(carry, model, primes);
    if (!type && (type = (carried_type *)carry_allocate(carry, 1, sizeof *type)) != NULL) {
        type->model = model;
        type->primes = primes;
        type->source = source;
        remember(carry, &carry->types, line_text(carry), type);
    }
    return type;
}

static void claim_own_type(svl_layout_merge *carry, const svl_type *own)
{
    carried_type *const type = claim_name(carry, own, NULL);
    if (!type)
        return;
    type->is_printed = true;
    for (uint32_t i = 0; own->kind == SVL_TYPE_ENUM && i < own->count; i++)
        number_of(carry, type, own->fields[i].name);
    if (own->kind == SVL_TYPE_CLASS) {
        svl_print_shape(new_line(carry), own, 0);
        number_of(carry, type, line_text(carry));
    }
}

svl_status svl_layout_merge_new(const svl_type *type, svl_layout_merge **carry, svl_arena *arena,
                                svl_error *error)
{
    svl_layout_merge *const made = (svl_layout_merge *)svl_arena_zeros(arena, 1, sizeof *made);
    svl_closure closure = {NULL, 0, {NULL, 0, 0}};
    if (!made)
        return svl_error_no_memory(error);
    made->arena = arena;
    made->error = error;
    made->layout = svl_printer_new(arena);
    made->line = svl_printer_new(arena);
    if (svl_print_layout(&made->layout, type, SVL_MAX_LAYOUT_BYTES, &closure, arena) ==
        SVL_NO_MEMORY)
        return svl_error_no_memory(error);
    made->own_size = made->layout.text.size;
    for (size_t i = 0; i < closure.count; i++)
        claim_own_type(made, closure.types[i]);
    *carry = made;
    return carry_status(made);
}

static bool clashes(svl_layout_merge *carry, const svl_type *type, uint32_t primes)
{
    const carried_type *const other = find_type(carry, type, primes);
    if (!other || other->model->kind != type->kind)
        return other != NULL;
    if (type->kind != SVL_TYPE_STRUCT)
        return false;
    svl_print_shape(new_line(carry), type, primes);
    const size_t size = carry->line.text.size;
    svl_print_shape(&carry->line, other->model, other->primes);
    return !carry->line.failed && (carry->line.text.size != 2 * size ||
                                   memcmp(line_text(carry), line_text(carry) + size, size) != 0);
}

static carry_source *add_source(svl_layout_merge *carry, const svl_layout *layout)
{
    carry_source *const source = (carry_source *)carry_allocate(carry, 1, sizeof *source);
    carried_line *const lines =
        (carried_line *)carry_allocate(carry, layout->line_count, sizeof *lines);
    if (!source || !lines)
        return NULL;
    source->layout = layout;
    source->lines = lines;
    for (uint32_t i = 0; i < layout->line_count;) {
        const bool clash = clashes(carry, &layout->lines[i].type, source->primes);
        source->primes += clash;
        i = clash ? 0 : i + 1;
    }
    for (uint32_t i = 0; i < layout->line_count; i++)
        lines[i].type = claim_name(carry, &layout->lines[i].type, source);
    carry->layout.failed |=
        !svl_name_table_set(&carry->sources, layout->text, source, carry->arena);
    return source;
}

static svl_status choose_source(svl_layout_merge *carry, const svl_layout *layout)
{
    if (carry->source && carry->source->layout == layout)
        return SVL_OK;
    carry->source = (carry_source *)svl_name_table_get(&carry->sources, layout->text);
    if (carry->source)
        carry->source->layout = layout;
    else
        carry->source = add_source(carry, layout);
    return carry_status(carry);
}

/* Notes that the layout must declare each name in a type from the source in hand. */
static void want_type(svl_layout_merge *carry, const svl_type *type)
{
    if (type->kind < SVL_TYPE_ENUM)
        return;
    if (!type->name) {
        for (uint32_t i = 0; i < type->count; i++)
            want_type(carry, type->fields[i].type);
        return;
    }
    carried_type *const named = carry->source->lines[svl_line_of(type)->index].type;
    if (!named->is_wanted) {
        named->is_wanted = true;
        named->next_wanted = carry->wanted;
        carry->wanted = named;
    }
}

/* Moves the scratch line into the layout. */
static void print_carried(svl_layout_merge *carry, carried_type *type)
{
    if (carry->layout.text.size == carry->own_size)
        svl_print(&carry->layout, "carried\n");
    svl_print(&carry->layout, line_text(carry));
    svl_print(&carry->layout, "\n");
    type->is_printed = true;
}

/* Numbers the shape, or the struct, on the scratch line. */
static svl_status add_shape(svl_layout_merge *carry, carried_type *type, const uint32_t **number)
{
    const uint32_t count = type->count;
    *number = number_of(carry, type, line_text(carry));
    if (type->count > count)
        print_carried(carry, type);
    if (type->count > SVL_MAX_SHAPES)
        return svl_error_set(carry->error, SVL_TOO_LARGE,
                             "instances of %s carry more than %d different sets of unknown fields",
                             type->model->name, SVL_MAX_SHAPES - 1);
    return carry_status(carry);
}

static void add_values(svl_layout_merge *carry, const svl_type *from, carried_line *line)
{
    carried_type *const type = line->type;
    const uint32_t count = type->count;
    line->values = (uint32_t *)carry_allocate(carry, from->count, sizeof *line->values);
    svl_print(new_line(carry), "enum ");
    svl_print_name(&carry->line, from, carry->source->primes);
    for (uint32_t i = 0; line->values && i < from->count; i++) {
        const uint32_t *const number = number_of(carry, type, from->fields[i].name);
        line->values[i] = number ? *number : 0;
        if (line->values[i] >= count)
            svl_print_field(&carry->line, &from->fields[i], 0);
    }
    if (type->count > count || !type->is_printed)
        print_carried(carry, type);
}

/* Brings one line of the source in hand into the layout. */
static svl_status add_line(svl_layout_merge *carry, const svl_type *from, carried_line *line)
{
    if (from->kind == SVL_TYPE_ENUM) {
        add_values(carry, from, line);
        return carry_status(carry);
    }
    for (uint32_t i = 0; i < from->count; i++)
        want_type(carry, from->fields[i].type);
    svl_print_shape(new_line(carry), from, carry->source->primes);
    return add_shape(carry, line->type, &line->shape);
}

static bool same_fields(const svl_unknown *a, const svl_unknown *b)
{
    for (; a && b && a->field == b->field; a = a->next)
        b = b->next;
    return !a && !b;
}

svl_status svl_layout_merge_shape(svl_layout_merge *carry, const svl_type *type,
                                  const svl_unknown *unknown, uint8_t *number)
{
    svl_status status = choose_source(carry, unknown->layout);
    if (status != SVL_OK)
        return status;
    carried_line *const line = &carry->source->lines[unknown->line];
    if (!same_fields(line->last, unknown)) {
        carried_type *const own = (carried_type *)svl_name_table_get(&carry->types, type->name);
        const uint32_t *shape;
        svl_print_shape(new_line(carry), type, 0);
        for (const svl_unknown *kept = unknown; kept; kept = kept->next) {
            svl_print_field(&carry->line, svl_unknown_field(kept), carry->source->primes);
            want_type(carry, svl_unknown_field(kept)->type);
        }
        status = add_shape(carry, own, &shape);
        if (status != SVL_OK)
            return status;
        line->last = unknown;
        line->last_shape = *shape;
    }
    *number = (uint8_t)line->last_shape;
    return SVL_OK;
}

/* Rewrites the number that the cursor has just passed, in the copy that it walks. */
static svl_status renumber(svl_skipping *skipping, const svl_cursor *cursor, const svl_type *from)
{
    svl_layout_merge *const carry = (svl_layout_merge *)skipping;
    carried_line *const line = &carry->source->lines[svl_line_of(from)->index];
    uint8_t *const end = (uint8_t *)cursor->at;
    const svl_status status = line->shape || line->values ? SVL_OK : add_line(carry, from, line);
    if (status != SVL_OK)
        return status;
    if (line->shape)
        end[-1] = (uint8_t)*line->shape;
    else if (line->values && svl_get_u32(end - 4) < from->count)
        svl_put_u32(end - 4, line->values[svl_get_u32(end - 4)]);
    return SVL_OK;
}

svl_status svl_layout_merge_field(svl_layout_merge *carry, const svl_unknown *unknown, uint8_t *at)
{
    svl_cursor cursor = svl_cursor_new(at, unknown->size, unknown->layout, carry->error);
    const svl_status status = choose_source(carry, unknown->layout);
    if (status != SVL_OK)
        return status;
    memcpy(at, unknown + 1, unknown->size);
    carry->skipping.visit = renumber;
    return svl_cursor_skip(&cursor, svl_unknown_field(unknown)->type, 0, &carry->skipping);
}

svl_status svl_layout_merge_finish(svl_layout_merge *carry, const svl_buffer **layout)
{
    svl_status status = carry_status(carry);
    /* What remains is structs, and classes and enums of which no value was met. */
    while (status == SVL_OK && carry->wanted) {
        const carried_type *const type = carry->wanted;
        carry->wanted = type->next_wanted;
        if (type->is_printed)
            continue;
        carry->source = type->source;
        status =
            add_line(carry, type->model, &type->source->lines[svl_line_of(type->model)->index]);
    }
    *layout = &carry->layout.text;
    return status;
}
