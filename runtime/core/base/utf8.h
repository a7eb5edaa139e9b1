/* Decodes and checks UTF-8. */
#ifndef SVL_CORE_BASE_UTF8_H
#define SVL_CORE_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool svl_is_character(uint32_t code)
{
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

/* The size of the well-formed character that `data` starts with, or 0. `character` may be NULL. */
static inline size_t svl_utf8_decode(const char *data, size_t size, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *const bytes = (const uint8_t *)data;
    if (size == 0 || (bytes[0] & 0xC0) == 0x80 || bytes[0] >= 0xF8)
        return 0;
    const size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i >= size || (bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < least[length] || !svl_is_character(code))
        return 0;
    if (character)
        *character = code;
    return length;
}

static inline bool svl_is_utf8(const char *data, size_t size)
{
    for (size_t at = 0, step; at < size; at += step) {
        step = (uint8_t)data[at] < 0x80 ? 1 : svl_utf8_decode(data + at, size - at, NULL);
        if (step == 0)
            return false;
    }
    return true;
}

#endif
