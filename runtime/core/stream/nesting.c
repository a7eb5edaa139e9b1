/* Enters nested values for a reader or a writer, and spells the path to where it stands. */
#include "core/stream/nesting.h"

#include <stdio.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/record/layout_print.h"

enum {
    LONGEST_KEY_IN_PATH = 60
};

svl_nesting svl_nesting_top(svl_field *whole, const svl_type *type)
{
    static const svl_type holder = {SVL_TYPE_OPTION, 0, 0, NULL, NULL, 0, 0, 0, 0, NULL, NULL};
    const svl_nesting top = {NULL, NULL, &holder, whole, 0, 0, 1, 0, 0, 0, 0};
    memset(whole, 0, sizeof *whole);
    whole->type = type;
    return top;
}

svl_status svl_nesting_enter(svl_nesting **nesting, const svl_type *type, svl_arena *arena,
                             svl_error *error)
{
    svl_nesting *const outer = *nesting;
    if (svl_is_too_deep(type, outer->depth))
        return svl_error_too_deep(error);
    if (!outer->inner)
        outer->inner = (svl_nesting *)svl_arena_zeros(arena, 1, sizeof *outer);
    if (!outer->inner)
        return svl_error_no_memory(error);
    *outer->inner = (svl_nesting){
        outer, outer->inner->inner, type, NULL, outer->depth + 1, 0, type->count, 0, 0, 0, 0};
    *nesting = outer->inner;
    return SVL_OK;
}

/* Spells the step to a map's value as ["key"], if its key is short and plain text. */
static bool spell_key_step(const svl_nesting *nesting, const uint8_t *bytes, char *step,
                           size_t size)
{
    if (nesting->done % 2 == 0 || nesting->type->fields->type->kind != SVL_TYPE_STRING)
        return false;
    const uint32_t length = svl_get_u32(bytes + nesting->key);
    const char *const key = (const char *)bytes + nesting->key + 4;
    if (length > LONGEST_KEY_IN_PATH || !svl_is_utf8(key, length))
        return false;
    for (uint32_t i = 0; i < length; i++)
        if ((uint8_t)key[i] < ' ' || key[i] == '"')
            return false;
    snprintf(step, size, "[\"%.*s\"]", (int)length, key);
    return true;
}

svl_status svl_nesting_locate(const svl_nesting *nesting, const uint8_t *bytes, svl_status status,
                              svl_error *error)
{
    for (; nesting->outer; nesting = nesting->outer) {
        const svl_type *const type = nesting->type;
        char step[LONGEST_KEY_IN_PATH + 8];
        if (!nesting->next || type->kind == SVL_TYPE_OPTION)
            continue;
        if (nesting->next->name) {
            svl_error_in_field(error, status, nesting->next->name);
        } else if (type->kind != SVL_TYPE_MAP) {
            svl_error_in_item(error, status, nesting->done);
        } else if (spell_key_step(nesting, bytes, step, sizeof step)) {
            svl_error_in_field(error, status, step);
        } else {
            svl_error_in_part(error, status, type, nesting->done / 2, nesting->done % 2);
        }
    }
    return status;
}

svl_status svl_nesting_refuse(const svl_nesting *nesting, const uint8_t *bytes, const char *tried,
                              svl_error *error)
{
    char spelled[128];
    if (nesting->next && svl_is_sized(svl_value_kind(nesting->next->type)) &&
        nesting->depth >= SVL_MAX_DEPTH)
        return svl_nesting_locate(nesting, bytes, svl_error_too_deep(error), error);
    if (nesting->next)
        svl_error_set(error, SVL_MISMATCH, "expected %s, not %s",
                      svl_type_spell(nesting->next->type, spelled, sizeof spelled), tried);
    else
        svl_error_set(error, SVL_MISMATCH, "expected no further value, not %s", tried);
    return svl_nesting_locate(nesting, bytes, SVL_MISMATCH, error);
}
