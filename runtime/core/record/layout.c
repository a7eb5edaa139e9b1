/* Parses layout text, which is untrusted, into type tables, and compares types across layouts.
 *
 * A first pass declares the name of each line, so that the second can resolve the types of fields.
 * Both work on a copy of the text, which they cut into pieces with NULs. */
#include "core/record/layout.h"

#include "core/base/arena.h"
#include "core/base/cold.h"
#include "core/base/error.h"

/* How many of an arena's newest layouts are searched for the same text. */
enum {
    RECENT_LAYOUTS = 16
};

typedef struct layout_parser {
    svl_layout *layout;
    svl_arena *arena;
    char *copy;
    char *at;
    char **rests;           /* for each line, what follows its name */
    svl_name_table members; /* the fields or values so far of the type that is being parsed */
    const char *fault;      /* why parsing stopped; NULL for lack of memory */
} layout_parser;

static bool reject_layout(layout_parser *parser, const char *fault)
{
    parser->fault = fault;
    return false;
}

static bool accept_text(layout_parser *parser, const char *text)
{
    char *at = parser->at;
    while (*text)
        if (*at++ != *text++)
            return false;
    parser->at = at;
    return true;
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static size_t name_size(const char *text, bool of_type)
{
    size_t size = 0;
    while (((text[size] | 0x20) >= 'a' && (text[size] | 0x20) <= 'z') || is_digit(text[size]) ||
           text[size] == '_' || (of_type && (text[size] == '.' || text[size] == '/')))
        size++;
    while (of_type && size > 0 && text[size] == '\'')
        size++;
    return size;
}

static bool parse_named_type(layout_parser *parser, const svl_type **type)
{
    char *const end = parser->at + name_size(parser->at, true);
    const char after = *end;
    *end = '\0';
    *type = svl_scalar_named(parser->at);
    if (!*type)
        *type = (const svl_type *)svl_name_table_get(&parser->layout->names, parser->at);
    *end = after;
    parser->at = end;
    return *type || reject_layout(parser, "a type that it does not declare");
}

/* Adds a cleared field at the type's end. Returns it, or NULL for lack of memory. */
static svl_field *add_field(layout_parser *parser, svl_type *type)
{
    svl_field *const fields =
        (svl_field *)svl_arena_grow(parser->arena, type->fields, type->count, sizeof *fields);
    if (!fields)
        return NULL;
    type->fields = fields;
    svl_field *const field = &fields[type->count++];
    /* Where gcc optimizes for size, it clears a whole struct with a slow instruction. */
    field->name = field->alias = field->initial = NULL;
    field->type = NULL;
    field->offset = field->initial_size = 0;
    field->flags = 0;
    return field;
}

static bool parse_type(layout_parser *parser, const svl_type **type, uint32_t depth);

static bool parse_part(layout_parser *parser, svl_type *type, uint32_t depth)
{
    svl_field *const part = add_field(parser, type);
    return part && parse_type(parser, &part->type, depth + 1);
}

static bool expect_text(layout_parser *parser, const char *text)
{
    return accept_text(parser, text) || reject_layout(parser, "a stray or missing character");
}

SVL_COLD static bool parse_type(layout_parser *parser, const svl_type **type, uint32_t depth)
{
    const int kind = accept_text(parser, "?")        ? SVL_TYPE_OPTION
                     : accept_text(parser, "[]")     ? SVL_TYPE_ARRAY
                     : accept_text(parser, "[")      ? SVL_TYPE_MAP
                     : accept_text(parser, "tuple(") ? SVL_TYPE_TUPLE
                                                     : -1;
    if (kind < 0)
        return parse_named_type(parser, type);
    if (depth >= SVL_MAX_DEPTH)
        return reject_layout(parser, "a type that is nested too deeply");
    svl_type *const made = (svl_type *)svl_arena_zeros(parser->arena, 1, sizeof *made);
    if (!made)
        return false;
    made->kind = (uint8_t)kind;
    *type = made;
    if (kind == SVL_TYPE_MAP && !(parse_part(parser, made, depth) && expect_text(parser, "]")))
        return false;
    if (kind != SVL_TYPE_TUPLE)
        return parse_part(parser, made, depth);
    while (!accept_text(parser, ")"))
        if ((made->count > 0 && !expect_text(parser, ",")) || !parse_part(parser, made, depth))
            return false;
    return true;
}

static bool parse_version(layout_parser *parser, svl_line *line)
{
    const bool negative = accept_text(parser, "-");
    uint64_t number = 0;
    if (!is_digit(*parser->at))
        return reject_layout(parser, "a version that is no number");
    while (is_digit(*parser->at) && number <= (uint64_t)INT64_MAX / 10)
        number = number * 10 + (uint64_t)(*parser->at++ - '0');
    if (number > (uint64_t)INT64_MAX + negative)
        return reject_layout(parser, "a version that is out of range");
    line->version.current = negative && number > 0 ? -(int64_t)(number - 1) - 1 : (int64_t)number;
    line->type.version = &line->version;
    return true;
}

/* Passes a name and returns a copy of it, or NULL on failure. */
static const char *take_name(layout_parser *parser, bool of_type)
{
    const size_t size = name_size(parser->at, of_type);
    svl_string name = {NULL, 0};
    if (size == 0)
        reject_layout(parser, "a missing name");
    else if (svl_string_set_bytes(&name, parser->at, size, parser->arena) == SVL_OK)
        parser->at += size;
    return name.data;
}

static bool parse_member(layout_parser *parser, svl_type *holder)
{
    const char *const name = take_name(parser, false);
    svl_field *const field = name ? add_field(parser, holder) : NULL;
    if (!field)
        return false;
    if (!svl_name_table_set(&parser->members, name, holder, parser->arena))
        return false;
    if (parser->members.count < holder->count)
        return reject_layout(parser, "a repeated field or value");
    field->name = name;
    if (holder->kind != SVL_TYPE_ENUM)
        return expect_text(parser, ":") && parse_type(parser, &field->type, 0);
    field->offset = svl_enum_hash(name);
    return true;
}

/* Adds the line's members to `holder`: the line's own type, or for an enum, its first line's. */
static bool parse_members(layout_parser *parser, svl_line *line, svl_type *holder)
{
    const bool is_class = holder->kind == SVL_TYPE_CLASS;
    parser->at = parser->rests[line->index];
    if (is_class && accept_text(parser, " @") && !parse_version(parser, line))
        return false;
    for (; parser->at[0] == ' ' && parser->at[1] != '-'; line->own_count++) {
        parser->at++;
        if (!parse_member(parser, holder))
            return false;
    }
    if (is_class && *parser->at == ' ')
        line->type.retired = parser->at;
    while (is_class && accept_text(parser, " -"))
        if (!take_name(parser, false))
            return false;
    return *parser->at == '\0' || expect_text(parser, "\n");
}

/* Notes which sized type a line stands for, if any. All that reads one relies on its fields. */
static bool recognize_sized(layout_parser *parser, svl_line *line)
{
    const svl_type *const type = &line->type;
    const svl_type_kind kind = svl_sized_named(type->name);
    line->value_kind = svl_kind_of(type);
    if (!svl_is_sized(kind))
        return true;
    const bool is_same = type->kind == SVL_TYPE_STRUCT &&
                         strcmp(parser->rests[line->index], svl_sized_fields(kind)) == 0;
    line->value_kind = kind;
    parser->layout->has_sized = true;
    return is_same || reject_layout(parser, "a sized type with the wrong fields");
}

static bool declare_line(layout_parser *parser, uint8_t flags)
{
    svl_layout *const layout = parser->layout;
    svl_line *const line = &layout->lines[layout->line_count];
    line->index = layout->line_count++;
    line->type.flags = flags;
    if (accept_text(parser, "class "))
        line->type.kind = SVL_TYPE_CLASS;
    else if (accept_text(parser, "struct "))
        line->type.kind = SVL_TYPE_STRUCT;
    else if (accept_text(parser, "enum "))
        line->type.kind = SVL_TYPE_ENUM;
    else
        return reject_layout(parser, "a line that is no class, struct or enum");
    line->type.name = take_name(parser, true);
    if (!line->type.name)
        return false;
    parser->rests[line->index] = parser->at;

    svl_line *first = (svl_line *)svl_name_table_get(&layout->names, line->type.name);
    if (first && (first->type.kind != line->type.kind || line->type.kind == SVL_TYPE_STRUCT))
        return reject_layout(parser, "a type that is declared twice");
    if (first && line->type.kind == SVL_TYPE_CLASS && first->shape_count == SVL_MAX_SHAPES)
        return reject_layout(parser, "too many shapes of one class");
    if (!first && !svl_name_table_set(&layout->names, line->type.name, line, parser->arena))
        return false;
    first = first ? first : line;
    first->shapes = (svl_line **)svl_arena_grow(parser->arena, first->shapes, first->shape_count,
                                                sizeof *first->shapes);
    if (!first->shapes)
        return false;
    first->shapes[first->shape_count++] = line;
    return true;
}

/* Cuts the copy into lines, and declares all but the first, which is the record's type. */
static bool declare_lines(layout_parser *parser)
{
    svl_layout *const layout = parser->layout;
    char *const end = parser->copy + layout->size;
    size_t count = 0;
    if (layout->size == 0 || end[-1] != '\n' || strlen(parser->copy) != layout->size)
        return reject_layout(parser, "no proper end");
    for (char *at = parser->copy; at < end; at++, count++) {
        at += strcspn(at, "\n");
        *at = '\0';
    }
    /* The shortest line, "enum a", has 7 bytes; the first may have 2. */
    if (count > layout->size / 7 + 1)
        return reject_layout(parser, "lines that are too short");
    layout->lines = (svl_line *)svl_arena_zeros(parser->arena, count, sizeof *layout->lines);
    parser->rests = (char **)svl_arena_array(parser->arena, count, sizeof *parser->rests);
    if (!layout->lines || !parser->rests)
        return false;
    uint8_t flags = 0;
    while ((parser->at += strlen(parser->at) + 1) < end) {
        if (flags == 0 && strcmp(parser->at, "carried") == 0)
            flags = SVL_FLAG_CARRIED;
        else if (!declare_line(parser, flags))
            return false;
    }
    return true;
}

static bool parse_lines(layout_parser *parser)
{
    svl_layout *const layout = parser->layout;
    if (!declare_lines(parser))
        return false;
    for (svl_line *first = layout->lines; first < layout->lines + layout->line_count; first++) {
        for (uint32_t i = 0; i < first->shape_count; i++) {
            svl_line *const line = first->shapes[i];
            svl_line *const holder = first->type.kind == SVL_TYPE_ENUM ? first : line;
            if (holder == line)
                svl_name_table_clear(&parser->members);
            if (!parse_members(parser, line, &holder->type) || !recognize_sized(parser, line))
                return false;
        }
    }
    parser->at = parser->copy;
    return parse_type(parser, &layout->root, 0) &&
           (*parser->at == '\0' || expect_text(parser, "\n"));
}

static const svl_layout *find_layout(const svl_arena *arena, const char *text, size_t size)
{
    const svl_layout *layout = arena->layouts_;
    for (int i = 0; layout && i < RECENT_LAYOUTS; i++, layout = layout->next)
        if (layout->text == text || (layout->size == size && memcmp(layout->text, text, size) == 0))
            return layout;
    return NULL;
}

SVL_COLD svl_status svl_layout_parse(const char *text, size_t size, const svl_layout **layout,
                                     svl_arena *arena, svl_error *error)
{
    *layout = find_layout(arena, text, size);
    if (*layout)
        return SVL_OK;
    svl_layout *const made = (svl_layout *)svl_arena_zeros(arena, 1, sizeof *made);
    const char *const kept = made ? svl_arena_bytes(arena, text, size) : NULL;
    char *const copy = kept ? svl_arena_bytes(arena, text, size) : NULL;
    if (!copy)
        return svl_error_no_memory(error);
    made->text = kept;
    made->size = size;
    layout_parser parser = {made, arena, copy, copy, NULL, {NULL, 0, 0}, NULL};
    if (!parse_lines(&parser)) {
        if (!parser.fault)
            return svl_error_no_memory(error);
        svl_error_set(error, SVL_DAMAGED, "the record's layout has %s, at its byte %lu",
                      parser.fault, (unsigned long)(parser.at - copy));
        return SVL_DAMAGED;
    }
    made->next = arena->layouts_;
    arena->layouts_ = made;
    *layout = made;
    return SVL_OK;
}

uint32_t svl_enum_hash(const char *name)
{
    return svl_crc32c(0, name, strlen(name)) | SVL_ENUM_HASHED;
}

SVL_COLD bool svl_type_matches(const svl_type *a, const svl_type *b)
{
    if (svl_stored_kind(a) != svl_stored_kind(b))
        return false;
    if (svl_is_named(svl_stored_kind(a))) {
        const char *const a_name = svl_stored_name(a);
        const char *const b_name = svl_stored_name(b);
        const size_t size = strcspn(a_name, "'");
        return strcspn(b_name, "'") == size && memcmp(a_name, b_name, size) == 0;
    }
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!svl_type_matches(a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}
