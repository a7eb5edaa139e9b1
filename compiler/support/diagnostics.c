/* Collects diagnostics, and prints one for a person. */
#include "support/diagnostics.h"

#include <string.h>

/* How much of a long line is shown on each side of the caret, in bytes. */
enum {
    CONTEXT = 120
};

struct diagnostic *report_add(struct report *report, const struct diagnostic *diagnostic)
{
    struct diagnostic *const copy = NEW(report->pool, struct diagnostic);
    *copy = *diagnostic;
    PUSH(report->pool, report->items, report->count, copy);
    report->error_count += copy->severity == SEVERITY_ERROR;
    return copy;
}

struct diagnostic *report_error(struct report *report, struct location location, const char *format,
                                ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = pool_vformat(report->pool, format, arguments);
    va_end(arguments);
    return report_add(report, &(struct diagnostic){SEVERITY_ERROR, location, .message = message});
}

struct diagnostic *report_warning(struct report *report, struct location location,
                                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = pool_vformat(report->pool, format, arguments);
    va_end(arguments);
    return report_add(report, &(struct diagnostic){SEVERITY_WARNING, location, .message = message});
}

static void print_excerpt(struct text *out, struct location location, size_t line)
{
    const char *const text = location.source->text;
    const size_t size = location.source->size;
    const size_t offset = location.offset < size ? location.offset : size;
    size_t start = location.source->line_starts[line - 1];
    size_t end = offset;
    if (offset - start > CONTEXT)
        for (start = offset - CONTEXT; start < offset && !starts_character(text[start]);)
            start++;
    while (end < size && text[end] != '\n' &&
           (end - offset < CONTEXT || (end - offset < CONTEXT + 3 && !starts_character(text[end]))))
        end++;

    text_format(out, "%5zu | ", line);
    text_add_printable(out, text + start, end - start);
    text_add(out, "\n      ");
    for (size_t digits = line; digits > 99999; digits /= 10)
        text_add_char(out, ' ');
    text_add(out, "| ");
    for (size_t i = start; i < offset; i++)
        if (starts_character(text[i]))
            text_add_char(out, text[i] == '\t' ? '\t' : ' ');
    text_add_char(out, '^');
    for (size_t i = offset + 1; i < offset + location.size && i < end; i++)
        if (starts_character(text[i]))
            text_add_char(out, '~');
    text_add_char(out, '\n');
}

static void print_remark(struct text *out, const char *label, const char *remark)
{
    if (remark)
        text_format(out, "  %-6s%s\n", label, printable_lines(out->pool, remark, "\n        "));
}

void diagnostic_print(struct text *out, const struct diagnostic *diagnostic, bool colour)
{
    const struct source *const source = diagnostic->location.source;
    const bool is_error = diagnostic->severity == SEVERITY_ERROR;
    const struct position position = location_position(diagnostic->location);
    text_add(out, colour ? "\033[1m" : "");
    if (source) {
        text_add_printable(out, source->path, strlen(source->path));
        text_format(out, ":%zu:%zu: ", position.line, position.column);
    } else {
        text_add(out, "savelore: ");
    }
    text_add(out, !colour ? "" : is_error ? "\033[31m" : "\033[33m");
    text_format(out, "%s:%s ", is_error ? "error" : "warning", colour ? "\033[0m" : "");
    text_add_printable(out, diagnostic->message, strlen(diagnostic->message));
    if (diagnostic->rule)
        text_format(out, " [%s]", diagnostic->rule);
    text_add_char(out, '\n');
    if (source)
        print_excerpt(out, diagnostic->location, position.line);
    print_remark(out, "note:", diagnostic->note);
    print_remark(out, "help:", diagnostic->help);
}
