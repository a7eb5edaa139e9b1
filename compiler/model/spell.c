/* Types and values as one line of Verse. */
#include "model/spell.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "model/ranges.h"
#include "support/text.h"
#include "json/numbers.h"

struct speller {
    struct text text;
    bool is_exact;
};

static void add_name(struct speller *out, const char *name)
{
    const char *const slash = strrchr(name, '/');
    const bool needs_path = slash && (out->is_exact || strcmp(name, "/Verse.org/vector3") == 0);
    for (size_t i = 0; needs_path && i < builtin_module_count; i++) {
        const struct builtin_module *const module = &builtin_modules[i];
        if (strncmp(name, module->prefix, strlen(module->prefix)) == 0 &&
            strstr(module->text, pool_format(out->text.pool, "\n%s :=", slash + 1)))
            text_format(&out->text, "(%s:)", module->path);
    }
    text_add(&out->text, slash ? slash + 1 : name);
}

static void add_scalar_name(struct speller *out, svl_type_kind kind)
{
    text_add(&out->text, svl_is_sized(kind) && out->is_exact ? "(" SAVELORE_MODULE ":)" : "");
    text_add(&out->text, svl_kinds[kind].spelling);
}

const char *bound_spell(struct pool *pool, const struct type *type, struct bound bound)
{
    return type_is_integer(type) ? pool_format(pool, "%" PRId64, bound.integer)
                                 : float_spell(pool, bound.real);
}

static void add_refinement(struct speller *out, const struct type *type)
{
    struct pool *const pool = out->text.pool;
    text_format(&out->text, "type{_X:%s where ", svl_kinds[type->scalar].spelling);
    if (type->least.is_set)
        text_format(&out->text, "%s %s _X%s", bound_spell(pool, type, type->least),
                    type->least.is_exclusive ? "<" : "<=", type->most.is_set ? ", " : "");
    if (type->most.is_set)
        text_format(&out->text, "_X %s %s",
                    type->most.is_exclusive ? "<" : "<=", bound_spell(pool, type, type->most));
    text_add(&out->text, "}");
}

static void add_type(struct speller *out, const struct type *type)
{
    static const char *const openings[] = {
        [TYPE_NAMED] = "", [TYPE_OPTION] = "?",     [TYPE_ARRAY] = "[]",
        [TYPE_MAP] = "[",  [TYPE_TUPLE] = "tuple(",
    };
    if (type_is_refined(type))
        add_refinement(out, type);
    else if (type->form == TYPE_SCALAR)
        add_scalar_name(out, type->scalar);
    else if (type->is_void)
        text_add(&out->text, out->is_exact ? "(/Verse.org/Verse:)void" : "void");
    else
        text_add(&out->text, openings[type->form]);
    if (type->form == TYPE_NAMED)
        add_name(out, type->name);
    for (size_t i = 0; i < type->part_count; i++) {
        text_add(&out->text, i == 0 ? "" : type->form == TYPE_MAP ? "]" : ", ");
        add_type(out, type->parts[i]);
    }
    text_add(&out->text, type->form == TYPE_TUPLE && !type->is_void ? ")" : "");
}

const char *float_spell(struct pool *pool, double real)
{
    if (!isfinite(real))
        return isnan(real) ? "NaN" : real < 0 ? "-Inf" : "Inf";
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    char digits[SVL_NUMBER_TEXT];
    int point;
    const int count = svl_float_digits(bits, digits, &point);
    if (point >= -4 && point <= 15) /* Without an exponent, Verse and JSON look alike. */
        return pool_copy(pool, digits, svl_float_spell(bits, digits));
    const char *const sign = real < 0 ? "-" : "";
    /* For 46 powers of two, such as 2^-24, the 16 digits that read back are not the nearest 16.
     * Released locks spell those floats with 17 digits. */
    if (count == 16 && strtod(pool_format(pool, "%.15e", real), NULL) != real)
        return pool_format(pool, "%s%.18se%d", sign, pool_format(pool, "%.16e", fabs(real)),
                           point - 1);
    return pool_format(pool, "%s%c.%.*s%se%d", sign, digits[0], count - 1, digits + 1,
                       count == 1 ? "0" : "", point - 1);
}

const char *float32_spell(struct pool *pool, double real)
{
    if (!isfinite(real))
        return float_spell(pool, real);
    uint64_t bits;
    char digits[SVL_NUMBER_TEXT];
    memcpy(&bits, &real, sizeof bits);
    digits[svl_float32_spell(bits, digits)] = '\0';
    /* The float that is nearest to so few digits is spelled with just those. */
    return float_spell(pool, strtod(digits, NULL));
}

/* False for a character that an editor would hide, break a line at, or reverse text after. */
static bool is_visible(uint32_t code)
{
    return (code >= 0x20 && code < 0x7F) ||
           (code > 0xA0 && code != 0xAD && !(code >= 0x2000 && code <= 0x200F) &&
            !(code >= 0x2028 && code <= 0x202F) && !(code >= 0x205F && code <= 0x206F) &&
            code != 0xFEFF && (code & 0xFFFE) != 0xFFFE);
}

static void add_string(struct speller *out, const char *bytes, size_t size)
{
    static const char plain[] = "\t\n\r\"\\{}";
    static const char escaped[] = "tnr\"\\{}";
    text_add(&out->text, "\"");
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        size_t length = svl_utf8_decode(bytes + at, size - at, &code);
        const char *const special = memchr(plain, bytes[at], sizeof plain - 1);
        if (special) {
            text_format(&out->text, "\\%c", escaped[special - plain]);
        } else if (code == '#' &&
                   ((at > 0 && bytes[at - 1] == '<') || (at + 1 < size && bytes[at + 1] == '>'))) {
            text_add(&out->text, "\\#");
        } else if (length > 0 && is_visible(code)) {
            text_add_bytes(&out->text, bytes + at, length);
        } else {
            text_format(&out->text, "{0o%02X}", (unsigned)(uint8_t)bytes[at]);
            length = 1;
        }
        at += length;
    }
    text_add(&out->text, "\"");
}

static void add_value(struct speller *out, const struct value *value);

static void add_items(struct speller *out, const char *opening, const struct value *value)
{
    text_add(&out->text, opening);
    for (size_t i = 0; i < value->count; i++) {
        text_add(&out->text, i == 0                                      ? ""
                             : value->kind == SVL_TYPE_MAP && i % 2 == 1 ? " => "
                                                                         : ", ");
        if (svl_is_object(value->kind))
            text_format(&out->text, "%s := ", value->field_names[i]);
        add_value(out, value->items[i]);
    }
    text_add(&out->text, value->kind == SVL_TYPE_TUPLE ? ")" : "}");
}

static void add_bytes(struct speller *out, const struct value *value)
{
    add_scalar_name(out, SVL_TYPE_BYTES);
    text_add(&out->text, "{");
    for (size_t i = 0; i < value->count; i++)
        text_format(&out->text, "%s%u", i > 0 ? ", " : "", (unsigned)(uint8_t)value->bytes[i]);
    text_add(&out->text, "}");
}

/* A tuple's own parentheses do for those of the variant, unless it has just one member. */
static void add_variant(struct speller *out, const struct value *value)
{
    const struct value *const payload = value->items[0];
    const bool is_list =
        payload->kind == SVL_TYPE_TUPLE && payload->count != 1 && !payload->engine_text;
    add_name(out, value->type_name);
    text_format(&out->text, ".%s%s", value->name, is_list ? "" : "(");
    add_value(out, payload);
    text_add(&out->text, is_list ? "" : ")");
}

static void add_char(struct speller *out, unsigned code)
{
    if (code < 0x80 && is_visible(code) && code != '\'' && code != '\\')
        text_format(&out->text, "'%c'", (int)code);
    else
        text_format(&out->text, "0o%02X", code);
}

/* A lock quotes the text, so that it reads back without the digests or knowledge of the engine. */
static void add_engine_text(struct speller *out, const char *text)
{
    if (!out->is_exact) {
        text_add(&out->text, text);
        return;
    }
    text_add(&out->text, "external{");
    add_string(out, text, strlen(text));
    text_add(&out->text, "}");
}

/* The evaluator has to read back whatever this writes: see evaluate in resolve/evaluate.c. */
static void add_value(struct speller *out, const struct value *value)
{
    if (value->engine_text) {
        add_engine_text(out, value->engine_text);
        return;
    }
    switch (value->kind) {
    case SVL_TYPE_INT:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
        text_format(&out->text, "%" PRId64, value->integer);
        break;
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
        text_format(&out->text, "%" PRIu64, (uint64_t)value->integer);
        break;
    case SVL_TYPE_FLOAT32:
        text_add(&out->text, float32_spell(out->text.pool, value->real));
        break;
    case SVL_TYPE_FLOAT:
        text_add(&out->text, float_spell(out->text.pool, value->real));
        break;
    case SVL_TYPE_LOGIC:
        text_add(&out->text, value->integer ? "true" : "false");
        break;
    case SVL_TYPE_CHAR:
        add_char(out, (unsigned)value->integer);
        break;
    case SVL_TYPE_CHAR32:
        text_format(&out->text, "0u%04X", (unsigned)value->integer);
        break;
    case SVL_TYPE_STRING:
        add_string(out, value->bytes, value->count);
        break;
    case SVL_TYPE_BYTES:
        add_bytes(out, value);
        break;
    case SVL_TYPE_UNION:
        add_variant(out, value);
        break;
    case SVL_TYPE_ENUM:
        add_name(out, value->type_name);
        text_format(&out->text, ".%s", value->name);
        break;
    case SVL_TYPE_OPTION:
        if (value->count == 0)
            text_add(&out->text, "false");
        else
            add_items(out, "option{", value);
        break;
    case SVL_TYPE_ARRAY:
        add_items(out, "array{", value);
        break;
    case SVL_TYPE_MAP:
        add_items(out, "map{", value);
        break;
    case SVL_TYPE_TUPLE:
        add_items(out, "(", value);
        break;
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
        add_name(out, value->type_name);
        add_items(out, "{", value);
        break;
    }
}

const char *type_spell(struct pool *pool, const struct type *type)
{
    struct speller out = {text_new(pool), true};
    add_type(&out, type);
    return out.text.data;
}

const char *value_spell(struct pool *pool, const struct value *value)
{
    struct speller out = {text_new(pool), true};
    add_value(&out, value);
    return out.text.data;
}

const char *type_show(struct pool *pool, const struct type *type)
{
    struct speller out = {text_new(pool), false};
    add_type(&out, type);
    return out.text.data;
}

const char *value_show(struct pool *pool, const struct value *value)
{
    struct speller out = {text_new(pool), false};
    add_value(&out, value);
    return out.text.data;
}

const char *name_show(struct pool *pool, const char *name)
{
    struct speller out = {text_new(pool), false};
    add_name(&out, name);
    return out.text.data;
}
