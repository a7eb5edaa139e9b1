/* Builds C text, with a call for each line. Whatever comes from the schema's comments and strings
 * must go through a comment function or one of the last two, so that it cannot become code. */
#ifndef EMIT_PRINTER_H
#define EMIT_PRINTER_H

#include "support/text.h"

struct printer {
    struct text text;
    struct text scratch;
    struct text formatted; /* a line before it is wrapped */
    size_t indent;
};

struct printer printer_new(struct pool *pool);

/* Empties and returns a text to build one line in. comment() and bytes_constant() use it too. */
struct text *printer_scratch(struct printer *out);

void line(struct printer *out, const char *format, ...) PRINTF_LIKE(2, 3);
void blank_line(struct printer *out);
void open_block(struct printer *out, const char *format, ...) PRINTF_LIKE(2, 3);
void close_block(struct printer *out, const char *code);

/* Prints a line of code that holds no strings, and breaks it after commas if it is long. */
void wrapped_line(struct printer *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints one value of an initialiser on its own line, with the label in a comment. */
void labelled(struct printer *out, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);

/* These print any text as a comment, line for line. A NULL text prints nothing. */
void comment(struct printer *out, const char *text);
void format_comment(struct printer *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns a string literal for a few bytes. */
const char *string_literal(struct printer *out, const char *data, size_t size);

/* Returns an expression of type `const char *` for any bytes, with a NUL after them. Unless they
 * are few, it first defines a constant called `name`, under the comment `label`. */
const char *bytes_constant(struct printer *out, const char *name, const char *label,
                           const char *data, size_t size);

#endif
