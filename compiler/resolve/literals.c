/* Reads numbers, characters and strings from their text, and fills in the `{...}` in a string. */
#include "resolve/literals.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "resolve/evaluate.h"
#include "resolve/mismatch.h"
#include "resolve/values.h"
#include "support/bounds.h"

static const struct value *refuse(struct resolver *resolver, struct location where,
                                  const char *message, const char *help)
{
    report_error(resolver->report, where, "%s", message)->help = help;
    return NULL;
}

const struct value *evaluate_int(struct resolver *resolver, const struct syntax_node *node,
                                 bool is_negated)
{
    errno = 0;
    const uintmax_t magnitude = strtoumax(node->text, NULL, node->text[1] == 'x' ? 16 : 10);
    if (errno != 0 || magnitude > (uintmax_t)INT64_MAX + is_negated)
        return refuse(resolver, node->location, "this number does not fit in an int",
                      INT_RANGE_HELP);
    const int64_t integer =
        is_negated && magnitude > 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return value_new(resolver, (struct value){.kind = SVL_TYPE_INT, .integer = integer},
                     node->location);
}

const struct value *evaluate_float(struct resolver *resolver, const struct syntax_node *node)
{
    const double real = strtod(node->text, NULL);
    if (isinf(real))
        return refuse(resolver, node->location, "this number does not fit in a float",
                      "the largest is 1.7976931348623157e308; infinity is written `Inf`");
    return value_new(resolver, (struct value){.kind = SVL_TYPE_FLOAT, .real = real},
                     node->location);
}

/* Reads one character or escape at the start of `rest`. Returns its size, or 0 after an error. */
static size_t read_character(struct resolver *resolver, struct location rest, uint32_t *code)
{
    static const char escaped[] = "tnr\"'\\{}<>&#~";
    static const char meant[] = "\t\n\r\"'\\{}<>&#~";
    const char *const text = rest.source->text + rest.offset;
    struct location where = {rest.source, rest.offset, 1};
    if (text[0] != '\\') {
        const size_t size = svl_utf8_decode(text, rest.size, code);
        if (size == 0)
            refuse(resolver, where, "this byte is not UTF-8",
                   pool_format(resolver->pool,
                               "save the file as UTF-8; the byte itself is written `0o%02X`, in "
                               "a string between braces",
                               (unsigned)(uint8_t)text[0]));
        return size;
    }
    const char *const escape = rest.size > 1 ? memchr(escaped, text[1], sizeof escaped - 1) : NULL;
    if (!escape) {
        where.size = 2;
        refuse(resolver, where, "unknown escape",
               "write `\\\\` for a backslash, and a character by its number like `{0u00E9}`");
        return 0;
    }
    *code = (uint8_t)meant[escape - escaped];
    return 2;
}

const struct value *evaluate_character(struct resolver *resolver, const struct syntax_node *node)
{
    const struct location where = node->location;
    const char *const text = where.source->text + where.offset;
    uint32_t code = 0;
    if (text[0] == '\'') {
        const struct location inside = {where.source, where.offset + 1, where.size - 2};
        const size_t size = read_character(resolver, inside, &code);
        if (size != inside.size)
            return size == 0 ? NULL : refuse(resolver, where, "this is not one character", NULL);
    } else {
        code = (uint32_t)strtoul(text + 2, NULL, 16);
    }
    if (!svl_is_character(code))
        return refuse(resolver, where, "there is no character of this number",
                      "a char32 is from 0u0000 to 0uD7FF, or from 0uE000 to 0u10FFFF");
    const bool is_wide = text[0] == '\'' ? code >= 0x80 : text[1] == 'u';
    return value_new(
        resolver,
        (struct value){.kind = is_wide ? SVL_TYPE_CHAR32 : SVL_TYPE_CHAR, .integer = code}, where);
}

static void add_utf8(struct text *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text_add_char(out, (char)(leads[more] | code >> 6 * more));
    while (more-- > 0)
        text_add_char(out, (char)(0x80 | (code >> 6 * more & 0x3F)));
}

static bool add_text(struct resolver *resolver, struct text *out, struct location rest)
{
    for (size_t size; rest.size > 0; rest.offset += size, rest.size -= size) {
        uint32_t code = 0;
        if ((size = read_character(resolver, rest, &code)) == 0)
            return false;
        add_utf8(out, code);
    }
    return true;
}

static bool add_interpolated(struct resolver *resolver, struct text *out,
                             const struct syntax_node *block)
{
    const struct type *const string = scalar_type(SVL_TYPE_STRING);
    if (block->count == 0)
        return true;
    if (block->count > 1 || block->first->count > 1)
        return refuse_uncomputable(resolver, block, string, NULL);
    const struct syntax_node *const node = block->first->first;
    const struct value *const value = evaluate_operand(resolver, node, string);
    if (!value)
        return false;
    switch (value->kind) {
    case SVL_TYPE_INT:
        text_format(out, "%" PRId64, value->integer);
        return true;
    case SVL_TYPE_CHAR:
        text_add_char(out, (char)value->integer);
        return true;
    case SVL_TYPE_CHAR32:
        add_utf8(out, (uint32_t)value->integer);
        return true;
    case SVL_TYPE_STRING:
        if (!resolver_spend(resolver, value->count, node->location))
            return false;
        if (out->size <= MAX_INITIAL_BYTES)
            text_add_bytes(out, value->bytes, value->count);
        return true;
    case SVL_TYPE_FLOAT:
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_ENUM:
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
        break;
    }
    return refuse(resolver, node->location, "cannot compute how this is shown in a string",
                  "write the text itself; only ints, characters and strings are filled in");
}

const struct value *evaluate_string(struct resolver *resolver, const struct syntax_node *node)
{
    struct text out = text_new(resolver->pool);
    bool is_whole = true;
    for (const struct syntax_node *piece = node->first; piece; piece = piece->next)
        is_whole &= piece->kind == NODE_TEXT ? add_text(resolver, &out, piece->location)
                                             : add_interpolated(resolver, &out, piece);
    const struct value string = {.kind = SVL_TYPE_STRING, .bytes = out.data, .count = out.size};
    return is_whole ? value_new(resolver, string, node->location) : NULL;
}
