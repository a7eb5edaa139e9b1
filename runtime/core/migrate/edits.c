/* Compares a stored field with its expression. Where an instance in it was made by a build, and not
 * by the player, what merely differs between releases must not pass for an edit. */
#include "core/migrate/edits.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/migrate/mirror.h"
#include "core/record/unknown.h"

/* Whether a stored value is still the default that stood in for an empty option or array. Another
 * release wrote it, so it may have other fields and another Version than this build's default. */
static bool is_untouched_default(svl_marked stored, const void *initial)
{
    const svl_type *const type = stored.type;
    if (svl_value_equal(type, stored.value, initial))
        return true;
    if (type->kind != SVL_TYPE_CLASS || !stored.marks)
        return false;
    for (uint32_t i = 0; i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        const svl_marked member = svl_marked_member(stored, field);
        const uint16_t flags = *svl_marked_flags(member);
        /* What the value worked out from its own fields is no edit. An edit to a mirrored field
         * shows in the newer fields, unless the save lacked those and so a migration read it. */
        const bool counts = flags & (SVL_MARK_STORED | SVL_MARK_UNFINISHED) &&
                            (!(field->flags & SVL_FIELD_MIRRORED) || flags & SVL_MARK_READ) &&
                            !svl_is_version_field(type, i);
        if (counts && !is_untouched_default(member, svl_member(initial, field)))
            return false;
    }
    return true;
}

/* Whether a stored value is what a native function gives. Another release's copy of the function
 * built its instances with that release's Version and fields. An instance that carries fields was
 * not built but handed on, so those count. */
static bool is_untouched_result(const svl_type *type, const void *stored, const void *result,
                                uint32_t depth)
{
    if (!svl_is_composite(type->kind) || type->flags & SVL_FLAG_FLAT)
        return svl_value_equal(type, stored, result);
    const svl_items ours = svl_items_of(type, result);
    const svl_items theirs = svl_items_of(type, stored);
    const svl_unknown *const carried = svl_unknown_of(type, result);
    if (svl_is_too_deep(type, depth) || ours.count != theirs.count || ours.first != theirs.first ||
        (carried && !svl_unknown_equal(carried, svl_unknown_of(type, stored))))
        return false;
    for (size_t i = 0; i < ours.count; i++) {
        for (uint32_t j = ours.first; j < ours.end; j++) {
            const svl_field *const field = &type->fields[j];
            if (!(field->flags & SVL_FIELD_MIRRORED) && !svl_is_version_field(type, j) &&
                !is_untouched_result(
                    field->type, svl_member(theirs.items + i * type->item_size, field),
                    svl_member(ours.items + i * type->item_size, field), depth + 1))
                return false;
        }
    }
    return true;
}

svl_status svl_detect_edit(const svl_forwarder *state, svl_marked instance, uint32_t index,
                           bool *differs)
{
    const svl_field *const field = &instance.type->fields[index];
    const svl_marked stored = svl_marked_member(instance, field);
    svl_temporary expected;
    bool is_default;
    if (!svl_temporary_begin(&expected, stored.type->size, state->arena))
        return svl_error_no_memory(state->error);
    const svl_status status =
        svl_mirror_evaluate(svl_mirror_of(instance.type, index), instance.type, instance.value,
                            expected.value, &is_default, state->arena, state->error);
    if (status != SVL_OK)
        *differs = false;
    else if (is_default)
        *differs = !is_untouched_default(stored, expected.value);
    else if (field->flags & SVL_FIELD_NATIVE)
        *differs = !is_untouched_result(stored.type, stored.value, expected.value, 0);
    else
        *differs = !svl_value_equal(stored.type, stored.value, expected.value);
    svl_arena_rewind(state->arena, &expected.mark);
    return status;
}
