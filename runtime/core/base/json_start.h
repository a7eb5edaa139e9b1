/* The test of whether bytes are JSON, which goes only by how they start. */
#ifndef SVL_CORE_BASE_JSON_START_H
#define SVL_CORE_BASE_JSON_START_H

#include <stdbool.h>
#include <string.h>

typedef enum svl_json_start {
    SVL_START_NOT_JSON,
    SVL_START_BRACE,      /* the first byte is '{', as in every save that Savelore writes as JSON */
    SVL_START_OTHER_JSON, /* an array, an object after a BOM or white space, or text in UTF-16 */
} svl_json_start;

static inline size_t svl_bom_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static inline bool svl_is_json_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

/* The offset of what follows any byte-order mark (BOM) and white space. */
static inline size_t svl_json_first_token(const char *text, size_t size)
{
    size_t at = svl_bom_size(text, size);
    while (at < size && svl_is_json_space(text[at]))
        at++;
    return at;
}

/* Whether the text starts with a BOM of UTF-16, or with a character of JSON beside a zero byte. */
static inline bool svl_is_utf16_json(const char *text, size_t size)
{
    if (size < 2)
        return false;
    const char first = text[text[0] == '\0'];
    return memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
           ((text[0] == '\0' || text[1] == '\0') &&
            (first == '{' || first == '[' || svl_is_json_space(first)));
}

static inline svl_json_start svl_json_start_of(const void *data, size_t size)
{
    const char *const text = (const char *)data;
    if (size > 0 && text[0] == '{')
        return SVL_START_BRACE;
    const size_t at = svl_json_first_token(text, size);
    const bool opens = at < size && (text[at] == '{' || text[at] == '[');
    return opens || svl_is_utf16_json(text, size) ? SVL_START_OTHER_JSON : SVL_START_NOT_JSON;
}

#endif
