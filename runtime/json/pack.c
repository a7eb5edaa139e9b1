/* Walks the tree, and hands each value to the public writer. The writer says what kind it expects
 * next, and sees to the names, order and defaults of fields and to the paths in errors. */
#include "json/pack.h"

#include <savelore/internal/tables.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/utf8.h"
#include "json/base64.h"
#include "json/numbers.h"
#include "json/print.h"

typedef struct json_packer {
    svl_writer *writer;
    svl_buffer bytes; /* the layout's text, and later a string from an array or from base64 */
    svl_error *error;
} json_packer;

static svl_status pack_value(json_packer *packer, json_t *json);

/* The text of a string that has no NUL in it, or NULL. */
static const char *plain_text(const json_t *json)
{
    const char *const text = json_string_value(json);
    return text && strlen(text) == json_string_length(json) ? text : NULL;
}

/* Describes a value for a message, using `room`, which has SVL_NUMBER_TEXT bytes or more. */
static const char *describe_json(const json_t *json, char *room, size_t size)
{
    const double real = json_real_value(json);
    uint64_t bits;
    switch (json_typeof(json)) {
    case JSON_INTEGER:
        room[svl_int_spell(json_integer_value(json), room)] = '\0';
        return room;
    case JSON_REAL:
        memcpy(&bits, &real, sizeof bits);
        room[svl_float_spell(bits, room)] = '\0';
        return room;
    case JSON_STRING:
        return plain_text(json) && (size_t)snprintf(room, size, "\"%s\"", plain_text(json)) < size
                   ? room
                   : "this string";
    case JSON_ARRAY:
        snprintf(room, size, "an array of %lu", (unsigned long)json_array_size(json));
        return room;
    case JSON_OBJECT:
        return "an object";
    default:
        return json_is_null(json) ? "null" : json_is_true(json) ? "true" : "false";
    }
}

static svl_status refuse_json(const json_packer *packer, const char *wanted, const json_t *json)
{
    char room[64];
    svl_error_set(packer->error, SVL_MISMATCH, "expected %s, not %s", wanted,
                  describe_json(json, room, sizeof room));
    return svl_writer_locate(packer->writer, SVL_MISMATCH);
}

static bool is_integer_up_to(const json_t *json, uint32_t most)
{
    return json_is_integer(json) && json_integer_value(json) >= 0 &&
           json_integer_value(json) <= most;
}

/* Reads the digits of a uint64, as they would be printed. */
static bool parse_digits(const char *text, uint64_t *number)
{
    char digits[SVL_NUMBER_TEXT];
    *number = strtoull(text, NULL, 10);
    digits[svl_uint64_spell(*number, digits)] = '\0';
    return strcmp(digits, text) == 0;
}

static svl_status pack_digits(const json_packer *packer, const json_t *json)
{
    uint64_t number;
    if (plain_text(json) && parse_digits(plain_text(json), &number))
        return svl_write_uint64(packer->writer, number);
    return refuse_json(
        packer,
        "a uint64, whose range is 0 to 18446744073709551615; a large one is a string of digits",
        json);
}

/* Other programs write 5.0 or 1e3 for an int. From 2^53 on, such a float may have lost digits. */
static svl_status pack_int(const json_packer *packer, svl_next next, const json_t *json)
{
    const double real = json_real_value(json);
    const double magnitude = real < 0 ? -real : real;
    if (json_is_integer(json))
        return svl_write_int(packer->writer, json_integer_value(json));
    if (svl_json_is_uint64(next) && (json_is_string(json) || real >= 9007199254740992.0))
        return pack_digits(packer, json);
    if (next.type_name && magnitude >= 9007199254740992.0)
        return refuse_json(packer, "a number in the range of its type", json);
    if (magnitude >= 9223372036854775808.0)
        return refuse_json(
            packer, "an int, whose range is -9223372036854775808 to 9223372036854775807", json);
    if (magnitude >= 9007199254740992.0)
        return refuse_json(packer, "an int with all its digits", json);
    if (!json_is_real(json) || (double)(int64_t)real != real)
        return refuse_json(packer, "an int", json);
    return svl_write_int(packer->writer, (int64_t)real);
}

static svl_status pack_float(const json_packer *packer, const json_t *json)
{
    double real = json_number_value(json);
    uint64_t bits;
    if (!json_is_number(json)) {
        if (!plain_text(json) || !svl_float_named(plain_text(json), &bits))
            return refuse_json(packer, "a float: a number, \"Inf\", \"-Inf\" or \"NaN\"", json);
        memcpy(&real, &bits, sizeof real);
    }
    return svl_write_float(packer->writer, &real);
}

static svl_status pack_character(const json_packer *packer, bool is_wide, const json_t *json)
{
    const size_t size = json_string_length(json);
    uint32_t code = 0;
    if (is_integer_up_to(json, is_wide ? UINT32_MAX : UINT8_MAX))
        return svl_write_char(packer->writer, (uint32_t)json_integer_value(json));
    if (size > 0 && (is_wide || size == 1) &&
        svl_utf8_decode(json_string_value(json), size, &code) == size)
        return svl_write_char(packer->writer, code);
    return refuse_json(packer,
                       is_wide ? "a char32: one character or its number"
                               : "a char: one ASCII character or a number up to 255",
                       json);
}

static svl_status add_bytes(json_packer *packer, const void *data, size_t size)
{
    const svl_status status = svl_buffer_append(&packer->bytes, data, size);
    return status == SVL_OK ? SVL_OK : svl_error_no_memory(packer->error);
}

static svl_status pack_string(json_packer *packer, const json_t *json)
{
    if (json_is_string(json))
        return svl_write_string(packer->writer, json_string_value(json), json_string_length(json));
    if (!json_is_array(json))
        return refuse_json(packer, "a string", json);
    packer->bytes.size = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *const item = json_array_get(json, i);
        const uint8_t byte = (uint8_t)json_integer_value(item);
        if (!is_integer_up_to(item, UINT8_MAX))
            return refuse_json(packer, "a string, or its bytes as numbers up to 255", item);
        if (add_bytes(packer, &byte, 1) != SVL_OK)
            return SVL_NO_MEMORY;
    }
    return svl_write_string(packer->writer, packer->bytes.data, packer->bytes.size);
}

static svl_status pack_base64(json_packer *packer, const json_t *json)
{
    const char *const text = json_string_value(json);
    size_t size = json_string_length(json);
    packer->bytes.size = 0;
    if (text && add_bytes(packer, text, size) != SVL_OK)
        return SVL_NO_MEMORY;
    if (!text || !svl_base64_decode(packer->bytes.data, &size))
        return refuse_json(packer, "bytes, as a string of base64", json);
    return svl_write_string(packer->writer, packer->bytes.data, size);
}

static svl_status pack_option(json_packer *packer, json_t *json)
{
    if (json_is_null(json))
        return SVL_OK;
    if (svl_writer_peek(packer->writer).kind != SVL_KIND_OPTION)
        return pack_value(packer, json);
    if (json_array_size(json) != 1)
        return refuse_json(packer, "null, or the inner option in an array of 1", json);
    return pack_value(packer, json_array_get(json, 0));
}

static svl_status pack_items(json_packer *packer, const json_t *array)
{
    svl_status status = SVL_OK;
    for (size_t i = 0; status == SVL_OK && i < json_array_size(array); i++)
        status = pack_value(packer, json_array_get(array, i));
    return status;
}

static svl_status pack_pairs(json_packer *packer, const json_t *pairs)
{
    svl_status status = SVL_OK;
    for (size_t i = 0; status == SVL_OK && i < json_array_size(pairs); i++) {
        const json_t *const pair = json_array_get(pairs, i);
        status = json_array_size(pair) == 2 ? pack_items(packer, pair)
                                            : refuse_json(packer, "a pair, [key, value]", pair);
    }
    return status;
}

/* Packs an object's key as a map's key. Savelore writes only a map of strings as an object, but
 * other programs also do so for integers and enums. */
static svl_status pack_key(const json_packer *packer, const char *key)
{
    char digits[SVL_NUMBER_TEXT];
    uint64_t large;
    const svl_next next = svl_writer_peek(packer->writer);
    const svl_kind kind = svl_sized_kind(next.type_name) == SVL_KIND_INT ? SVL_KIND_INT : next.kind;
    if (svl_json_is_uint64(next) && parse_digits(key, &large))
        return svl_write_uint64(packer->writer, large);
    if (kind == SVL_KIND_STRING)
        return svl_write_string(packer->writer, key, strlen(key));
    if (kind == SVL_KIND_ENUM)
        return svl_write_enum(packer->writer, key);
    const int64_t number = strtoll(key, NULL, 10);
    digits[svl_int_spell(number, digits)] = '\0';
    if (kind == SVL_KIND_INT && strcmp(digits, key) == 0)
        return svl_write_int(packer->writer, number);
    svl_error_set(packer->error, SVL_MISMATCH, "expected %s, not the key \"%.100s\"",
                  kind == SVL_KIND_INT ? "an int" : "an array of [key, value] pairs", key);
    return svl_writer_locate(packer->writer, SVL_MISMATCH);
}

static svl_status pack_object(json_packer *packer, svl_next whole, json_t *object)
{
    const json_t *const shape =
        whole.kind == SVL_KIND_CLASS ? json_object_get(object, "$shape") : NULL;
    svl_status status = SVL_OK;
    if (shape)
        status = is_integer_up_to(shape, UINT8_MAX)
                     ? svl_write_shape(packer->writer, (unsigned)json_integer_value(shape))
                     : refuse_json(packer, "the number of a shape in \"$shape\"", shape);
    for (void *at = json_object_iter(object); at && status == SVL_OK;
         at = json_object_iter_next(object, at)) {
        const char *const key = json_object_iter_key(at);
        if (shape && strcmp(key, "$shape") == 0)
            continue;
        status = whole.type_name ? svl_write_field(packer->writer, key) : pack_key(packer, key);
        if (status == SVL_OK)
            status = pack_value(packer, json_object_iter_value(at));
    }
    return status;
}

static svl_status pack_members(json_packer *packer, svl_next whole, json_t *json)
{
    svl_status status = svl_write_enter(packer->writer);
    if (status == SVL_OK)
        status = whole.kind == SVL_KIND_OPTION ? pack_option(packer, json)
                 : json_is_object(json)        ? pack_object(packer, whole, json)
                 : whole.kind == SVL_KIND_MAP  ? pack_pairs(packer, json)
                                               : pack_items(packer, json);
    return status == SVL_OK ? svl_write_leave(packer->writer) : status;
}

static svl_status pack_value(json_packer *packer, json_t *json)
{
    const svl_next next = svl_writer_peek(packer->writer);
    /* In format 1, a sized value is an object, like any other struct. */
    const svl_kind sized =
        next.type_name && !json_is_object(json) ? svl_sized_kind(next.type_name) : SVL_KIND_END;
    switch (sized == SVL_KIND_END ? next.kind : sized) {
    case SVL_KIND_INT:
        return pack_int(packer, next, json);
    case SVL_KIND_FLOAT:
        return pack_float(packer, json);
    case SVL_KIND_LOGIC:
        return json_is_boolean(json) ? svl_write_logic(packer->writer, json_is_true(json))
                                     : refuse_json(packer, "a logic: true or false", json);
    case SVL_KIND_CHAR:
    case SVL_KIND_CHAR32:
        return pack_character(packer, next.kind == SVL_KIND_CHAR32, json);
    case SVL_KIND_STRING:
        return next.type_name ? pack_base64(packer, json) : pack_string(packer, json);
    case SVL_KIND_ENUM:
        return plain_text(json) ? svl_write_enum(packer->writer, plain_text(json))
                                : refuse_json(packer, "the name of an enum's value", json);
    case SVL_KIND_OPTION:
        return pack_members(packer, next, json);
    case SVL_KIND_ARRAY:
    case SVL_KIND_TUPLE:
        /* Other programs write null for void. The writer refuses it for any other tuple. */
        return json_is_array(json) || (json_is_null(json) && next.kind == SVL_KIND_TUPLE)
                   ? pack_members(packer, next, json)
                   : refuse_json(packer, "an array", json);
    case SVL_KIND_MAP:
        return json_is_object(json) || json_is_array(json)
                   ? pack_members(packer, next, json)
                   : refuse_json(packer, "a map: an object, or an array of pairs", json);
    case SVL_KIND_STRUCT:
    case SVL_KIND_CLASS:
        return json_is_object(json) ? pack_members(packer, next, json)
                                    : refuse_json(packer, "an object", json);
    case SVL_KIND_END:
    case SVL_KIND_WIDTH_:
        break;
    }
    return refuse_json(packer, "the end of the tuple", json);
}

/* This release writes format 2 only for a layout with a sized type, so any other save that says so
 * is from a later one. */
static int newest_format_for(const json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *const line = plain_text(json_array_get(lines, i));
        if (line && strstr(line, SVL_SIZED_PREFIX))
            return SVL_JSON_FORMAT;
    }
    return SVL_JSON_FIRST_FORMAT;
}

/* Reads the heading, which is the document's "$savelore". Leaves the layout's text in `bytes`,
 * which stays empty if the heading has no layout. */
static svl_status read_heading(json_packer *packer, const json_t *heading)
{
    const double format = json_number_value(json_object_get(heading, "format"));
    const json_t *const lines = json_object_get(heading, "layout");
    if (format > newest_format_for(lines))
        return svl_error_set(packer->error, SVL_NEWER,
                             "the JSON was written by a newer version of Savelore (format %.0f)",
                             format);
    if (format != SVL_JSON_FIRST_FORMAT && format != SVL_JSON_FORMAT)
        return svl_error_set(packer->error, SVL_DAMAGED, "\"$savelore\" lacks its \"format\": 1");
    bool is_sound = !lines || json_array_size(lines) > 0;
    for (size_t i = 0; is_sound && i < json_array_size(lines); i++) {
        const char *const line = plain_text(json_array_get(lines, i));
        is_sound = line != NULL;
        if (line && (add_bytes(packer, line, strlen(line)) != SVL_OK ||
                     add_bytes(packer, "\n", 1) != SVL_OK))
            return SVL_NO_MEMORY;
    }
    if (!is_sound)
        return svl_error_set(packer->error, SVL_DAMAGED, "\"layout\" is not an array of lines");
    return lines ? add_bytes(packer, "", 1) : SVL_OK;
}

/* Checks all of a document but its value. It refuses any other member, since a field that the user
 * put beside "value", and not in it, must not be lost silently. */
static svl_status read_document(json_packer *packer, const svl_descriptor *descriptor, json_t *tree)
{
    const json_t *const heading = json_object_get(tree, "$savelore");
    const json_t *const type = json_object_get(tree, "type");
    const svl_status status = heading ? read_heading(packer, heading) : SVL_OK;
    if (status != SVL_OK)
        return status;
    for (void *at = json_object_iter(tree); at; at = json_object_iter_next(tree, at)) {
        const char *const key = json_object_iter_key(at);
        if (strcmp(key, "$savelore") != 0 && strcmp(key, "type") != 0 && strcmp(key, "value") != 0)
            return svl_error_set(
                packer->error, SVL_DAMAGED,
                "a save holds \"$savelore\", \"type\" and \"value\", but no \"%.100s\"", key);
    }
    if (!json_object_get(tree, "value"))
        return svl_error_set(packer->error, SVL_DAMAGED, "the save has no \"value\"");
    const char *const held = packer->bytes.size > 0 ? (const char *)packer->bytes.data
                             : descriptor           ? descriptor->type->name
                                                    : NULL;
    const char *const said = plain_text(type) ? plain_text(type) : "";
    const size_t size = held ? strcspn(held, "\n") : 0;
    if (type && held && (strlen(said) != size || memcmp(said, held, size) != 0))
        return svl_error_set(packer->error, SVL_WRONG_TYPE,
                             "the save is of another type: it says \"%.100s\", not \"%.*s\"", said,
                             (int)size, held);
    return SVL_OK;
}

/* Tells a document from a bare value. A document whose heading was deleted still counts, unless
 * the class has a field named "type", so that the JSON could be an instance of it. */
static bool is_whole_document(const svl_descriptor *descriptor, const json_t *tree)
{
    if (json_object_get(tree, "$savelore"))
        return true;
    const svl_type *const type = descriptor ? descriptor->type : NULL;
    bool is_document = type && type->name && json_object_size(tree) == 2 &&
                       json_object_get(tree, "type") && json_object_get(tree, "value");
    for (uint32_t i = 0; is_document && i < type->count; i++) {
        const svl_field *const field = &type->fields[i];
        is_document = strcmp(field->name, "type") != 0 &&
                      !(field->alias && strcmp(field->alias, "type") == 0);
    }
    return is_document;
}

svl_status svl_json_pack(const svl_descriptor *descriptor, json_t *tree, svl_buffer *record,
                         svl_error *error)
{
    svl_arena scratch = svl_arena_with(record->allocator);
    json_packer packer = {NULL, svl_buffer_with(record->allocator), error};
    const bool is_document = is_whole_document(descriptor, tree);
    svl_status status = is_document ? read_document(&packer, descriptor, tree) : SVL_OK;
    const char *const layout = (const char *)packer.bytes.data;
    if (status == SVL_OK && !layout && !descriptor)
        status = svl_error_set(error, SVL_INVALID, "this JSON has no layout, so it needs a type");
    if (status == SVL_OK)
        status = svl_writer_open(&packer.writer, descriptor, layout, record, &scratch, error);
    if (status == SVL_OK)
        status = pack_value(&packer, is_document ? json_object_get(tree, "value") : tree);
    if (status == SVL_OK)
        status = svl_writer_finish(packer.writer);
    svl_buffer_free(&packer.bytes);
    svl_arena_free(&scratch);
    return status;
}
