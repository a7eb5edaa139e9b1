/* Two values are equal if they would be saved as the same bytes, except that all NaNs are equal.
 * A mirrored field is left out, since it is saved from the others. */
#include "core/value/equal.h"

#include "core/record/unknown.h"
#include "core/value/value.h"

typedef bool unknown_test(const svl_unknown *a, const svl_unknown *b);

static bool same_value(unknown_test *same_unknown, const svl_type *type, const void *a,
                       const void *b, uint32_t depth);

static bool same_members(unknown_test *same_unknown, const svl_type *type, const void *a,
                         const void *b, uint32_t depth)
{
    for (uint32_t i = 0; i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        /* Most members are ints and floats with the same bits, which need no call. */
        const bool is_same_word = svl_is_word(field->type->kind) &&
                                  memcmp(svl_member(a, field), svl_member(b, field), 8) == 0;
        if (!is_same_word && !(field->flags & SVL_FIELD_MIRRORED) &&
            !same_value(same_unknown, field->type, svl_member(a, field), svl_member(b, field),
                        depth + 1))
            return false;
    }
    return true;
}

static bool same_float(const void *a, const void *b)
{
    uint64_t a_bits;
    uint64_t b_bits;
    memcpy(&a_bits, a, sizeof a_bits);
    memcpy(&b_bits, b, sizeof b_bits);
    return svl_float_identity(a_bits) == svl_float_identity(b_bits);
}

static bool same_float32(const void *a, const void *b)
{
    uint32_t a_bits;
    uint32_t b_bits;
    memcpy(&a_bits, a, sizeof a_bits);
    memcpy(&b_bits, b, sizeof b_bits);
    return svl_float32_identity(a_bits) == svl_float32_identity(b_bits);
}

static bool same_variant(unknown_test *same_unknown, const svl_type *type, const void *a,
                         const void *b, uint32_t depth)
{
    const svl_items ours = svl_items_of(type, a);
    const svl_items theirs = svl_items_of(type, b);
    if (ours.first != theirs.first || ours.count != theirs.count)
        return false;
    if (ours.count == 0)
        return same_unknown(svl_unknown_of(type, a), svl_unknown_of(type, b));
    const svl_field *const variant = &type->fields[ours.first];
    return same_value(same_unknown, variant->type, svl_member(ours.items, variant),
                      svl_member(theirs.items, variant), depth + 1);
}

static bool same_list(unknown_test *same_unknown, const svl_type *type, svl_array a, svl_array b,
                      uint32_t depth)
{
    if (a.count != b.count)
        return false;
    for (size_t i = 0; i < a.count; i++)
        if (!same_members(same_unknown, type, a.items + i * type->item_size,
                          b.items + i * type->item_size, depth))
            return false;
    return true;
}

/* A value that is too deep to save has no bytes, and so equals nothing. */
static bool same_value(unknown_test *same_unknown, const svl_type *type, const void *a,
                       const void *b, uint32_t depth)
{
    if (svl_is_too_deep(type, depth))
        return false;
    switch (svl_kind_of(type)) {
    case SVL_TYPE_INT:
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
    case SVL_TYPE_ENUM:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
        break;
    /* A kind whose equal values can differ in their bits also needs a case in hash_value, in key.c,
     * and in number_identity, in unknown.c. */
    case SVL_TYPE_FLOAT:
        return same_float(a, b);
    case SVL_TYPE_FLOAT32:
        return same_float32(a, b);
    case SVL_TYPE_UNION:
        return same_variant(same_unknown, type, a, b, depth);
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
        return svl_string_equal(*(const svl_string *)a, *(const svl_string *)b);
    case SVL_TYPE_OPTION:
        a = svl_option_item(type, a);
        b = svl_option_item(type, b);
        return a && b ? same_value(same_unknown, type->fields->type, a, b, depth + 1) : a == b;
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
        return same_list(same_unknown, type, svl_array_load(a), svl_array_load(b), depth);
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
        return same_members(same_unknown, type, a, b, depth) &&
               same_unknown(svl_unknown_of(type, a), svl_unknown_of(type, b));
    }
    return memcmp(a, b, type->size) == 0;
}

bool svl_value_equal(const svl_type *type, const void *a, const void *b)
{
    return same_value(svl_unknown_equal, type, a, b, 0);
}

static bool is_same_pointer(const svl_unknown *a, const svl_unknown *b)
{
    return a == b;
}

bool svl_same_known(const svl_type *type, const void *a, const void *b)
{
    return same_value(is_same_pointer, type, a, b, 0);
}
