/* After a first line and the layout, each line is a value, or opens or closes one:
 *
 *     %outline
 *     @pet
 *     @class pet Name:string Tricks:[]int
 *     {
 *       Name="Old%20Moss
 *       Tricks={
 *         7
 *       }
 *     }
 *
 * The writer knows what type comes next, so the text need not say. Floats go through printf and
 * strtod, and so want the C locale. */
#include "outline.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "%outline\n"

struct output {
    svl_buffer *text;
    bool failed;
};

static void add_bytes(struct output *out, const char *bytes, size_t size)
{
    out->failed |= svl_buffer_append(out->text, bytes, size) != SVL_OK;
}

static void add(struct output *out, const char *text)
{
    add_bytes(out, text, strlen(text));
}

static void add_string(struct output *out, const char *bytes, size_t size)
{
    add(out, "\"");
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        char text[4];
        snprintf(text, sizeof text, byte > ' ' && byte < 127 && byte != '%' ? "%c" : "%%%02x",
                 byte);
        add(out, text);
    }
}

/* Prints a scalar, or enters any other value. */
static svl_status print_value(svl_reader *reader, svl_kind kind, struct output *out)
{
    char text[32] = "";
    const char *bytes = "";
    size_t size = 0;
    int64_t integer = 0;
    double real = 0;
    uint32_t code = 0;
    bool logic = false;
    svl_status status;
    if (kind == SVL_KIND_INT) {
        status = svl_read_int(reader, &integer);
        snprintf(text, sizeof text, "%" PRId64, integer);
    } else if (kind == SVL_KIND_FLOAT) {
        status = svl_read_float(reader, &real);
        snprintf(text, sizeof text, "%.17g", real);
    } else if (kind == SVL_KIND_LOGIC) {
        status = svl_read_logic(reader, &logic);
        add(out, logic ? "true" : "false");
    } else if (kind == SVL_KIND_CHAR || kind == SVL_KIND_CHAR32) {
        status = svl_read_char(reader, &code);
        snprintf(text, sizeof text, "%" PRIu32, code);
    } else if (kind == SVL_KIND_STRING) {
        status = svl_read_string(reader, &bytes, &size);
        add_string(out, bytes, size);
    } else if (kind == SVL_KIND_ENUM) {
        status = svl_read_enum(reader, &bytes);
        add(out, bytes);
    } else {
        status = svl_read_enter(reader, NULL);
        snprintf(text, sizeof text, "{%.0u", svl_reader_shape(reader));
    }
    add(out, text);
    return status;
}

static svl_status print_lines(svl_reader *reader, struct output *out)
{
    svl_status status = SVL_OK;
    int depth = 0;
    add(out, MAGIC);
    for (const char *line = svl_reader_layout(reader); *line; line = strchr(line, '\n') + 1) {
        add(out, "@");
        add_bytes(out, line, strcspn(line, "\n") + 1);
    }
    do {
        const svl_next next = svl_reader_peek(reader);
        depth -= next.kind == SVL_KIND_END;
        for (int i = 0; i < depth; i++)
            add(out, "  ");
        add(out, next.field ? next.field : "");
        add(out, next.field ? "=" : "");
        if (next.kind == SVL_KIND_END) {
            status = svl_read_leave(reader);
            add(out, "}");
        } else {
            status = print_value(reader, next.kind, out);
            depth += next.kind >= SVL_KIND_OPTION;
        }
        add(out, "\n");
    } while (status == SVL_OK && depth > 0);
    return status;
}

static svl_status from_record(const void *record, size_t size, svl_buffer *text, svl_error *error)
{
    svl_arena scratch = {.allocator = text->allocator};
    struct output out = {text, false};
    svl_reader *reader;
    text->size = 0;
    svl_status status = svl_reader_open(&reader, record, size, &scratch, error);
    if (status == SVL_OK)
        status = print_lines(reader, &out);
    if (status == SVL_OK && out.failed)
        status = svl_error_set(error, SVL_NO_MEMORY, "out of memory");
    if (status != SVL_OK)
        text->size = 0;
    svl_arena_free(&scratch);
    return status;
}

/* Undoes the escapes in place, and returns the size. */
static size_t unescape(char *text)
{
    size_t size = 0;
    for (const char *at = text; *at; at++) {
        const bool is_escape = at[0] == '%' && at[1] && at[2];
        text[size++] = (char)(is_escape ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += is_escape ? 2 : 0;
    }
    return size;
}

/* The writer refuses any value of a kind that does not come next, with the path. */
static svl_status parse_value(svl_writer *writer, char *text, svl_error *error)
{
    const svl_kind kind = svl_writer_peek(writer).kind;
    if (text[0] == '}')
        return svl_write_leave(writer);
    if (text[0] == '{') {
        const svl_status status = svl_write_enter(writer);
        return status == SVL_OK && text[1]
                   ? svl_write_shape(writer, (unsigned)strtoul(text + 1, NULL, 10))
                   : status;
    }
    if (text[0] == '"')
        return svl_write_string(writer, text + 1, unescape(text + 1));
    if (kind == SVL_KIND_ENUM)
        return svl_write_enum(writer, text);
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return svl_write_logic(writer, text[0] == 't');

    char *end;
    const double real = strtod(text, &end);
    if (kind == SVL_KIND_FLOAT && end > text && !*end)
        return svl_write_float(writer, &real);
    errno = 0;
    const int64_t integer = strtoll(text, &end, 10);
    if (end == text || *end || errno != 0)
        return svl_writer_locate(writer, svl_error_set(error, SVL_DAMAGED, "bad value %s", text));
    if ((kind == SVL_KIND_CHAR || kind == SVL_KIND_CHAR32) && integer == (uint32_t)integer)
        return svl_write_char(writer, (uint32_t)integer);
    return svl_write_int(writer, integer);
}

static svl_status parse_lines(svl_writer *writer, char *line, svl_error *error)
{
    svl_status status = SVL_OK;
    for (char *end; status == SVL_OK && (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        line += strspn(line, " ");
        const size_t name_size = strcspn(line, "=\"");
        if (line[name_size] == '=') {
            line[name_size] = '\0';
            status = svl_write_field(writer, line);
            line += name_size + 1;
        }
        if (status == SVL_OK)
            status = parse_value(writer, line, error);
    }
    return status == SVL_OK ? svl_writer_finish(writer) : status;
}

/* Moves the layout's lines to the start of the text, and returns what follows them. */
static char *gather_layout(char *text)
{
    char *line = text + strlen(MAGIC);
    while (line[0] == '@' && strchr(line, '\n')) {
        const size_t size = strcspn(line, "\n");
        memmove(text, line + 1, size);
        text += size;
        line += size + 1;
    }
    *text = '\0';
    return line;
}

static bool recognizes(const void *data, size_t size)
{
    return size >= strlen(MAGIC) && memcmp(data, MAGIC, strlen(MAGIC)) == 0;
}

static svl_status to_record(const svl_descriptor *descriptor, const void *data, size_t size,
                            svl_buffer *record, svl_error *error)
{
    svl_arena scratch = {.allocator = record->allocator};
    svl_string copy;
    svl_writer *writer;
    record->size = 0;
    if (!recognizes(data, size))
        return svl_error_set(error, SVL_NOT_A_RECORD, "this is no outline");
    if (svl_string_set_bytes(&copy, data, size, &scratch) != SVL_OK)
        return svl_error_set(error, SVL_NO_MEMORY, "out of memory");
    char *const values = gather_layout(copy.data);
    svl_status status = svl_writer_open(&writer, descriptor, *copy.data ? copy.data : NULL, record,
                                        &scratch, error);
    if (status == SVL_OK)
        status = parse_lines(writer, values, error);
    if (status != SVL_OK)
        record->size = 0;
    svl_arena_free(&scratch);
    return status;
}

const svl_format outline_format = {"outline", recognizes, from_record, to_record};
