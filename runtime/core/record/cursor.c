/* The cursor's steps that are not inline, and the walk that passes a whole value. */
#include "core/record/cursor.h"

#include "core/base/cold.h"
#include "core/base/error.h"

SVL_COLD void svl_cursor_fail(const svl_cursor *cursor, const char *fault)
{
    svl_error_set(cursor->error, SVL_DAMAGED, "the record is damaged at byte %lu: %s",
                  (unsigned long)(cursor->at - cursor->start), fault);
}

bool svl_cursor_count(svl_cursor *cursor, uint32_t *count)
{
    if (!svl_cursor_has(cursor, 4))
        return false;
    *count = svl_get_u32(cursor->at);
    if (!svl_cursor_expect(cursor, *count <= (size_t)(cursor->end - cursor->at) - 4,
                           "a count is larger than the rest of the payload"))
        return false;
    cursor->at += 4;
    return true;
}

bool svl_cursor_string(svl_cursor *cursor, svl_string *string)
{
    uint32_t size;
    if (!svl_cursor_count(cursor, &size))
        return false;
    string->data = (char *)cursor->at;
    string->size = size;
    cursor->at += size;
    return true;
}

bool svl_cursor_enum(svl_cursor *cursor, const svl_type *type, uint32_t *number)
{
    if (!svl_cursor_has(cursor, 4))
        return false;
    *number = svl_get_u32(cursor->at);
    if (!svl_cursor_expect(cursor, svl_open_enum_holds(*number, type->count),
                           "an enum has a value that its layout does not list"))
        return false;
    cursor->at += 4;
    return true;
}

bool svl_cursor_enter(svl_cursor *cursor, const svl_type *type, const svl_type **shape)
{
    *shape = type;
    if (type->kind != SVL_TYPE_CLASS && type->count > 0)
        return true;
    /* An empty struct or tuple takes a zero byte, as if it were a class of one shape. */
    const svl_line *const first =
        type->kind == SVL_TYPE_CLASS && cursor->layout ? svl_line_of(type) : NULL;
    if (!svl_cursor_has(cursor, 1) ||
        !svl_cursor_expect(cursor, *cursor->at < (first ? first->shape_count : 1),
                           "an instance has a shape that its layout does not list"))
        return false;
    if (first)
        *shape = &first->shapes[*cursor->at]->type;
    cursor->at++;
    return true;
}

bool svl_cursor_open(svl_cursor *cursor, const svl_type **type, uint32_t *count)
{
    bool present = true;
    if (svl_is_list((*type)->kind))
        return svl_cursor_count(cursor, count);
    const bool is_sound = (*type)->kind == SVL_TYPE_OPTION ? svl_cursor_flag(cursor, &present)
                                                           : svl_cursor_enter(cursor, *type, type);
    *count = present;
    return is_sound;
}

static svl_status visit_number(const svl_cursor *cursor, const svl_type *type,
                               svl_skipping *skipping)
{
    return skipping && skipping->visit ? skipping->visit(skipping, cursor, type) : SVL_OK;
}

bool svl_holds_only_numbers(const svl_type *type)
{
    bool holds = type->count > 0;
    for (uint32_t i = 0; holds && i < type->count; i++) {
        const svl_type *const part = type->fields[i].type;
        holds = part->kind == SVL_TYPE_STRUCT || part->kind == SVL_TYPE_TUPLE
                    ? svl_holds_only_numbers(part)
                    : svl_is_any_bits(part->kind);
    }
    return holds;
}

/* Passes all the other items of a list in one step, if they are numbers, as is the first one that
 * the cursor has just passed. */
static bool skip_like_first(svl_cursor *cursor, const svl_type *list, const uint8_t *first,
                            uint32_t count)
{
    const uint64_t size = (uint64_t)(cursor->at - first) * (count - 1);
    if (size == 0 || size > (uint64_t)(cursor->end - cursor->at) || !svl_holds_only_numbers(list))
        return false;
    cursor->at += size;
    return true;
}

static svl_status skip_composite(svl_cursor *cursor, const svl_type *type, uint32_t depth,
                                 svl_skipping *skipping)
{
    uint32_t count;
    if (skipping && skipping->deepest <= depth)
        skipping->deepest = depth + 1;
    if (type->kind == SVL_TYPE_UNION)
        return svl_cursor_skip(cursor, svl_cursor_variant(cursor, type)->type, depth + 1, skipping);
    if (!svl_cursor_open(cursor, &type, &count))
        return SVL_DAMAGED;
    svl_status status =
        type->kind == SVL_TYPE_CLASS ? visit_number(cursor, type, skipping) : SVL_OK;
    const uint8_t *const first = cursor->at;
    for (uint32_t i = 0; status == SVL_OK && i < count; i++) {
        for (uint32_t j = 0; j < type->count; j++) {
            status = svl_cursor_skip(cursor, type->fields[j].type, depth + 1, skipping);
            if (status != SVL_OK)
                return svl_error_in_part(cursor->error, status, type, i, j);
        }
        if (i == 0 && skip_like_first(cursor, type, first, count))
            break;
    }
    return status;
}

svl_status svl_cursor_skip(svl_cursor *cursor, const svl_type *type, uint32_t depth,
                           svl_skipping *skipping)
{
    svl_string string;
    uint32_t number;
    bool flag;
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(cursor->error);
    /* A logic is the one fixed kind that has bit patterns which are not valid. */
    if (type->kind == SVL_TYPE_LOGIC)
        return svl_cursor_flag(cursor, &flag) ? SVL_OK : SVL_DAMAGED;
    if (svl_is_string(type->kind))
        return svl_cursor_string(cursor, &string) ? SVL_OK : SVL_DAMAGED;
    if (type->kind == SVL_TYPE_ENUM)
        return svl_cursor_enum(cursor, type, &number) ? visit_number(cursor, type, skipping)
                                                      : SVL_DAMAGED;
    if (svl_is_composite(type->kind))
        return skip_composite(cursor, type, depth, skipping);
    if (!svl_cursor_has(cursor, svl_kinds[type->kind].width))
        return SVL_DAMAGED;
    cursor->at += svl_kinds[type->kind].width;
    return SVL_OK;
}

SVL_COLD svl_status svl_error_in_member(svl_error *error, svl_status status, const svl_type *type,
                                        uint32_t index)
{
    const svl_field *const field = &type->fields[index];
    if (type->kind == SVL_TYPE_MAP)
        return svl_error_in_field(error, status, index == 0 ? "key" : "value");
    if (type->kind == SVL_TYPE_TUPLE)
        return svl_error_in_item(error, status, index);
    if (!field->name || svl_is_sized(svl_sized_named(type->name)))
        return status;
    return svl_error_in_field(error, status, field->alias ? field->alias : field->name);
}

SVL_COLD svl_status svl_error_in_part(svl_error *error, svl_status status, const svl_type *type,
                                      size_t item, uint32_t index)
{
    svl_error_in_member(error, status, type, index);
    return svl_is_list(type->kind) ? svl_error_in_item(error, status, item) : status;
}
