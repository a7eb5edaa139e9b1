/* Checks and copies names, and spells ids as text. */
#include "store/base/names.h"

#include <stdio.h>

#include "core/base/utf8.h"

svl_status svl_name_check(const char *name, const char *what, svl_error *error)
{
    if (!name)
        return svl_error_set(error, SVL_INVALID, "the %s's name is NULL", what);
    if (strlen(name) > SVL_MAX_NAME_BYTES)
        return svl_error_set(error, SVL_INVALID, "the %s's name is longer than %d bytes", what,
                             SVL_MAX_NAME_BYTES);
    if (!svl_is_utf8(name, strlen(name)))
        return svl_error_set(error, SVL_INVALID, "the %s's name is not UTF-8", what);
    return SVL_OK;
}

void svl_name_copy(svl_name_text to, const char *name)
{
    snprintf(to, sizeof(svl_name_text), "%s", name);
}

void svl_id_spell(char text[SVL_KEY_SIZE], const svl_id *id)
{
    for (size_t i = 0; i < sizeof id->bytes; i++)
        svl_byte_spell(text + 2 * i, id->bytes[i]);
    text[SVL_KEY_SIZE - 1] = '\0';
}

void svl_copy_spell(svl_name_text copy, const char *kind, const svl_id *id)
{
    char digits[SVL_KEY_SIZE];
    svl_id_spell(digits, id);
    snprintf(copy, sizeof(svl_name_text), "%.*s-%s", SVL_MAX_NAME_BYTES - SVL_KEY_SIZE, kind,
             digits);
}
