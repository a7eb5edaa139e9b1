/* Makes, compares and hashes unknown fields. */
#include "core/record/unknown.h"

#include "core/base/cold.h"
#include "core/base/error.h"
#include "core/base/hash.h"

svl_unknown *svl_unknown_new(const svl_unknown *model, const void *bytes, svl_arena *arena)
{
    svl_unknown *const made = (svl_unknown *)svl_arena_allocate(arena, sizeof *made + model->size);
    if (!made)
        return NULL;
    *made = *model;
    made->next = NULL;
    memcpy(made + 1, bytes, model->size);
    return made;
}

/* Takes itself away, which tells that it was called. */
static svl_status note_number(svl_skipping *skipping, const svl_cursor *cursor,
                              const svl_type *type)
{
    (void)cursor, (void)type;
    skipping->visit = NULL;
    return SVL_OK;
}

svl_status svl_unknown_keep(svl_cursor *cursor, const svl_type *shape, uint32_t index, void **end,
                            uint32_t depth, svl_arena *arena)
{
    const uint8_t *const start = cursor->at;
    svl_skipping skipping = {note_number, depth};
    const svl_status status = svl_cursor_skip(cursor, shape->fields[index].type, depth, &skipping);
    if (status != SVL_OK)
        return status;
    const svl_unknown model = {NULL,
                               cursor->layout,
                               svl_line_of(shape)->index,
                               index,
                               (uint32_t)(cursor->at - start),
                               (uint16_t)(skipping.deepest - depth),
                               !skipping.visit};
    svl_unknown *const kept = svl_unknown_new(&model, start, arena);
    if (!kept)
        return svl_error_no_memory(cursor->error);
    memcpy(*end, &kept, sizeof kept);
    *end = &kept->next;
    return SVL_OK;
}

static bool same_declaration(const svl_field *a, const svl_field *b)
{
    return (!a->name || strcmp(a->name, b->name) == 0) && svl_type_matches(a->type, b->type);
}

/* Reads an enum's value as its hash, since two layouts may number the values differently. */
static uint32_t enum_identity(svl_cursor *cursor, const svl_type *type)
{
    uint32_t number = SVL_ENUM_HASHED;
    svl_cursor_enum(cursor, type, &number);
    return number < type->count ? type->fields[number].offset : number;
}

static uint64_t number_identity(svl_cursor *cursor, const svl_type *type)
{
    uint64_t bits = 0;
    uint32_t narrow = 0;
    if (svl_value_kind(type) == SVL_TYPE_FLOAT32) {
        svl_cursor_number(cursor, &narrow, sizeof narrow);
        return svl_float32_identity(narrow);
    }
    svl_cursor_number(cursor, &bits, svl_kinds[svl_value_kind(type)].width);
    return type->kind == SVL_TYPE_FLOAT ? svl_float_identity(bits) : bits;
}

static bool is_fixed_value(const svl_type *type)
{
    return svl_kind_is(svl_value_kind(type), SVL_CATEGORY_FIXED);
}

/* Compares two values whose types match. Both were checked when they were loaded. */
SVL_COLD static bool same_stored(svl_cursor *a, const svl_type *a_type, svl_cursor *b,
                                 const svl_type *b_type)
{
    svl_string a_string;
    svl_string b_string;
    if (a_type->kind == SVL_TYPE_STRING)
        return svl_cursor_string(a, &a_string) && svl_cursor_string(b, &b_string) &&
               svl_string_equal(a_string, b_string);
    if (a_type->kind == SVL_TYPE_ENUM)
        return enum_identity(a, a_type) == enum_identity(b, b_type);
    if (is_fixed_value(a_type))
        return number_identity(a, a_type) == number_identity(b, b_type);

    uint32_t count;
    uint32_t b_count;
    if (!svl_cursor_open(a, &a_type, &count) || !svl_cursor_open(b, &b_type, &b_count) ||
        count != b_count || a_type->count != b_type->count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < a_type->count; j++) {
            const svl_field *const a_field = &a_type->fields[j];
            const svl_field *const b_field = &b_type->fields[j];
            if ((a_type->name && !same_declaration(a_field, b_field)) ||
                !same_stored(a, a_field->type, b, b_field->type))
                return false;
        }
    }
    return true;
}

bool svl_unknown_equal(const svl_unknown *a, const svl_unknown *b)
{
    for (; a && b; a = a->next, b = b->next) {
        const svl_field *const a_field = svl_unknown_field(a);
        const svl_field *const b_field = svl_unknown_field(b);
        svl_cursor a_cursor = svl_unknown_cursor(a, NULL);
        svl_cursor b_cursor = svl_unknown_cursor(b, NULL);
        if (!same_declaration(a_field, b_field) ||
            !same_stored(&a_cursor, a_field->type, &b_cursor, b_field->type))
            return false;
    }
    return !a && !b;
}

SVL_COLD static uint64_t hash_stored(svl_cursor *cursor, const svl_type *type, uint64_t hash)
{
    svl_string string = {NULL, 0};
    uint32_t count = 0;
    if (type->kind == SVL_TYPE_STRING) {
        svl_cursor_string(cursor, &string);
        return svl_hash_bytes(hash, string.data, string.size);
    }
    if (type->kind == SVL_TYPE_ENUM)
        return svl_hash_word(hash, enum_identity(cursor, type));
    if (is_fixed_value(type))
        return svl_hash_word(hash, number_identity(cursor, type));
    svl_cursor_open(cursor, &type, &count);
    /* A class in a key is a union, whose first field names the variant. */
    hash = type->kind == SVL_TYPE_CLASS && type->count > 0
               ? svl_hash_bytes(hash, type->fields->name, strlen(type->fields->name))
               : svl_hash_word(hash, count);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < type->count; j++)
            hash = hash_stored(cursor, type->fields[j].type, hash);
    return hash;
}

SVL_COLD uint64_t svl_unknown_hash(const svl_unknown *unknown, uint64_t hash)
{
    const svl_field *const field = svl_unknown_field(unknown);
    svl_cursor cursor = svl_unknown_cursor(unknown, NULL);
    return hash_stored(&cursor, field->type,
                       svl_hash_bytes(hash, field->name, strlen(field->name)));
}
