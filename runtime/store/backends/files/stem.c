/* Spells names as file names, and reads them back. A capital becomes "+" and the small letter, and
 * any other byte that is not plain becomes "%" and two hex digits. */
#include "store/backends/files/stem.h"

#include <stdint.h>
#include <string.h>

#include "store/base/names.h"

/* A shortened stem is the start of the spelling, "=" and 16 hex digits. */
enum {
    STEM_KEPT_BYTES = SVL_MAX_STEM_BYTES - 17
};

static const char stem_digits[] = "0123456789abcdef";
static const char stem_of_globals[] = "%global";

static bool stem_is_plain(unsigned char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '-' ||
           byte == '_' || byte == '@';
}

/* Windows takes these names for devices, whatever follows the dot. */
static bool stem_is_device(const char *name)
{
    if (strncmp(name, "com", 3) == 0 || strncmp(name, "lpt", 3) == 0)
        return name[3] >= '0' && name[3] <= '9' && name[4] == '\0';
    return strcmp(name, "con") == 0 || strcmp(name, "prn") == 0 || strcmp(name, "aux") == 0 ||
           strcmp(name, "nul") == 0;
}

static void stem_shorten(svl_stem *stem, const char *name)
{
    uint64_t hash = svl_name_hash(SVL_NAME_HASH_START, name, strlen(name));
    stem->text[STEM_KEPT_BYTES] = '=';
    for (size_t i = SVL_MAX_STEM_BYTES - 1; i > STEM_KEPT_BYTES; i--, hash >>= 4)
        stem->text[i] = stem_digits[hash & 15];
    stem->shortened = true;
}

/* With no capitals and nothing beyond ASCII, a file system that ignores case or normalizes Unicode
 * has nothing to confuse. */
svl_stem svl_stem_of(const char *name)
{
    svl_stem stem = {"", false};
    if (!name[0])
        memcpy(stem.text, stem_of_globals, sizeof stem_of_globals);
    size_t size = 0;
    for (const char *at = name; *at && !stem.shortened; at++) {
        const unsigned char byte = (unsigned char)*at;
        char spelling[3] = {'%', stem_digits[byte >> 4], stem_digits[byte & 15]};
        size_t count = 3;
        if (byte >= 'A' && byte <= 'Z') {
            spelling[0] = '+';
            spelling[1] = (char)(byte - 'A' + 'a');
            count = 2;
        } else if (stem_is_plain(byte) && !(at == name && stem_is_device(name))) {
            spelling[0] = *at;
            count = 1;
        }
        if (size + count > SVL_MAX_STEM_BYTES) {
            stem_shorten(&stem, name);
        } else {
            memcpy(stem.text + size, spelling, count);
            size += count;
        }
    }
    return stem;
}

static unsigned stem_digit_value(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10) & 15;
}

bool svl_stem_read(const char *file_name, const char *ending, svl_stem *name)
{
    const size_t size = strcspn(file_name, ".");
    if (size > SVL_MAX_STEM_BYTES || strcmp(file_name + size, ending) != 0)
        return false;
    svl_stem stem = {"", size == SVL_MAX_STEM_BYTES && file_name[STEM_KEPT_BYTES] == '='};
    memcpy(stem.text, file_name, size);
    *name = stem;
    if (stem.shortened)
        return true;
    char *out = name->text;
    for (const char *at = stem.text + (strcmp(stem.text, stem_of_globals) ? 0 : size); *at; at++) {
        if (at[0] == '+' && at[1]) {
            *out++ = (char)(*++at - 'a' + 'A');
        } else if (at[0] == '%' && at[1] && at[2]) {
            *out++ = (char)(stem_digit_value(at[1]) << 4 | stem_digit_value(at[2]));
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    /* A file whose name this library would have spelled differently is not one of its own. */
    const svl_stem again = svl_stem_of(name->text);
    return strcmp(again.text, stem.text) == 0;
}
