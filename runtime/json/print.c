/* Prints each value as the public reader comes to it, with no tree in between. The `put_` functions
 * append what they are given, and the `print_` functions take it from the reader. */
#include "json/print.h"

#include <string.h>

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/stream/reader.h"
#include "json/base64.h"
#include "json/numbers.h"

enum {
    DEEPEST_INDENT = 32,
    MOST_ON_ONE_LINE = 4 /* members of a struct or tuple, such as a vector */
};

typedef struct json_printer {
    svl_reader *reader;
    svl_buffer *out;
    svl_error *error;
    svl_json_options options;
    bool has_sized;    /* the layout has sized types, and they take the forms of format 2 */
    svl_status status; /* of the first failure */
    size_t depth;      /* the open brackets whose members each have a line */
} json_printer;

/* An object or array that is open. */
typedef struct json_brackets {
    const char *pair; /* "{}" or "[]" */
    bool is_one_line;
    size_t count;
} json_brackets;

static void print_value(json_printer *printer, svl_next next);

svl_status svl_json_too_large(svl_error *error)
{
    return svl_error_set(error, SVL_TOO_LARGE, "the JSON is larger than the limit of 256 MiB");
}

/* Keeps the first failure, and returns whether this step succeeded. */
static bool note_status(json_printer *printer, svl_status status)
{
    if (printer->status == SVL_OK)
        printer->status = status;
    return status == SVL_OK;
}

static void put_slowly(json_printer *printer, const char *text, size_t size)
{
    if (printer->status == SVL_NO_MEMORY || printer->status == SVL_TOO_LARGE)
        return;
    if (size > SVL_MAX_JSON_BYTES || printer->out->size + size > SVL_MAX_JSON_BYTES)
        printer->status = svl_json_too_large(printer->error);
    else if (svl_buffer_append(printer->out, text, size) != SVL_OK)
        printer->status = svl_error_no_memory(printer->error);
}

static inline void put_bytes(json_printer *printer, const char *text, size_t size)
{
    svl_buffer *const out = printer->out;
    if (out->capacity - out->size <= size || out->size + size > SVL_MAX_JSON_BYTES) {
        put_slowly(printer, text, size);
        return;
    }
    memcpy(out->data + out->size, text, size);
    out->size += size;
}

static inline void put_text(json_printer *printer, const char *text)
{
    put_bytes(printer, text, strlen(text));
}

static inline void put_int(json_printer *printer, int64_t value)
{
    char text[SVL_NUMBER_TEXT];
    put_bytes(printer, text, svl_int_spell(value, text));
}

static void put_line_break(json_printer *printer)
{
    static const char indent[] =
        "\n                                                                ";
    const size_t depth = printer->depth < DEEPEST_INDENT ? printer->depth : (size_t)DEEPEST_INDENT;
    put_bytes(printer, indent, 1 + 2 * depth);
}

static json_brackets open_brackets(json_printer *printer, const char *pair, bool is_one_line)
{
    const json_brackets brackets = {pair, is_one_line || printer->options.compact, 0};
    put_bytes(printer, pair, 1);
    printer->depth += !brackets.is_one_line;
    return brackets;
}

static inline void start_member(json_printer *printer, json_brackets *brackets)
{
    if (brackets->count++ > 0)
        put_bytes(printer, ", ", brackets->is_one_line && !printer->options.compact ? 2 : 1);
    if (!brackets->is_one_line)
        put_line_break(printer);
}

static void close_brackets(json_printer *printer, const json_brackets *brackets)
{
    printer->depth -= !brackets->is_one_line;
    if (!brackets->is_one_line && brackets->count > 0)
        put_line_break(printer);
    put_bytes(printer, brackets->pair + 1, 1);
}

/* Quotes a name from the layout, which never needs an escape. */
static void put_name(json_printer *printer, const char *name)
{
    put_text(printer, "\"");
    put_text(printer, name);
    put_text(printer, "\"");
}

static void start_field(json_printer *printer, json_brackets *brackets, const char *name)
{
    start_member(printer, brackets);
    put_name(printer, name);
    put_bytes(printer, ": ", printer->options.compact ? 1 : 2);
}

static void put_escape(json_printer *printer, uint8_t code)
{
    static const char hex[] = "0123456789abcdef";
    static const char common[] = "\"\\\n\r\t";
    const char *const found = code ? strchr(common, code) : NULL;
    const char escape[] = {
        '\\',          (char)(found ? "\"\\nrt"[found - common] : 'u'), '0', '0', hex[code >> 4],
        hex[code & 15]};
    put_bytes(printer, escape, found ? 2 : sizeof escape);
}

/* The text is UTF-8. Every control character is escaped, so that a save cannot steer a terminal. */
static void put_quoted(json_printer *printer, const char *text, size_t size)
{
    size_t start = 0;
    put_text(printer, "\"");
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = (uint8_t)text[i];
        const bool is_wide_control = byte == 0xC2 && (uint8_t)text[i + 1] < 0xA0;
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F && !is_wide_control)
            continue;
        put_bytes(printer, text + start, i - start);
        i += is_wide_control;
        put_escape(printer, (uint8_t)text[i]);
        start = i + 1;
    }
    put_bytes(printer, text + start, size - start);
    put_text(printer, "\"");
}

/* A string that is not UTF-8 becomes an array of its bytes. */
static void put_string(json_printer *printer, const char *data, size_t size)
{
    if (svl_is_utf8(data, size)) {
        put_quoted(printer, data, size);
        return;
    }
    json_brackets bytes = open_brackets(printer, "[]", true);
    for (size_t i = 0; i < size && printer->status == SVL_OK; i++) {
        start_member(printer, &bytes);
        put_int(printer, (uint8_t)data[i]);
    }
    close_brackets(printer, &bytes);
}

static void put_character(json_printer *printer, svl_kind kind, uint32_t code)
{
    static const uint8_t first_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char text[4] = {0};
    if (kind == SVL_KIND_CHAR ? size > 1 : !svl_is_character(code)) {
        put_int(printer, code);
        return;
    }
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3F));
    text[0] = (char)(first_marks[size] | code);
    put_quoted(printer, text, size);
}

static void put_base64(json_printer *printer, const char *data, size_t size)
{
    enum {
        BYTES_AT_ONCE = 3 * 256
    };
    char text[BYTES_AT_ONCE / 3 * 4];
    put_text(printer, "\"");
    for (size_t at = 0; at < size && printer->status == SVL_OK; at += BYTES_AT_ONCE) {
        const size_t count = size - at < BYTES_AT_ONCE ? size - at : (size_t)BYTES_AT_ONCE;
        put_bytes(printer, text, svl_base64_encode((const uint8_t *)data + at, count, text));
    }
    put_text(printer, "\"");
}

/* The kind that a value is printed as, which for a sized one depends on the format. */
static inline svl_kind printed_kind(const json_printer *printer, svl_next next)
{
    const svl_kind sized = printer->has_sized ? svl_sized_kind(next.type_name) : SVL_KIND_END;
    return sized == SVL_KIND_END ? next.kind : sized;
}

/* A uint64 that no int holds goes in quotes, since few parsers would keep its digits. */
static void print_uint64(json_printer *printer)
{
    char text[SVL_NUMBER_TEXT];
    uint64_t value;
    if (!note_status(printer, svl_read_uint64(printer->reader, &value)))
        return;
    put_bytes(printer, "\"", value > INT64_MAX);
    put_bytes(printer, text, svl_uint64_spell(value, text));
    put_bytes(printer, "\"", value > INT64_MAX);
}

static void print_next(json_printer *printer)
{
    if (printer->status == SVL_OK)
        print_value(printer, svl_reader_peek(printer->reader));
}

/* An inner option is wrapped in an array, or else an empty one would pass for the outer null. */
static void print_option(json_printer *printer, size_t count)
{
    if (count == 0) {
        put_text(printer, "null");
        return;
    }
    const bool is_wrapped = svl_reader_peek(printer->reader).kind == SVL_KIND_OPTION;
    put_bytes(printer, "[", is_wrapped);
    print_next(printer);
    put_bytes(printer, "]", is_wrapped);
}

/* Whether the map that was just entered can be printed as an object. In a bare value, the key
 * "$savelore" rules that out, since it would make the map look like a whole document. */
static bool has_plain_keys(const json_printer *printer, size_t count)
{
    svl_reader *const reader = printer->reader;
    bool is_plain = true;
    const char *key;
    size_t size;
    while (count-- > 0 && svl_read_string(reader, &key, &size) == SVL_OK) {
        is_plain = svl_is_utf8(key, size) && !memchr(key, '\0', size) &&
                   !(printer->options.bare && size == 9 && memcmp(key, "$savelore", 9) == 0);
        if (!is_plain || count == 0 || svl_read_skip(reader) != SVL_OK)
            break;
    }
    svl_reader_rewind(reader);
    return is_plain;
}

static void print_entry(json_printer *printer, bool is_in_object)
{
    put_bytes(printer, "[", !is_in_object);
    print_next(printer);
    put_bytes(printer, is_in_object ? ": " : ", ", printer->options.compact ? 1 : 2);
    print_next(printer);
    put_bytes(printer, "]", !is_in_object);
}

/* Whether a small struct or tuple goes on one line if its first member is of this kind. */
static bool suits_one_line(svl_kind kind)
{
    switch (kind) {
    case SVL_KIND_INT:
    case SVL_KIND_FLOAT:
    case SVL_KIND_LOGIC:
    case SVL_KIND_CHAR:
    case SVL_KIND_CHAR32:
    case SVL_KIND_STRING:
    case SVL_KIND_ENUM:
        return true;
    case SVL_KIND_OPTION:
    case SVL_KIND_ARRAY:
    case SVL_KIND_MAP:
    case SVL_KIND_TUPLE:
    case SVL_KIND_STRUCT:
    case SVL_KIND_CLASS:
    case SVL_KIND_END:
    case SVL_KIND_WIDTH_:
        break;
    }
    return false;
}

static void print_members(json_printer *printer, svl_next whole, size_t count)
{
    svl_reader *const reader = printer->reader;
    const bool is_fixed = whole.kind == SVL_KIND_STRUCT || whole.kind == SVL_KIND_TUPLE;
    const bool is_object =
        whole.type_name || (whole.key_kind == SVL_KIND_STRING && has_plain_keys(printer, count));
    json_brackets brackets =
        open_brackets(printer, is_object ? "{}" : "[]",
                      is_fixed && count <= MOST_ON_ONE_LINE &&
                          suits_one_line(printed_kind(printer, svl_reader_peek(reader))));
    if (svl_reader_shape(reader) != 0) {
        start_field(printer, &brackets, "$shape");
        put_int(printer, svl_reader_shape(reader));
    }
    for (; count > 0 && printer->status == SVL_OK; count--) {
        const svl_next next = svl_reader_peek(reader);
        if (next.field)
            start_field(printer, &brackets, next.field);
        else
            start_member(printer, &brackets);
        if (whole.kind == SVL_KIND_MAP)
            print_entry(printer, is_object);
        else
            print_value(printer, next);
    }
    close_brackets(printer, &brackets);
}

static void print_composite(json_printer *printer, svl_next next)
{
    size_t count;
    if (!note_status(printer, svl_read_enter(printer->reader, &count)))
        return;
    if (next.kind == SVL_KIND_OPTION)
        print_option(printer, count);
    else
        print_members(printer, next, count);
    if (printer->status == SVL_OK)
        note_status(printer, svl_read_leave(printer->reader));
}

static void print_value(json_printer *printer, svl_next next)
{
    svl_reader *const reader = printer->reader;
    char number[SVL_NUMBER_TEXT];
    const char *text;
    size_t size;
    union {
        int64_t integer;
        double real;
        uint64_t bits;
        uint32_t code;
        bool logic;
    } value;
    const bool is_sized = next.kind == SVL_KIND_STRUCT; /* if it is printed as a scalar */
    switch (printed_kind(printer, next)) {
    case SVL_KIND_INT:
        if (svl_json_is_uint64(next))
            print_uint64(printer);
        else if (note_status(printer, svl_read_int(reader, &value.integer)))
            put_int(printer, value.integer);
        break;
    case SVL_KIND_FLOAT:
        if (note_status(printer, svl_read_float(reader, &value.real)))
            put_bytes(printer, number,
                      (is_sized ? svl_float32_spell : svl_float_spell)(value.bits, number));
        break;
    case SVL_KIND_LOGIC:
        if (note_status(printer, svl_read_logic(reader, &value.logic)))
            put_text(printer, value.logic ? "true" : "false");
        break;
    case SVL_KIND_STRING:
        if (note_status(printer, svl_read_string(reader, &text, &size)))
            (is_sized ? put_base64 : put_string)(printer, text, size);
        break;
    case SVL_KIND_ENUM:
        if (note_status(printer, svl_read_enum(reader, &text)))
            put_name(printer, text);
        break;
    case SVL_KIND_CHAR:
    case SVL_KIND_CHAR32:
        if (note_status(printer, svl_read_char(reader, &value.code)))
            put_character(printer, next.kind, value.code);
        break;
    case SVL_KIND_OPTION:
    case SVL_KIND_ARRAY:
    case SVL_KIND_MAP:
    case SVL_KIND_TUPLE:
    case SVL_KIND_STRUCT:
    case SVL_KIND_CLASS:
    case SVL_KIND_END:
    case SVL_KIND_WIDTH_:
        print_composite(printer, next);
    }
}

static void print_heading(json_printer *printer, const char *salvaged)
{
    json_brackets heading = open_brackets(printer, "{}", false);
    start_field(printer, &heading, "format");
    put_int(printer, printer->has_sized ? SVL_JSON_FORMAT : SVL_JSON_FIRST_FORMAT);
    if (salvaged) {
        start_field(printer, &heading, "salvaged");
        put_string(printer, salvaged, strlen(salvaged));
    }
    start_field(printer, &heading, "layout");
    json_brackets lines = open_brackets(printer, "[]", false);
    for (const char *line = svl_reader_layout(printer->reader); *line;) {
        const size_t size = strcspn(line, "\n");
        start_member(printer, &lines);
        put_quoted(printer, line, size);
        line += size + 1;
    }
    close_brackets(printer, &lines);
    close_brackets(printer, &heading);
}

static void print_document(json_printer *printer, const char *salvaged)
{
    const char *const layout = svl_reader_layout(printer->reader);
    json_brackets document = open_brackets(printer, "{}", false);
    start_field(printer, &document, "$savelore");
    print_heading(printer, salvaged);
    start_field(printer, &document, "type");
    put_quoted(printer, layout, strcspn(layout, "\n"));
    start_field(printer, &document, "value");
    print_next(printer);
    close_brackets(printer, &document);
}

svl_status svl_json_print(svl_reader *reader, svl_json_style style, svl_buffer *json,
                          svl_error *error)
{
    const bool has_sized = !style.is_first_format && reader->cursor.layout->has_sized;
    json_printer printer = {reader, json, error, style.options, has_sized, SVL_OK, 0};
    if (style.options.bare)
        print_next(&printer);
    else
        print_document(&printer, style.salvaged);
    put_bytes(&printer, "\n", !style.options.compact);
    return printer.status;
}
