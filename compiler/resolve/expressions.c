/* Reads characters, strings and bytes from their text, and applies the operators. */
#include "resolve/expressions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "resolve/engine.h"
#include "resolve/evaluate.h"
#include "resolve/mismatch.h"
#include "resolve/numbers.h"
#include "resolve/values.h"
#include "support/bounds.h"

static const struct value *refuse(struct resolver *resolver, struct location where,
                                  const char *message, const char *help)
{
    report_error(resolver->report, where, "%s", message)->help = help;
    return NULL;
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
    if (value->engine_text)
        return refuse_engine_value(resolver, value, node->location);
    if (value->kind == SVL_TYPE_INT)
        text_format(out, "%" PRId64, value->integer);
    else if (value->kind == SVL_TYPE_UINT64)
        text_format(out, "%" PRIu64, (uint64_t)value->integer);
    else if (value->kind == SVL_TYPE_CHAR)
        text_add_char(out, (char)value->integer);
    else if (value->kind == SVL_TYPE_CHAR32)
        add_utf8(out, (uint32_t)value->integer);
    else if (value->kind != SVL_TYPE_STRING)
        return refuse(resolver, node->location, "cannot compute how this is shown in a string",
                      "write the text itself; only ints, characters and strings are filled in");
    else if (!resolver_spend(resolver, value->count, node->location))
        return false;
    else if (out->size <= MAX_INITIAL_BYTES)
        text_add_bytes(out, value->bytes, value->count);
    return true;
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

/* Unlike an array's, each line may have several items, as the lines of a hex dump do. */
const struct value *evaluate_bytes(struct resolver *resolver, const struct syntax_node *node)
{
    struct text bytes = text_new(resolver->pool);
    bool is_whole = true;
    for (const struct syntax_node *row = node->last->first; row; row = row->next) {
        for (const struct syntax_node *item = row->first; item; item = item->next) {
            const struct value *byte = evaluate(resolver, item, scalar_type(SVL_TYPE_UINT8));
            if (byte && byte->engine_text)
                byte = refuse_engine_value(resolver, byte, item->location);
            is_whole &= byte != NULL;
            if (byte)
                text_add_char(&bytes, (char)byte->integer);
        }
    }
    const struct value value = {.kind = SVL_TYPE_BYTES, .bytes = bytes.data, .count = bytes.size};
    return is_whole ? value_new(resolver, value, node->location) : NULL;
}

/* ---- Arithmetic, and the joining of strings, bytes and arrays ---- */

static const struct value *refuse_overflow(struct resolver *resolver,
                                           const struct syntax_node *node)
{
    return refuse(resolver, node->location, "the result does not fit in an int", INT_RANGE_HELP);
}

static const struct value *refuse_large_operand(struct resolver *resolver,
                                                const struct syntax_node *node)
{
    return refuse(resolver, node->location, "this operand does not fit in an int",
                  "arithmetic is done in ints, so write a larger uint64 as one literal");
}

static const struct value *refuse_operand(struct resolver *resolver, const struct syntax_node *node,
                                          const struct type *wanted, char sign)
{
    report_error(resolver->report, node->location, "`%c` does not work on `%s`", sign,
                 node_excerpt(resolver->pool, node))
        ->help = literal_help(resolver, wanted);
    return NULL;
}

const struct value *evaluate_signed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted)
{
    size_t minuses = 0;
    /* An int literal takes the minus before it, so that the least int can be written. */
    bool takes_last_minus = false;
    for (const struct syntax_node *prefix = node->first; prefix != node->last;
         prefix = prefix->next) {
        if (prefix->kind != NODE_MINUS && prefix->kind != NODE_PLUS)
            return refuse_mismatch(resolver, node, wanted, NULL);
        takes_last_minus = prefix->kind == NODE_MINUS && node->last->kind == NODE_INT;
        minuses += prefix->kind == NODE_MINUS;
    }
    minuses -= takes_last_minus;
    const struct value *const operand = takes_last_minus
                                            ? evaluate_int(resolver, node->last, true, wanted)
                                            : evaluate_operand(resolver, node->last, wanted);
    if (operand && operand->kind == SVL_TYPE_UINT64 && !operand->engine_text)
        return minuses == 0 ? operand : refuse_large_operand(resolver, node->last);
    if (operand && !is_number(operand))
        return refuse_operand(resolver, node->last, wanted, minuses > 0 ? '-' : '+');
    if (!operand || minuses % 2 == 0)
        return operand;
    if (operand->engine_text)
        return engine_apply(resolver, NULL, '-', operand, node->location);
    struct value result = *operand;
    if (result.kind == SVL_TYPE_FLOAT)
        result.real = -result.real;
    else if (__builtin_sub_overflow(0, operand->integer, &result.integer))
        return refuse_overflow(resolver, node);
    return value_new(resolver, result, node->location);
}

static double real_of(const struct value *value)
{
    return value->kind == SVL_TYPE_INT ? (double)value->integer : value->real;
}

/* Applies one operator of a chain. `operand` holds that operator, and `right` is its value. */
static const struct value *apply(struct resolver *resolver, const struct syntax_node *chain,
                                 const struct value *left, const struct syntax_node *operand,
                                 const struct value *right)
{
    const char sign = operand->sign;
    if (is_engine_operand(left) || is_engine_operand(right))
        return engine_apply(resolver, left, sign, right, chain->location);
    if (left->kind != right->kind && sign != '*') {
        report_error(resolver->report, chain->location, "`%c` does not mix an int and a float",
                     sign)
            ->help = "write each number as a float, like `2.0`";
        return NULL;
    }
    struct value result = {.kind = left->kind == right->kind ? left->kind : SVL_TYPE_FLOAT};
    if (result.kind == SVL_TYPE_FLOAT) {
        const double a = real_of(left);
        const double b = real_of(right);
        result.real = sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b : a / b;
    } else if (sign == '/') {
        return refuse(resolver, chain->location, "dividing ints gives a fraction, not an int",
                      "write the result, or divide floats, like `1.0 / 2.0`");
    } else if (sign == '+' ? __builtin_add_overflow(left->integer, right->integer, &result.integer)
               : sign == '-'
                   ? __builtin_sub_overflow(left->integer, right->integer, &result.integer)
                   : __builtin_mul_overflow(left->integer, right->integer, &result.integer)) {
        return refuse_overflow(resolver, chain);
    }
    return value_new(resolver, result, chain->location);
}

static const struct value *calculate(struct resolver *resolver, const struct syntax_node *chain,
                                     const struct type *wanted, const struct value **operands)
{
    const struct value *result = operands[0];
    const struct syntax_node *node = chain->first;
    for (size_t i = 0; result && node; i++, node = node->next) {
        if (operands[i]->kind == SVL_TYPE_UINT64 && !operands[i]->engine_text)
            return refuse_large_operand(resolver, node);
        if (!is_number(operands[i]) && !is_engine_operand(operands[i]))
            return refuse_operand(resolver, node, wanted,
                                  (i == 0 && node->next ? node->next : node)->sign);
        if (i > 0)
            result = apply(resolver, chain, result, node, operands[i]);
    }
    return result;
}

static const struct value *join(struct resolver *resolver, const struct syntax_node *chain,
                                const struct type *wanted, const struct value **operands)
{
    struct value result = {.kind = operands[0]->kind};
    const bool is_string = svl_is_string(result.kind);
    const size_t item_size = is_string ? 1 : sizeof *result.items;
    const struct syntax_node *node = chain->first;
    for (size_t i = 0; node; i++, node = node->next) {
        const struct value *const part = operands[i];
        if (i > 0 && node->sign != '+')
            return refuse_operand(resolver, node, wanted, node->sign);
        if (part->engine_text)
            return refuse_engine_value(resolver, part, node->location);
        if (part->kind != result.kind)
            return refuse_mismatch(resolver, node, is_string ? scalar_type(result.kind) : wanted,
                                   scalar_type(part->kind));
        if (!resolver_spend(resolver, part->count * item_size, chain->location))
            return NULL;
        result.count += part->count;
    }
    void *const joined = pool_allocate(resolver->pool, result.count + 1, item_size);
    char *end = joined;
    for (size_t i = 0; i < chain->count; i++) {
        const struct value *const part = operands[i];
        if (part->count > 0)
            memcpy(end, is_string ? (const void *)part->bytes : (const void *)part->items,
                   part->count * item_size);
        end += part->count * item_size;
    }
    if (is_string)
        result.bytes = joined;
    else
        result.items = joined;
    return value_new(resolver, result, chain->location);
}

const struct value *evaluate_chain(struct resolver *resolver, const struct syntax_node *node,
                                   const struct type *wanted)
{
    const struct value **const operands =
        pool_allocate(resolver->pool, node->count, sizeof *operands);
    size_t count = 0;
    for (const struct syntax_node *operand = node->first; operand; operand = operand->next) {
        const struct value *const value = evaluate_operand(resolver, operand, wanted);
        if (value)
            operands[count++] = value;
    }
    if (count < node->count)
        return NULL;
    if (svl_is_string(operands[0]->kind) || operands[0]->kind == SVL_TYPE_ARRAY)
        return join(resolver, node, wanted, operands);
    return calculate(resolver, node, wanted, operands);
}
