/* Text that grows in the pool. */
#include "support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "core/base/utf8.h"

enum {
    FIRST_CAPACITY = 64
};

void text_reserve(struct text *text, size_t more)
{
    if (text->capacity - text->size > more)
        return;
    text->capacity = (text->size + more + 1) * 2;
    if (text->block) {
        text->data = heap_block_resize(text->block, text->capacity);
    } else {
        char *const data = svl_arena_allocate(&text->pool->arena, text->capacity);
        expect_memory(data != NULL);
        text->data = memcpy(data, text->data, text->size);
    }
    text->data[text->size] = '\0';
}

struct text text_new(struct pool *pool)
{
    return (struct text){pool, pool_allocate(pool, FIRST_CAPACITY, 1), 0, FIRST_CAPACITY, NULL};
}

struct text text_new_large(struct pool *pool)
{
    struct text text = {
        .pool = pool, .capacity = FIRST_CAPACITY, .block = pool_add_heap_block(pool)};
    text.data = heap_block_resize(text.block, text.capacity);
    text.data[0] = '\0';
    return text;
}

void text_add_bytes(struct text *text, const void *data, size_t size)
{
    text_reserve(text, size);
    if (size > 0)
        memcpy(text->data + text->size, data, size);
    text->size += size;
    text->data[text->size] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char character)
{
    text_reserve(text, 1);
    text->data[text->size++] = character;
    text->data[text->size] = '\0';
}

void text_vformat(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t room = text->capacity - text->size;
    const int size = vsnprintf(text->data + text->size, room, format, arguments);
    expect_memory(size >= 0);
    if ((size_t)size >= room) {
        text_reserve(text, (size_t)size);
        vsnprintf(text->data + text->size, (size_t)size + 1, format, again);
    }
    text->size += (size_t)size;
    va_end(again);
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_add_printable(struct text *text, const char *data, size_t size)
{
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        const size_t length = svl_utf8_decode(data + at, size - at, &code);
        if (length == 0 || (code < 0x20 && code != '\t') || (code >= 0x7F && code < 0xA0))
            text_add(text, "\xEF\xBF\xBD");
        else
            text_add_bytes(text, data + at, length);
        at += length > 0 ? length : 1;
    }
}

const char *printable_lines(struct pool *pool, const char *string, const char *line_break)
{
    struct text text = text_new(pool);
    for (;; string++) {
        const size_t size = strcspn(string, "\n");
        text_add_printable(&text, string, size);
        string += size;
        if (!*string)
            return text.data;
        text_add(&text, line_break + (*line_break == ';' && size > 0 && string[-1] == ','));
    }
}

int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool equal_ignoring_case(const char *a, const char *b)
{
    while (*a && tolower((uint8_t)*a) == tolower((uint8_t)*b))
        a++, b++;
    return *a == *b;
}
