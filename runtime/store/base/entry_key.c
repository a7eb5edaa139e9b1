/* Spells a key as its scalars in order, with commas between them, and reads it back. */
#include "store/base/entry_key.h"

#include <savelore/internal/generated.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/record/cursor.h"

typedef enum key_form {
    KEY_SIGNED,
    KEY_UNSIGNED,
    KEY_FLOAT,
    KEY_ENUM,
    KEY_STRING,
    KEY_MEMBERS
} key_form;

/* The compiler refuses a paged root whose key has a kind that is not named in the first cases. */
static key_form key_form_of(const svl_type *type)
{
    switch (svl_kind_of(type)) {
    case SVL_TYPE_INT:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
        return KEY_SIGNED;
    case SVL_TYPE_LOGIC:
    case SVL_TYPE_CHAR:
    case SVL_TYPE_CHAR32:
    case SVL_TYPE_UINT8:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT32:
    case SVL_TYPE_UINT64:
        return KEY_UNSIGNED;
    case SVL_TYPE_FLOAT:
    case SVL_TYPE_FLOAT32:
        return KEY_FLOAT;
    case SVL_TYPE_ENUM:
        return KEY_ENUM;
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
        return KEY_STRING;
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
    case SVL_TYPE_CLASS:
    case SVL_TYPE_UNION:
        break;
    }
    return KEY_MEMBERS;
}

/* A number of 1, 2, 4 or 8 bytes. */
typedef union key_bits {
    uint8_t one;
    uint16_t two;
    uint32_t four;
    uint64_t eight;
} key_bits;

static uint64_t key_load(const void *value, size_t size)
{
    key_bits bits = {0};
    memcpy(&bits, value, size);
    return size == 1 ? bits.one : size == 2 ? bits.two : size == 4 ? bits.four : bits.eight;
}

static void key_store(void *value, size_t size, uint64_t number)
{
    key_bits bits;
    if (size == 1)
        bits.one = (uint8_t)number;
    else if (size == 2)
        bits.two = (uint16_t)number;
    else if (size == 4)
        bits.four = (uint32_t)number;
    else
        bits.eight = number;
    memcpy(value, &bits, size);
}

/* ---- Spelling ---- */

/* A name that is too long keeps about this much, and then has "%%", two hashes of it all and "]".
 */
enum {
    KEY_KEPT_BYTES = 480
};

typedef struct key_speller {
    char *name;
    size_t size; /* goes on counting once the name is full */
    bool hashes; /* on a second pass, which only a long name needs */
    uint64_t hash;
    uint32_t checksum;
    size_t scalars;
    bool has_bad_enum;
} key_speller;

static void key_add(key_speller *speller, const char *text, size_t size)
{
    if (speller->hashes) {
        speller->hash = svl_name_hash(speller->hash, text, size);
        speller->checksum = svl_crc32c(speller->checksum, text, size);
    } else if (speller->size + size <= SVL_MAX_NAME_BYTES) {
        memcpy(speller->name + speller->size, text, size);
    }
    speller->size += size;
}

/* The name has to be UTF-8 with no NUL, and the string must not seem to end before it does. */
static void key_add_string(key_speller *speller, const svl_string *string)
{
    for (size_t at = 0, size; at < string->size; at += size) {
        const unsigned char first = (unsigned char)string->data[at];
        size = svl_utf8_decode(string->data + at, string->size - at, NULL);
        if (size > 0 && first >= ' ' && !strchr("%,]\x7F", first)) {
            key_add(speller, string->data + at, size);
            continue;
        }
        char escape[sizeof "%ff"];
        size = 1;
        key_add(speller, escape, (size_t)snprintf(escape, sizeof escape, "%%%02x", first));
    }
}

static void key_add_number(key_speller *speller, const svl_type *type, key_form form,
                           const void *value)
{
    uint64_t number = key_load(value, type->size);
    const uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
    if (form == KEY_SIGNED && number & sign) {
        key_add(speller, "-", 1);
        number = sign - (number ^ sign);
    } else if (form == KEY_FLOAT) {
        number =
            type->size == 8 ? svl_float_identity(number) : svl_float32_identity((uint32_t)number);
    } else if (form == KEY_ENUM && number < type->count) {
        number = type->fields[number].offset;
    } else if (form == KEY_ENUM && !(type->flags & SVL_FLAG_OPEN && number & SVL_ENUM_HASHED)) {
        speller->has_bad_enum = true;
    }
    char text[24];
    const bool is_hex = form == KEY_FLOAT || form == KEY_ENUM;
    key_add(
        speller, text,
        (size_t)snprintf(text, sizeof text, is_hex ? "#%llx" : "%llu", (unsigned long long)number));
}

static void key_add_value(key_speller *speller, const svl_type *type, const void *value)
{
    const key_form form = key_form_of(type);
    if (form == KEY_MEMBERS) {
        for (uint32_t i = 0; i < type->count; i++)
            key_add_value(speller, type->fields[i].type,
                          (const char *)value + type->fields[i].offset);
        return;
    }
    if (speller->scalars++ > 0)
        key_add(speller, ",", 1);
    if (form == KEY_STRING)
        key_add_string(speller, (const svl_string *)value);
    else
        key_add_number(speller, type, form, value);
}

static void key_add_name(key_speller *speller, const svl_root *root, const void *key)
{
    key_add(speller, "@", 1);
    key_add(speller, root->name, strlen(root->name));
    key_add(speller, "[", 1);
    key_add_value(speller, root->descriptor->type->fields[0].type, key);
    key_add(speller, "]", 1);
}

static void key_shorten(svl_name_text name, const svl_root *root, const void *key)
{
    key_speller speller = {NULL, 0, true, SVL_NAME_HASH_START, 0, 0, false};
    key_add_name(&speller, root, key);
    size_t size = KEY_KEPT_BYTES;
    while (((unsigned char)name[size] & 0xC0) == 0x80)
        size--;
    snprintf(name + size, sizeof(svl_name_text) - size, "%%%%%016llx%08lx]",
             (unsigned long long)speller.hash, (unsigned long)speller.checksum);
}

svl_status svl_entry_name_spell(svl_name_text name, const svl_root *root, const void *key,
                                svl_error *error)
{
    key_speller speller = {name, 0, false, 0, 0, 0, false};
    if (!key)
        return svl_error_set(error, SVL_INVALID, "%.200s: the key is NULL", root->name);
    key_add_name(&speller, root, key);
    if (speller.has_bad_enum)
        return svl_error_set(error, SVL_INVALID, "%.200s: the key has an enum that is out of range",
                             root->name);
    if (speller.size <= SVL_MAX_NAME_BYTES)
        name[speller.size] = '\0';
    else if (strlen(root->name) + strlen("@[") <= KEY_KEPT_BYTES)
        key_shorten(name, root, key);
    else
        return svl_error_set(error, SVL_TOO_LARGE,
                             "%.200s: the root's name leaves no room for a key", root->name);
    return SVL_OK;
}

/* In any other name, "%" is followed by a hex digit. */
bool svl_entry_name_is_shortened(const char *name)
{
    return strstr(name, "%%") != NULL;
}

/* ---- Reading ----
 * This takes whatever it can from any text. Spelling the key again shows if the text was right. */

static bool key_take_string(const char *text, size_t size, svl_string *string, svl_arena *arena)
{
    string->data = svl_arena_bytes(arena, text, size);
    string->size = 0;
    if (!string->data)
        return false;
    for (size_t at = 0; at < size; at++) {
        char byte = text[at];
        if (byte == '%' && at + 2 < size) {
            const char digits[] = {text[at + 1], text[at + 2], '\0'};
            byte = (char)strtoul(digits, NULL, 16);
            at += 2;
        }
        string->data[string->size++] = byte;
    }
    string->data[string->size] = '\0';
    return true;
}

static void key_take_number(const char *text, const svl_type *type, void *value)
{
    uint64_t number = text[0] == '#' ? strtoull(text + 1, NULL, 16) : strtoull(text, NULL, 10);
    if (type->kind == SVL_TYPE_LOGIC)
        number = number != 0;
    for (uint32_t i = 0; type->kind == SVL_TYPE_ENUM && i < type->count; i++) {
        if (type->fields[i].offset == number) {
            number = i;
            break;
        }
    }
    key_store(value, type->size, number);
}

/* Moves `*text` past the value. Returns false for lack of memory. */
static bool key_take_value(const char **text, const svl_type *type, void *value, svl_arena *arena)
{
    const key_form form = key_form_of(type);
    if (form == KEY_MEMBERS) {
        for (uint32_t i = 0; i < type->count; i++)
            if (!key_take_value(text, type->fields[i].type, (char *)value + type->fields[i].offset,
                                arena))
                return false;
        return true;
    }
    const char *const start = *text;
    const size_t size = strcspn(start, ",]");
    *text = start + size + (start[size] != '\0');
    if (form == KEY_STRING)
        return key_take_string(start, size, (svl_string *)value, arena);
    key_take_number(start, type, value);
    return true;
}

svl_status svl_entry_name_read(const char *name, const svl_root *root, void *key, svl_arena *arena,
                               svl_error *error)
{
    const char *text = name + strlen(root->name) + strlen("@[");
    return key_take_value(&text, root->descriptor->type->fields[0].type, key, arena)
               ? svl_entry_name_check(name, root, key, error)
               : svl_error_no_memory(error);
}

svl_status svl_entry_name_check(const char *name, const svl_root *root, const void *key,
                                svl_error *error)
{
    svl_name_text again;
    if (svl_entry_name_spell(again, root, key, NULL) == SVL_OK && strcmp(again, name) == 0)
        return SVL_OK;
    return svl_error_set(error, SVL_DAMAGED, "%.400s: no key of the root has this name", name + 1);
}
