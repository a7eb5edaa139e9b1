/* Neither jansson nor the C library has base64. */
#include "json/base64.h"

size_t svl_base64_encode(const uint8_t *data, size_t size, char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t count = 0;
    for (size_t at = 0; at < size; at += 3) {
        const size_t taken = size - at < 3 ? size - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (i < taken ? data[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            text[count++] = (char)(i <= taken ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    return count;
}

/* Returns the six bits that a character stands for, or -1. */
static int base64_digit(uint8_t character)
{
    if (character >= 'A' && character <= 'Z')
        return character - 'A';
    if (character >= 'a' && character <= 'z')
        return character - 'a' + 26;
    if (character >= '0' && character <= '9')
        return character - '0' + 52;
    return character == '+' || character == '-'   ? 62
           : character == '/' || character == '_' ? 63
                                                  : -1;
}

bool svl_base64_decode(uint8_t *text, size_t *size)
{
    uint32_t pending = 0;
    unsigned pending_bits = 0;
    size_t padding = 0;
    size_t count = 0;
    for (size_t at = 0; at < *size; at++) {
        const int digit = base64_digit(text[at]);
        if (text[at] == '=' || text[at] == '\n' || text[at] == '\r') {
            padding += text[at] == '=';
            continue;
        }
        if (digit < 0 || padding > 0)
            return false;
        pending = pending << 6 | (uint32_t)digit;
        pending_bits += 6;
        if (pending_bits >= 8) {
            pending_bits -= 8;
            text[count++] = (uint8_t)(pending >> pending_bits);
        }
    }
    *size = count;
    /* A last group of 2 or 3 digits leaves 4 or 2 bits over, and is padded with 2 or 1. */
    return pending_bits != 6 && (padding == 0 || padding == pending_bits / 2);
}
