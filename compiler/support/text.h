/* Text that grows in the pool. All output is built here before any of it is written. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/pool.h"

struct text {
    struct pool *pool;
    char *data; /* always ends in a NUL, which `size` does not count */
    size_t size;
    size_t capacity;
    struct heap_block *block; /* what holds `data`, or NULL if the pool's arena does */
};

struct text text_new(struct pool *pool);

/* For text that may grow large. It leaves no old copies in the pool, so adding to it ends every
 * pointer into it, and every copy of the struct. */
struct text text_new_large(struct pool *pool);

void text_reserve(struct text *text, size_t more);
void text_add_bytes(struct text *text, const void *data, size_t size);
void text_add(struct text *text, const char *string);
void text_add_char(struct text *text, char character);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds the bytes with U+FFFD for each that is not UTF-8 and each control character but a tab, so
 * that what a user's file holds cannot steer a terminal or break a machine format. */
void text_add_printable(struct text *text, const char *data, size_t size);

/* Returns a string made printable in that way, with `line_break` for each of its newlines. If
 * `line_break` starts with a semicolon, that is left out after a line that ends in a comma. */
const char *printable_lines(struct pool *pool, const char *string, const char *line_break);

/* Orders an array of strings for qsort, as strcmp does. */
int compare_strings(const void *a, const void *b);

/* Whether two strings are the same, apart from the case of ASCII letters. */
bool equal_ignoring_case(const char *a, const char *b);

/* Whether a byte of UTF-8 is the first of its character. */
static inline bool starts_character(char byte)
{
    return ((uint8_t)byte & 0xC0) != 0x80;
}

#endif
