/* The levels of a reader or a writer, and the paths that they spell. */
#include "core/stream/nesting.h"

#include "core/base/utf8.h"
#include <stdio.h>

#include "core/base/arena.h"
#include "core/base/error.h"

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

svl_status svl_nesting_enter(svl_nesting **level, const svl_type *type, svl_arena *arena,
                             svl_error *error)
{
    svl_nesting *const outer = *level;
    if (svl_is_too_deep(type, outer->depth))
        return svl_error_too_deep(error);
    if (!outer->inner)
        outer->inner = (svl_nesting *)svl_arena_zeros(arena, 1, sizeof *outer);
    if (!outer->inner)
        return svl_error_no_memory(error);
    const svl_nesting fresh = {
        outer, outer->inner->inner, type, NULL, outer->depth + 1, 0, type->count, 0, 0, 0, 0};
    *outer->inner = fresh;
    *level = outer->inner;
    return SVL_OK;
}

svl_next svl_nesting_peek(const svl_nesting *level)
{
    svl_next next = {SVL_KIND_END, SVL_KIND_END, NULL, NULL};
    if (!level->next)
        return next;
    const svl_type *const type = level->next->type;
    next.kind = (svl_kind)type->kind;
    next.field = level->next->name;
    if (type->kind == SVL_TYPE_MAP)
        next.key_kind = (svl_kind)type->fields->type->kind;
    if (type->kind >= SVL_TYPE_ENUM)
        next.type_name = type->name;
    return next;
}

/* Spells the step to a map's value as ["key"], if its key is short and plain text. */
static bool spell_key_step(const svl_nesting *level, const uint8_t *bytes, char *step, size_t size)
{
    if (level->done % 2 == 0 || level->type->fields->type->kind != SVL_TYPE_STRING)
        return false;
    const uint32_t length = svl_get_u32(bytes + level->key);
    const char *const key = (const char *)bytes + level->key + 4;
    if (length > LONGEST_KEY_IN_PATH || !svl_is_utf8(key, length))
        return false;
    for (uint32_t i = 0; i < length; i++)
        if ((uint8_t)key[i] < ' ' || key[i] == '"')
            return false;
    snprintf(step, size, "[\"%.*s\"]", (int)length, key);
    return true;
}

svl_status svl_nesting_locate(const svl_nesting *level, const uint8_t *bytes, svl_status status,
                              svl_error *error)
{
    for (; level->outer; level = level->outer) {
        const svl_type *const type = level->type;
        char step[LONGEST_KEY_IN_PATH + 8];
        if (!level->next || type->kind == SVL_TYPE_OPTION)
            continue;
        if (level->next->name) {
            svl_error_in_field(error, status, level->next->name);
        } else if (type->kind != SVL_TYPE_MAP) {
            svl_error_in_item(error, status, level->done);
        } else if (spell_key_step(level, bytes, step, sizeof step)) {
            svl_error_in_field(error, status, step);
        } else {
            svl_error_in_member(error, status, type, level->done % 2);
            svl_error_in_item(error, status, level->done / 2);
        }
    }
    return status;
}

svl_status svl_nesting_refuse(const svl_nesting *level, const uint8_t *bytes, const char *tried,
                              svl_error *error)
{
    char spelled[128];
    if (level->next)
        svl_error_set(error, SVL_MISMATCH, "expected %s, not %s",
                      svl_type_spell(level->next->type, spelled, sizeof spelled), tried);
    else
        svl_error_set(error, SVL_MISMATCH, "expected no further value, not %s", tried);
    return svl_nesting_locate(level, bytes, SVL_MISMATCH, error);
}
