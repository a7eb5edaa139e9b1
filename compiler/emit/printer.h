/* C text, a call for each line. Whatever comes from the schema's comments and strings goes through
 * comment() or bytes_constant(), and so stays text. */
#ifndef EMIT_PRINTER_H
#define EMIT_PRINTER_H

#include "support/text.h"

struct printer {
    struct text text;
    struct text scratch;
    size_t indent;
};

struct printer writer_new(struct pool *pool);

/* Emptied text, to build one line in. */
struct text *writer_scratch(struct printer *out);

void line(struct printer *out, const char *format, ...) PRINTF_LIKE(2, 3);
void blank_line(struct printer *out);
void open_block(struct printer *out, const char *format, ...) PRINTF_LIKE(2, 3);
void close_block(struct printer *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* A line of code with no literals in it, broken after commas if it is long. */
void wrapped_line(struct printer *out, const char *code);

/* Any text, with its lines; nothing for NULL. */
void comment(struct printer *out, const char *text);

/* An expression of type `const char *` for any bytes, with a NUL after them. Unless they are few,
 * it first defines a constant called `name`. */
const char *bytes_constant(struct printer *out, const char *name, const char *data, size_t size);

#endif
