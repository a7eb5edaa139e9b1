/* Merges the layouts that unknown fields were loaded with, the sources, into the one being saved.
 *
 * Types merge by name: a class gains shapes and an enum gains values, each only once, so that a
 * save does not grow as it passes between builds. Two structs of one name cannot merge. They come
 * only from builds that were never published, and then every name from the later layout gets a
 * prime. */
#include "core/codec/merge_layouts.h"

#include "core/base/arena.h"
#include "core/base/cold.h"
#include "core/base/error.h"
#include "core/record/frame.h"
#include "core/record/layout_print.h"

/* A class, struct or enum in the layout being saved. */
typedef struct merged_type {
    const svl_type *model; /* the first type that claimed the name */
    uint32_t primes;       /* how many primes the names in the model get */
    uint32_t count;        /* of shapes or values so far */
    bool is_printed;
    bool is_wanted;              /* a printed line mentions it, so the layout must declare it */
    svl_name_table numbers;      /* from a shape's line or a value's name to its number */
    struct merge_source *source; /* where the model is from; NULL if it is this build's */
    struct merged_type *next_wanted;
} merged_type;

/* What one line of a source has become in the layout being saved. */
typedef struct merged_line {
    merged_type *type;
    const uint32_t *shape;   /* its new shape number */
    uint32_t *values;        /* the new numbers of its enum's values */
    const svl_unknown *last; /* the unknown fields of the last instance that was loaded from it */
    uint32_t last_shape;     /* the shape number that this instance got */
} merged_line;

typedef struct merge_source {
    const svl_layout *layout;
    uint32_t primes;
    merged_line *lines;
} merge_source;

struct svl_layout_merge {
    svl_skipping skipping; /* comes first, so that a visit can cast it to the merge */
    svl_arena *arena;
    svl_error *error;
    svl_printer layout;
    size_t own_size;        /* of this build's lines, at the start of `layout` */
    svl_printer line;       /* the scratch line, on which a name or a shape is spelled */
    svl_name_table types;   /* from each name to its merged_type */
    svl_name_table sources; /* from a layout's text to its merge_source */
    merge_source *source;   /* the current source, of the field that is being saved */
    merged_type *wanted;    /* the list of wanted types */
};

/* Empties the scratch line, and returns it. */
static svl_printer *new_line(svl_layout_merge *merge)
{
    merge->line.text.size = 0;
    return &merge->line;
}

/* Every allocation that fails sets a printer's `failed`, which this function reports. */
static svl_status merge_status(svl_layout_merge *merge)
{
    if (merge->layout.failed || merge->line.failed)
        return svl_error_no_memory(merge->error);
    return merge->layout.text.size > SVL_MAX_LAYOUT_BYTES ? svl_error_layout_too_large(merge->error)
                                                          : SVL_OK;
}

static const char *line_text(const svl_layout_merge *merge)
{
    return merge->line.failed ? "" : (const char *)merge->line.text.data;
}

SVL_COLD static void *merge_allocate(svl_layout_merge *merge, size_t count, size_t size)
{
    void *const memory = svl_arena_zeros(merge->arena, count, size);
    merge->layout.failed |= !memory;
    return memory;
}

/* Adds the value to a table, under a copy of the key. */
SVL_COLD static void remember(svl_layout_merge *merge, svl_name_table *names, const char *key,
                              const void *value)
{
    const char *const copy = svl_arena_text(merge->arena, key);
    if (!copy || !svl_name_table_set(names, copy, value, merge->arena))
        merge->layout.failed = true;
}

/* Returns the number of a shape or value, the next free one if it is new; or NULL on failure. */
SVL_COLD static const uint32_t *number_of(svl_layout_merge *merge, merged_type *type,
                                          const char *key)
{
    uint32_t *number = (uint32_t *)svl_name_table_get(&type->numbers, key);
    if (!number && (number = (uint32_t *)merge_allocate(merge, 1, sizeof *number)) != NULL) {
        *number = type->count++;
        remember(merge, &type->numbers, key, number);
    }
    return number;
}

SVL_COLD static merged_type *find_type(svl_layout_merge *merge, const svl_type *type,
                                       uint32_t primes)
{
    svl_print_name(new_line(merge), type, primes);
    return (merged_type *)svl_name_table_get(&merge->types, line_text(merge));
}

SVL_COLD static merged_type *claim_name(svl_layout_merge *merge, const svl_type *model,
                                        merge_source *source)
{
    const uint32_t primes = source ? source->primes : 0;
    merged_type *type = find_type(merge, model, primes);
    if (!type && (type = (merged_type *)merge_allocate(merge, 1, sizeof *type)) != NULL) {
        type->model = model;
        type->primes = primes;
        type->source = source;
        remember(merge, &merge->types, line_text(merge), type);
    }
    return type;
}

static void claim_own_type(svl_layout_merge *merge, const svl_type *own)
{
    merged_type *const type = claim_name(merge, own, NULL);
    if (!type)
        return;
    type->is_printed = true;
    for (uint32_t i = 0; own->kind == SVL_TYPE_ENUM && i < own->count; i++)
        number_of(merge, type, own->fields[i].name);
    for (uint32_t i = 0; own->kind == SVL_TYPE_UNION && i < own->count; i++) {
        svl_print_shape(new_line(merge), own, 0);
        svl_print_field(&merge->line, &own->fields[i], 0);
        number_of(merge, type, line_text(merge));
    }
    if (own->kind == SVL_TYPE_CLASS) {
        svl_print_shape(new_line(merge), own, 0);
        number_of(merge, type, line_text(merge));
    }
}

SVL_COLD svl_status svl_layout_merge_new(const svl_type *type, svl_layout_merge **merge,
                                         svl_arena *arena, svl_error *error)
{
    svl_layout_merge *const made = (svl_layout_merge *)svl_arena_zeros(arena, 1, sizeof *made);
    svl_closure named = {NULL, 0, {NULL, 0, 0}};
    if (!made)
        return svl_error_no_memory(error);
    made->arena = arena;
    made->error = error;
    made->layout = svl_printer_new(arena);
    made->line = svl_printer_new(arena);
    if (svl_print_layout(&made->layout, type, SVL_MAX_LAYOUT_BYTES, &named, arena) == SVL_NO_MEMORY)
        return svl_error_no_memory(error);
    made->own_size = made->layout.text.size;
    for (size_t i = 0; i < named.count; i++)
        claim_own_type(made, named.types[i]);
    *merge = made;
    return merge_status(made);
}

/* Whether the type's name is taken by another kind, or by a struct with other fields. */
static bool clashes(svl_layout_merge *merge, const svl_type *type, uint32_t primes)
{
    const merged_type *const other = find_type(merge, type, primes);
    if (!other || svl_stored_kind(other->model) != svl_kind_of(type))
        return other != NULL;
    if (type->kind != SVL_TYPE_STRUCT)
        return false;
    svl_print_shape(new_line(merge), type, primes);
    const size_t size = merge->line.text.size;
    svl_print_shape(&merge->line, other->model, other->primes);
    return !merge->line.failed && (merge->line.text.size != 2 * size ||
                                   memcmp(line_text(merge), line_text(merge) + size, size) != 0);
}

SVL_COLD static merge_source *add_source(svl_layout_merge *merge, const svl_layout *layout)
{
    merge_source *const source = (merge_source *)merge_allocate(merge, 1, sizeof *source);
    merged_line *const lines =
        (merged_line *)merge_allocate(merge, layout->line_count, sizeof *lines);
    if (!source || !lines)
        return NULL;
    source->layout = layout;
    source->lines = lines;
    for (uint32_t i = 0; i < layout->line_count;) {
        const bool clash = clashes(merge, &layout->lines[i].type, source->primes);
        source->primes += clash;
        i = clash ? 0 : i + 1;
    }
    for (uint32_t i = 0; i < layout->line_count; i++)
        lines[i].type = claim_name(merge, &layout->lines[i].type, source);
    merge->layout.failed |=
        !svl_name_table_set(&merge->sources, layout->text, source, merge->arena);
    return source;
}

SVL_COLD static svl_status change_source(svl_layout_merge *merge, const svl_layout *layout)
{
    merge->source = (merge_source *)svl_name_table_get(&merge->sources, layout->text);
    if (merge->source)
        merge->source->layout = layout;
    else
        merge->source = add_source(merge, layout);
    return merge_status(merge);
}

static svl_status choose_source(svl_layout_merge *merge, const svl_layout *layout)
{
    return merge->source && merge->source->layout == layout ? SVL_OK : change_source(merge, layout);
}

/* Notes that the layout must declare each name that a type of the current source mentions. */
SVL_COLD static void want_type(svl_layout_merge *merge, const svl_type *type)
{
    if (!svl_is_named(type->kind)) {
        for (uint32_t i = 0; i < type->count; i++)
            want_type(merge, type->fields[i].type);
        return;
    }
    merged_type *const named = merge->source->lines[svl_line_of(type)->index].type;
    if (!named->is_wanted) {
        named->is_wanted = true;
        named->next_wanted = merge->wanted;
        merge->wanted = named;
    }
}

/* Adds the scratch line to the layout. The line "carried" goes before the first of these. */
static void print_merged_line(svl_layout_merge *merge, merged_type *type)
{
    if (merge->layout.text.size == merge->own_size)
        svl_print(&merge->layout, "carried\n");
    svl_print(&merge->layout, line_text(merge));
    svl_print(&merge->layout, "\n");
    type->is_printed = true;
}

/* Numbers the shape or the struct that is on the scratch line, and prints it if it is new. */
SVL_COLD static svl_status add_shape(svl_layout_merge *merge, merged_type *type,
                                     const uint32_t **number)
{
    const uint32_t count = type->count;
    *number = number_of(merge, type, line_text(merge));
    if (type->count > count)
        print_merged_line(merge, type);
    if (type->count > SVL_MAX_SHAPES)
        return svl_error_set(merge->error, SVL_TOO_LARGE,
                             "instances of %s carry more than %d different sets of unknown fields",
                             type->model->name, SVL_MAX_SHAPES - 1);
    return merge_status(merge);
}

static void add_values(svl_layout_merge *merge, const svl_type *from, merged_line *line)
{
    merged_type *const type = line->type;
    const uint32_t count = type->count;
    line->values = (uint32_t *)merge_allocate(merge, from->count, sizeof *line->values);
    svl_print(new_line(merge), "enum ");
    svl_print_name(&merge->line, from, merge->source->primes);
    for (uint32_t i = 0; line->values && i < from->count; i++) {
        const uint32_t *const number = number_of(merge, type, from->fields[i].name);
        line->values[i] = number ? *number : 0;
        if (line->values[i] >= count)
            svl_print_field(&merge->line, &from->fields[i], 0);
    }
    if (type->count > count || !type->is_printed)
        print_merged_line(merge, type);
}

/* Brings one line of the current source into the layout. */
SVL_COLD static svl_status add_line(svl_layout_merge *merge, const svl_type *from,
                                    merged_line *line)
{
    if (from->kind == SVL_TYPE_ENUM) {
        add_values(merge, from, line);
        return merge_status(merge);
    }
    for (uint32_t i = 0; i < from->count; i++)
        want_type(merge, from->fields[i].type);
    svl_print_shape(new_line(merge), from, merge->source->primes);
    return add_shape(merge, line->type, &line->shape);
}

static bool same_fields(const svl_unknown *a, const svl_unknown *b)
{
    for (; a && b && a->field == b->field; a = a->next)
        b = b->next;
    return !a && !b;
}

SVL_COLD static svl_status add_own_shape(svl_layout_merge *merge, const svl_type *type,
                                         const svl_unknown *unknown, merged_line *line)
{
    merged_type *const own = (merged_type *)svl_name_table_get(&merge->types, type->name);
    const uint32_t *shape;
    svl_print_shape(new_line(merge), type, 0);
    for (const svl_unknown *kept = unknown; kept; kept = kept->next) {
        svl_print_field(&merge->line, svl_unknown_field(kept), merge->source->primes);
        want_type(merge, svl_unknown_field(kept)->type);
    }
    const svl_status status = add_shape(merge, own, &shape);
    if (status == SVL_OK) {
        line->last = unknown;
        line->last_shape = *shape;
    }
    return status;
}

svl_status svl_layout_merge_shape(svl_layout_merge *merge, const svl_type *type,
                                  const svl_unknown *unknown, uint8_t *number)
{
    svl_status status = choose_source(merge, unknown->layout);
    if (status != SVL_OK)
        return status;
    merged_line *const line = &merge->source->lines[unknown->line];
    if (!same_fields(line->last, unknown))
        status = add_own_shape(merge, type, unknown, line);
    *number = (uint8_t)line->last_shape;
    return status;
}

/* Rewrites the shape or enum number that the cursor has just passed. The cursor walks the copy of
 * the field that is in the new payload. */
static svl_status renumber(svl_skipping *skipping, const svl_cursor *cursor, const svl_type *from)
{
    svl_layout_merge *const merge = (svl_layout_merge *)skipping;
    merged_line *const line = &merge->source->lines[svl_line_of(from)->index];
    uint8_t *const end = (uint8_t *)cursor->at;
    const svl_status status = line->shape || line->values ? SVL_OK : add_line(merge, from, line);
    if (status != SVL_OK)
        return status;
    if (line->shape)
        end[-1] = (uint8_t)*line->shape;
    else if (line->values && svl_get_u32(end - 4) < from->count)
        svl_put_u32(end - 4, line->values[svl_get_u32(end - 4)]);
    return SVL_OK;
}

svl_status svl_layout_merge_field(svl_layout_merge *merge, const svl_unknown *unknown, uint8_t *at)
{
    svl_cursor cursor = svl_cursor_new(at, unknown->size, unknown->layout, merge->error);
    const svl_status status = choose_source(merge, unknown->layout);
    if (status != SVL_OK)
        return status;
    merge->skipping.visit = renumber;
    return svl_cursor_skip(&cursor, svl_unknown_field(unknown)->type, 0, &merge->skipping);
}

SVL_COLD svl_status svl_layout_merge_finish(svl_layout_merge *merge, const svl_buffer **layout)
{
    svl_status status = merge_status(merge);
    /* The wanted types that are not printed yet are structs, and those that had no value saved. */
    while (status == SVL_OK && merge->wanted) {
        const merged_type *const type = merge->wanted;
        merge->wanted = type->next_wanted;
        if (type->is_printed)
            continue;
        merge->source = type->source;
        status =
            add_line(merge, type->model, &type->source->lines[svl_line_of(type->model)->index]);
    }
    *layout = &merge->layout.text;
    return status;
}
