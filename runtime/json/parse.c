/* Jansson does the parsing, and this file makes up for what it lacks. Jansson takes no byte-order
 * mark, refuses or changes two forms of float that JavaScript and jq write, and gives no path with
 * an error. */
#include "json/parse.h"

#include <errno.h>
#include <stdio.h>

#include "core/base/error.h"
#include "core/base/json_start.h"
#include "core/base/utf8.h"
#include "os/inline/c_locale.h"
#include "json/print.h"

enum {
    LONGEST_KEY_SHOWN = 60
};

bool svl_json_recognize(const void *data, size_t size)
{
    return svl_json_start_of(data, size) != SVL_START_NOT_JSON;
}

/* The offset of the quote that closes the one at `at`, or `size` if there is none. */
static size_t closing_quote(const char *text, size_t size, size_t at)
{
    for (at++; at < size && text[at] != '"'; at++)
        at += text[at] == '\\';
    return at < size ? at : size;
}

static bool is_in_number(char byte)
{
    return (byte >= '0' && byte <= '9') || byte == '-' || byte == '+' || byte == '.' ||
           byte == 'e' || byte == 'E';
}

/* Whether a number is written as an integer, but only a float can hold it: -0, or 1e20 in full. */
static bool needs_exponent(const char *number, size_t size)
{
    const bool is_negative = number[0] == '-';
    const char *const digits = number + is_negative;
    const size_t count = size - is_negative;
    if (count < 19)
        return is_negative && count == 1 && digits[0] == '0';
    for (size_t i = 0; i < count; i++)
        if (digits[i] < '0' || digits[i] > '9')
            return false;
    return count > 19 ||
           memcmp(digits, is_negative ? "9223372036854775808" : "9223372036854775807", 19) > 0;
}

/* Copies the text with "e0" after each number that needs it, so that jansson reads a float. Leaves
 * `copy` empty if no number does. Returns false for lack of memory. */
static bool add_exponents(const char *text, size_t size, svl_buffer *copy)
{
    size_t copied = 0;
    for (size_t at = 0; at < size;) {
        const size_t start = at;
        while (at < size && is_in_number(text[at]))
            at++;
        if (at == start) {
            at = (text[at] == '"' ? closing_quote(text, size, at) : at) + 1;
        } else if (needs_exponent(text + start, at - start)) {
            if (svl_buffer_append(copy, text + copied, at - copied) != SVL_OK ||
                svl_buffer_append(copy, "e0", 2) != SVL_OK)
                return false;
            copied = at;
        }
    }
    return copied == 0 || svl_buffer_append(copy, text + copied, size - copied) == SVL_OK;
}

/* An object or array that is open where parsing stopped. */
typedef struct open_value {
    bool is_object;
    size_t index;
    const char *key; /* NULL between members */
    size_t key_size;
} open_value;

static bool has_key(const open_value *value, const char *key)
{
    return value->key && value->key_size == strlen(key) &&
           memcmp(value->key, key, value->key_size) == 0;
}

static void spell_path(const open_value *values, size_t depth, svl_error *error)
{
    size_t size = 0;
    for (const open_value *value = values; value < values + depth; value++) {
        char step[LONGEST_KEY_SHOWN + 8] = "";
        const bool is_shown = value->key && value->key_size <= LONGEST_KEY_SHOWN &&
                              svl_is_utf8(value->key, value->key_size);
        if (!value->is_object)
            snprintf(step, sizeof step, "[%lu]", (unsigned long)value->index);
        else if (value->key)
            snprintf(step, sizeof step, "%s%.*s", size > 0 ? "." : "",
                     is_shown ? (int)value->key_size : 1, is_shown ? value->key : "?");
        const bool fits = size + strlen(step) + sizeof "..." <= sizeof error->path;
        size += (size_t)snprintf(error->path + size, sizeof error->path - size, "%s",
                                 fits ? step : "...");
        if (!fits)
            return;
    }
}

/* Gives the error the path at which the text ends. A document's paths start inside "value". */
static void find_path(const char *text, size_t size, svl_error *error)
{
    if (!error)
        return;
    open_value values[sizeof error->path / 2]; /* no path has room for more steps */
    const size_t most = sizeof values / sizeof *values;
    size_t depth = 0;
    bool is_document = false;
    for (size_t at = 0; at < size; at++) {
        open_value *const inner = depth > 0 && depth <= most ? &values[depth - 1] : NULL;
        if (text[at] == '{' || text[at] == '[') {
            const open_value fresh = {text[at] == '{', 0, NULL, 0};
            if (depth++ < most)
                values[depth - 1] = fresh;
        } else if (text[at] == '}' || text[at] == ']') {
            depth -= depth > 0;
        } else if (text[at] == ',' && inner) {
            inner->index++;
            inner->key = NULL;
        } else if (text[at] == '"') {
            const size_t start = at + 1;
            at = closing_quote(text, size, at);
            if (inner && !inner->key && at < size) {
                inner->key = text + start;
                inner->key_size = at - start;
                is_document |= depth == 1 && has_key(inner, "$savelore");
            }
        }
    }
    const bool is_in_value = is_document && depth > 0 && has_key(values, "value");
    spell_path(values + is_in_value, (depth < most ? depth : most) - is_in_value, error);
}

/* A hint on something that people type and JSON does not allow, or "". `stop` is just past the
 * token that jansson refused. */
static const char *hint_for_mistake(const char *text, size_t stop)
{
    if (stop >= 3 &&
        (memcmp(text + stop - 3, "NaN", 3) == 0 || memcmp(text + stop - 3, "ity", 3) == 0))
        return "; write NaN and Infinity in quotes";
    const char last = (char)(stop > 0 ? text[--stop] : ' ');
    while (stop > 0 && svl_is_json_space(text[stop - 1]))
        stop--;
    if ((last == '}' || last == ']') && stop > 0 && text[stop - 1] == ',')
        return "; JSON allows no comma after the last member";
    if (last == '/' || last == '#')
        return "; JSON has no comments";
    return last == '\'' ? "; JSON has only double quotes" : "";
}

static svl_status explain_syntax(const char *text, size_t size, const json_error_t *fault,
                                 svl_error *error)
{
    const size_t stop = (size_t)fault->position < size ? (size_t)fault->position : size;
    const enum json_error_code code = json_error_code(fault);
    svl_status status = SVL_DAMAGED;
    const char *cause = fault->text;
    const char *hint = "";
    if (code == json_error_premature_end_of_input) {
        status = SVL_TRUNCATED;
        cause = "the text is truncated";
    } else if (code == json_error_stack_overflow) {
        status = SVL_TOO_DEEP;
        cause = "the depth is past the limit of nested levels";
    } else if (code == json_error_duplicate_key) {
        cause = "this key is repeated";
    } else if (code == json_error_invalid_utf8) {
        hint = "; save the file as UTF-8";
    } else if (!svl_json_recognize(text, size) && text[svl_json_first_token(text, size)] != '/') {
        return svl_error_set(error, SVL_NOT_A_RECORD, "this is neither a Savelore record nor JSON");
    } else {
        hint = hint_for_mistake(text, stop);
    }
    svl_error_set(error, status, "the JSON is not valid at line %d, column %d: %s%s", fault->line,
                  fault->column, cause, hint);
    /* A closing bracket that was refused has closed nothing. */
    const bool is_stray = status == SVL_DAMAGED && stop > 0 && strchr("]}", text[stop - 1]);
    find_path(text, stop - is_stray, error);
    return status;
}

/* Refuses the text that jansson would misread, or would refuse with a poor message. */
static svl_status refuse_other_files(const char *text, size_t size, svl_error *error)
{
    if (size > SVL_MAX_JSON_BYTES)
        return svl_json_too_large(error);
    if (svl_is_utf16_json(text, size))
        return svl_error_set(error, SVL_NOT_A_RECORD, "this file is UTF-16: save it as UTF-8");
    if (svl_json_first_token(text, size) == size)
        return svl_error_set(error, SVL_NOT_A_RECORD, "this is not a save: it is empty");
    /* Jansson overlooks a zero byte after a number. */
    const char *const zero = (const char *)memchr(text, '\0', size);
    if (!zero)
        return SVL_OK;
    if (!svl_json_recognize(text, size))
        return svl_error_set(error, SVL_NOT_A_RECORD, "this is neither a Savelore record nor JSON");
    svl_error_set(error, SVL_DAMAGED, "the JSON is damaged: its byte %lu is zero",
                  (unsigned long)(zero - text));
    find_path(text, (size_t)(zero - text), error);
    return SVL_DAMAGED;
}

/* Jansson hands strtod the locale's decimal point as one byte, and aborts if it is longer, so it
 * parses in the C locale. A failure that leaves `fault` with no text is a lack of memory. */
static json_t *load_tree(const char *text, size_t size, json_error_t *fault)
{
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_ALLOW_NUL;
    svl_locale locale;
    if (!svl_c_locale_enter(&locale))
        return NULL;
    errno = 0;
    json_t *const tree = json_loadb(text, size, flags, fault);
    /* When malloc fails, jansson gives no message, or calls a sound token invalid. */
    if (errno == ENOMEM)
        fault->text[0] = '\0';
    svl_c_locale_leave(locale);
    return tree;
}

static bool may_have_negative_zero(const char *text, size_t size)
{
    const char *const end = text + size;
    for (const char *at = text; (at = (const char *)memchr(at, '-', (size_t)(end - at))) != NULL;)
        if (++at < end && at[0] == '0' && (at + 1 == end || !is_in_number(at[1])))
            return true;
    return false;
}

/* The fast path, which parses nearly all sound text and returns NULL for the rest. Jansson is slow
 * over spaces, and a quarter of a save is indentation. That is safe to drop, since no string holds
 * a line break. */
static json_t *load_unindented(const char *text, size_t size, svl_buffer *copy)
{
    json_error_t ignored;
    if (may_have_negative_zero(text, size) || svl_buffer_append(copy, text, size) != SVL_OK)
        return NULL;
    char *const unindented = (char *)copy->data;
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        const char *const end = (const char *)memchr(text + at, '\n', size - at);
        const size_t length = end ? (size_t)(end - text) + 1 - at : size - at;
        memcpy(unindented + kept, text + at, length);
        kept += length;
        for (at += length; at < size && text[at] == ' ';)
            at++;
    }
    return load_tree(unindented, kept, &ignored);
}

/* The slow path, which keeps the indentation so that an error can give its line and column. */
static svl_status load_or_explain(const char *text, size_t size, svl_buffer *copy, json_t **tree,
                                  svl_error *error)
{
    json_error_t fault;
    memset(&fault, 0, sizeof fault);
    copy->size = 0;
    if (add_exponents(text, size, copy)) {
        text = copy->size > 0 ? (const char *)copy->data : text;
        size = copy->size > 0 ? copy->size : size;
        *tree = load_tree(text, size, &fault);
    }
    if (*tree)
        return SVL_OK;
    return fault.text[0] == '\0' ? svl_error_no_memory(error)
                                 : explain_syntax(text, size, &fault, error);
}

svl_status svl_json_parse(const char *text, size_t size, json_t **tree,
                          const svl_allocator *allocator, svl_error *error)
{
    svl_status status = refuse_other_files(text, size, error);
    if (status != SVL_OK)
        return status;
    const size_t bom = svl_bom_size(text, size);
    svl_buffer copy = {NULL, 0, 0, *allocator};
    *tree = load_unindented(text + bom, size - bom, &copy);
    if (!*tree)
        status = load_or_explain(text + bom, size - bom, &copy, tree, error);
    svl_buffer_free(&copy);
    return status;
}
